"""What the tests with real devices share."""

import subprocess
import time
from pathlib import Path

from support.devices import Device, needs_uinput, settle
from support.harness import Case

# So that the tests leave this machine's own devices alone.
OURS = "device: {name: 'touchd *'}\n"


@needs_uinput
class LiveCase(Case):
    def plug(self, **description):
        device = Device(**description)
        self.addCleanup(device.close)
        settle()
        return device

    def listen(self, config, **description):
        """Plugs a device in, starts the daemon, and returns the device and a client."""
        device = self.plug(**description)
        self.serve(OURS + config)
        client = self.client()
        self.assertEqual([entry["device"] for entry in client.until(type="hello")[0]["devices"]], [device.id])
        return device, client

    def outwait_bounce(self):
        """A touch within 100 ms of the waking one's lift is swallowed too."""
        time.sleep(0.11)

    def add_rules(self, text, name="98-touchd-test.rules"):
        path = Path("/run/udev/rules.d", name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        self.addCleanup(lambda: (path.unlink(), subprocess.run(["udevadm", "control", "--reload"], check=True)))
        subprocess.run(["udevadm", "control", "--reload"], check=True)

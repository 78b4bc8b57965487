"""What the tests that install the package share."""

import os
import platform
import signal
import subprocess
import unittest
from pathlib import Path

from support.harness import PAD, ROOT, Client, wait_until
from support.live import LiveCase

CONFIG = Path("/etc/touchd/regions.yaml")
SOCKET = "/run/touchd.sock"
TAP = "{type: tap, max_duration: none}"

ON_ARM = platform.machine() == "aarch64"
PACKAGE = max(ROOT.glob("dist/**/touchd_*_arm64.deb" if ON_ARM else "dist/touchd_*_amd64.deb"), default=None)
MQTT_PACKAGE = PACKAGE and PACKAGE.with_name(PACKAGE.name.replace("touchd_", "touchd-mqtt_"))
PYTHON_PACKAGE = PACKAGE and max(PACKAGE.parent.glob("python3-touchd_*.deb"), default=None)
FIRST_RELEASE = None if ON_ARM else ROOT / "dist/released/touchd_0.1.0-1_amd64.deb"
LAST_RELEASE = None if ON_ARM else ROOT / "dist/released/touchd_0.2.0_amd64.deb"

needs_disposable_machine = unittest.skipUnless(
    os.environ.get("TOUCHD_DISPOSABLE_MACHINE"), "installs a package, or takes over the machine's input devices"
)


def run(*command):
    result = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert result.returncode == 0, f"{command}: {result.stdout}"
    return result.stdout


def main_pid():
    return int(run("systemctl", "show", "--value", "-p", "MainPID", "touchd"))


@needs_disposable_machine
class ServiceCase(LiveCase):
    """The package is installed, and `service` is a client of its daemon."""

    def setUp(self):
        super().setUp()
        if not Path("/usr/bin/touchd").exists():
            run("dpkg", "-i", PACKAGE)
        self.connect()
        self.configure(PAD % TAP)
        wait_until(lambda: not self.service.ask(op="status")["devices"], "the last test's devices are gone")

    def tearDown(self):
        self.service.source.close()

    def connect(self):
        self.service = Client(SOCKET)
        return self.service.until(type="hello")[-1]

    def restart(self):
        self.service.source.close()
        run("systemctl", "restart", "touchd")
        return self.connect()

    def kill(self):
        os.kill(main_pid(), signal.SIGKILL)
        self.service.rest()
        return self.connect()

    def configure(self, text):
        CONFIG.write_text(text)
        self.service.until(type="regions_changed")

    def await_grab(self):
        wait_until(lambda: self.service.ask(op="status")["grabbed"], "the grab")

"""Controls under fingers on a real kernel."""

import signal
import time
from pathlib import Path

from support.devices import down, move, stroke, up
from support.harness import PAD
from support.live import LiveCase

JOG = PAD % "{type: press, repeat: {after: 200ms, every: 200ms}}"


class Controls(LiveCase):
    def hold(self):
        device, client = self.listen(JOG)
        device.send(down(500, 300))
        client.until(repeats=2)
        return device, client

    def stall(self, meanwhile):
        """Stops the daemon for over a second. Returns the time at which it goes on."""
        self.daemon.send_signal(signal.SIGSTOP)
        for action in meanwhile:
            time.sleep(1.2 / len(meanwhile))
            action()
        resumed = time.monotonic()
        self.daemon.send_signal(signal.SIGCONT)
        return resumed

    def assert_silence(self, client):
        time.sleep(0.6)
        client.send(op="status")
        self.assertEqual([line for line in client.until(type="reply") if "gesture" in line], [])

    def test_a_jog_stops_at_the_lift(self):
        device, client = self.hold()
        device.send(up())
        client.until(phase="ended")
        self.assert_silence(client)

    def test_a_jog_stops_at_an_unplug(self):
        device, client = self.hold()
        device.close()
        self.assertEqual(client.until(phase="cancelled")[-1]["reason"], "device_removed")
        self.assert_silence(client)

    def test_a_stall_under_a_trembling_finger_gives_one_repeat(self):
        device, client = self.hold()
        resumed = self.stall([lambda x=x: device.send(move(x, 300)) for x in range(501, 507)])
        events = client.until(repeats=6)
        self.assertLessEqual(sum(event["time"] < resumed for event in events), 1)
        self.assertGreaterEqual(min(b["time"] - a["time"] for a, b in zip(events, events[1:])), 0.199)

    def test_a_lift_during_a_stall_gives_none(self):
        device, client = self.hold()
        self.stall([lambda: device.send(up())])
        self.assertLessEqual(client.until(phase="ended")[-1]["repeats"], 3)

    def test_a_list_that_has_coasted_to_rest_causes_no_wakeup(self):
        def wakeups():
            return [line for line in Path(f"/proc/{self.daemon.pid}/status").open() if line.startswith("voluntary")]

        device, client = self.listen(PAD % "{type: scroll, content: [1000, 900]}")
        for frame in stroke((500, 500), (500, 480), (500, 460), (500, 440)):
            device.send(frame)
            time.sleep(0.01)
        client.until(type="scrolled")
        time.sleep(1)
        before = wakeups()
        time.sleep(2)
        self.assertEqual(wakeups(), before)

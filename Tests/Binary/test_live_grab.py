import fcntl
import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from support.devices import down, events, move, nodes, settle, tap, up
from support.harness import ROOT, TOUCHD, Lines, touchd, wait_until
from support.live import OURS, LiveCase

REGIONS = "size: [1000, 600]\ngrab: %s\nregions: [{name: key, frame: [0, 0, 200, 200], gestures: [touch]}]\n"


@unittest.skipUnless(shutil.which("libinput"), "needs libinput-tools, to play the desktop")
class Sharing(LiveCase):
    def share(self, config=REGIONS % "regions", *options, **description):
        """Returns the device, a client, and the name of the twin, once the desktop has opened that."""
        self.add_rules((ROOT / "systemd/99-touchd.rules").read_text(), name="99-touchd.rules")
        device, client = self.listen(config, **description)
        wait_until(lambda: client.ask(op="status")["grabbed"], "the grab")
        twin = [Path(node).name for node in nodes(phys=device.node)]
        settle()
        self.desktop = self.start("stdbuf", "-oL", "libinput", "debug-events", *options, stderr=subprocess.STDOUT).out
        for name in sorted([device.id, *twin], key=lambda name: (len(name), name)):
            wait_until(
                lambda name=name: any(name in line for line in self.desktop.seen) or not self.desktop.line(), name
            )
        return device, client, twin and twin[0]

    def seen_until(self, text):
        """What the desktop got: the node, the kind of event and, for touches, the place in percent."""
        lines = self.desktop.lines_until(text)
        # An emulated machine is slow, and libinput says so.
        complaints = [
            line for line in lines if "libinput" in line and "too slow" not in line and "rate limit" not in line
        ]
        self.assertEqual(complaints, [])
        rows = [line.lstrip(" -").replace("/ ", "/").split() for line in lines if "libinput" not in line]
        rows = [row for row in rows if not row[1].startswith(("TOUCH_FRAME", "DEVICE_", "GESTURE_HOLD"))]
        # libinput 1.28 counts repeats of an event, in a column before the time.
        rows = [row[:2] + row[2 + row[2].isdigit() :] for row in rows]
        return [" ".join(row[:2] + row[5:6] * (row[1] in ("TOUCH_DOWN", "TOUCH_MOTION"))) for row in rows]


class Grab(Sharing):
    def test_the_desktop_gets_just_the_touches_outside_and_the_device_again_after_a_kill(self):
        device, client, twin = self.share()
        device.send(
            *tap(50, 50), down(60, 60), down(500, 300, slot=1), move(600, 300, slot=1), up(slot=1, last=False), up()
        )
        self.assertEqual(
            self.seen_until("TOUCH_UP"),
            [f"{twin} TOUCH_DOWN 50.00/50.00", f"{twin} TOUCH_MOTION 60.00/50.00", f"{twin} TOUCH_UP"],
        )
        self.assertEqual([line.split()[-1] for line in client.gestures()], ["50,50", "50,50", "60,60", "60,60"])

        self.config.write_text(OURS + "invert_x: true\n" + REGIONS % "regions")
        client.until(type="regions_changed")
        client.ask(op="set_idle", idle=True)
        device.send(*tap(500, 300))
        self.outwait_bounce()
        device.send(*tap(900, 60), *tap(100, 60))
        self.assertEqual(self.seen_until("TOUCH_UP"), [f"{twin} TOUCH_DOWN 10.00/10.00", f"{twin} TOUCH_UP"])

        self.daemon.kill()
        self.daemon.wait()
        device.send(*tap(900, 120))
        self.assertEqual(self.seen_until("TOUCH_UP"), [f"{device.id} TOUCH_DOWN 90.00/20.00", f"{device.id} TOUCH_UP"])

    def test_a_cancelled_contact_is_no_click_for_the_desktop(self):
        def inhibit(device):
            Path("/sys/class/input", device.id, "device/inhibited").write_text("1")

        endings = {"unplug": lambda device: device.close(), "inhibit": inhibit}
        endings["reload"] = lambda _: self.config.write_text(OURS + "rotate: 180\n" + REGIONS % "none")
        endings["exit"] = lambda _: self.daemon.terminate()
        endings["lock"] = lambda _: touchd("lock", "--socket", self.socket)
        endings["calibrate"] = lambda _: self.start(TOUCHD, "calibrate", "--socket", self.socket)
        kinds = [({}, down(500, 300)), (dict(axes="x y"), events(x=500, y=300, touch=1))]
        for (name, end), (description, landing) in zip(endings.items(), kinds * 3, strict=True):
            with self.subTest(name):
                device, _, twin = self.share(**description)
                device.send(landing)
                self.seen_until("TOUCH_DOWN")
                end(device)
                wanted = ["TOUCH_MOTION 50.00/0.00", "TOUCH_MOTION 50.00/-3.00", "TOUCH_UP"]
                self.assertEqual(self.seen_until("TOUCH_UP"), [f"{twin} {line}" for line in wanted])
            self.doCleanups()
            self.setUp()

    def test_the_twin_has_the_devices_calibration(self):
        self.add_rules('ATTRS{phys}=="port-a", ENV{LIBINPUT_CALIBRATION_MATRIX}="-1 0 1 0 1 0"\n')
        device, _, twin = self.share(phys="port-a")
        compositor = self.start(
            sys.executable, ROOT / "Tests/Binary/support/libinput_touch.py", f"/dev/input/{twin}"
        ).out
        self.assertEqual(compositor.line(), "ready")
        device.send(*tap(100, 300))
        self.assertEqual(compositor.line(), "90.00/50.00")
        seen = [line.split()[:2] for line in self.seen_until("TOUCH_UP")]
        self.assertEqual(seen, [[twin, "TOUCH_DOWN"], [twin, "TOUCH_UP"]])

    def test_the_twin_has_the_class_that_a_rule_gave_the_device(self):
        self.add_rules('ATTRS{phys}=="port-a", ENV{ID_INPUT_MOUSE}="", ENV{ID_INPUT_TOUCHSCREEN}="1"\n')
        device, _, twin = self.share(phys="port-a", axes="x y", keys="touch left")
        device.send(events(x=100, y=300, touch=1), events(touch=0))
        self.assertEqual(self.seen_until("TOUCH_UP"), [f"{twin} TOUCH_DOWN 10.00/50.00", f"{twin} TOUCH_UP"])
        self.assertEqual([line for line in self.desktop.seen if twin in line and "cap:p" in line], [])

    def test_a_touchpad_keeps_its_pointer_and_its_clicks(self):
        description = dict(keys="touch left finger two three", properties="pointer buttonpad", size=(3000, 2000))
        device, client, twin = self.share(**description)

        def slide(x, y):
            device.send(down(x, y) + events(x=x, y=y, finger=1))
            for step in range(1, 30):
                device.send(move(x + step * 10, y) + events(x=x + step * 10))
                client.ask(op="status")

        def lift_and_click():
            device.send(up() + events(finger=0), down(1500, 900) + events(finger=1), events(left=1))
            seen = self.seen_until("pressed")
            device.send(events(left=0), up() + events(finger=0))
            self.seen_until("released")
            return sorted(set(seen))

        slide(200, 400)
        self.assertEqual(lift_and_click(), [f"{twin} POINTER_BUTTON"])
        slide(1200, 900)
        self.assertEqual(lift_and_click(), [f"{twin} POINTER_BUTTON", f"{twin} POINTER_MOTION"])

    def test_grab_all_keeps_everything_and_the_tools_say_so(self):
        device, client, twin = self.share(REGIONS % "all")
        device.send(*tap(500, 300))
        for command in ("record", "calibrate"):
            self.assertIn(f"grabbed by touchd (pid {self.daemon.pid})", touchd(command, device.node).stderr)
        self.config.write_text(OURS + REGIONS % "none")
        client.until(type="regions_changed")
        device.send(*tap(100, 60))
        self.assertEqual((twin, self.seen_until("TOUCH_UP")[0]), ([], f"{device.id} TOUCH_DOWN 10.00/10.00"))


class Waiting(LiveCase):
    def test_a_device_is_not_grabbed_under_a_finger(self):
        device, client = self.listen(REGIONS % "none")
        device.send(down(500, 300))
        self.config.write_text(OURS + REGIONS % "all")
        client.until(type="regions_changed")
        self.assertEqual(client.ask(op="status")["grabbed"], [])
        device.send(up())
        wait_until(lambda: client.ask(op="status")["grabbed"], "the grab")

    def test_a_ghost_holds_up_the_grab_only_until_it_is_stuck_and_fails_the_check_until_it_lifts(self):
        device = self.plug()
        device.send(down(990, 5))
        self.serve(OURS + "filter: {stuck_after: 1s}\n" + REGIONS % "all")
        client = self.client()
        wait_until(lambda: client.ask(op="status")["grabbed"], "the grab")
        self.assertIn("1 stuck contact", touchd("status", "--check", "--socket", self.socket).stderr)
        device.send(up())
        wait_until(lambda: touchd("status", "--check", "--socket", self.socket).returncode == 0, "a healthy panel")

    def test_nor_while_a_button_is_held_and_a_long_wait_is_logged(self):
        device, client = self.listen(REGIONS % "none", keys="touch left finger", properties="pointer")
        device.send(events(left=1))
        self.config.write_text(OURS + REGIONS % "all")
        self.logged("is not grabbed yet, since it still reports a finger or a button")
        self.assertEqual(client.ask(op="status")["grabbed"], [])
        device.send(events(left=0))
        wait_until(lambda: client.ask(op="status")["grabbed"], "the grab")

    def test_a_log_that_nobody_reads_holds_up_no_touch(self):
        device = self.plug()
        self.config.write_text(OURS + REGIONS % "all")
        command = [TOUCHD, "run", "--config", self.config, "--socket", self.socket, "--explain"]
        daemon = self.start(*command, stderr=subprocess.PIPE)
        fcntl.fcntl(daemon.stderr, fcntl.F_SETPIPE_SZ, 4096)
        client = self.client()
        client.until(type="hello")
        for _ in range(60):
            device.send(*tap(9, 9))
            client.until(phase="ended")
        os.read(daemon.stderr.fileno(), 4096)
        device.send(*tap(9, 9))
        Lines(daemon.stderr).lines_until("lines dropped before this one")

    def test_without_a_twin_there_is_no_grab(self):
        device = self.plug()
        Path(device.node).chmod(0o666)
        self.folder.chmod(0o777)
        self.serve(OURS + REGIONS % "regions", user=65534, group=65534, extra_groups=[])
        self.logged("/dev/uinput fails (Permission denied)")
        self.assertEqual(self.client().ask(op="status")["grabbed"], [])

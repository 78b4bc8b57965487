import json
import os
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support.devices import NEXT_CONTACT, SLOTS, Device, Digitizer, down, events, move, settle, tap, up
from support.harness import PAD, ROOT, TOUCHD, brief, touchd, wait_until
from support.live import OURS, LiveCase

# An emulated machine can pause for longer than a tap may last.
TAP = "{type: tap, max_duration: none, fingers: [1, 3]}"
TOUCH = "{type: touch, multitouch: true}"
TOUCHPAD = dict(name="touchd pad", keys="touch finger", properties="pointer")
FAKE_SUSPEND = ROOT / ".build/fake_suspend.so"

KINDS = {
    "single-touch": (dict(axes="x y", properties=""), [events(x=30, y=20, touch=1), events(touch=0, x=0, y=0)], ""),
    "left button": (dict(axes="x y", keys="left", properties=""), [events(x=30, y=20, left=1), events(left=0)], ""),
    "pen": (
        dict(axes="x y pressure", keys="touch pen"),
        [events(pen=1, x=500, y=500), events(x=30, y=20, touch=1, pressure=9), events(touch=0, pressure=0)],
        "",
    ),
    "protocol A": (
        dict(axes="mt_x mt_y"),
        [events(mt_x=20, mt_y=20) + NEXT_CONTACT + events(mt_x=40, mt_y=20) + NEXT_CONTACT, NEXT_CONTACT],
        " fingers=2",
    ),
    "semi-MT": (
        dict(keys="touch finger two", properties="pointer semi_mt"),
        [events(x=30, y=20, finger=1), events(x=700, y=400, finger=0, two=1), events(two=0)],
        " fingers=2",
    ),
    "counting pad": (
        dict(keys="touch finger two three", properties="pointer"),
        [down(20, 20) + down(50, 20, slot=1) + events(three=1), up() + up(slot=1) + events(three=0)],
        " fingers=3",
    ),
    "hover": (
        dict(axes=SLOTS + " distance"),
        [down(500, 500) + events(distance=9), move(30, 20) + events(distance=0), up()],
        "",
    ),
    "palm": (
        dict(axes=SLOTS + " tool"),
        [down(500, 500), events(tool=2), up(), down(30, 20) + events(tool=0), up()],
        "",
    ),
}


def kinds(client):
    return {entry["device"]: entry["kind"] for entry in client.ask(op="status")["devices"]}


class Devices(LiveCase):
    def test_each_kind_of_device_taps(self):
        self.serve(OURS + PAD % TAP)
        client = self.client()
        for kind, (description, frames, fingers) in KINDS.items():
            with self.subTest(kind):
                device = self.plug(**description)
                wait_until(lambda: client.ask(op="status")["devices"], kind)
                device.send(*frames)
                self.assertEqual(client.gestures(), ["pad tap ended 30,20" + fingers])
                device.close()
                client.until(type="device_removed")

    def test_udev_finds_touchscreens_and_pads_and_nothing_else(self):
        self.plug(axes="x y", keys="left", properties="")
        pad = self.plug(**TOUCHPAD)
        self.serve(PAD % "tap")
        client = self.client()
        self.assertEqual(kinds(client), {pad.id: "touchpad"})
        screen = self.plug()
        client.until(type="device_added")
        self.assertEqual(kinds(client), {screen.id: "touchscreen"})

    def test_a_surface_that_has_had_a_touchscreen_takes_no_touchpad(self):
        screen = self.plug()
        self.serve(PAD % "tap")
        client = self.client()
        client.until(type="hello")
        screen.close()
        client.until(type="device_removed")
        self.plug(**TOUCHPAD).send(*tap(9, 9))
        screen = self.plug()
        self.assertEqual([brief(event) for event in client.until(type="device_added")], ["device_added"])
        self.assertEqual(kinds(client), {screen.id: "touchscreen"})

    def test_a_touch_that_a_panel_also_reports_as_a_mouse_is_one_tap(self):
        screen, mouse = self.plug(), self.plug(axes="x y", keys="left", properties="")
        self.serve(OURS + PAD % TAP)
        client = self.client()
        client.until(type="hello")
        for x in (30, 300):
            screen.send(down(x, 20))
            mouse.send(events(x=x, y=20, left=1))
            screen.send(up())
            mouse.send(events(left=0))
            self.assertEqual(client.gestures(), [f"pad tap ended {x},20"])

    def test_unplugging_cancels_and_replugging_works(self):
        device, client = self.listen(PAD % "touch")
        device.send(down(9, 9))
        client.until(phase="began")
        device.close()
        lines = [brief(event) for event in client.until(type="device_removed")]
        self.assertEqual(lines, ["pad touch cancelled 9,9 (device_removed)", "device_removed"])
        device = self.plug()
        client.until(type="device_added")
        device.send(*tap(5, 5))
        self.assertEqual(client.gestures(), ["pad touch began 5,5", "pad touch ended 5,5"])

    def test_a_release_that_the_kernel_makes_up_is_no_tap_on_any_kind_of_device(self):
        self.serve(OURS + PAD % f"touch, {TAP}")
        client = self.client()
        for kind in ("single-touch", "left button", "pen", "protocol A", "semi-MT", "counting pad", "hover"):
            description, frames, _ = KINDS[kind]
            with self.subTest(kind):
                device = self.plug(**description)
                wait_until(lambda: client.ask(op="status")["devices"], kind)
                inhibited = Path("/sys/class/input", device.id, "device/inhibited")
                for end in (lambda path=inhibited: path.write_text("1"), device.close):
                    inhibited.write_text("0")
                    device.send(
                        *frames[:-1], events(touch=1) * (kind == "protocol A") + frames[0] * (kind == "protocol A")
                    )
                    client.until(phase="began")
                    end()
                    ended = next(
                        e for e in iter(lambda: client.until(type="touch")[-1], None) if e["phase"] != "changed"
                    )
                    self.assertEqual((ended["phase"], ended.get("reason")), ("cancelled", "device_removed"))
                self.assertEqual([e for e in client.until(type="device_removed") if "gesture" in e], [])

    def test_a_pen_on_a_node_of_its_own_makes_fingers_palms(self):
        screen, client = self.listen("filter: {pen_priority: true}\n" + PAD % "touch")
        pen = self.plug(axes="x y", keys="touch pen")
        client.until(type="device_added")
        screen.send(down(9, 9))
        client.until(phase="began")
        pen.send(events(pen=1, x=500, y=300))
        self.assertEqual(client.gestures(), ["pad touch cancelled 9,9 (palm)"])

    def test_the_state_at_opening_gives_positions_and_no_contact(self):
        device = self.plug()
        device.send(down(70, 80, slot=2), up(slot=2), down(9, 9), events(slot=2, mt_x=71))
        self.serve(OURS + PAD % TOUCH)
        client = self.client()
        client.until(type="hello")
        device.send(events(id=9), events(id=-1), move(300, 9), up())
        self.assertEqual(client.gestures(), ["pad touch began 71,80", "pad touch ended 71,80"])

    def test_a_long_press_fires_on_time_under_a_silent_finger(self):
        device, client = self.listen(PAD % "long_press")
        before = time.monotonic()
        device.send(down(9, 9))
        began, ended = client.until(phase="ended")
        self.assertAlmostEqual(ended["time"] - began["time"], 0.5, places=5)
        self.assertTrue(before <= began["time"] and ended["time"] <= time.monotonic())

    def test_a_replaced_id_is_no_drag(self):
        device, client = self.listen(PAD % "touch, drag")
        device.send(down(9, 9), down(700, 400, id=2), up())
        self.assertEqual(
            client.gestures(),
            [
                "pad touch began 9,9",
                "pad touch cancelled 9,9 (replaced)",
                "pad touch began 700,400",
                "pad touch ended 700,400",
            ],
        )

    def test_protocol_a_frames_that_the_kernel_splits_lift_no_finger(self):
        device, client = self.listen(PAD % "{type: touch, multitouch: true}", axes="mt_x mt_y major tool", keys="")
        # uinput splits at 60 events, which is the very end of a frame of 12 fingers.
        for count in range(11, 16):
            places = [(50 + 60 * finger, 300) for finger in range(count)]
            for _ in range(3):
                device.send(sum((events(mt_x=x, mt_y=y, major=9, tool=0) + NEXT_CONTACT for x, y in places), []))
                time.sleep(0.01)
            device.send(NEXT_CONTACT)
            wanted = [f"pad touch {phase} {x},{y}" for phase in ("began", "ended") for x, y in places]
            self.assertEqual(sorted(client.gestures()), sorted(wanted))

    def stop_daemon(self):
        self.daemon.send_signal(signal.SIGSTOP)
        os.waitpid(self.daemon.pid, os.WUNTRACED)

    def test_a_real_overflow_cancels_and_the_next_touch_is_right(self):
        device, client = self.listen(PAD % f"touch, {TAP}, drag")
        device.send(down(9, 9))
        client.until(phase="began")
        self.stop_daemon()
        device.send(up(), down(400, 300, slot=1), *(move(400 + step % 500, 300, slot=1) for step in range(1500)))
        self.daemon.send_signal(signal.SIGCONT)
        self.assertEqual(client.gestures(), ["pad touch cancelled 9,9 (overflow)"])
        device.send(events(id=-1, touch=0), events(id=7, touch=1), events(id=-1, touch=0))
        self.assertEqual(
            client.gestures(), ["pad touch began 899,300", "pad touch ended 899,300", "pad tap ended 899,300"]
        )
        self.assertEqual(client.ask(op="status")["counters"]["overflows"], 1)

    @unittest.skipUnless(FAKE_SUSPEND.exists(), "needs cc, to build fake_suspend.c")
    def test_a_suspend_cancels_and_its_key_release_is_no_tap(self):
        device = self.plug(axes="x y")
        environment = {**os.environ, "LD_PRELOAD": str(FAKE_SUSPEND), "TOUCHD_SLEPT": str(self.folder / "slept")}
        self.serve(OURS + PAD % f"touch, {TAP}", env=environment)
        client = self.client()
        client.until(type="hello")
        device.send(events(x=9, y=9, touch=1))
        client.until(phase="began")
        self.stop_daemon()
        device.send(events(touch=0))
        self.write("slept", "")
        self.daemon.send_signal(signal.SIGCONT)
        self.assertEqual([brief(e) for e in client.until(type="touch")], ["pad touch cancelled 9,9 (suspend)"])
        time.sleep(0.1)  # Before this, a press is taken for the finger that was down.
        device.send(events(x=50, touch=1), events(touch=0))
        self.assertEqual(client.gestures(), ["pad touch began 50,9", "pad touch ended 50,9", "pad tap ended 50,9"])

    def test_identical_screens_keep_their_surfaces_by_port_across_replugs(self):
        self.add_rules('KERNEL=="event*", ATTRS{phys}=="port-?", ENV{ID_PATH}="$attr{phys}"\n')
        surface = "- {name: %s, device: {path: port-%s}, regions: [{name: %s, gestures: [touch]}]}\n"
        self.serve("surfaces:\n" + "".join(surface % (side, side, side) for side in "ab"))
        client = self.client()
        for order in ("ab", "ba"):
            screens = {side: self.plug(phys=f"port-{side}") for side in order}
            wait_until(lambda: len(client.ask(op="status")["devices"]) == 2, "both screens")
            for side, screen in screens.items():
                screen.send(*tap(0, 0))
                self.assertEqual(client.gestures(), [f"{side} touch began 0,0", f"{side} touch ended 0,0"])
                screen.close()
                client.until(type="device_removed")

    def test_a_new_device_does_not_inherit_the_port_of_the_last_with_its_number(self):
        self.add_rules('KERNEL=="event*", ATTRS{phys}=="port-?", ENV{ID_PATH}="$attr{phys}"\n')
        old = self.plug(phys="port-a")
        self.serve("surfaces: [{name: a, device: {path: port-a}}, {name: b, device: {path: port-b}}]")
        client = self.client()
        client.until(type="hello")
        subprocess.run(["udevadm", "control", "--stop-exec-queue"], check=True)
        try:
            old.close()
            new = Device(phys="port-b")
            self.addCleanup(new.close)
            self.logged("no touch device matches")
        finally:
            subprocess.run(["udevadm", "control", "--start-exec-queue"], check=True)
        self.assertEqual((new.id, client.until(type="device_added")[-1]["surface"]), (old.id, "b"))

    def test_a_changed_udev_matrix_takes_effect_without_a_replug(self):
        device, client = self.listen(PAD % "touch")
        self.add_rules('ATTRS{name}=="touchd test", ENV{LIBINPUT_CALIBRATION_MATRIX}="-1 0 1 0 1 0"\n')
        subprocess.run(["udevadm", "trigger", "--settle", device.node], check=True)
        client.until(type="device_added")
        device.send(down(100, 60))
        self.assertEqual(client.gestures(), ["pad touch began 900,60"])

    def test_two_screens_on_one_surface_get_a_warning(self):
        self.listen(PAD % "tap")
        second = self.plug()
        self.logged(f'path: "{second.node}"')

    @unittest.skipUnless(os.geteuid() == 0, "needs root, to be someone else")
    def test_a_node_that_cannot_be_opened_yet_is_tried_again(self):
        device = self.plug()
        self.folder.chmod(0o777)
        self.serve(OURS + PAD % "tap", user=65534, group=65534, extra_groups=[])
        self.logged("every keyboard")
        doctor = touchd("doctor", "--config", self.config, user=65534, group=65534, extra_groups=[])
        self.assertRegex(doctor.stdout, "use sudo.*setfacl.*usermod -aG input.*every keyboard")
        client = self.client()
        client.until(type="hello")
        os.chmod(device.node, 0o666)
        client.until(type="device_added")

    def test_a_digitizer_behind_the_kernels_hid_multitouch(self):
        subprocess.run(["modprobe", "-a", "uhid", "hid-multitouch"], capture_output=True)
        if not os.access("/dev/uhid", os.W_OK):
            self.skipTest("needs /dev/uhid")
        digitizer = Digitizer()
        self.addCleanup(digitizer.close)
        settle()
        self.serve(OURS + PAD % "pinch")
        client = self.client()
        client.until(type="hello")
        for touching, reach in [(1, 100), (1, 200), (0, 200)]:
            digitizer.report((0, touching, 500 - reach, 300), (1, touching, 500 + reach, 300))
        self.assertEqual((digitizer.driver, client.until(phase="ended")[-1]["scale"]), ("hid-multitouch", 2))
        for reach in (100, 200):
            digitizer.report((0, 1, 500 - reach, 300), (1, 1, 500 + reach, 300))
        client.until(phase="began")
        Path("/sys/class/input", Path(digitizer.node).name, "device/inhibited").write_text("1")
        self.assertEqual(client.until(type="pinch")[-1].get("reason"), "device_removed")


class Recorders(LiveCase):
    def check(self, command, kind, is_ready):
        """Whatever the daemon hears live, a replay of what this recorder wrote must give too."""
        description, frames, _ = KINDS[kind]
        device, client = self.listen(PAD % f"{TOUCH}, {TAP}", **description)
        path = self.folder / "recording"
        recorder = self.start("stdbuf", "-oL", *command, device.node, stdout=path.open("w"), stderr=subprocess.DEVNULL)
        wait_until(lambda: is_ready in path.read_text(), "the recorder")
        device.send(*frames)
        live = client.gestures()
        self.assertIn("tap ended", live[-1])

        def replayed():
            lines = map(json.loads, touchd("replay", path, "--config", self.config).stdout.splitlines())
            return [brief(event) for event in lines if event.get("phase", "changed") != "changed"]

        wait_until(lambda: replayed() == live, f"a replay that gives {live}")
        recorder.terminate()
        device.close()
        self.daemon.terminate()
        self.daemon.wait()
        return path

    def test_touchd_record_replays_as_it_was_live_with_udevs_matrix(self):
        self.add_rules('ATTRS{name}=="touchd test", ENV{LIBINPUT_CALIBRATION_MATRIX}="-1 0 1 0 1 0"\n')
        for kind in ("palm", "protocol A", "single-touch", "semi-MT"):
            with self.subTest(kind):
                self.assertIn("MATRIX=-1 0 1", self.check([TOUCHD, "record"], kind, "A: ").read_text())

    @unittest.skipUnless(shutil.which("evemu-record"), "needs evemu-tools")
    def test_evemu_record(self):
        self.check(["evemu-record"], "hover", "Waiting for events")

    @unittest.skipUnless(shutil.which("evtest"), "needs evtest")
    def test_evtest(self):
        self.check(["evtest"], "protocol A", "Testing ...")

    @unittest.skipUnless(shutil.which("libinput"), "needs libinput-tools")
    def test_libinput_record(self):
        self.add_rules('ATTRS{name}=="touchd test", ENV{LIBINPUT_CALIBRATION_MATRIX}="-1 0 1 0 1 0"\n')
        self.check(["libinput", "record"], "palm", "events:")

    @unittest.skipUnless(shutil.which("evemu-play"), "needs evemu-tools")
    def test_evemus_tools_play_what_touchd_records(self):
        path = self.check([TOUCHD, "record"], "palm", "A: ")
        node = self.start("stdbuf", "-oL", "evemu-device", path).out.line().split()[-1]
        settle()
        self.serve(None)
        client = self.client()
        self.assertEqual(client.until(type="hello")[0]["devices"][0]["device"], Path(node).name)
        subprocess.run(["evemu-play", node], stdin=path.open(), check=True)
        self.assertEqual(client.gestures()[-1], "pad tap ended 30,20")

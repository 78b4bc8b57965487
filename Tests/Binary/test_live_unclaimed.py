"""Held touches, twins, keys and clicks, as libinput reads them."""

import json
import re
import signal
import subprocess
import time
from pathlib import Path

from support.devices import down, events, move, nodes, settle, tap, up
from support.harness import PAD, ROOT, TOUCHD, touchd, wait_until
from support.live import OURS, LiveCase
from test_live_grab import Sharing

TOUCHPAD = dict(keys="touch left finger two three four", properties="pointer buttonpad", size=(3000, 2000))
SWIPES = """grab: regions
twin: {gather: 300ms}
regions:
  - name: pad
    passthrough: unclaimed
    gestures: [{type: swipe, fingers: 3, max_duration: 9s}, {type: swipe, fingers: 4, max_duration: 9s}]
"""
COUNTS = ["finger", "two", "three", "four"]


class Touchpad(Sharing):
    def slide(self, fingers, step=(0, 0), frames=0, middle=()):
        def places(frame):
            return [(700 + 450 * finger + step[0] * frame, 500 + step[1] * frame) for finger in range(fingers)]

        def pointer(frame):
            return events(x=places(frame)[0][0], y=places(frame)[0][1])

        count = COUNTS[fingers - 1]
        landings = [event for slot, place in enumerate(places(0)) for event in down(*place, slot=slot)]
        self.device.send(landings + pointer(0) + events(**{count: 1}))
        for frame in range(1, frames + 1):
            time.sleep(0.015)
            moves = [event for slot, place in enumerate(places(frame)) for event in move(*place, slot=slot)]
            self.device.send(moves + pointer(frame))
        self.device.send(*middle, [event for slot in range(fingers) for event in up(slot)] + events(**{count: 0}))
        time.sleep(0.7)

    def kinds_until_click(self):
        self.slide(1, middle=[events(left=1), events(left=0)])
        lines = self.desktop.lines_until("BTN_LEFT (272) released")
        self.assertEqual([line for line in lines if "jump" in line], [])
        return set(re.findall(r"POINTER_MOTION|POINTER_SCROLL_FINGER|GESTURE_SWIPE|BTN_\w+", " ".join(lines)))

    def test_pointing_tapping_clicking_and_scrolling_work_while_swipes_stay_with_touchd(self):
        self.device, client, _ = self.share(SWIPES, "--enable-tap", **TOUCHPAD)
        self.assertEqual(self.kinds_until_click(), {"BTN_LEFT"})
        self.slide(1, (20, 0), 30)
        self.assertEqual(self.kinds_until_click(), {"POINTER_MOTION", "BTN_LEFT"})
        self.slide(2, (0, 20), 30)
        self.assertEqual(self.kinds_until_click(), {"POINTER_SCROLL_FINGER", "BTN_LEFT"})
        self.slide(2)
        self.assertEqual(self.kinds_until_click(), {"BTN_RIGHT", "BTN_LEFT"})
        self.slide(1)
        self.desktop.lines_until("BTN_LEFT (272) released")
        self.assertEqual(client.gestures(), [])
        for fingers in (3, 4):
            self.slide(fingers, (0, 20), 30)
            self.assertEqual(client.until(type="swipe")[-1]["fingers"], fingers)
        self.assertEqual(self.kinds_until_click(), {"BTN_LEFT"})

    def test_the_example_sends_keys_and_leaves_the_rest_to_the_desktop(self):
        regions = (ROOT / "examples/touchpad/regions.yaml").read_text().replace("device: {kind: touchpad}\n", "")
        self.device, client, _ = self.share(regions, "--show-keycodes", **TOUCHPAD)
        self.start(TOUCHD, "exec", ROOT / "examples/touchpad/bindings.yaml", "--socket", self.socket)
        self.desktop.lines_until("touchd keyboard")
        wait_until(lambda: len(client.ask(op="status")["clients"]) == 2, "the bindings")
        for fingers, step, keys in [(3, (60, 0), "BACK"), (4, (-60, 0), "LEFTCTRL LEFTALT RIGHT")]:
            self.slide(fingers, step, 8)
            seen = " ".join(self.desktop.lines_until(f"KEY_{keys.split()[-1]} "))
            self.assertEqual(re.findall(r"KEY_(\w+) \(\d+\) pressed|GESTURE_SWIPE|POINTER_", seen), keys.split())
        self.slide(1, (20, 0), 30)
        self.slide(2, (0, 20), 30)
        self.assertEqual(self.kinds_until_click(), {"POINTER_MOTION", "POINTER_SCROLL_FINGER", "BTN_LEFT"})

    def test_neither_a_rest_nor_a_finger_that_is_taken_back_is_a_tap(self):
        self.device, client, _ = self.share(SWIPES, "--enable-tap", **TOUCHPAD)
        self.slide(3, frames=30)
        self.assertEqual(self.kinds_until_click(), {"BTN_LEFT"})
        self.config.write_text(OURS + "grab: regions\nregions: []")
        client.until(type="regions_changed")
        self.device.send(
            down(700, 500) + events(x=700, y=500, finger=1) + down(1200, 500, slot=1) + events(finger=0, two=1)
        )
        client.ask(op="set_locked", locked=True)
        self.device.send(up(last=False) + up(slot=1) + events(two=0))
        client.ask(op="set_locked", locked=False)
        time.sleep(0.7)
        self.assertEqual(self.kinds_until_click(), {"BTN_LEFT"})

    def test_frames_that_were_read_late_still_move_the_pointer(self):
        self.device, _, _ = self.share("grab: regions\nregions: []", **TOUCHPAD)
        self.daemon.send_signal(signal.SIGSTOP)
        self.slide(1, (60, 0), 15)
        self.daemon.send_signal(signal.SIGCONT)
        self.assertEqual(self.kinds_until_click(), {"POINTER_MOTION", "BTN_LEFT"})


class Twins(Sharing):
    def properties(self, node):
        text = subprocess.check_output(["udevadm", "info", "--query=property", node], text=True)
        return dict(line.split("=", 1) for line in text.splitlines())

    def findings(self):
        result = touchd("doctor", "--json", "--config", self.config, "--socket", self.socket)
        return " ".join(item["message"] for item in json.loads(result.stdout)["findings"] if item["level"] != "ok")

    def test_a_held_tap_is_played_and_a_swipe_is_not(self):
        regions = "regions: [{name: edge, passthrough: unclaimed, gestures: [{type: swipe, direction: right}]}]"
        device, _, twin = self.share(f"size: [1000, 600]\ngrab: regions\n{regions}")
        device.send(down(20, 60), move(400, 60), up(), *tap(100, 300))
        self.assertEqual(self.seen_until("TOUCH_UP"), [f"{twin} TOUCH_DOWN 10.00/50.00", f"{twin} TOUCH_UP"])

    def test_a_twin_is_in_its_devices_group_and_has_a_link(self):
        device, _, twin = self.share(phys="usb-1/input0")
        own, original = self.properties(f"/dev/input/{twin}"), self.properties(device.node)
        self.assertEqual(own["LIBINPUT_DEVICE_GROUP"], original["LIBINPUT_DEVICE_GROUP"])
        self.assertEqual(Path("/dev/input/touchd/1234-5678-touch").resolve().name, twin)

    def test_a_corrected_twin_is_a_touchscreen_without_udevs_matrix(self):
        self.add_rules('ATTRS{name}=="touchd test", ENV{LIBINPUT_CALIBRATION_MATRIX}="-1 0 1 0 1 0"\n')
        config = "grab: regions\ntwin: {coordinates: surface}\nregions: []"
        device, _, twin = self.share(config, axes="x y", keys="left", properties="")
        device.send(events(x=100, y=300, left=1), events(left=0))
        self.assertEqual(self.seen_until("TOUCH_UP"), [f"{twin} TOUCH_DOWN 90.00/50.00", f"{twin} TOUCH_UP"])
        self.assertNotIn("twi", self.findings())

    def test_doctor_finds_a_twin_that_is_turned_twice_or_hidden(self):
        properties = 'ENV{LIBINPUT_CALIBRATION_MATRIX}="0 -1 1 1 0 0", ENV{LIBINPUT_IGNORE_DEVICE}="1"'
        self.add_rules('ATTRS{id/vendor}=="1234", ' + properties + "\n", name="99-zz.rules")
        _, client = self.listen("grab: regions\nrotate: 90\ntwin: {coordinates: surface}\nregions: []")
        wait_until(lambda: client.ask(op="status")["grabbed"], "the grab")
        self.assertRegex(self.findings(), "the compositor cannot see .* rotated or calibrated twice")


class Keys(LiveCase):
    def test_keys_and_clicks_reach_libinput_and_the_file_is_reloaded(self):
        device, client = self.listen(PAD % "tap")
        bindings = self.write("b", "bindings: [{when: {region: pad}, click: right}, {when: {region: pda}, key: f1}]")
        errors = self.folder / "errors"
        self.start(TOUCHD, "exec", bindings, "--socket", self.socket, stderr=errors.open("w"))
        wait_until(lambda: "no region 'pda'; did you mean 'pad'?" in errors.read_text(), "the warning")
        bindings.write_text("bindings: [{when: {region: pad}, click: right, key: [alt+Left, F5]}]")
        wait_until(lambda: "reloaded" in errors.read_text(), "the reload")
        bindings.write_text("bindings: [{when: {region: pad}, key: power}]")
        wait_until(lambda: "is not reloaded" in errors.read_text(), "the refusal")
        settle()
        ours = [word for node in nodes(phys="touchd/bindings") for word in ("--device", node)]
        desktop = self.start("stdbuf", "-oL", "libinput", "debug-events", "--show-keycodes", *ours).out
        desktop.lines_until("DEVICE_ADDED")
        desktop.lines_until("DEVICE_ADDED")
        device.send(*tap(250, 450))
        seen = " ".join(desktop.lines_until("KEY_F5 (63) released"))
        self.assertRegex(seen, r"25\.00/ ?75\.00 .*BTN_RIGHT")
        strokes = [f"{key} {state[0]}" for key, state in re.findall(r"KEY_(\w+) \(\d+\) (\w+)", seen)]
        self.assertEqual(strokes, ["LEFTALT p", "LEFT p", "LEFT r", "LEFTALT r", "F5 p", "F5 r"])
        self.assertEqual(len(client.ask(op="status")["devices"]), 1)

    def test_without_access_to_uinput_the_error_says_what_to_do(self):
        self.folder.chmod(0o755)
        bindings = self.write("b", "bindings: [{when: {type: tap}, key: f1}]")
        result = touchd("exec", bindings, "--socket", self.socket, user=65534, group=65534, extra_groups=[])
        self.assertEqual(result.returncode, 1)
        self.assertIn("usermod -aG uinput", result.stderr)

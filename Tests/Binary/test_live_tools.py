import fcntl
import json
import subprocess

from support.devices import events
from support.harness import PAD, TOUCHD, Lines, touchd
from support.live import OURS, LiveCase

EVIOCGRAB = 0x40044590


class Tools(LiveCase):
    def test_devices_says_why_and_its_snippet_works(self):
        panel = self.plug(name='touchd "odd" [*]', axes="x y", keys="left", properties="")

        def entry(config):
            listed = json.loads(touchd("devices", "--json", "--config", self.write("f", config)).stdout)
            return next(entry for entry in listed if entry["path"] == panel.node)

        before = entry("regions: []")
        self.assertEqual((before["used"], before["protocol"]), (False, "single-touch"))
        self.assertIn("must name it", before["reason"])
        self.assertEqual(entry(before["snippet"])["surface"], "main")

    def test_doctor_finds_a_foreign_grab_and_an_absurd_size(self):
        panel = self.plug(size=(50, 50))
        self.config.write_text(OURS + PAD % "tap")
        with open(panel.node, "rb") as node:
            fcntl.ioctl(node, EVIOCGRAB, 1)
            result = touchd("doctor", "--json", "--config", self.config, "--socket", self.socket)
        problems = [f for f in json.loads(result.stdout)["findings"] if f["level"] != "ok"]
        self.assertEqual(result.returncode, 1)
        self.assertTrue(all(finding["fix"] for finding in problems))
        for cause in ("no daemon answers", "grabbed", "python", "absurd"):
            self.assertIn(cause, " ".join(finding["message"] for finding in problems))

    def test_a_swapped_mirrored_and_offset_panel_calibrates_to_within_two_points(self):
        def press(across, down):
            x, y = round(900 - 820 * down), round(40 + 520 * across)
            panel.send(events(x=x + 200, y=9, touch=1), events(x=x, y=y), events(x=x + 1), events(x=x), events(touch=0))

        panel = self.plug(axes="x y")
        calibrator = self.start(TOUCHD, "calibrate", panel.node, "--size", "800x480", stderr=subprocess.PIPE)
        prompts = Lines(calibrator.stderr)
        for _ in range(5):
            press(*(float(word[:-1]) / 100 for word in prompts.line().split() if word.endswith("%")))
        lines = "\n".join(iter(calibrator.out.line, None))
        self.assertIn("rotate: 270", lines)

        self.serve(f"{OURS}size: [800, 480]\nregions: [{{name: pad, gestures: [touch]}}]\n{lines}")
        client = self.client()
        client.until(type="hello")
        for across, down in [(0.02, 0.97), (0.7, 0.3)]:
            press(across, down)
            found = client.until(phase="ended")[-1]["global"]
            self.assertLess(abs(complex(found["x"] - 800 * across, found["y"] - 480 * down)), 2)

    def test_a_recording_fails_when_its_device_goes_and_keeps_what_it_has(self):
        panel = self.plug()
        recorder = self.start(TOUCHD, "record", panel.node, "--socket", self.socket, stderr=subprocess.PIPE)
        Lines(recorder.stderr).lines_until("recording")
        panel.send(events(x=77))
        recorder.out.lines_until("0003 0000 77")
        panel.close()
        self.assertEqual(recorder.wait(60), 1)

import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from devices import down, move, stroke, tap, up
from harness import PAD, ROOT, TOUCHD, Case, wait_until

EXAMPLES = ROOT / "examples"
COUNTER = ROOT / ".build/debug/counter"


class Commands(Case):
    def execute(self, bindings, programs=()):
        """Runs 'touchd exec', with stand-ins for programs that print how they were called."""
        for name in programs:
            self.write(name, f'#!/bin/sh\necho {name} "$@"\n').chmod(0o755)
        environment = {**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}"}
        command = [TOUCHD, "exec", bindings, "--socket", self.socket]
        return self.start(*command, env=environment, cwd=self.folder, stderr=subprocess.DEVNULL)

    def example(self, name):
        return (EXAMPLES / name / "regions.yaml").read_text()


class Exec(Commands):
    def test_a_name_reaches_a_command_as_text(self):
        self.play("size: [1000, 600]\nregions: [{name: $(touch x), gestures: [tap]}]", tap(10, 20))
        runner = self.execute(self.write("b", 'bindings:\n- when: {type: tap}\n  run: echo "$TOUCHD_REGION" $TOUCHD_X'))
        self.assertEqual(runner.out.line(), "$(touch x) 10")
        self.assertFalse((self.folder / "x").exists())

    def test_commands_that_hang_or_fail_hold_up_nothing_and_leave_no_zombies(self):
        os.mkfifo(self.folder / "never")
        runs = ["[cat, never]", "[/no/such/program]", "exit 3", "kill -9 $$", "echo $TOUCHD_X"]
        self.play(PAD % "tap", [frame for x in range(20) for frame in tap(x, 9)])
        runner = self.execute(
            self.write("b", "bindings:\n" + "".join(f"- when: {{type: tap}}\n  run: {run}\n" for run in runs))
        )
        self.assertEqual([runner.out.line() for _ in range(20)], [str(x) for x in range(20)])
        children = Path(f"/proc/{runner.pid}/task/{runner.pid}/children")
        wait_until(lambda: len(children.read_text().split()) == 1, "only the hung command is left")
        runner.kill()
        (self.folder / "never").open("w").close()


class Examples(Commands):
    def test_the_panel_has_buttons_a_slider_and_pages(self):
        def raw(x, y):
            return y, 479 - x

        swipe = stroke(raw(400, 700), raw(100, 700))
        jog = [down(*raw(240, 280)), 0.45, up()]
        frames = tap(*raw(130, 170)) + jog + tap(*raw(240, 400)) + swipe + [2] + tap(*raw(400, 170))
        frames += stroke(raw(100, 320), raw(340, 320)) + [down(*raw(240, 650)), move(*raw(240, 450)), 0.2, up()]
        frames += tap(*raw(240, 420))
        self.play(self.example("panel"), frames, speed="1", size=(800, 480))
        environment = {"PYTHONPATH": str(ROOT / "clients/python")}
        program = self.start(sys.executable, "-BS", EXAMPLES / "panel/panel.py", self.socket, env=environment)
        self.assertEqual(
            program.out.lines_until("housing"), ["start", "jog repeats", "2", "page settings", "speed 75", "housing"]
        )

    def test_the_kiosk_wants_five_taps_and_its_waking_touch_counts_for_nothing(self):
        corner = [down(990, 9), 0.05, up(), 0.1]
        self.play(self.example("kiosk"), corner * 4 + [200] + corner * 5 + [1] + corner * 5, clients=2)
        # So that this machine's own backlight is left alone.
        bindings = f"backlight_device: {self.folder}\n" + (EXAMPLES / "kiosk/bindings.yaml").read_text()
        runner = self.execute(self.write("bindings", bindings), ["systemctl"])
        types = [event["type"] for event in self.client().rest()]
        self.assertEqual(types, ["hello", "device_added", "dim", "idle", "wake", "tap", "device_removed"])
        self.assertEqual(runner.out.line(), "systemctl --user start maintenance")

    def test_the_touchpad_has_corner_buttons_and_a_volume_strip(self):
        frames = tap(9, 9) + tap(990, 9) + [down(990, 400), move(990, 365), move(990, 382), up()]
        self.play(self.example("touchpad"), frames, properties="pointer")
        runner = self.execute(EXAMPLES / "touchpad/bindings.yaml", ["playerctl", "wpctl"])
        last_words = sorted(runner.out.line().split()[-1] for _ in range(5))
        self.assertEqual(last_words, ["2%+", "2%+", "2%-", "play-pause", "toggle"])

    @unittest.skipUnless(COUNTER.exists() and shutil.which("swift"), "needs 'swift build'")
    def test_the_counter_highlights_counts_and_stops(self):
        press = [0.3, down(500, 300), 0.3, up()]
        self.play(self.example("counter"), press * 2 + [0.3, down(500, 300), 1.5, up()] + press, speed="1")
        program = self.start(COUNTER, env={**os.environ, "TOUCHD_SOCKET": str(self.socket)})
        self.assertEqual(list(iter(program.out.line, None)), ["[0]", " 1", "[1]", " 2", "[2]", "stopped at 2"])

import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from support.devices import down, move, stroke, tap, up
from support.harness import PAD, ROOT, TOUCHD, Case, needs_pygame, touchd, wait_until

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

    def test_a_command_finds_the_same_daemon(self):
        self.play(PAD % "tap", tap(10, 20))
        runner = self.execute(self.write("b", "bindings: [{when: {type: tap}, run: echo $TOUCHD_SOCKET}]"))
        self.assertEqual(runner.out.line(), str(self.socket))

    def test_a_drag_runs_a_command_for_each_step_in_either_direction(self):
        self.play(PAD % "drag", [down(990, 400), move(990, 355), move(990, 382), up()])
        steps = "bindings: [{when: {type: drag}, step: {y: -20}, run: echo up}, "
        runner = self.execute(self.write("b", steps + "{when: {type: drag}, step: {y: 20}, run: echo down}]"))
        self.assertEqual(sorted(runner.out.line() for _ in range(3)), ["down", "up", "up"])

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
    def drawing(self):
        variables = {"PYTHONPATH": str(ROOT / "clients/python"), "TOUCHD_SOCKET": str(self.socket)}
        return variables | {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}

    @needs_pygame
    def test_the_players_own_tests_pass(self):
        environment = {"PATH": str(Path(TOUCHD).parent), **self.drawing()}
        command = [sys.executable, "-B", "-m", "unittest"]
        result = subprocess.run(command, cwd=EXAMPLES / "player", env=environment, capture_output=True, text=True)
        self.assertRegex(result.stderr, r"Ran 5 tests.*\n\nOK")

    @needs_pygame
    def test_the_machine_panel_has_every_control_on_its_two_pages(self):
        def presses(*places):
            return [frame for place in places for frame in tap(*place)]

        for number in range(12):
            self.write(f"part {number:02}.nc", "")
        start, programs, stop = (300, 420), (700, 420), (700, 100)
        frames = [1, *presses(start, (450, 60), (530, 320), (450, 320), (370, 60))]
        frames += presses((370, 320), (370, 140), (450, 60), (530, 320), (80, 60))
        frames += [down(230, 60), 0.24, up(), *stroke((160, 160), (220, 180), (240, 245))]
        frames += [*presses(programs), 1, down(300, 360), move(300, 80), 0.2, up()]
        frames += presses((300, 50), start, stop, (700, 330))
        self.play(self.example("panel"), frames + [9, []], speed="1", size=(800, 480))
        program = self.start(sys.executable, "-Bu", EXAMPLES / "panel/panel.py", self.folder, env=self.drawing())
        self.assertEqual(program.out.line(), "page manual")
        moves = [f"move to {position}" for position in (2, 42, 41, 42, 43, 44)]
        self.assertEqual(
            program.out.lines_until("page manual"),
            ["speed 1500", *moves, "feed 130", "page programs", "run part 04.nc", "stop", "page manual"],
        )

    def test_the_kiosk_wants_five_taps_and_its_lit_screen_loses_no_touch(self):
        corner = [down(990, 9), 0.05, up(), 0.1]
        self.play(self.example("kiosk"), corner * 4 + [200] + corner * 5 + [1] + corner * 5)
        types = [event["type"] for event in self.client().rest()]
        self.assertEqual(types, ["hello", "device_added", "idle", "wake", "tap", "tap", "device_removed"])

    def test_the_home_assistant_panel_dims_goes_dark_and_asks_for_a_lock(self):
        two_fingers = [down(300, 300) + down(400, 300, slot=1), up(last=False) + up(slot=1), 1]
        frames = [[], 200, *two_fingers, *two_fingers, down(990, 590), 3, up()]
        self.play(self.example("home-assistant"), frames, clients=2)
        # So that this machine's own backlight is left alone.
        bindings = f"backlight_device: {self.folder}\n" + (EXAMPLES / "home-assistant/bindings.yaml").read_text()
        runner = self.execute(self.write("bindings", bindings), ["touchd"])
        names = [event.get("gesture", event["type"]) for event in self.client().rest() if event.get("phase") != "began"]
        self.assertEqual(names[2:-1], ["dim", "idle", "wake", "two_finger_tap", "long_press"])
        self.assertEqual(runner.out.line(), "touchd lock --for 30s")

    @unittest.skipUnless(COUNTER.exists() and shutil.which("swift"), "needs 'swift build'")
    def test_the_counter_can_be_tried_with_no_touchscreen(self):
        self.serve(self.example("counter"), "--no-devices")
        program = self.start(COUNTER, env={**os.environ, "TOUCHD_SOCKET": str(self.socket)})
        self.assertEqual(program.out.line(), " 0")
        for duration, shown in ("300ms", ["[0]", " 1"]), ("300ms", ["[1]", " 2"]), ("1.5s", ["[2]", " 0"]):
            touchd("tap", "counter", "--for", duration, "--socket", self.socket)
            self.assertEqual([program.out.line(), program.out.line()], shown)

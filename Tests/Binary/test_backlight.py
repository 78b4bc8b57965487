import signal
import subprocess

from support.devices import tap
from support.harness import PAD, TOUCHD, Case, touchd, wait_until

BINDINGS = """
- {when: {type: dim}, backlight: 1%}
- {when: {type: idle}, backlight: off, run: echo idle}
- {when: {type: wake}, backlight: on, run: echo wake}
- {when: {type: locked}, backlight: 50%, run: echo locked}
- {when: {type: unlocked}, backlight: on, run: echo unlocked}
"""


class Backlight(Case):
    def execute(self, bindings=BINDINGS, level=None):
        if level is not None:
            for name, value in {"max_brightness": 31, "brightness": level, "bl_power": 0}.items():
                self.write(name, f"{value}\n")
        path = self.write("bindings", f"backlight_device: {self.folder}\nbindings:{bindings}")
        return self.start(TOUCHD, "exec", path, "--socket", self.socket, stderr=subprocess.DEVNULL)

    def reaches(self, level):
        wanted = [f"{level}\n", "0\n" if level else "4\n"]
        wait_until(lambda: [(self.folder / name).read_text() for name in ("brightness", "bl_power")] == wanted, wanted)

    def restart(self, config=PAD % "tap"):
        self.serve(config, "--state", self.folder / "state", "--device", self.folder / "absent")
        return self.client()

    def kill(self):
        self.daemon.kill()
        self.daemon.wait()
        self.log.unlink()

    def test_it_dims_without_going_dark_and_comes_back_to_its_own_level(self):
        client = self.restart("idle: {dim: 100ms, after: 1h}")
        runner = self.execute(level=20)
        self.reaches(2)
        client.ask(op="set_idle", idle=True)
        self.reaches(0)
        self.config.write_text(PAD % "tap")
        self.reaches(20)
        client.ask(op="set_locked", locked=True)
        self.reaches(16)
        runner.terminate()
        self.reaches(20)

    def test_it_is_on_while_the_daemon_is_away_and_commands_run_only_for_a_new_state(self):
        self.restart().ask(op="set_idle", idle=True)
        runner = self.execute(level=20)
        self.reaches(0)
        self.kill()
        self.reaches(20)
        self.restart().ask(op="status")
        self.reaches(0)
        self.kill()
        self.reaches(20)
        self.write("state/surfaces.json", '{"locked": {"main": {}}}')
        self.restart()
        self.reaches(16)
        self.assertEqual(sorted([runner.out.line(), runner.out.line()]), ["locked", "wake"])

    def test_what_a_killed_runner_has_left_gives_way_to_the_maximum(self):
        self.restart()
        for level in 0, 2:
            runner = self.execute(level=level)
            self.reaches(31)
            runner.kill()
            runner.wait()

    def test_a_gesture_that_darkens_the_screen_makes_it_idle_and_any_wake_lights_it(self):
        self.play(PAD % "tap", [*tap(9, 9), 1000, *tap(9, 9)], speed="1", clients=2)
        self.execute(" [{when: {type: tap}, backlight: off}]", level=20)
        client = self.client()
        client.until(type="idle")
        self.reaches(0)
        client.ask(op="set_idle", idle=False)
        self.reaches(20)

    def test_a_screen_that_a_killed_runner_has_left_dark_is_lit_with_no_binding_for_it(self):
        self.restart()
        self.execute(" [{when: {type: idle}, backlight: off}]", level=0)
        self.reaches(31)

    def test_dimming_never_brightens(self):
        client = self.restart("idle: {dim: 1ms, after: 1h}")
        runner = self.execute(" [{when: {type: dim}, backlight: 50%}, {when: {type: locked}, run: echo}]", level=5)
        wait_until(lambda: len(client.ask(op="status")["clients"]) == 2, "the bindings")
        self.assertTrue(client.ask(op="status")["surfaces"][0]["dim"])
        client.ask(op="set_locked", locked=True)
        runner.out.line()
        self.reaches(5)

    def test_with_several_surfaces_it_goes_dark_only_when_all_are_idle_unless_it_names_one(self):
        client = self.restart("surfaces: [{name: pad, device: {kind: touchpad}}, {name: screen}]")
        bindings = """
- {when: {type: idle}, backlight: off, run: echo $TOUCHD_SURFACE}
- {when: {type: locked, surface: screen}, backlight: 50%}"""
        runner = self.execute(bindings, level=20)
        wait_until(lambda: len(client.ask(op="status")["clients"]) == 2, "the bindings")
        client.ask(op="set_idle", idle=True, surface="pad")
        self.assertEqual((runner.out.line(), (self.folder / "brightness").read_text()), ("pad", "20\n"))
        client.ask(op="set_idle", idle=True, surface="screen")
        self.reaches(0)
        client.ask(op="set_idle", idle=False, surface="screen")
        self.reaches(20)
        client.ask(op="set_locked", locked=True, surface="screen")
        self.reaches(16)

    def test_one_with_no_levels_is_switched_and_is_not_taken_for_dark(self):
        def power_is(value):
            wait_until(lambda: (self.folder / "bl_power").read_text() == f"{value}\n", value)

        for name, value in {"max_brightness": 0, "brightness": 0, "bl_power": 4}.items():
            self.write(name, f"{value}\n")
        client = self.restart()
        runner = self.execute()
        power_is(0)
        client.ask(op="set_idle", idle=True)
        power_is(4)
        client.ask(op="set_idle", idle=False)
        power_is(0)
        client.ask(op="set_locked", locked=True)
        client.ask(op="set_locked", locked=False)
        runner.out.lines_until("unlocked")
        self.assertFalse(client.ask(op="status")["surfaces"][0]["idle"])

    def test_it_comes_on_at_any_signal_that_would_end_the_runner(self):
        self.restart().ask(op="set_idle", idle=True)
        for number in signal.SIGQUIT, signal.SIGUSR1, signal.SIGALRM, signal.SIGABRT, signal.SIGRTMIN + 3:
            runner = self.execute(level=20)
            self.reaches(0)
            runner.send_signal(number)
            self.reaches(20)
            runner.wait()

    def test_a_level_that_is_ambiguous_or_too_high_is_refused(self):
        for level in "0.5", "101%", "dark":
            path = self.write("bindings", f"bindings: [{{when: {{type: dim}}, backlight: {level}}}]")
            self.assertIn("must be on, off, or a percentage", touchd("exec", "--check", path).stderr)

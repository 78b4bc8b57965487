"""Buttons, sliders and lists, as clients, bindings and the tools meet them."""

import json
import signal
import subprocess
import time
from xml.dom import minidom

from support.devices import down, move, recording, tap, up
from support.harness import PAD, TOUCHD, Case, touchd
from test_examples import Commands

ROWS = [{"name": f"row{index}", "gestures": ["press"]} for index in range(9)]
LIST = {
    "name": "list",
    "frame": [0, 0, 400, 300],
    "grid": {"row_height": 100},
    "gestures": ["scroll"],
    "children": ROWS,
}
KEYS = [{"name": f"key{index}", "gestures": ["press"]} for index in range(12)]
KEYPAD = {"name": "keys", "frame": [0, 0, 400, 400], "grid": {"columns": 3, "gap": 8}, "children": KEYS}
PAGES = json.dumps(
    {
        "size": [1000, 600],
        "regions": [
            {"name": "home", "gestures": ["swipe"], "children": [KEYPAD]},
            {"name": "files", "enabled": False, "gestures": ["swipe"], "children": [LIST]},
        ],
    }
)
SECOND_PAGE = ["--enable", "files", "--disable", "home"]
JOG = PAD % "{type: press, repeat: {after: 100ms, every: 100ms}}"


class Scrolling(Case):
    def test_set_scroll_is_clamped_announced_and_listed(self):
        self.serve_nothing(PAGES)
        client = self.client()
        self.assertTrue(client.ask(op="set_scroll", region="list", offset={"x": 0, "y": 9999})["ok"])
        scrolled = json.loads(client.line())
        self.assertEqual(
            (scrolled["type"], scrolled["region"], scrolled["offset"]), ("scrolled", "list", {"x": 0, "y": 600})
        )
        offsets = {
            region["name"]: region["offset"] for region in client.ask(op="status")["regions"] if "offset" in region
        }
        self.assertEqual(offsets, {"list": {"x": 0, "y": 600}})
        for region, offset, code in [
            ("lsit", [0, 1], "unknown_region"),
            ("keys", [0, 1], "bad_request"),
            ("list", {"y": "a"}, "bad_request"),
        ]:
            self.assertEqual(client.ask(op="set_scroll", region=region, offset=offset)["error"]["code"], code)

    def test_a_clients_own_list_is_its_own_news(self):
        self.serve_nothing()
        owner, other = self.client(), self.client()
        owner.ask(op="set_regions", regions=[LIST])
        owner.ask(op="set_scroll", region="list", offset=[0, 500])
        owner.ask(op="set_regions", regions=[{**LIST, "children": ROWS[:4]}])
        self.assertEqual(owner.until(type="scrolled")[-1]["offset"], {"x": 0, "y": 100})
        other.send(op="status")
        self.assertEqual([line["type"] for line in other.until(type="reply")], ["hello", "reply"])


class Pages(Case):
    def labels(self, *arguments):
        result = touchd("render", "--config", self.write("f", PAGES), *arguments)
        texts = minidom.parseString(result.stdout).getElementsByTagName("text")
        return {
            text.firstChild.data: (float(text.getAttribute("x")), float(text.getAttribute("y")))
            for text in texts
            if text.getAttribute("font-weight")
        }

    def test_replay_and_hit_take_another_page(self):
        config = ["--config", self.write("f", PAGES), *SECOND_PAGE]
        self.assertEqual(json.loads(touchd("hit", 9, 150, "--json", *config).stdout)["region"], "row1")
        self.assertIn('"region":"row1"', touchd("replay", "-", *config, input=recording(tap(9, 150))).stdout)
        self.assertIn("did you mean 'files'", touchd("hit", 9, 9, *config[:2], "--enable", "file").stderr)

    def test_render_draws_the_enabled_page_with_each_label_in_its_region(self):
        labels = self.labels()
        self.assertEqual(set(labels), {"home", "keys", *(key["name"] for key in KEYS)})
        for index in range(12):
            x, y = labels[f"key{index}"]
            self.assertEqual((x // 136, y // 102), (index % 3, index // 3))
        self.assertGreater(labels["home"][0], 400)
        self.assertIn("files (disabled)", self.labels("--all"))

    def test_render_draws_a_list_as_the_recording_leaves_it(self):
        touches = self.write("touches", recording([down(9, 290), move(9, 90), 0.2, up()]))
        self.assertEqual(set(self.labels(*SECOND_PAGE, "--replay", touches)), {"files", "list", "row2", "row3", "row4"})


class Bindings(Commands):
    def test_a_slider_steps_from_where_it_was_touched(self):
        self.play(PAD % "{type: slider, range: [0, 100]}", [down(500, 9), move(610, 9), move(720, 9), up()])
        bindings = "bindings:\n- {when: {type: slider}, step: {value: 10}, run: echo $TOUCHD_VALUE}"
        runner = self.execute(self.write("b", bindings))
        self.assertEqual([runner.out.line(), runner.out.line()], ["61", "72"])

    def jog(self, command, seconds):
        """Holds a jog button. Returns 'touchd exec', whose last line comes a second after the lift."""
        self.play(JOG, [down(9, 9), seconds, up(), 1, *tap(99, 9)], speed="1")
        bindings = [
            {"when": {"type": "press"}, "step": {"repeats": 1}, "run": command},
            {"when": {"type": "device_removed"}, "run": "echo over"},
        ]
        return self.execute(self.write("b", json.dumps({"bindings": bindings})))

    def test_a_repeat_never_waits_for_a_slow_command(self):
        runner = self.jog("echo $TOUCHD_REPEATS; sleep 1.2", seconds=0.75)
        self.assertEqual(runner.out.lines_until("over"), ["1", "over"])

    def test_repeats_that_are_read_after_the_lift_run_nothing(self):
        runner = self.jog("echo $TOUCHD_REPEATS", seconds=2)
        runner.out.line()
        runner.send_signal(signal.SIGSTOP)
        self.daemon.wait()
        runner.send_signal(signal.SIGCONT)
        self.assertLess(max(map(int, ["1", *runner.out.lines_until("over")[:-1]])), 10)

    def press_thrice(self, *bindings, **options):
        """Returns 'touchd exec', whose last line is 'over'."""
        self.play(PAD % "press", [*tap(9, 9) * 3, 1.5, down(9, 9), 0.1], **{"speed": "1", **options})
        last = {"when": {"type": "device_removed"}, "run": "sleep 0.3; echo over"}
        return self.execute(self.write("b", json.dumps({"bindings": [*bindings, last]})))

    def test_commands_that_have_waited_too_long_are_dropped_unless_they_stop_something(self):
        slow = {"max_age": "0.3s", "run": "echo $TOUCHD_PHASE $TOUCHD_REASON; sleep 0.4"}
        for phase, wanted in [
            ("ended", ["ended"]),
            ("began", ["began"] * 4),
            (["ended", "cancelled"], ["ended", "cancelled expired", "cancelled expired", "cancelled device_removed"]),
        ]:
            runner = self.press_thrice({"when": {"phase": phase}, **slow})
            self.assertEqual(runner.out.lines_until("over")[:-1], wanted)
            runner.kill()
            self.daemon.wait()

    def test_presses_that_are_read_late_become_cancellations(self):
        bindings = [
            {"when": {"phase": phase}, "max_age": "0.3s", "run": "echo $TOUCHD_PHASE $TOUCHD_REASON"}
            for phase in ("ended", "cancelled")
        ]
        bindings.append({"when": {"type": "device_added"}, "run": "kill -STOP $PPID"})
        self.play(PAD % "press", [[], 1, *tap(9, 9), 0.5, []], speed="1")
        runner = self.execute(self.write("b", json.dumps({"bindings": bindings})))
        self.daemon.wait()
        runner.send_signal(signal.SIGCONT)
        self.assertEqual(runner.out.line(), "cancelled expired")

    def test_a_replay_at_another_speed_loses_nothing(self):
        runner = self.press_thrice({"when": {"type": "press"}, "max_age": "1ms", "run": "echo ran"}, speed="max")
        self.assertEqual(runner.out.lines_until("over"), ["ran", "ran", "ran", "over"])

    def test_a_press_is_cancelled_when_the_daemon_dies_under_it(self):
        self.play(PAD % "press", [down(9, 9), 600, up()], speed="1")
        runner = self.execute(
            self.write("b", "bindings: [{when: {phase: [began, cancelled]}, run: echo $TOUCHD_REASON}]")
        )
        self.assertEqual(runner.out.line(), "")
        self.daemon.kill()
        self.assertEqual(runner.out.line(), "disconnected")

    def test_the_log_of_a_failed_command_has_none_of_its_arguments(self):
        self.play(PAD % "tap", [*tap(9, 9), 600, *tap(9, 9)], speed="1")
        commands = ["['false', s3cr3t]", "'false s3cr3t'", "['curl s3cr3t']", "[TOKEN=s3cr3t, curl]"]
        bindings = "bindings:\n" + "".join(f"- {{when: {{type: tap}}, run: {command}}}\n" for command in commands)
        runner = self.start(
            TOUCHD, "exec", self.write("b", bindings), "--socket", self.socket, stderr=subprocess.STDOUT
        )
        programs = sorted(runner.out.line().split("'")[1] for _ in commands)
        self.assertEqual(programs, ["/bin/sh", "TOKEN", "curl", "false"])
        self.assertNotIn("s3cr3t", "".join(runner.out.seen))

    def test_a_stalled_replay_sends_no_burst(self):
        self.play(JOG, [down(9, 9), 3, up()], speed="1")
        client = self.client()
        client.until(repeats=1)
        self.daemon.send_signal(signal.SIGSTOP)
        time.sleep(1)
        self.daemon.send_signal(signal.SIGCONT)
        self.assertLessEqual(client.until(phase="ended")[-1]["repeats"], 22)

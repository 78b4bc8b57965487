"""What a program draws, and the touches that it sends: the protocol, the commands and the Python library."""

import json
import os
import pty
import random
import select
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock
from xml.dom import minidom

from support.devices import recording, tap
from support.harness import PATIENCE, ROOT, TOUCHD, Case, brief, needs_pygame, needs_root, touchd

sys.path.insert(0, str(ROOT / "clients/python"))
import touchd as library  # noqa: E402
from touchd.testing import Screen  # noqa: E402

PANEL = """size: [800, 480]
regions:
- {name: list, frame: [0, 0, 400, 480], grid: {row_height: 60}, gestures: [scroll]}
- {name: play, frame: [500, 0, 100, 100], shape: {type: rounded_rect, radius: 10%}, gestures: [press], data: <b>}
- {name: jog, frame: [700, 0, 100, 100], gestures: [{type: press, repeat: true, max_duration: none}]}
- {name: volume, frame: [400, 400, 400, 80], gestures: [{type: slider, range: [0, 100], value: 40, thumb: 80}]}
- {name: dialog, modal: true, enabled: false, gestures: [tap]}
"""


def rows(count):
    return [{"name": f"row-{number}", "gestures": ["press"]} for number in range(count)]


class Virtual(Case):
    def serve_panel(self, config=PANEL, *arguments):
        self.serve(config, "--no-devices", "--virtual-time", *arguments)
        return self.client()

    def screen(self):
        self.config.write_text(PANEL)
        with mock.patch.dict(os.environ, PATH=str(Path(TOUCHD).parent)):
            screen = Screen(self.config)
        self.addCleanup(screen.close)
        return screen


class Protocol(Virtual):
    def test_a_touchs_events_come_before_its_reply_on_virtual_time(self):
        client = self.serve_panel()
        self.assertTrue(client.until(type="hello")[0]["virtual_time"])
        client.send(op="touch", phase="down", at={"x": 750, "y": 50})
        client.send(op="advance", seconds=0.55)
        client.send(op="touch", phase="up")
        heard = [
            [(e.get("phase"), e.get("time"), e.get("device")) for e in client.until(type="reply")[:-1]]
            for _ in range(3)
        ]
        expected = [[("began", 0)], [("changed", 0.4), ("changed", 0.5)], [("ended", 0.55)]]
        self.assertEqual(heard, [[(*event, "injected") for event in events] for events in expected])

    def test_a_long_layout_comes_before_the_news_that_it_lacks(self):
        asker, other = self.serve_panel(), self.client()
        self.assertTrue(asker.ask(op="set_regions", parent="list", regions=rows(5000))["ok"])
        for value in range(1, 11):
            asker.send(op="layout")
            other.ask(op="set_value", region="volume", value=value)
            asker.send(op="status", brief=True)
            lines = asker.until(type="reply") + asker.until(type="reply")
            told = [region for line in lines for region in line.get("regions") or [line] if "value" in region]
            self.assertEqual(told[-1]["value"], value)

    def test_a_row_of_long_questions_is_answered_in_full(self):
        client = self.serve_panel()
        client.ask(op="set_regions", parent="list", regions=rows(1100))
        client.source.sendall(b'{"op":"layout"}\n' * 12)
        self.assertEqual([len(client.until(type="reply")[-1]["regions"]) for _ in range(12)], [1105] * 12)

    def test_a_stop_during_a_long_answer_still_cancels_a_press(self):
        client = self.serve_panel()
        client.ask(op="set_regions", parent="list", regions=rows(15_000))
        client.ask(op="touch", phase="down", at={"x": 550, "y": 50})
        client.send(op="status")
        time.sleep(0.003)
        self.daemon.terminate()
        self.assertEqual(client.until(type="press")[-1]["reason"], "shutdown")

    def test_bad_input_is_refused_and_changes_nothing(self):
        client = self.serve_panel("filter: {stuck_after: none}\n" + PANEL)
        client.ask(op="touch", phase="down", at=[750, 50])
        before = client.ask(op="layout")
        for code, request in [
            ("unknown_region", dict(op="set_regions", parent="lsit", regions=rows(1))),
            ("invalid_regions", dict(op="set_regions", regions=[{"name": "a", "data": "x" * 4095}])),
            ("bad_request", dict(op="touch", phase="move", at=[1, 1], finger=1)),
            ("bad_request", dict(op="touch", phase="down", at=[1, 1])),
            ("bad_request", dict(op="touch", phase="down", finger=1)),
            ("bad_request", dict(op="touch", phase="down", at={"x": 1}, finger=1)),
            ("bad_request", dict(op="touch", phase="down", at=[1e300, 1], finger=1)),
            ("bad_request", dict(op="touch", phase="down", at=[1, 1], finger=64)),
            ("bad_request", dict(op="advance", seconds=-1)),
            ("limit", dict(op="advance", seconds=86400)),
        ]:
            client.send(**request)
            self.assertEqual(
                [line.get("error", {}).get("code") for line in client.until(type="reply")], [code], request
            )
        self.assertEqual(client.ask(op="layout"), before)

    def test_clients_share_the_64_fingers_and_one_that_leaves_cancels_its_own(self):
        first, second = self.serve_panel(), self.client()
        for finger in range(64):
            self.assertTrue(first.ask(op="touch", phase="down", at=[550, 50], finger=finger)["ok"])
        self.assertEqual(second.ask(op="touch", phase="down", at=[1, 1])["error"]["code"], "limit")
        first.source.close()
        self.assertEqual(brief(second.until(phase="cancelled")[-1]), "play press cancelled 550,50 (device_removed)")

    def test_a_touch_obeys_a_lock_and_wakes_the_screen(self):
        client = self.serve_panel()
        for request in dict(op="set_idle", idle=True), dict(op="set_locked", locked=True):
            client.ask(**request)
            client.ask(op="touch", phase="down", at=[550, 50])
            client.ask(op="touch", phase="up")
            client.ask(op="advance", seconds=5)
        types = [json.loads(line)["type"] for line in client.seen]
        self.assertEqual([name for name in types if name != "reply"], ["hello", "idle", "wake", "locked"])

    def test_a_real_clock_runs_by_itself_and_cannot_be_advanced(self):
        self.serve(PANEL, "--no-devices")
        client = self.client()
        self.assertEqual(client.ask(op="advance", seconds=1)["error"]["code"], "bad_request")
        client.ask(op="touch", phase="down", at=[750, 50])
        client.until(repeats=1)

    @needs_root
    def test_another_user_may_not_touch_unless_named(self):
        self.serve_panel()
        (client,) = self.clients_of(65534)
        for request in (
            dict(op="touch", phase="down", at=[1, 1]),
            dict(op="advance", seconds=1),
            dict(op="locate", region="play"),
        ):
            self.assertEqual(client.ask(**request)["error"]["code"], "forbidden")

    def test_data_keeps_its_types_and_its_text(self):
        data = r"""[1, -2.5, 1e3, 0x10, True, "7", 007, no, .nan, ~, {a: "\e</x>\"\u2028"}]"""
        client = self.serve_panel(f"size: [9, 9]\nregions: [{{name: a, data: {data}}}]")
        expected = [1, -2.5, 1000, 16, True, "7", "007", "no", ".nan", None, {"a": '\x1b</x>"\u2028'}]
        self.assertEqual(client.ask(op="layout")["regions"][0]["data"], expected)
        self.assertTrue(client.seen[-1].isascii() and client.seen[-1].isprintable())

    def test_a_surface_with_no_size_has_no_frames_and_takes_no_touch(self):
        client = self.serve_panel("regions: [{name: a, gestures: [tap]}]")
        layout = client.ask(op="layout")
        self.assertEqual((layout["size"], layout["regions"][0]["frame"]), (None, None))
        self.assertIn("'size'", client.ask(op="touch", phase="down", at=[1, 1])["error"]["message"])


class Commands(Virtual):
    def run_command(self, *arguments):
        return touchd(*arguments, "--socket", self.socket)

    def test_tap_and_drag_take_names_and_points(self):
        client = self.serve_panel()
        client.ask(op="set_regions", parent="list", regions=rows(30))
        for command in "tap play", "tap 510 20", "tap row-1", "drag row-5 200 30", "drag 600 440 volume":
            self.assertEqual(self.run_command(*command.split()).returncode, 0)
        self.assertEqual(
            [line for line in client.gestures() if "ended" in line],
            ["play press ended 550,50", "play press ended 510,20", "row-1 press ended 200,90"]
            + ["list scroll ended 200,30", "volume slider ended 600,440"],
        )
        self.assertIn("play has had 2 hits and 0 near misses", self.run_command("status").stdout)
        for name, cause in ("row-1", "scrolled out of sight"), ("dialog", "switched off"), ("paly", "'play'"):
            result = self.run_command("tap", name)
            self.assertEqual((result.returncode, cause in result.stderr), (1, True), result.stderr)

    def test_render_live_shows_the_daemons_state(self):
        client = self.serve_panel()
        client.ask(op="set_enabled", disable=["jog"])
        client.ask(op="set_value", region="volume", value=70)
        picture = minidom.parseString(self.run_command("render", "--live").stdout)
        labels = {text.firstChild.data for text in picture.getElementsByTagName("text")}
        self.assertEqual(labels, {"list", "scroll", "play", "press", "volume", "slider at 70"})

    def test_many_touches_become_a_small_heat_map_with_counts(self):
        config = self.write(
            "f", "size: [1000, 600]\nregions: [{name: key, frame: [0, 0, 99, 99], hit_slop: 5, gestures: [tap]}]"
        )
        frames = [frame for x in [50] * 2000 + [102] * 30 + [115] * 7 + [900] for frame in tap(x, 50)]
        text = touchd("render", "--config", config, "--replay", self.write("r", recording(frames))).stdout
        picture = minidom.parseString(text)
        self.assertEqual(picture.getElementsByTagName("title")[0].firstChild.data, "key: 2000 hits, 30 near, 7 missed")
        self.assertEqual((picture.getElementsByTagName("circle"), len(text) < 4000), ([], True))

    def test_check_warns_of_a_hit_slop_that_can_never_count(self):
        key = "{name: key, frame: [9, 9, 9, 9], hit_slop: 5, gestures: [tap]}"
        for regions, warns in (
            (f"{{name: page, gestures: [tap]}}, {key}", True),
            (f"{{name: page, gestures: [tap], children: [{key}]}}", False),
        ):
            self.assertEqual("can never count" in touchd("check", "-", input=f"regions: [{regions}]").stderr, warns)

    def test_the_terminals_mouse_is_a_finger_on_the_map(self):
        client = self.serve_panel()
        child, terminal = pty.fork()
        if child == 0:
            os.execve(TOUCHD, [TOUCHD, "watch", "--map", "--socket", self.socket], {"TERM": "xterm"})
        self.addCleanup(lambda: (os.kill(child, 9), os.waitpid(child, 0)))
        shown = b""
        while not (b"[?1002h" in shown and b"volume" in shown):
            self.assertTrue(select.select([terminal], [], [], PATIENCE)[0])
            shown += os.read(terminal, 1 << 16)
        os.write(terminal, b"\x1b[<0;50;3M\x1b[<32;51;3M\x1b[<0;51;3m")
        self.assertEqual(client.until(phase="ended")[-1]["region"], "play")


class Python(Virtual):
    def test_the_layout_follows_whatever_the_filter(self):
        screen = self.screen()
        client = screen.client(regions=["pl*"], types=["press"], phases=["ended"])
        layout = client.layout()
        client.set_regions(rows(10_000), parent="list")
        row = layout["row-6"]
        screen.drag("row-5", "row-0")
        screen.drag("volume", (800, 440))
        with screen.hold("row-6"), screen.hold("play", finger=1):
            self.assertEqual(client.pending(), [])
            self.assertEqual([region.name for region in layout.visible() if region.pressed], ["row-6", "play"])
        self.assertEqual([(event.region, event.phase) for event in client.pending()], [("play", "ended")])
        names = [region.name for region in layout.visible()]
        self.assertEqual(names, ["list", *(f"row-{n}" for n in range(5, 13)), "play", "jog", "volume"])
        self.assertEqual(
            (row.frame, row.clip, row.parent, row.pressed), ((0, 60, 400, 60), (0, 0, 400, 480), "list", False)
        )
        volume, play = layout["volume"], layout["play"]
        self.assertEqual((volume.value, volume.fraction, volume.thumb, layout["list"].offset), (100, 1, 80, (0, 300)))
        self.assertEqual((play.shape, play.data, play.value), ({"type": "rounded_rect", "radius": 10}, "<b>", None))

    def test_a_gesture_changes_the_layout_when_it_is_read(self):
        screen = self.screen()
        client = screen.client(types=["press"])
        play = client.layout()["play"]
        screen.tap("play")
        self.assertEqual([(next(client).phase, play.pressed) for _ in range(2)], [("began", True), ("ended", False)])

    def test_a_control_says_where_its_thumb_or_its_pointer_is(self):
        screen = self.screen()
        client = screen.client()
        dial = {"type": "dial", "range": [10, 30], "step": 0.5, "value": 20, "sweep": 200}
        slider = {"type": "slider", "axis": "vertical", "value": 0.25, "thumb": 20}
        client.set_regions(
            [
                {"name": "heat", "frame": [400, 150, 200, 200], "shape": "circle", "gestures": [dial]},
                {"name": "fan", "frame": [700, 150, 50, 220], "gestures": [slider]},
            ]
        )
        heat, fan, volume = (client.layout()[name] for name in ("heat", "fan", "volume"))
        self.assertEqual((volume.thumb_frame, fan.thumb_frame), ((528, 400, 80, 80), (700, 300, 50, 20)))
        self.assertEqual((heat.radius, heat.range, heat.step, heat.thumb_frame), (100, (10, 30), 0.5, None))
        screen.turn("heat", -50)
        client.pending()
        self.assertEqual((heat.value, heat.angle, fan.angle), (15, -50, None))

    def test_a_misspelt_name_in_the_filter_is_a_warning(self):
        screen = self.screen()
        client = screen.client(regions=["plya", "own", "x*"])
        client.set_regions([{"name": "own"}])
        with self.assertLogs("touchd") as logs:
            client.pending()
            screen.wait(0)
        self.assertEqual([("'plya'" in line, "'play'" in line) for line in logs.output], [(True, True)])

    def test_a_bad_file_says_what_is_wrong(self):
        with mock.patch.dict(os.environ, PATH=str(Path(TOUCHD).parent)):
            self.assertRaisesRegex(
                library.Unavailable, "did you mean 'regions'", Screen, self.write("f", "regoins: []")
            )

    def test_a_screens_daemon_goes_when_its_program_is_killed(self):
        self.config.write_text(PANEL)
        code = (
            "import os, sys, touchd.testing as t; s = t.Screen(sys.argv[1]); print(s.socket, flush=True); os._exit(1)"
        )
        variables = dict(PATH=str(Path(TOUCHD).parent), PYTHONPATH=str(ROOT / "clients/python"))
        # The output ends only when the daemon has gone, since it has that too.
        ran = subprocess.run(
            [sys.executable, "-c", code, self.config], env=variables, stdout=subprocess.PIPE, timeout=PATIENCE
        )
        self.assertEqual((ran.stdout.endswith(b"/socket\n"), Path(ran.stdout.decode()).parent.exists()), (True, False))

    def test_rows_and_their_offset_come_back_after_a_restart(self):
        self.serve_panel(PANEL, "--state", self.folder)
        with library.Client(self.socket) as client:
            layout = client.layout()
            client.set_regions(rows(30), parent="list")
            client.set_scroll("list", (0, 600))
            self.daemon.kill()
            self.daemon.wait()
            self.serve_panel(None, "--state", self.folder)
            client.status()
            self.assertEqual(layout["row-10"].frame.y, 0)

    @needs_pygame
    def test_the_mouse_is_a_finger_but_sdls_copy_of_a_touch_is_not(self):
        import pygame
        from touchd.pygame import Mouse

        client = self.screen().client(types=["press"])
        mouse = Mouse(client, scale=2)
        for is_touch, button, end in (
            (True, 1, "MOUSEBUTTONUP"),
            (False, 3, "MOUSEBUTTONUP"),
            (False, 1, "MOUSEBUTTONUP"),
            (False, 1, "WINDOWFOCUSLOST"),
        ):
            for kind in "MOUSEMOTION", "MOUSEBUTTONDOWN", "MOUSEMOTION", end:
                mouse.handle(pygame.event.Event(getattr(pygame, kind), pos=(1100, 100), button=button, touch=is_touch))
        self.assertEqual([event.phase for event in client.pending()], ["began", "ended", "began", "cancelled"])


class PictureAndTouch(Virtual):
    """After any changes, a touch goes to the topmost region with gestures that `visible()` has there."""

    def regions(self, chance, prefix, depth=0):
        regions = []
        for number in range(chance.randint(1, 3)):
            name = f"{prefix}{number}"
            frame = [
                chance.randint(0, 12) * 20,
                chance.randint(0, 12) * 20,
                chance.randint(4, 16) * 20,
                chance.randint(4, 16) * 20,
            ]
            region = {
                "name": name,
                "frame": chance.choice([frame, frame, None]),
                "gestures": ["press"] * (chance.random() < 0.7),
            }
            region |= {key: chance.random() < 0.08 for key in ("modal", "critical", "clip")}
            if depth < 2 and chance.random() < 0.7:
                region["children"] = self.regions(chance, name, depth + 1)
                if chance.random() < 0.5:
                    region |= {"grid": {"row_height": 160}, "gestures": ["press", "scroll"], "clip": True}
            regions.append(region)
        return regions

    def expected(self, layout, x, y):
        def holds(frame):
            return frame is None or (frame.x <= x < frame.x + frame.width and frame.y <= y < frame.y + frame.height)

        def lineage(region):
            return [region, *lineage(layout[region.parent])] if region.parent else [region]

        modals = [region.name for region in layout if region.enabled and region.fields.get("modal")]
        there = [
            region for region in layout.visible() if region.gestures and holds(region.frame) and holds(region.clip)
        ]
        if not there:
            return None, True
        # Under a modal region, a touch on what still shows beside it goes nowhere.
        is_certain = not modals or any(above.fields.get("critical") for above in lineage(there[-1]))
        return there[-1].name, is_certain or all(
            name in [above.name for above in lineage(there[-1])] for name in modals
        )

    def change(self, chance, client, layout):
        def file():
            return json.dumps({"size": [800, 480], "regions": self.regions(chance, "f")})

        region, kind = chance.choice(list(layout)), chance.randrange(12)
        if kind == 0:
            self.daemon.kill()
            self.daemon.wait()
            self.serve_panel(None, *chance.choice([[], ["--state", self.folder]]))
        elif kind < 3:
            watcher = self.client()
            watcher.until(type="hello")
            self.write("next", file()).rename(self.config)
            watcher.until(type="regions_changed")
            watcher.source.close()
        elif kind < 6:
            other = self.client()
            request = {"op": "set_enabled", chance.choice(["enable", "disable"]): [region.name]}
            other.ask(**request) if region.name[0] == "f" else client.request(**request)
            other.source.close()
        elif kind < 9:
            parent = region.name if region.name[0] == "f" and kind < 8 else None
            client.set_regions(self.regions(chance, f"own-{parent}-"), parent=parent)
        elif lists := [region for region in layout if region.offset]:
            client.set_scroll(chance.choice(lists).name, (0, chance.randint(0, 15) * 20), animated=kind == 9)

    def test_they_agree(self):
        checked = 0
        for seed in range(5):
            chance = random.Random(seed)
            self.serve_panel(json.dumps({"size": [800, 480], "regions": self.regions(chance, "f")}))
            with library.Client(self.socket, types=["press"]) as client, mock.patch("touchd._session.warn"):
                layout = client.layout()
                for step in range(16):
                    self.change(chance, client, layout)
                    client.request("advance", seconds=1)
                    for _ in range(12):
                        x, y = chance.randrange(5, 600, 10), chance.randrange(5, 480, 10)
                        name, is_certain = self.expected(layout, x, y)
                        client.touch("down", (x, y))
                        client.touch("cancel")
                        pressed = next((event.region for event in client.pending()), None)
                        self.assertIn(pressed, [name] if is_certain else [name, None], (seed, step, x, y))
                        checked += pressed is not None
            self.daemon.kill()
            self.daemon.wait()
        self.assertGreater(checked, 200)

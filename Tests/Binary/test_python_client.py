import asyncio
import gc
import json
import os
import select
import signal
import socket
import sys
import threading
import time

from support.devices import down, move, tap, up
from support.harness import PAD, PATIENCE, ROOT, Case, brief, wait_until

sys.path.insert(0, str(ROOT / "clients/python"))
import touchd  # noqa: E402

PAGES = "size: [1000, 600]\nregions: [{name: home, gestures: [tap]}, {name: menu, enabled: false, gestures: [tap]}]"
LIST = {"name": "list", "gestures": ["scroll"], "children": [{"name": "rows", "frame": [0, 0, 1000, 5000]}]}
HELD = [down(10, 20), 1000, up()]
FIVE_LINES = """import touchd

with touchd.Client(types=["tap"]) as client:
    for tap in client:
        print(tap.region, tap.location.x, tap.location.y, flush=True)
"""
FORKING = """import os, time, touchd

client = touchd.Client()
client.set_regions([{"name": "own"}])
if os.fork() == 0:
    try:
        client.status()
    except touchd.Unavailable as error:
        print(os.getpid(), list(client), error)
time.sleep(600)
"""
SIGNALLED = """import signal, touchd

def handle(*_):
    global count
    client.set_idle(count % 2 == 0)
    count += 1
    if count < 1000:
        signal.setitimer(signal.ITIMER_REAL, 0.0001 * (1 + count % 7))

client, count = touchd.Client(), 0
signal.signal(signal.SIGALRM, handle)
handle()
while count < 1000:
    client.pending()
    if count % 3 == 0:
        client.status(brief=True)
print("done")
"""


def log(events):
    return [brief(event.fields) for event in events]


def until(events, **fields):
    seen = []
    for event in events:
        seen.append(event)
        if fields.items() <= event.fields.items():
            return seen
    raise AssertionError(f"ended without {fields}: {seen}")


class PythonCase(Case):
    def connect(self, kind=touchd.Client, **options):
        client = kind(self.socket, **{"timeout": PATIENCE, **options})
        watchdog = threading.Timer(PATIENCE, client.close)
        watchdog.start()
        self.addCleanup(lambda: (watchdog.cancel(), client.close()))
        return client

    def kill(self):
        self.daemon.kill()
        self.daemon.wait()
        self.log.unlink()


class BlockingClient(PythonCase):
    def test_five_lines_print_taps_and_outlive_the_daemon(self):
        environment = {"PYTHONPATH": str(ROOT / "clients/python"), "TOUCHD_SOCKET": str(self.socket)}
        program = self.start(sys.executable, "-BS", self.write("taps.py", FIVE_LINES), env=environment)
        for x in 10, 30:
            self.play(PAD % "tap", tap(x, 20) + HELD, speed="1")
            self.assertEqual(program.out.line(), f"pad {x} 20")
            self.kill()

    def test_a_timed_lock_is_announced_and_ends(self):
        self.serve_nothing()
        client = self.connect(types=["locked", "unlocked"])
        client.set_locked(True, seconds=0.2)
        events = [(type(event), event.type) for event in until(client, type="unlocked")]
        self.assertEqual(events, [(touchd.SurfaceChange, "locked"), (touchd.SurfaceChange, "unlocked")])

    def test_events_are_typed_and_end_with_the_daemon(self):
        self.play(PAD % "drag", [down(10, 20), move(110, 20), 0.5, up()], speed="1")
        hello, added, *drag, removed, last = self.connect(reconnect=False)
        self.assertEqual((type(hello), hello.protocol, hello.surfaces[0]["name"]), (touchd.Hello, 1, "main"))
        self.assertEqual((type(added), added.size, removed.type), (touchd.DeviceChange, (1000, 600), "device_removed"))
        self.assertEqual(log(drag), ["pad drag began 110,20", "pad drag ended 110,20"])
        self.assertEqual((drag[1].translation.x, drag[1].global_, drag[1].count), (100, (110, 20), None))
        self.assertIsInstance(last, touchd.Disconnected)

    def test_a_refusal_raises_and_the_connection_stays(self):
        self.serve_nothing(PAGES)
        client = self.connect()
        with self.assertRaisesRegex(touchd.Refused, "did you mean 'menu'") as refusal:
            client.set_enabled("mneu")
        self.assertEqual(refusal.exception.code, "unknown_region")
        self.assertRaisesRegex(touchd.Refused, "1 MiB", client.set_regions, [{"name": "x" * (1 << 20)}])
        self.assertRaises(ValueError, client.set_scroll, "home", (0, float("nan")))
        client.set_idle()
        self.assertEqual(client.inspect()["ok"], True)
        self.assertEqual(log(until(client, type="idle")), ["hello", "idle"])

    def test_a_misspelt_filter_raises_and_lets_nothing_through(self):
        self.serve_nothing()
        with self.assertRaisesRegex(touchd.Refused, "tpa"):
            next(self.connect(types="tpa"))

    def test_an_absent_daemon_is_named(self):
        self.assertRaisesRegex(touchd.Unavailable, "touchd.sock.*running", self.connect, reconnect=False)
        with self.assertLogs("touchd") as logged:
            client = self.connect(timeout=0.01)
            self.assertEqual(next(client).code, "unavailable")
        self.assertIn(str(self.socket), logged.output[0])
        self.assertRaises(touchd.Unavailable, client.set_enabled, "menu")
        self.serve_nothing(PAGES)
        until(client, type="hello")
        self.assertEqual([region["enabled"] for region in self.client().ask(op="status")["regions"]], [True, False])

    def test_a_restart_cancels_gestures_and_restores_what_was_set(self):
        self.play(PAGES, [0.5, *HELD], speed="1", clients=2)
        client = self.connect(phases=["began", "cancelled"], types=["touch", "hello", "disconnected"])
        client.set_regions([LIST, {"name": "mine", "frame": [0, 0, 50, 50], "gestures": ["touch"]}])
        client.set_enabled(enable=["menu"], disable=["home"])
        client.set_scroll("list", (0, 120))
        self.client().send(op="subscribe")
        until(client, phase="began")
        self.kill()
        self.play(PAGES, tap(30, 30) + [1, *HELD], speed="1")
        self.assertEqual(
            log(until(client, phase="began")),
            ["mine touch cancelled 10,20 (disconnected)", "disconnected", "hello", "mine touch began 30,30"],
        )
        self.assertEqual(log([next(client)]), ["mine touch began 10,20"])
        regions = {region["name"]: region for region in client.status()["regions"]}
        self.assertEqual([regions[name]["enabled"] for name in ("home", "menu")], [False, True])
        self.assertEqual(regions["list"]["offset"], {"x": 0, "y": 120})

    def test_a_region_that_has_left_the_file_spoils_no_other(self):
        self.serve_nothing(PAGES)
        client = self.connect()
        client.set_enabled(enable=["menu"], disable=["home"])
        self.kill()
        self.serve_nothing(PAGES.replace("home", "start"))
        self.assertIn("'home'", until(client, code="unknown_region")[-1].message)
        self.assertEqual([region["enabled"] for region in client.status()["regions"]], [True, True])

    def test_one_descriptor_serves_another_loop_across_a_restart(self):
        client = self.connect(types=["tap"])
        descriptor = client.fileno()
        for x in 10, 30:
            self.play(PAD % "tap", tap(x, 20) + HELD, speed="1")
            events = wait_until(lambda: select.select([descriptor], [], [], 0)[0] and client.pending(), "the tap")
            self.assertEqual(log(events), [f"pad tap ended {x},20"])
            self.assertEqual((select.select([descriptor], [], [], 0)[0], client.pending()), ([], []))
            self.kill()

    def test_a_slow_program_gets_the_newest_change_and_every_end(self):
        stroke = [down(10, 20), *(move(x, 20) for x in range(100, 200)), up()]
        self.play(PAD % "drag", stroke * 2)
        client = self.connect(types=["drag"], reconnect=False)
        wait_until(lambda: "touchd" not in [thread.name for thread in threading.enumerate()], "the end")
        time.sleep(0.03)
        self.assertEqual(log(client), ["pad drag began 100,20", "pad drag changed 199,20", "pad drag ended 199,20"] * 2)

    def test_a_program_that_has_stalled_gets_no_stale_repeat(self):
        self.play(PAD % "{type: press, repeat: true}", [down(10, 20), 0.5, up()], speed="1")
        client = self.connect(types=["press"], reconnect=False)
        wait_until(lambda: "touchd" not in [thread.name for thread in threading.enumerate()], "the end")
        time.sleep(0.6)
        self.assertEqual([event.phase for event in client], ["began", "ended"])

    def test_a_client_that_is_dropped_leaves_nothing_open(self):
        self.serve_nothing()
        gc.collect()
        before = len(os.listdir("/proc/self/fd"))
        for _ in range(20):
            touchd.Client(self.socket).status()
        wait_until(lambda: gc.collect() >= 0 and len(os.listdir("/proc/self/fd")) <= before, "closing")


class Restarts(PythonCase):
    FILE = PAGES[:-1] + ", {name: list, frame: [0, 0, 9, 9], gestures: [{type: scroll, content: [9, 900]}]}]"

    def restart(self, *arguments):
        self.kill()
        self.serve(None, "--device", self.folder / "absent", *arguments)

    def test_a_daemon_that_has_kept_a_newer_state_is_not_given_the_older(self):
        self.serve(self.FILE, "--device", self.folder / "absent", "--state", self.folder / "state")
        client, other = self.connect(), self.client()
        client.set_regions([LIST | {"name": "own"}])
        client.set_scroll("own", (0, 7))
        client.set_enabled(enable=["menu"], disable=["home"])
        other.ask(op="set_enabled", reset=True)
        self.restart("--state", self.folder / "state")
        until(client, type="disconnected")
        regions = {region["name"]: region for region in client.status()["regions"]}
        self.assertEqual([regions[name]["enabled"] for name in ("home", "menu")], [True, False])
        self.assertEqual(regions["own"]["offset"], {"x": 0, "y": 7})

    def test_a_program_hears_that_a_list_is_no_longer_where_it_drew_it(self):
        self.serve_nothing(self.FILE)
        client = self.connect(types=["scrolled"])
        client.status()
        self.client().ask(op="set_scroll", region="list", offset=[0, 120])
        self.assertEqual(next(client).offset, (0, 120))
        self.restart()
        self.assertEqual((event := next(client)).region, "list")
        self.assertEqual(event.offset, (0, 0))

    def test_regions_follow_a_renamed_surface_and_wait_for_one_that_has_gone(self):
        def own_regions_after(text):
            count = client.status()["counters"]["reloads"]
            self.config.write_text(text)
            wait_until(lambda: client.status()["counters"]["reloads"] > count, "the reload")
            return [(region["surface"], region["enabled"]) for region in client.status()["regions"]]

        self.serve_nothing("surfaces: [{name: a}, {name: other}]")
        client = self.connect(types=[])
        client.set_regions([{"name": "own"}])
        client.set_enabled(disable="own")
        with self.assertLogs("touchd"):
            own_regions_after("surfaces: [{name: b}, {name: other}]")
            self.assertEqual(own_regions_after("surfaces: [{name: b}, {name: other}] # again"), [("b", False)])
            self.assertEqual(own_regions_after("surfaces: [{name: other}]"), [])
            own_regions_after("surfaces: [{name: b}, {name: other}]")
            self.assertEqual(own_regions_after("surfaces: [{name: b}, {name: other}] # again"), [("b", False)])


class Processes(PythonCase):
    def run_program(self, text):
        environment = {"PYTHONPATH": str(ROOT / "clients/python"), "TOUCHD_SOCKET": str(self.socket)}
        return self.start(sys.executable, "-Bu", self.write("program.py", text), env=environment)

    def test_regions_go_with_the_parent_of_a_fork(self):
        self.serve_nothing()
        program = self.run_program(FORKING)
        child, outcome = program.out.line().split(maxsplit=1)
        self.addCleanup(os.kill, int(child), signal.SIGKILL)
        self.assertEqual(outcome, "[] the connection is closed")
        watcher = self.client()
        self.assertEqual(len(watcher.ask(op="status")["clients"]), 2)
        program.kill()
        wait_until(lambda: len(watcher.ask(op="status")["clients"]) == 1, "the parent's departure")

    def test_a_signal_handler_may_make_requests_whatever_it_interrupts(self):
        self.serve_nothing()
        self.assertEqual(self.run_program(SIGNALLED).out.line(), "done")


class AsyncioClient(PythonCase):
    def test_it_sets_regions_outlives_the_daemon_and_raises_on_a_refusal(self):
        async def program():
            async with self.connect(touchd.AsyncClient) as client:
                regions = asyncio.ensure_future(client.set_regions([{"name": "mine", "gestures": ["touch"]}]))
                self.play(PAD % "tap", HELD, speed="1")
                await regions
                with self.assertRaises(touchd.Refused):
                    await client.set_idle(surface="none")
                seen = []
                async for event in client.gestures():
                    seen.append(event)
                    if len(seen) == 1:
                        self.kill()
                        self.play(PAD % "tap", tap(5, 6) + [1, *HELD], speed="1")
                    if event.phase == "ended":
                        return log(seen)

        expected = ["began 10,20", "cancelled 10,20 (disconnected)", "began 5,6", "ended 5,6"]
        self.assertEqual(asyncio.run(program()), [f"mine touch {line}" for line in expected])

    def test_a_cancelled_wait_loses_nothing(self):
        async def program():
            client = self.connect(touchd.AsyncClient, types=["idle"])
            for _ in range(3):
                with self.assertRaises(asyncio.TimeoutError):
                    await asyncio.wait_for(client.__anext__(), 0.001)
            await asyncio.gather(client.set_idle(), client.status())
            return (await client.__anext__()).surface

        self.serve_nothing()
        self.assertEqual(asyncio.run(program()), "main")


class LaterDaemon(PythonCase):
    def listen(self, data, **options):
        with socket.create_server(str(self.socket), family=socket.AF_UNIX) as server:
            client = self.connect(reconnect=False, **options)
            with server.accept()[0] as connection:
                connection.sendall(data)
        return client

    def test_what_is_unknown_is_tolerated(self):
        lines = (
            b'{"type":"hover","x":1}\n[]\n\xff\n{"type":"flick","gesture":"g","phase":"held","location":3,"id":"a"}\n'
        )
        unknown, gesture, _ = self.listen(lines)
        self.assertEqual((type(unknown), unknown.type, unknown.fields["x"]), (touchd.Event, "hover", 1))
        self.assertEqual((gesture.type, gesture.phase, gesture.location, gesture.id), ("flick", "held", (0, 0), 0))

    def test_a_gesture_from_before_the_filter_is_left_out_whole(self):
        line = b'{"type":"press","gesture":"g","region":"%s","phase":"%s","id":%d}\n'
        early, late, wanted = line % (b"stop", b"began", 1), line % (b"stop", b"ended", 1), line % (b"go", b"ended", 2)
        client = self.listen(early + b'{"type":"reply","ok":true}\n' + late + wanted, regions="go")
        self.assertEqual([event.region for event in client.gestures()], ["go"])

    def late(self, events, hello=None, clock=0, **options):
        """What a program gets for events that are (type, phase, age). The daemon's clock is `clock` seconds ahead."""
        self.socket.unlink(missing_ok=True)
        with socket.create_server(str(self.socket), family=socket.AF_UNIX) as server:
            client = self.connect(reconnect=False, **options)
            with server.accept()[0] as connection:
                now = time.monotonic() + clock
                lines = [dict(type="hello", time=now, **hello or {}), dict(type="reply", ok=True)]
                lines += [
                    dict(type=kind.split()[0], gesture="g", id=len(kind), phase=phase, time=now - age)
                    | (dict(repeats=1) if kind == "press jog" else {})
                    for kind, phase, age in events
                ]
                connection.sendall("".join(json.dumps(line) + "\n" for line in lines).encode())
        return [" ".join(filter(None, [event.type, event.phase, event.reason])) for event in client.gestures()]

    def test_late_input_is_dropped_or_cancelled_on_any_clock(self):
        events = [("tap", "ended", 60), ("swipe announced", "began", 60), ("swipe announced", "ended", 60)]
        events += [("press", "began", 60), ("press", "changed", 60), ("press", "ended", 60)]
        events += [("slider", "began", 60), ("slider", "ended", 60), ("drag", "cancelled", 60)]
        events += [("press jog", "changed", 1), ("press jog", "ended", 1), ("tap", "ended", 1)]
        wanted = ["swipe began", "swipe cancelled expired", "press began", "press cancelled expired", "slider began"]
        wanted += ["slider ended", "drag cancelled", "press ended", "tap ended"]
        for clock in 0, 1e6, -1000:
            with self.assertLogs("touchd") as logged:
                self.assertEqual(self.late(events, clock=clock), wanted)
            self.assertEqual(len(logged.output), 1)

    def test_the_filter_applies_after_that_and_the_limit_can_be_changed(self):
        press = [("press", "began", 60), ("press", "ended", 60)]
        with self.assertLogs("touchd"):
            self.assertEqual(self.late(press, phases=["ended"]), [])
        self.assertEqual(self.late(press, phases=["cancelled"]), ["press cancelled expired"])
        for options in dict(max_age=None), dict(max_age=600), dict(hello=dict(virtual_time=True)):
            self.assertEqual(self.late(press, **options), ["press began", "press ended"])

    def test_unread_events_have_a_limit(self):
        with self.assertLogs("touchd") as logged:
            client = self.listen(b'{"type":"wake"}\n' * 10_001)
            wait_until(lambda: logged.output, "the warning")
        self.assertEqual(log(client), ["error", "disconnected"])

"""The installed service beside GTK and Qt, judged by what their widgets do."""

import importlib.util
import json
import os
import select
import signal
import subprocess
import sys
import time
import unittest

from support import widgets
from support.devices import SLOTS, down, events, move, nodes, tap, up
from support.display import SIZE, Display, await_reader
from support.harness import Lines, touchd, wait_until
from support.package import ServiceCase, main_pid, run

SHARED = "size: [1000, 600]\ngrab: regions\nregions: []\n"
MOUSE = '<touch mouseEmulation="yes"/>'


def centre(widget):
    left, top, width, height = (widgets.BUTTONS | widgets.SLIDERS)[widget]
    return round((left + width / 2) * 1000 / SIZE[0]), round((top + height / 2) * 600 / SIZE[1])


@unittest.skipUnless(all(map(importlib.util.find_spec, ["gi", "PyQt6"])), "needs GTK and Qt for Python")
class ToolkitCase(ServiceCase):
    def show(self, toolkit, server="labwc", config=SHARED, **options):
        self.configure(config)
        self.plug_panel()
        self.display = Display(server, [sys.executable, "-m", widgets.__name__, toolkit], **options)
        self.addCleanup(self.display.close)
        self.window = Lines(self.display.output)
        wait_until(lambda: select.select([self.display.output], [], [], 10)[0], "the window")
        self.window.lines_until("shown")
        self.await_twin()
        self.await_taps()

    def plug_panel(self):
        self.panel = self.plug(axes=SLOTS + " tool")

    def await_twin(self):
        self.await_grab()
        await_reader(wait_until(lambda: len(twins := nodes(phys=self.panel.node)) == 1 and twins[0], "one twin"))
        time.sleep(1)

    def await_taps(self, place=None):
        """A window that has just been shown may not take input yet."""

        def answers():
            self.panel.send(*tap(*(place or centre("button"))))
            return select.select([self.display.output], [], [], 5)[0]

        wait_until(answers, "an answer to a tap")
        self.window.lines_until("clicked")

    def until_next_tap(self):
        """What the widgets do before a tap on 'other', which must not be lost."""
        time.sleep(0.6)
        self.panel.send(down(*centre("other")) + events(tool=0), up())
        return [line for line in self.window.lines_until("other clicked") if not line.startswith("other")]


class Endings(ToolkitCase):
    """Each `end_by` method takes the finger back, lifts it, and leaves touchd ready for the next."""

    def end_by_stop(self):
        run("systemctl", "stop", "touchd.service")
        self.panel.send(up())
        self.connect()
        self.await_twin()

    def end_by_restart(self):
        self.restart()
        self.panel.send(up())
        self.await_grab()

    def end_by_crash(self):
        self.kill()
        self.panel.send(up())
        self.await_grab()

    def end_by_reload(self):
        self.reloads = getattr(self, "reloads", 0) + 1
        self.configure(SHARED + f"idle: {{after: {self.reloads}h}}")
        self.panel.send(up())

    def end_by_lock(self):
        self.service.ask(op="set_locked", locked=True)
        self.panel.send(up())
        self.service.ask(op="set_locked", locked=False)

    def end_by_being_stuck(self):
        wait_until(lambda: "stuck" in touchd("status", "--check").stderr, "a stuck contact")
        self.panel.send(up())

    def end_by_palm(self):
        self.panel.send(events(tool=2), up())

    def end_by_unplug(self):
        self.panel.close()
        self.service.until(type="device_removed")
        wait_until(lambda: not nodes(phys=self.panel.node), "the old twin goes")
        self.plug_panel()
        self.await_twin()

    def end_by_lost_input(self):
        os.kill(main_pid(), signal.SIGSTOP)
        self.panel.send(*(move(1 + step % 2, 1) for step in range(600)), up())
        os.kill(main_pid(), signal.SIGCONT)

    def check(self, end):
        for name in "button", "row":
            with self.subTest(end.__name__, widget=name):
                self.panel.send(down(*centre(name)) + events(tool=0))
                self.window.lines_until(f"{name} pressed")
                end()
                self.assertEqual(self.until_next_tap(), [])
        for name in widgets.SLIDERS:
            with self.subTest(end.__name__, widget=name):
                self.drag(name)
                dragged = self.await_rest()
                end()
                self.assertEqual({line for line in self.until_next_tap() if line != dragged}, set())

    def drag(self, slider):
        """Takes its thumb from where the last drag has left it, to the middle or away from there."""
        (x, y), (dx, dy) = centre(slider), (8, 0) if slider == "across" else (0, 8)
        self.is_moved = getattr(self, "is_moved", set()) ^ {slider}
        steps = range(9) if slider in self.is_moved else range(8, -1, -1)
        for index, step in enumerate(steps):
            place = x + dx * step, y + dy * step
            self.panel.send(move(*place) if index else down(*place) + events(tool=0))
            time.sleep(0.05)

    def await_rest(self):
        line = self.window.line()
        while self.window.pending or select.select([self.display.output], [], [], 1.5)[0]:
            line = self.window.line()
        return line

    def check_each_cause(self, toolkit):
        self.show(toolkit)
        for name in dir(self):
            if name.startswith("end_by_") and name != "end_by_being_stuck":
                self.check(getattr(self, name))
        self.configure(SHARED + "filter: {stuck_after: 5s}")
        self.check(self.end_by_being_stuck)

    def test_each_cause_in_gtk3(self):
        self.check_each_cause("gtk3")

    def test_each_cause_in_qt_quick(self):
        self.check_each_cause("qt-quick")

    def test_a_lock_in_each_toolkit_on_each_server(self):
        for toolkit in "gtk3", "gtk4", "qt-widgets", "qt-quick":
            for server, settings in ("labwc", ""), ("labwc", MOUSE), ("cage", ""), ("Xorg", ""):
                with self.subTest(toolkit, server=server, settings=settings):
                    self.is_moved = set()
                    self.show(toolkit, server, settings=settings)
                    self.check(self.end_by_lock)
                    if server == "labwc" and not settings:
                        self.check_row_under_a_moving_finger()
                self.doCleanups()
                self.setUp()

    def check_row_under_a_moving_finger(self):
        x, y = centre("row")
        self.panel.send(down(x, y - 15), move(x, y + 15))
        self.window.lines_until("row pressed")
        self.end_by_lock()
        self.assertEqual(self.until_next_tap(), [])

    def test_a_quick_sample(self):
        self.show("gtk3", settings=MOUSE)
        self.check(self.end_by_crash)


class HeldTaps(ToolkitCase):
    def check(self, toolkit, server="labwc", settings=""):
        held = SHARED.replace("[]", "[{name: all, passthrough: unclaimed, gestures: [swipe]}]")
        self.show(toolkit, server, held, settings=settings)
        for _ in range(3):
            time.sleep(0.6)
            self.panel.send(down(*centre("button")))
            time.sleep(0.08)
            self.panel.send(up())
            self.assertEqual(self.window.lines_until("clicked")[-1], "button clicked")

    def test_a_held_tap_clicks_in_each_toolkit_on_each_server(self):
        for toolkit in "gtk3", "gtk4", "qt-widgets", "qt-quick":
            for server, settings in ("labwc", ""), ("labwc", MOUSE), ("cage", ""), ("Xorg", ""):
                with self.subTest(toolkit, server=server, settings=settings):
                    self.check(toolkit, server, settings)
                self.doCleanups()
                self.setUp()


class Placement(ToolkitCase):
    def advice(self):
        result = touchd("doctor", "--json", env=self.display.client_environment)
        return {entry["message"]: entry["fix"] for entry in json.loads(result.stdout)["findings"] if entry["fix"]}

    def test_doctor_gives_the_line_that_puts_a_click_under_the_finger(self):
        config = (
            "size: [1000, 600]\ngrab: regions\nregions: [{name: page, passthrough: unclaimed, gestures: [long_press]}]"
        )
        self.show("gtk3", config=config, settings='<touch mapToOutput="HEADLESS-1"/>')
        bindings = self.display.folder / "touchd/bindings.yaml"
        bindings.parent.mkdir()
        bindings.write_text("bindings: [{when: {type: long_press}, click: left}]\n")
        self.assertNotIn("click", "".join(self.advice()))

        x, y = centre("button")
        for transform, place in ("180", (999 - x, 599 - y)), ("90", (1000 * 100 // 1280, 600 - 600 * 250 // 720)):
            arguments = ["wlr-randr", "--output", "HEADLESS-1", "--transform", transform]
            subprocess.run(arguments, env=self.display.client_environment, check=True)
            self.await_taps(place)
            (fix,) = [fix for message, fix in self.advice().items() if "click" in message]
            bindings.write_text(fix.split("'")[1] + "\nbindings: [{when: {type: long_press}, click: left}]\n")
            runner = self.start("touchd", "exec", bindings)
            await_reader(wait_until(lambda: nodes(name="touchd pointer"), "the pointer")[0])
            wait_until(lambda: len(self.service.ask(op="status")["clients"]) == 2, "the bindings")
            self.panel.send(down(*place))
            self.assertEqual(self.window.lines_until("clicked")[-1], "button clicked")
            self.panel.send(up())
            self.assertNotIn("click", "".join(self.advice()))
            runner.terminate()
            runner.wait()

    def test_a_corrected_twin_is_spared_the_settings_for_its_device_and_doctor_names_the_others(self):
        matrix = (
            "<libinput><device category=%s>\n<calibrationMatrix>-1 0 1 0 1 0</calibrationMatrix></device></libinput>"
        )
        self.show("gtk3", config=SHARED + "twin: {coordinates: surface}", settings=matrix % '"touchd test"')
        self.panel.send(*tap(*centre("button")))
        self.assertEqual(self.until_next_tap(), ["button pressed", "button clicked"])
        self.assertNotIn("twice", "".join(self.advice()))
        settings = self.display.folder / "labwc/rc.xml"
        settings.write_text("\n".join([f"<!-- {MOUSE} -->", matrix % "'touch'", MOUSE]))
        advice = " ".join(f"{message} {fix}" for message, fix in self.advice().items())
        self.assertRegex(advice, f"calibrated twice: by touchd, and by {settings}:3 .*cannot scroll.* at {settings}:4,")

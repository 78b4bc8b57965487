"""touchd beside a real compositor, judged by what a page in Chromium receives."""

import shutil
import signal
import time
import unittest

from support.browser import Browser
from support.devices import down, events, move, nodes, settle, up
from support.harness import ROOT, TOUCHD, wait_until
from support.live import OURS, LiveCase
from support.package import needs_disposable_machine

# The limits are long, since an emulated machine stalls.
KIOSK = """size: [1000, 600]
grab: regions
twin: {%s}
regions:
  - name: page
    frame: [0, 0, 100%%, 80%%]
    passthrough: unclaimed
    gestures: [{type: long_press, min_duration: 2s}]
    children:
      - name: edge
        frame: [0, 0, 15%%, 100%%]
        passthrough: unclaimed
        gestures: [{type: swipe, direction: right, max_duration: 9s}]
"""
BINDINGS = "bindings: [{when: {region: edge, type: swipe}, key: ctrl+Left}, {when: {type: long_press}, click: right}]"


def needs(*programs):
    return unittest.skipUnless(all(map(shutil.which, programs)), f"needs {' and '.join(programs)}")


def tapped(place):
    return [f"pointerdown touch {place}", "pointerup", f"click touch {place}"]


@needs_disposable_machine
class DesktopCase:
    compositor = ""
    flags = []

    @classmethod
    def setUpClass(cls):
        cls.page = Browser(cls.compositor, cls.flags)
        cls.addClassCleanup(cls.page.close)

    def share(self, twin="", settings="", **description):
        self.add_rules((ROOT / "systemd/99-touchd.rules").read_text(), name="99-touchd.rules")
        self.device, self.daemon_client = self.listen(settings + KIOSK % twin, **description)
        self.start(TOUCHD, "exec", self.write("bindings", BINDINGS), "--socket", self.socket)
        wait_until(lambda: len(self.daemon_client.ask(op="status")["clients"]) == 2, "the bindings")
        wait_until(lambda: self.daemon_client.ask(op="status")["grabbed"], "the grab")
        self.await_desktop()

    def await_desktop(self):
        settle()
        time.sleep(3)

    def send(self, *frames):
        for frame in frames:
            self.device.send(frame)
            time.sleep(0.03)

    def stroke(self, start, end):
        places = [[round(a + (b - a) * step / 12) for a, b in zip(start, end)] for step in range(1, 13)]
        self.send(down(*start), *(move(*place) for place in places))
        time.sleep(0.5)
        self.send(up())

    def until_next_tap(self):
        """Taps outside the regions, and returns what the page had got before that."""
        time.sleep(1)
        self.send(down(870, 540), up())
        seen = self.page.until("click touch 87,90")
        self.assertEqual(seen[-3:], tapped("87,90"))
        return seen[:-3]


class Desktop(DesktopCase):
    def test_a_tap_in_the_edge_clicks_and_a_swipe_there_gives_only_its_key(self):
        self.share()
        self.send(down(100, 300), up())
        self.assertEqual(self.page.until("click"), tapped("10,50"))
        self.stroke((20, 300), (400, 300))
        self.assertEqual(self.until_next_tap(), ["keydown ctrl+Control", "keydown ctrl+ArrowLeft"])


@needs("chromium", "cage")
class Cage(Desktop, LiveCase):
    compositor = "cage"


@needs("chromium", "Xorg")
class Xorg(Desktop, LiveCase):
    compositor = "Xorg"


@needs("chromium", "labwc")
class Labwc(Desktop, LiveCase):
    compositor = "labwc"

    def test_a_vertical_stroke_in_the_edge_scrolls(self):
        self.share()
        self.stroke((100, 420), (100, 120))
        self.assertEqual(self.page.until("scrolled"), ["pointerdown touch 10,70", "pointercancel", "scrolled"])
        self.assertEqual(set(self.until_next_tap()) - {"scrolled"}, set())

    def test_a_long_press_gives_only_a_right_click_at_the_finger(self):
        self.share()
        self.send(down(600, 180))
        self.daemon_client.until(type="long_press", phase="ended")
        self.send(up())
        self.assertEqual(self.until_next_tap(), ["pointerdown mouse 60,30", "contextmenu mouse 60,30", "pointerup"])

    def test_a_turned_and_miscalibrated_resistive_panel_clicks_the_right_place(self):
        self.add_rules('ATTRS{name}=="touchd test", ENV{LIBINPUT_CALIBRATION_MATRIX}="-1 0 1 0 1 0"\n')
        settings = "rotate: 90\ncalibration: [1.25, 0, -0.125, 0, 1, 0.1]\n"
        self.share("coordinates: surface", settings, axes="x y", keys="left", properties="", size=(1000, 1000))
        self.send(events(x=200, y=259, left=1), events(left=0))
        self.assertEqual(self.page.until("click"), tapped("80,30"))

    def test_the_twin_can_keep_the_page_from_being_pinched(self):
        for twin, zooms in [("max_fingers: 1", False), ("pinch: false", False), ("", True)]:
            self.share(twin)
            for start, end in [(40, 240), (240, 20)]:
                gaps = [start + (end - start) * step // 10 for step in range(11)]
                self.send(down(500 - start, 300) + down(500 + start, 300, slot=1))
                self.send(*(move(500 - gap, 300) + move(500 + gap, 300, slot=1) for gap in gaps))
                self.send(up(last=False) + up(slot=1))
                time.sleep(2)
            self.assertEqual("zoomed" in self.until_next_tap(), zooms)
            self.doCleanups()
            self.setUp()

    def test_a_finger_that_is_lost_neither_clicks_nor_stays_down(self):
        def unplug():
            self.device.close()
            self.device = self.plug()
            wait_until(lambda: nodes(phys=self.device.node), "the twin")

        def overflow():
            self.daemon.send_signal(signal.SIGSTOP)
            self.device.send(*(move(500 + step % 2, 510) for step in range(600)), up())
            self.daemon.send_signal(signal.SIGCONT)

        def reload():
            self.config.write_text(OURS + "filter: {stuck_after: 1h}\n" + KIOSK % "")
            self.daemon_client.until(type="regions_changed")
            self.send(up())

        def stop():
            self.daemon.terminate()
            self.daemon.wait()
            self.send(up())

        self.share()
        for ending in (unplug, overflow, reload, stop):
            with self.subTest(ending.__name__):
                self.send(down(500, 510))
                ending()
                self.await_desktop()
                seen = [event for event in self.until_next_tap() if event != "scrolled"]
                # Which of the two ends it is depends on how soon Chromium starts to scroll.
                self.assertIn(seen, [["pointerdown touch 50,85", end] for end in ("pointercancel", "pointerup")])

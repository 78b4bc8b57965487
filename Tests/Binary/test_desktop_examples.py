"""The examples that are meant for a browser, with their own files."""

import subprocess
import time

from support import resistive
from support.devices import down, move, up
from support.harness import ROOT, TOUCHD, Lines, touchd, wait_until
from support.live import LiveCase
from test_desktop import DesktopCase, needs, tapped
from test_examples import EXAMPLES, Commands


@needs("chromium", "labwc")
class BrowserExamples(DesktopCase, Commands, LiveCase):
    compositor = "labwc"
    flags = ["--disable-features=OverscrollHistoryNavigation"]

    def start_example(self, name, /, **description):
        self.add_rules((ROOT / "systemd/99-touchd.rules").read_text(), name="99-touchd.rules")
        self.device = self.plug(**description)
        self.serve(self.example(name), "--device", self.device.node)
        self.daemon_client = self.client()
        wait_until(lambda: self.daemon_client.ask(op="status")["grabbed"], "the grab")

    def follow_link(self):
        self.device.send(down(500, 30), up())
        self.assertEqual(self.page.until("loaded")[-1], "loaded /second")

    def test_the_kiosk(self):
        self.start_example("kiosk")
        commands = self.execute(EXAMPLES / "kiosk/bindings.yaml", ["systemctl"]).out
        wait_until(lambda: len(self.daemon_client.ask(op="status")["clients"]) == 2, "the bindings")
        self.await_desktop()

        self.follow_link()
        self.send(down(10, 300), *(move(x, 300) for x in range(150, 800, 150)), up())
        self.assertEqual(self.page.until("loaded")[-1], "loaded /")
        self.assertEqual(self.until_next_tap(), [])

        # A held finger reaches the page before it lifts, wherever it is.
        for place, percent in ((600, 180), "60,30"), ((10, 420), "1,70"), ((970, 18), "97,3"):
            self.device.send(down(*place))
            self.assertEqual(self.page.until("pointerdown"), [f"pointerdown touch {percent}"])
            self.device.send(up())
            self.until_next_tap()

        self.device.send(*[down(970, 20), up()] * 5)
        self.assertEqual(commands.line(), "systemctl --user start maintenance")
        self.until_next_tap()

        self.send(*[down(300, 480), down(700, 480, slot=1), up(last=False), up(slot=1)] * 3)
        self.assertEqual(self.until_next_tap().count("pointerup"), 6)

        self.device.send(down(460, 300) + down(540, 300, slot=1), move(440, 300) + move(560, 300, slot=1))
        self.send(*(move(500 - gap, 300) + move(500 + gap, 300, slot=1) for gap in range(80, 260, 20)))
        self.send(up(last=False) + up(slot=1))
        time.sleep(2)
        self.assertNotIn("zoomed", self.until_next_tap())

        self.follow_link()
        touchd("idle", "--socket", self.socket)
        self.assertEqual(self.page.until("loaded")[-1], "loaded /")

    def test_the_resistive_panel(self):
        self.start_example("resistive", **resistive.DESCRIPTION)
        calibrator = self.start(TOUCHD, "calibrate", "--save", "--socket", self.socket, stderr=subprocess.PIPE)
        resistive.press_targets(self.device, Lines(calibrator.stderr))
        self.assertEqual(calibrator.wait(60), 0)
        self.await_desktop()
        for across, top in (80, 30), (15, 85):
            resistive.press(self.device, across / 100, top / 100)
            self.assertEqual(self.page.until("click"), tapped(f"{across},{top}"))

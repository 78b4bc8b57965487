"""Types the commands of docs/first-button.md, as a new user."""

import importlib.util
import select
import shutil

from support import resistive
from support.harness import ROOT, wait_until
from support.manual import ManualCase
from support.package import PACKAGE, PYTHON_PACKAGE


class FirstButton(ManualCase):
    def press_until(self, process, text):
        def hears():
            resistive.press(self.panel, 0.3, 0.7, wild=0)
            return select.select([process.stdout], [], [], 0)[0]

        wait_until(hears, text)
        resistive.press(self.panel, 0.3, 0.7, wild=0)
        process.out.lines_until(text)

    def test_the_page_leads_to_a_working_button(self):
        self.read((ROOT / "docs/first-button.md").read_text())
        for package in PACKAGE, PYTHON_PACKAGE:
            shutil.copy(package, "/home/pi")
        self.panel = self.plug(**resistive.DESCRIPTION | {"properties": "direct"})

        calibrator = self.type_until("calibrate")
        resistive.press_targets(self.panel, calibrator.out)
        self.assertEqual(calibrator.wait(60), 0)
        self.press_until(self.type(), "ended")
        self.type_before("python3 button.py")
        if not importlib.util.find_spec("pygame"):
            self.skipTest("the page's last step needs pygame")
        self.variables = {**self.variables, "SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        self.press_until(self.type(), "You pressed hello")
        self.assertEqual(self.commands, [])

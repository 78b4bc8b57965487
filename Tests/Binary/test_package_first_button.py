"""Types the commands of docs/first-button.md, as a new user."""

import os
import re
import select
import shutil
import signal
import subprocess

import resistive
from harness import ROOT, wait_until
from live import LiveCase
from package import PACKAGE, PYTHON_PACKAGE, needs_disposable_machine, run

# The machine may have neither sudo nor apt.
PRELUDE = 'USER=pi; sudo() { "$@"; }; apt() { shift; dpkg -i "$@"; }\n'
# A command is a line, with its here-document if it has one.
COMMAND = re.compile(r"^.*<<'END'\n(?:.*\n)*?END$|^.+", re.M)


@needs_disposable_machine
class FirstButton(LiveCase):
    def type(self):
        """Starts the next command in a new login."""
        command = self.commands.pop(0)
        shell = ["bash", "-c"] if command.startswith("sudo ") else ["runuser", "-u", "pi", "--", "bash", "-c"]
        process = self.start(
            *shell, PRELUDE + command, cwd="/home/pi", stderr=subprocess.STDOUT, start_new_session=True
        )
        self.addCleanup(lambda: process.poll() is None and (os.killpg(process.pid, signal.SIGKILL), process.wait()))
        return process

    def type_until(self, text):
        while text not in self.commands[0]:
            command, process = self.commands[0], self.type()
            output = list(iter(process.out.line, None))
            self.assertEqual(process.wait(), 0, f"{command}: {output}")
        return self.type()

    def press_until(self, process, text):
        def hears():
            resistive.press(self.panel, 0.3, 0.7, wild=0)
            return select.select([process.stdout], [], [], 0)[0]

        wait_until(hears, text)
        resistive.press(self.panel, 0.3, 0.7, wild=0)
        process.out.lines_until(text)

    def test_the_page_leads_to_a_working_button(self):
        blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/first-button.md").read_text(), re.S)
        self.commands = COMMAND.findall("".join(blocks))
        run("dpkg", "--purge", "touchd")
        run("useradd", "--create-home", "pi")
        self.addCleanup(run, "dpkg", "--purge", "python3-touchd", "touchd")
        self.addCleanup(run, "userdel", "--force", "--remove", "pi")
        for package in PACKAGE, PYTHON_PACKAGE:
            shutil.copy(package, "/home/pi")
        self.panel = self.plug(**resistive.DESCRIPTION | {"properties": "direct"})

        calibrator = self.type_until("calibrate")
        resistive.press_targets(self.panel, calibrator.out)
        self.assertEqual(calibrator.wait(60), 0)
        self.press_until(self.type(), "ended")
        self.press_until(self.type_until("python3 button.py"), "Hello!")
        self.assertEqual(self.commands, [])

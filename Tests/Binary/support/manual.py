"""Types the commands of a page of the manual, as the new user pi."""

import os
import re
import signal
import subprocess

from support.live import LiveCase
from support.package import needs_disposable_machine, run

# The machine may have neither sudo nor apt.
PRELUDE = 'USER=pi; sudo() { "$@"; }; apt() { dpkg -i $(printf "%s\\n" "$@" | grep deb$); }\n'
# A command is a line, with its here-document if it has one.
COMMAND = re.compile(r"^.*<<'END'\n(?:.*\n)*?END$|^.+", re.M)


@needs_disposable_machine
class ManualCase(LiveCase):
    variables = {}

    def setUp(self):
        super().setUp()
        run("dpkg", "--purge", "touchd")
        run("useradd", "--create-home", "--groups", "video", "pi")
        self.addCleanup(run, "dpkg", "--purge", "python3-touchd", "touchd")
        self.addCleanup(run, "userdel", "--force", "--remove", "pi")

    def read(self, page, folder="/home/pi"):
        """Takes the commands of its shell blocks, or else its indented lines."""
        blocks = re.findall(r"```sh\n(.*?)```", page, re.S) or re.findall(r"^    (.*\n)", page, re.M)
        self.commands, self.working_folder = COMMAND.findall("".join(blocks)), folder

    def as_pi(self, command, **options):
        """Starts a command in a new login."""
        shell = ["bash", "-c"] if command.startswith("sudo ") else ["runuser", "-u", "pi", "--", "bash", "-c"]
        options |= dict(stderr=subprocess.STDOUT, start_new_session=True, env=os.environ | self.variables)
        process = self.start(*shell, PRELUDE + command, **options)
        self.addCleanup(lambda: process.poll() is None and (os.killpg(process.pid, signal.SIGKILL), process.wait()))
        return process

    def type(self):
        return self.as_pi(self.commands.pop(0), cwd=self.working_folder)

    def type_before(self, text):
        """Runs the commands that come before the first with this text."""
        while text not in self.commands[0]:
            command, process = self.commands[0], self.type()
            output = list(iter(process.out.line, None))
            self.assertEqual(process.wait(), 0, f"{command}: {output}")

    def type_until(self, text):
        self.type_before(text)
        return self.type()

"""A display server with no screen, which reads this machine's input devices."""

import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from support.harness import wait_until

SIZE = 1280, 720
XORG = """Section "Device"
    Identifier "dummy"
    Driver "dummy"
    VideoRam 16384
EndSection
Section "Monitor"
    Identifier "monitor"
    HorizSync 10-100
    VertRefresh 10-100
    Modeline "wide" 74.25 1280 1390 1430 1650 720 725 730 750
EndSection
Section "Screen"
    Identifier "screen"
    Device "dummy"
    Monitor "monitor"
    SubSection "Display"
        Modes "wide"
        Virtual 1280 720
    EndSubSection
EndSection
"""


def is_read_by(node, *programs):
    """Whether a process with one of these names has the node open."""
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "comm").read_text().strip() in programs:
                if any(os.readlink(link) == node for link in (process / "fd").iterdir()):
                    return True
        except OSError:
            continue
    return False


def await_reader(node):
    wait_until(lambda: is_read_by(node, "labwc", "cage", "Xorg"), f"the display server opens {node}")


class Display:
    """Shows one program, on labwc, cage or Xorg. `settings` is the body of labwc's file."""

    def __init__(self, server, program, settings="", outputs=1):
        self.folder, self.processes = Path(tempfile.mkdtemp(prefix="touchd-display-")), []
        self.variables = dict(
            WLR_BACKENDS="headless,libinput", WLR_HEADLESS_OUTPUTS=str(outputs), WLR_RENDERER="pixman"
        )
        self.variables |= dict(LIBSEAT_BACKEND="noop", WLR_LIBINPUT_NO_DEVICES="1", XDG_RUNTIME_DIR=str(self.folder))
        self.variables |= dict(XDG_CONFIG_HOME=str(self.folder))
        (self.folder / "labwc").mkdir()
        (self.folder / "labwc/rc.xml").write_text(f"<labwc_config>\n{settings}\n</labwc_config>")
        if server == "Xorg":
            self.start_xorg()
        else:
            program = ["cage", "--", *program] if server == "cage" else ["labwc", "--session", shlex.join(program)]
        self.output = self.start(*program, stdout=subprocess.PIPE).stdout

    def start_xorg(self):
        (self.folder / "xorg.conf").write_text(XORG)
        reader, writer = os.pipe()
        options = ["-config", self.folder / "xorg.conf", "-sharevts", "-novtswitch", "-displayfd", writer]
        self.start("Xorg", *options, pass_fds=[writer])
        os.close(writer)
        with open(reader) as display:
            self.variables["DISPLAY"] = ":" + display.readline().strip()

    @property
    def client_environment(self):
        return os.environ | self.variables | dict(WAYLAND_DISPLAY="wayland-0")

    @property
    def log(self):
        return (self.folder / "log").read_text()[-1500:]

    def start(self, *command, **options):
        options |= dict(env=os.environ | self.variables, stderr=(self.folder / "log").open("a"), start_new_session=True)
        self.processes.append(subprocess.Popen(list(map(str, command)), **options))
        return self.processes[-1]

    def close(self):
        for process in reversed(self.processes):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

"""The manual's pages on a machine that is set up as Raspberry Pi OS is.

labwc runs on the seventh console with mouse emulation, and its user's systemd never reaches graphical-session.target.
"""

import fcntl
import os
import pwd
import re
import shutil
import signal
import time
from pathlib import Path

import test_package_first_button
from support import resistive
from support.browser import FLAGS, Browser
from support.devices import down, move, nodes, tap, up
from support.display import await_reader
from support.harness import ROOT, needs_pygame, touchd, wait_until
from support.manual import ManualCase
from support.package import PACKAGE, PYTHON_PACKAGE, run
from test_desktop import needs

SETTINGS = Path("/etc/xdg/labwc/rc.xml")
VT_ACTIVATE = 0x5606
# What the Pi's session does with /etc/xdg/autostart.
SESSION = "sed -n 's/^Exec=//p' /etc/xdg/autostart/touchd*.desktop | sh; echo started"


def console():
    return Path("/sys/class/tty/tty0/active").read_text().strip()


def show_console(number):
    with open("/dev/tty0", "wb") as terminal:
        fcntl.ioctl(terminal, VT_ACTIVATE, number)
    wait_until(lambda: console() == f"tty{number}", "the console")


class PiCase(ManualCase):
    def setUp(self):
        super().setUp()
        self.manager = f"user@{pwd.getpwnam('pi').pw_uid}"
        self.variables = dict(XDG_RUNTIME_DIR=f"/run/user/{pwd.getpwnam('pi').pw_uid}")
        SETTINGS.parent.mkdir(parents=True, exist_ok=True)
        SETTINGS.write_text('<openbox_config>\n  <touch mouseEmulation="yes"/>\n</openbox_config>\n')
        self.addCleanup(SETTINGS.unlink)
        self.addCleanup(show_console, 1)
        run("systemctl", "start", "seatd")
        self.addCleanup(self.log_out)
        self.desktop = None
        self.log_in()

    def log_in(self, number=7):
        self.log_out()
        show_console(number)
        run("systemctl", "start", self.manager)
        self.write("session", SESSION).chmod(0o644)
        self.folder.chmod(0o755)
        variables = "WLR_BACKENDS=headless,libinput WLR_HEADLESS_OUTPUTS=1 WLR_RENDERER=pixman LIBSEAT_BACKEND=seatd"
        variables += " WLR_LIBINPUT_NO_DEVICES=1 LABWC_UPDATE_ACTIVATION_ENV=0"
        self.desktop = self.as_pi(f"{variables} exec labwc --merge-config --startup 'sh {self.folder}/session'")
        self.desktop.out.lines_until("started")

    def log_out(self):
        if self.desktop and self.desktop.poll() is None:
            os.killpg(self.desktop.pid, signal.SIGTERM)
            self.desktop.wait()
        run("systemctl", "stop", self.manager)

    def open_browser(self, command):
        self.page = Browser(None)
        self.addCleanup(self.page.close)
        flags = " ".join([*(flag for flag in FLAGS if flag != "--kiosk"), "--ozone-platform=wayland"])
        self.as_pi(f"WAYLAND_DISPLAY=wayland-0 {command.replace('https://example.org', self.page.home)} {flags}")
        self.page.until("loaded", patience=300)

    def await_twin(self):
        wait_until(lambda: "grabbed" in touchd("status").stdout and nodes(phys=self.panel.node), "the grab")
        await_reader(nodes(phys=self.panel.node)[0])
        time.sleep(1)


@needs("labwc", "seatd")
class FirstButton(PiCase, test_package_first_button.FirstButton):
    pass


@needs("labwc", "seatd", "grim")
@needs_pygame
class Player(PiCase):
    """The example player on the packaged daemon. The machine has no graphics device, so it draws on the compositor."""

    def await_colour(self, x, y, colour):
        def shows():
            self.as_pi("WAYLAND_DISPLAY=wayland-0 grim -t ppm /home/pi/shot.ppm").wait()
            _, size, _, pixels = Path("/home/pi/shot.ppm").read_bytes().split(b"\n", 3)
            width, height = map(int, size.split())
            # The picture is scaled to the screen's height, and centred.
            column, row = round(width / 2 + (x - 400) * height / 480), round(y * height / 480)
            found = pixels[(row * width + column) * 3 :][:3]
            return all(abs(one - other) < 12 for one, other in zip(found, bytes.fromhex(colour)))

        wait_until(shows, f"{colour} at {x},{y}")
        if folder := os.environ.get("TOUCHD_PICTURES"):
            self.as_pi("WAYLAND_DISPLAY=wayland-0 grim /home/pi/shot.png").wait()
            shutil.copy("/home/pi/shot.png", f"{folder}/player-{x}-{y}-{colour}.png")

    def test_it_shows_what_the_finger_does(self):
        run("dpkg", "-i", PACKAGE, PYTHON_PACKAGE)
        run("usermod", "-aG", "touchd", "pi")
        panel = self.plug(size=(800, 480))
        self.variables |= dict(WAYLAND_DISPLAY="wayland-0", SDL_VIDEODRIVER="wayland", SDL_RENDER_DRIVER="software")
        page = (ROOT / "examples/player/README.md").read_text().partition("On a panel")[2]
        self.read(page, "/usr/share/doc/touchd/examples/player")
        self.type_until("player.py")
        self.await_colour(700, 48, "f2663a")
        panel.send(*tap(500, 172))
        self.await_colour(700, 172, "f2663a")
        panel.send(down(500, 300), move(500, 200), move(500, 176))
        time.sleep(0.3)
        panel.send(up())
        self.await_colour(700, 48, "f2663a")
        panel.send(*tap(100, 112))
        self.await_colour(580, 238, "2b3044")
        panel.send(*tap(655, 238))
        self.await_colour(430, 284, "f2663a")


@needs("labwc", "seatd", "chromium")
class Examples(PiCase):
    def read_example(self, name, /, **description):
        run("dpkg", "-i", PACKAGE)
        self.panel = self.plug(**description)
        folder = Path("/usr/share/doc/touchd/examples", name)
        self.read((ROOT / "examples" / name / "README.md").read_text(), folder)

    def test_the_kiosk(self):
        self.read_example("kiosk")
        self.type_before("reboot")
        self.commands.pop(0)
        self.log_in()
        browser = self.commands.pop(0)
        advice = "\n".join(iter(self.type().out.line, None))
        self.assertEqual(self.commands, [])
        self.assertIn(f'write mouseEmulation="no" at {SETTINGS}:2', advice)
        SETTINGS.write_text(SETTINGS.read_text().replace("yes", "no"))
        unit = "[Service]\nExecStart=touch %h/maintained"
        self.as_pi(f"echo '{unit}' > ~/.config/systemd/user/maintenance.service").wait()
        self.log_in()
        self.open_browser(browser)
        self.await_twin()

        self.panel.send(*tap(500, 30))
        self.assertEqual(self.page.until("loaded")[-1], "loaded /second")
        self.panel.send(down(10, 300), move(200, 300), move(400, 300), up())
        self.assertEqual(self.page.until("loaded")[-1], "loaded /")
        self.panel.send(*tap(970, 20) * 5)
        wait_until(Path("/home/pi/maintained").exists, "maintenance")
        (runner,) = run("pgrep", "--uid", "pi", "--exact", "touchd").split()
        self.assertIn(b"WAYLAND_DISPLAY=wayland-0\0", Path(f"/proc/{runner}/environ").read_bytes())
        self.assertEqual(self.as_pi("systemctl --user is-active graphical-session.target").out.line(), "inactive")

    def test_the_resistive_panel(self):
        self.addCleanup(shutil.rmtree, "/etc/touchd/calibration.d", ignore_errors=True)
        self.read_example("resistive", **resistive.DESCRIPTION)
        self.open_browser("chromium --kiosk https://example.org")
        calibrator = self.type_until("calibrate")
        self.await_targets("tty1")
        resistive.press_targets(self.panel, calibrator.out)
        self.assertEqual((calibrator.wait(60), self.commands), (0, []))
        wait_until(lambda: console() == "tty7", "the desktop")
        self.await_twin()

        def hears():
            resistive.press(self.panel, 0.5, 0.5)
            time.sleep(3)
            return not self.page.events.empty()

        wait_until(hears, "a browser that has its pointer back")
        self.page.until("click")
        for across, top in (80, 30), (15, 85):
            resistive.press(self.panel, across / 100, top / 100)
            self.assertEqual(self.page.until("click")[-1], f"click mouse {across},{top}")

    def test_the_desktop_comes_back_however_the_calibration_ends_even_from_the_first_console(self):
        self.read_example("resistive", **resistive.DESCRIPTION)
        self.type_before("calibrate")
        for number, ending in (7, signal.SIGKILL), (7, signal.SIGHUP), (1, signal.SIGINT):
            self.log_in(number)
            calibrator = self.start("touchd", "calibrate", "--tty", "/dev/tty1")
            self.await_targets("tty1" if number == 7 else r"tty[2-9]")
            calibrator.send_signal(ending)
            wait_until(lambda number=number: console() == f"tty{number}", "the desktop")

    def await_targets(self, name):
        wait_until(lambda: re.fullmatch(name, console()) and b"Touch the middle" in Path("/dev/vcs").read_bytes(), name)

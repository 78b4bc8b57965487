"""A panel on a wall, with the packages installed."""

import platform
import shutil
import signal
import subprocess
from pathlib import Path

from support import resistive
from support.broker import MOSQUITTO, free_ports
from support.devices import down, tap, up
from support.harness import PAD, ROOT, Lines, brief, touchd, wait_until
from support.package import CONFIG, MQTT_PACKAGE, TAP, ServiceCase, main_pid, run

NAMED = "device: {name: ADS7846*}\ngrab: regions\nfilter: {trim: [1, 1]}\n" + PAD % TAP
STOP = f"  - {{name: stop, frame: [0, 0, 100, 100], while_locked: true, gestures: [{TAP}]}}\n"
LOCKABLE = f"size: [1000, 600]\ngrab: regions\nregions:\n  - {{name: pad, gestures: [{TAP}]}}\n{STOP}"


class Calibrating(ServiceCase):
    def setUp(self):
        super().setUp()
        self.addCleanup(shutil.rmtree, CONFIG.with_name("calibration.d"), ignore_errors=True)
        self.configure(NAMED)
        self.panel = self.plug(**resistive.DESCRIPTION)
        self.await_grab()

    def calibrate(self, *options, targets=5):
        calibrator = self.start("touchd", "calibrate", *options, stderr=subprocess.PIPE)
        resistive.press_targets(self.panel, Lines(calibrator.stderr), targets)
        return calibrator

    def test_it_is_calibrated_with_nothing_stopped_and_the_next_tap_is_right(self):
        pid = main_pid()
        self.assertEqual(self.calibrate("--save").wait(60), 0)
        resistive.press(self.panel, 0.7, 0.3)
        place = self.service.until(type="tap")[-1]["global"]
        self.assertLess(abs(complex(place["x"] - 700, place["y"] - 180)), 4)
        self.assertEqual((main_pid(), self.service.ask(op="status")["grabbed"]), (pid, [self.panel.id]))
        run("touchd", "status", "--check")

    def test_killing_the_tool_halfway_gives_the_panel_back(self):
        calibrator = self.calibrate("--save", targets=2)
        self.assertEqual(self.service.gestures(), [])
        calibrator.kill()
        wait_until(lambda: not self.service.ask(op="status")["devices"][0]["borrowed"], "the end of the loan")
        resistive.press(self.panel, 0.5, 0.5)
        self.assertEqual(self.service.until(type="tap")[-1]["region"], "pad")
        self.assertEqual(list(CONFIG.parent.glob("calibration.d/*")), [])

    def test_it_says_so_when_the_file_will_not_outlast_a_reboot(self):
        folder = CONFIG.with_name("calibration.d")
        identity = self.write("x.conf", 'Option "TransformationMatrix" "1 0 0 0 1 0 0 0 1"')
        self.assertNotIn("reboot", run("touchd", "calibrate", "--save", "--xorg", identity))
        run("mount", "-t", "tmpfs", "-o", "mode=755", "none", folder)
        self.addCleanup(run, "umount", folder)
        self.assertIn("will not outlast a reboot", run("touchd", "calibrate", "--save", "--xorg", identity))

    def test_udev_takes_the_printed_rule(self):
        self.add_rules("\n".join(iter(self.calibrate("--udev").out.line, None)) + "\n")
        run("udevadm", "trigger", "--settle", self.panel.node)
        matrix = run("udevadm", "info", "--query=property", "--property=LIBINPUT_CALIBRATION_MATRIX", self.panel.node)
        a, b, c, d, e, f = map(float, matrix.partition("=")[2].strip("'\n").split())
        u, v = (3700 - 3300 * 0.3) / 4096, (250 + 3500 * 0.7) / 4096
        self.assertLess(abs(complex(a * u + b * v + c - 0.7, d * u + e * v + f - 0.3)), 0.005)

    def test_a_grabbed_panel_is_recorded_and_goes_on_working(self):
        recorder = self.start("touchd", "record", stderr=subprocess.DEVNULL)
        recorder.out.lines_until("A: 01")
        resistive.press(self.panel, 0.5, 0.5)
        live = brief(self.service.until(type="tap")[-1])
        recorder.out.lines_until("014a 0")
        recorder.out.lines_until("0000 0000")
        recorder.send_signal(signal.SIGINT)
        recording = self.write("recording", "\n".join(recorder.out.seen) + "\n")
        replayed = Lines(self.start("touchd", "replay", recording, "--config", CONFIG).stdout)
        self.assertEqual(brief(replayed.until(type="tap")[-1]), live)


class Screen(ServiceCase):
    def run_bindings(self, example):
        """Returns a function that waits for a level of the backlight, for which a folder stands in."""
        backlight, bindings = Path("/var/lib/touchd-exec/backlight"), CONFIG.with_name("bindings.yaml")
        run("install", "-d", "-o", "touchd-exec", "-g", "touchd-exec", backlight.parent, backlight)
        for name, level in {"max_brightness": 31, "brightness": 25}.items():
            (backlight / name).write_text(f"{level}\n")
            shutil.chown(backlight / name, "touchd-exec")
        bindings.write_text(f"backlight_device: {backlight}\n" + (example / "bindings.yaml").read_text())
        self.addCleanup(bindings.unlink)
        run("systemctl", "start", "touchd-exec")
        self.addCleanup(run, "systemctl", "stop", "touchd-exec")
        wait_until(lambda: len(self.service.ask(op="status")["clients"]) > 1, "the bindings")
        return lambda level: wait_until(lambda: (backlight / "brightness").read_text() == f"{level}\n", level)

    def test_it_dims_goes_dark_and_wakes_with_a_touch_that_presses_nothing_also_after_a_restart(self):
        reaches = self.run_bindings(ROOT / "examples/home-assistant")
        panel = self.plug()
        self.configure("idle: {dim: 3s, after: 6s}\n" + LOCKABLE)
        for restarts in False, True:
            reaches(6)
            reaches(0)
            if restarts:
                self.assertTrue(self.restart()["surfaces"][0]["idle"])
                wait_until(lambda: len(self.service.ask(op="status")["clients"]) > 1, "the bindings")
                reaches(0)
            self.await_grab()
            panel.send(*tap(300, 300))
            reaches(25)
            self.outwait_bounce()
            panel.send(*tap(400, 400))
            self.assertEqual(
                [brief(event) for event in self.service.until(type="tap")], ["wake", "pad tap ended 400,400"]
            )

    def test_a_lock_lets_only_its_own_region_through_and_ends_on_time_across_a_restart(self):
        self.configure(LOCKABLE)
        panel = self.plug()
        self.await_grab()
        self.assertEqual(touchd("lock", "--for", "12s").stderr, "")
        start = self.service.until(type="locked")[-1]["time"]
        self.assertTrue(self.restart()["surfaces"][0]["locked"])
        panel.send(*tap(300, 300), *tap(50, 50))
        events = self.service.until(type="unlocked")
        self.assertEqual([brief(event) for event in events], ["stop tap ended 50,50", "unlocked"])
        self.assertAlmostEqual(events[-1]["time"] - start, 12, delta=0.5)
        panel.send(*tap(300, 300))
        self.assertEqual(brief(self.service.until(type="tap")[-1]), "pad tap ended 300,300")

    def test_the_home_assistant_example_runs_under_its_units(self):
        example = ROOT / "examples/home-assistant"
        messages = self.run_bridge(example)
        self.configure((example / "regions.yaml").read_text())
        reaches, panel = self.run_bindings(example), self.plug()
        self.await_grab()
        messages.lines_until("/main/connected ON")
        panel.send(down(300, 300) + down(400, 300, slot=1), up(last=False) + up(slot=1))
        self.assertIn('"event_type":"two_finger_tap"', messages.lines_until("/event/screen {")[-1])
        run("mosquitto_pub", *self.login, "-t", f"touchd/{platform.node()}/main/screen/set", "-m", "OFF")
        reaches(0)
        panel.send(*tap(9, 9))
        reaches(25)
        self.outwait_bounce()
        self.addCleanup(run, "touchd", "unlock")
        panel.send(down(990, 590))
        messages.lines_until("/main/lock ON")
        self.assertNotIn("sesame", run("journalctl", "-u", "touchd-mqtt") + run("ps", "-ww", "-u", "touchd-mqtt", "-f"))
        run("systemd-analyze", "security", "--threshold=20", "touchd-mqtt.service")

    def run_bridge(self, example):
        """Starts a broker and the unit, as the example's README says, and returns the broker's messages."""
        (port,) = free_ports(1)
        self.login = ["-h", "127.0.0.1", "-p", str(port), "-u", "panel", "-P", "sesame"]
        run("mosquitto_passwd", "-b", "-c", self.folder / "users", "panel", "sesame")
        settings = f"user root\npassword_file {self.folder}/users\nlistener {port} 127.0.0.1\n"
        broker = self.start(MOSQUITTO, "-c", self.write("mosquitto.conf", settings), stderr=subprocess.STDOUT)
        broker.out.lines_until(" running")
        run("dpkg", "-i", MQTT_PACKAGE)
        self.addCleanup(run, "dpkg", "--purge", "touchd-mqtt")
        file, password = CONFIG.with_name("mqtt.yaml"), CONFIG.with_name("mqtt.password")
        file.write_text((example / "mqtt.yaml").read_text().replace("homeassistant.local", f"127.0.0.1:{port}"))
        run("install", "-m", "640", "-g", "touchd-mqtt", self.write("password", "sesame\n"), password)
        self.addCleanup(run, "rm", file, password)
        run("systemctl", "restart", "touchd-mqtt")
        return self.start("mosquitto_sub", *self.login, "-v", "-t", "touchd/#").out

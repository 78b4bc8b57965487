import json
import os

from support.devices import recording, tap
from support.harness import PAD, Case, touchd

MIRROR = "device: {name: Made-up*}\ninvert_x: true\n"
ENDLESS = [*tap(100, 50), 1000, *tap(9, 9)]


class CalibrationFolder(Case):
    def save(self, name, text):
        (self.folder / "calibration.d").mkdir(exist_ok=True)
        return self.write(f"calibration.d/{name}", text)

    def start_daemon(self):
        replay = ["--replay", self.write("taps", recording(ENDLESS)), "--wait-for-clients", 1]
        self.serve(PAD % "tap", "--state", self.folder / "state", *replay)
        client = self.client()
        client.send(op="subscribe")
        return client, client.until(type="tap")[-1]["global"]["x"]

    def in_force(self, client):
        file = client.ask(op="status")["devices"][0]["calibration"]
        return file and os.path.basename(file)

    def test_replay_and_check_read_it_and_pass_backups_over(self):
        self.config.write_text(PAD % "tap")
        self.save("panel.yaml", MIRROR)
        for name in "panel.yaml~", ".panel.yaml.swp", "panel.yaml.dpkg-old":
            self.save(name, "rubbish")
        self.save("touchpad.yaml", "device: {name: Other}\ninvert_y: true")
        lines = touchd("replay", self.write("taps", recording(tap(100, 50))), "--config", self.config).stdout
        self.assertEqual(json.loads(lines.splitlines()[1])["global"], {"x": 899, "y": 50})
        self.save("bad.yaml", "invert_x: true\nrotate: 90")
        errors = touchd("check", self.config).stderr
        self.assertRegex(errors, "bad.yaml:1:1: error: .*no 'device'.*\n.*bad.yaml:2:1: error: .*no key 'rotate'")

    def test_it_is_reloaded_and_a_bad_file_changes_nothing(self):
        client, x = self.start_daemon()
        self.assertEqual((x, self.in_force(client)), (100, None))
        path = self.save("panel.yaml", MIRROR)
        client.until(type="regions_changed")
        self.assertEqual(self.in_force(client), "panel.yaml")
        path.write_text(MIRROR + "invert_y: perhaps")
        self.assertEqual(client.until(type="error")[-1]["file"], str(path))
        self.assertIn("panel.yaml:3:", touchd("status", "--check", "--socket", self.socket).stderr)
        self.config.write_text(PAD % "press")
        client.until(type="regions_changed")
        self.assertEqual(self.in_force(client), "panel.yaml")

        self.daemon.kill()
        self.daemon.wait()
        client, x = self.start_daemon()
        self.assertEqual(x, 899)
        path.unlink()
        client.until(type="regions_changed")
        self.assertEqual((self.in_force(client), client.ask(op="status")["config_error"]), (None, None))

    def test_a_file_that_is_half_written_at_the_start_is_not_taken(self):
        path = self.save("panel.yaml", MIRROR)
        self.start_daemon()
        self.daemon.kill()
        self.daemon.wait()
        with path.open("w") as writer:
            print(MIRROR.splitlines()[0], file=writer, flush=True)
            self.assertEqual(self.start_daemon()[1], 899)

    def test_a_vendors_file_is_saved_through_the_daemon_and_saved_again_in_its_place(self):
        client, _ = self.start_daemon()
        for ends, x in ("999 0", 899), ("0 500", 200):
            conf = self.write("99-calibration.conf", f'Option "Calibration" "{ends} 0 599"\n')
            result = touchd("calibrate", "--save", "--xorg", conf, "--socket", self.socket, umask=0o077)
            self.assertEqual((result.stderr, self.in_force(client)), ("", "made-up-panel.yaml"))
            (path,) = (self.folder / "calibration.d").iterdir()
            self.assertEqual((path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777), (0o644, 0o755))
            lines = touchd("replay", self.write("tap", recording(tap(100, 50))), "--config", self.config).stdout
            self.assertAlmostEqual(json.loads(lines.splitlines()[1])["global"]["x"], x, delta=1)

    def test_a_borrowed_device_presses_nothing_until_its_client_goes(self):
        self.play(PAD % "tap", [*tap(9, 9), *[step for _ in range(600) for step in [0.1, *tap(100, 50)]]], speed="1")
        client, borrower = self.client(), self.client()
        client.until(type="tap")
        self.assertEqual(borrower.ask(op="borrow", device="event9")["error"]["code"], "unknown_device")
        self.assertIn("N: Made-up Panel", borrower.ask(op="borrow", device="replay", exclusive=True)["evemu"])
        self.assertIn("another client", client.ask(op="borrow", device="replay", exclusive=True)["error"]["message"])
        events = [event[1:] for _ in range(6) for event in borrower.until(type="input")[-1]["events"]]
        self.assertIn([3, 0x35, 100], events)
        self.assertEqual(client.gestures(), [])
        borrower.source.close()
        client.until(type="tap")

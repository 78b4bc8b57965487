from devices import recording, tap
from harness import PAD, Case, brief, touchd


class State(Case):
    def restart(self, config, *arguments):
        """As after a power cut: the daemon before had no time to save anything."""
        if hasattr(self, "daemon"):
            self.daemon.kill()
            self.daemon.wait()
        self.serve(config, "--state", self.folder / "state", *(arguments or ["--device", self.folder / "absent"]))
        return self.client()

    def test_a_daemon_that_starts_on_an_invalid_file_runs_on_the_last_valid_one(self):
        client = self.restart(PAD % "tap")
        client.until(type="hello")
        self.config.write_text("regions: [{name: newer}]")
        client.until(type="regions_changed")
        for text in ("regoins: []", ""):
            self.config.write_text(text)
            client = self.restart(None)
            status = client.ask(op="status")
            self.assertEqual([region["name"] for region in status["regions"]], ["newer"])
            self.assertIn("regions.yaml:1:1: error", status["config_error"])
        self.logged("running on the last valid region file")
        self.assertIn("runs on the last valid", touchd("doctor", "--socket", self.socket).stdout)
        self.config.write_text(PAD % "tap")
        client.until(type="regions_changed")
        self.assertIsNone(client.ask(op="status")["config_error"])

    def test_with_no_copy_an_invalid_file_is_a_failure(self):
        self.assertEqual(self.serve("regoins: []", "--state", self.folder / "state").wait(60), 1)

    def test_the_first_touch_on_a_screen_that_was_dark_presses_nothing(self):
        self.restart(PAD % "tap").ask(op="set_idle", idle=True)
        replay = ["--replay", self.write("taps", recording(tap(9, 9) + tap(20, 9))), "--wait-for-clients", 1]
        for wanted in (["wake", "pad tap ended 20,9"], ["pad tap ended 9,9", "pad tap ended 20,9"]):
            self.assertEqual([brief(event) for event in self.restart(None, *replay).rest()[2:-1]], wanted)

    def test_a_state_that_cannot_be_written_costs_only_a_warning(self):
        self.write("state", "a file, and no folder")
        self.assertTrue(self.restart(PAD % "tap").ask(op="set_idle", idle=True)["ok"])
        self.logged("so a restart will not find it")

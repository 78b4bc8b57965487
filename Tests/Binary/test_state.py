import json
import time

from devices import recording, tap
from harness import PAD, PATIENCE, Case, brief, touchd, wait_until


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
        replay = ["--replay", self.write("taps", recording([*tap(9, 9), 0.2, *tap(20, 9)])), "--wait-for-clients", 1]
        for wanted in (["wake", "pad tap ended 20,9"], ["pad tap ended 9,9", "pad tap ended 20,9"]):
            self.assertEqual([brief(event) for event in self.restart(None, *replay).rest()[2:-1]], wanted)

    def states(self):
        surface = self.restart(None).until(type="hello")[0]["surfaces"][0]
        return [state for state in ("dim", "idle", "locked") if surface[state]]

    def test_dim_and_a_lock_outlast_a_restart(self):
        client = self.restart("idle: {dim: 1ms, after: 1h}")
        client.ask(op="set_idle", idle=False)
        client.until(type="dim")
        self.config.write_text("idle: {dim: 1min, after: 1h}")
        client.ask(op="set_locked", locked=True)
        self.assertEqual(self.states(), ["dim", "locked"])
        self.client().ask(op="set_locked", locked=False)
        self.assertEqual(self.states(), ["dim"])

    def test_a_lock_that_ends_on_a_full_disk_does_not_come_back(self):
        client = self.restart(PAD % "tap")
        client.ask(op="set_locked", locked=True)
        client.ask(op="status")
        (self.folder / "state/surfaces.json.new").symlink_to("/dev/full")
        client.ask(op="set_locked", locked=False)
        client.ask(op="status")
        self.assertEqual(self.states(), [])

    def test_a_timed_lock_ends_after_a_restart_whatever_the_clock_has_done(self):
        client = self.restart(PAD % "tap")
        client.ask(op="set_locked", locked=True)
        client.ask(op="set_locked", locked=True, **{"for": 500})
        path = self.folder / "state/surfaces.json"
        self.assertAlmostEqual(
            json.loads(path.read_text())["locked"]["main"]["until"], time.time() + 500, delta=PATIENCE
        )
        self.assertEqual(self.states(), ["locked"])
        path.write_text(json.dumps({"locked": {"main": {"until": time.time() - 1, "left": 500}}}))
        self.assertEqual(self.states(), [])
        path.write_text(json.dumps({"locked": {"main": {"until": time.time() + 1e6, "left": 0.2}}}))
        client = self.restart(None)
        wait_until(lambda: not client.ask(op="status")["surfaces"][0]["locked"], "the lock's end")

    def test_a_state_that_cannot_be_written_costs_only_a_warning(self):
        self.write("state", "a file, and no folder")
        self.assertTrue(self.restart(PAD % "tap").ask(op="set_idle", idle=True)["ok"])
        self.logged("so a restart will not find it")

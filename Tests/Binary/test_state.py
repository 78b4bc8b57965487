import json
import shutil
import time

from support.devices import recording, tap
from support.harness import PAD, PATIENCE, ROOT, TOUCHD, Case, brief, needs_root, touchd, wait_until

PAGES = """size: [1000, 600]
regions: [{name: one}, {name: two, enabled: false}, {name: list, gestures: [{type: scroll, content: [1000, 2000]}]}]
"""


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
        wait_until(lambda: "newer" in (self.folder / "state/regions.yaml").read_text(), "the copy")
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

    def edit(self, name, change):
        """Ends the daemon, and changes a file of its state."""
        self.daemon.terminate()
        self.daemon.wait()
        path = self.folder / "state" / name
        path.write_text(json.dumps(change(json.loads(path.read_text()))))

    def time_left(self):
        return json.loads((self.folder / "state/surfaces.json").read_text())["locked"]["main"]["left"]

    def test_a_timed_lock_runs_on_the_monotonic_clock_and_stands_still_across_a_reboot(self):
        client = self.restart(PAD % "tap")
        client.ask(op="set_locked", locked=True)
        client.ask(op="set_locked", locked=True, **{"for": 500})
        self.assertEqual(self.states(), ["locked"])
        self.assertTrue(500 - PATIENCE < self.time_left() < 500)
        self.edit("surfaces.json", lambda _: {"boot": "another", "locked": {"main": {"ends": 1, "left": 300}}})
        self.assertEqual(self.states(), ["locked"])
        self.assertTrue(300 - PATIENCE < self.time_left() <= 300)
        self.edit("surfaces.json", lambda saved: {**saved, "locked": {"main": {"ends": 1, "left": 300}}})
        self.assertEqual(self.states(), [])

    def test_the_time_that_a_lock_has_left_is_kept_up_to_date_for_a_power_cut(self):
        self.restart(PAD % "tap").ask(op="set_locked", locked=True, **{"for": 20})
        wait_until(lambda: self.time_left() < 19.5, "a later save")

    def test_a_timed_lock_of_the_last_release_is_taken_up(self):
        self.restart(PAD % "tap").until(type="hello")
        for until, wanted in [(time.time() + 500, ["locked"]), (time.time() - 1, [])]:
            self.edit("surfaces.json", lambda _, until=until: {"locked": {"main": {"until": until, "left": 500}}})
            self.assertEqual(self.states(), wanted)
        self.edit("surfaces.json", lambda _: {"locked": {"main": {"until": time.time() + 1e6, "left": 0.2}}})
        client = self.restart(None)
        wait_until(lambda: not client.ask(op="status")["surfaces"][0]["locked"], "the lock's end")

    def test_pages_and_lists_outlast_a_kill_but_not_a_reboot(self):
        def shown():
            client = self.restart(None)
            state_id = client.until(type="hello")[0]["state_id"]
            return state_id, [
                (region["enabled"], region.get("offset")) for region in client.ask(op="status")["regions"]
            ]

        client = self.restart(PAGES)
        first = client.until(type="hello")[0]["state_id"]
        client.ask(op="set_scroll", region="list", offset=[0, 120])
        client.ask(op="set_enabled", enable=["two"], disable=["one"])
        self.assertEqual(shown(), (first, [(False, None), (True, None), (True, {"x": 0, "y": 120})]))
        self.edit("changes.json", lambda saved: {**saved, "boot": "another"})
        state_id, regions = shown()
        self.assertEqual(regions, [(True, None), (False, None), (True, {"x": 0, "y": 0})])
        self.assertNotEqual(state_id, first)

    def test_a_disk_that_hangs_holds_up_nothing_and_loses_no_lock(self):
        self.serve_nothing(env={"STATE_DIRECTORY": self.folder / "state", "LD_PRELOAD": ROOT / ".build/slow_disk.so"})
        client = self.client()
        for is_locked in True, False, True:
            self.assertTrue(client.ask(op="set_locked", locked=is_locked)["ok"])
        self.config.write_text(PAGES)
        client.until(type="regions_changed")
        self.assertEqual(self.states(), ["locked"])

    def test_a_state_that_cannot_be_written_fails_the_check_until_it_can(self):
        obstacle = self.write("state", "a file, and no folder")
        client = self.restart(PAD % "tap")
        self.assertTrue(client.ask(op="set_idle", idle=True)["ok"])
        self.logged("so a restart will not find it")
        self.assertIn("cannot write", touchd("status", "--check", "--socket", self.socket).stderr)
        obstacle.unlink()
        wait_until(lambda: not client.ask(op="status")["state_error"], "a later write")
        self.assertEqual(self.states(), ["idle"])

    @needs_root
    def test_a_lock_that_ends_while_the_folder_cannot_be_changed_does_not_come_back(self):
        self.folder.chmod(0o777)
        user = dict(executable=shutil.copy(TOUCHD, self.folder), user=65534, group=65534, extra_groups=[])
        self.serve_nothing(env={"STATE_DIRECTORY": self.folder / "state"}, **user)
        client = self.client()
        client.ask(op="set_locked", locked=True)
        (self.folder / "state").chmod(0o500)
        client.ask(op="set_locked", locked=False)
        self.assertEqual(self.states(), [])

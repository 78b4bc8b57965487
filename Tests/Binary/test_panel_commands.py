import time

from support.devices import tap
from support.harness import PAD, Case, brief, touchd, wait_until

NAMES = ["key-1", "key-2", "key[1]", "key1", "home"]


class PanelCommands(Case):
    def command(self, *words):
        return touchd(*words, "--socket", self.socket)

    def test_lock_unlock_idle_and_wake(self):
        self.play(PAD % "tap", [*tap(9, 9), 1000, *tap(9, 9)], speed="1")
        client = self.client()
        client.until(type="tap")
        self.assertIn("other programs still get its touches", self.command("lock").stderr)
        self.assertIn("main: 1000 x 600, locked", self.command("status").stdout)
        for words in ["unlock"], ["idle", "--surface", "main"], ["wake"], ["lock", "--for", "0.1 s"]:
            self.assertEqual(self.command(*words).returncode, 0)
        events = client.until(type="wake") + client.until(type="unlocked")
        self.assertEqual(list(map(brief, events)), ["locked", "unlocked", "idle", "wake", "locked", "unlocked"])

    def test_bad_locks_are_refused(self):
        self.serve_nothing()
        self.assertIn("such as 30s", self.command("lock", "--for", "30").stderr)
        self.assertIn("'main'", self.command("lock", "--surface", "mian").stderr)
        client = self.client()
        for fields in {}, {"locked": True, "for": -1}, {"locked": True, "for": "1s"}, {"locked": False, "for": 1}:
            self.assertEqual(client.ask(op="set_locked", **fields)["error"]["code"], "bad_request")
        self.assertFalse(client.ask(op="status")["surfaces"][0]["locked"])

    def test_enable_and_disable_take_globs_and_a_name_wins(self):
        self.serve_nothing("regions:\n" + "".join(f"- name: {name}\n" for name in NAMES))
        client = self.client()

        def disabled(*words):
            self.assertEqual(self.command(*words).stderr, "")
            return [region["name"] for region in client.ask(op="status")["regions"] if not region["enabled"]]

        self.assertEqual(disabled("disable", "key[1]"), ["key[1]"])
        self.assertEqual(disabled("enable", "key-2", "--disable", "key-*"), ["key-1", "key[1]"])
        self.assertEqual(disabled("enable", "*"), [])
        self.assertIn("no region matches 'x*'", self.command("disable", "home", "x*").stderr)
        self.assertEqual(client.ask(op="set_enabled", disable=["key-*"])["error"]["code"], "unknown_region")

    def test_status_has_gestures_and_each_devices_last_touch(self):
        start = time.monotonic()
        self.play(PAD % "{type: tap, name: go}", [*tap(9, 9), 1000, *tap(9, 9)], speed="1")
        client = self.client()
        client.until(type="tap")
        status = client.ask(op="status")
        self.assertEqual(status["regions"][0]["gestures"], [{"name": "go", "type": "tap"}])
        self.assertEqual(status["devices"][0]["counters"], {"frames": 2, "overflows": 0, "ghosts": 0})
        self.assertTrue(start < status["devices"][0]["last_touch"] < time.monotonic())
        self.assertEqual(client.ask(op="status", brief=True)["regions"], [])
        check = self.command("status", "--check")
        self.assertEqual((check.returncode, check.stdout), (0, "ok: 1 device on 1 surface\n"))

        self.config.write_text("grab: all")
        wait_until(lambda: "replay is not grabbed" in self.command("status", "--check").stderr, "the complaint")

    def test_the_check_names_a_missing_device_and_a_file_that_is_not_in_force(self):
        self.serve_nothing()
        self.config.write_text("regoins: []")
        self.logged("not reloaded")
        check = self.command("status", "--check")
        self.assertEqual(check.returncode, 1)
        self.assertRegex(
            check.stderr, "surface 'main' has no device; the file on disk is not the one in force.*regoins"
        )

import os
import shutil
import signal
import subprocess
import unittest

from support.devices import tap
from support.harness import PAD, TOUCHD, Case, needs_root, touchd, wait_until


class Reload(Case):
    def regions(self, client):
        client.until(type="regions_changed")
        return [region["name"] for region in client.ask(op="status")["regions"]]

    def test_every_way_of_saving_is_noticed_through_a_link(self):
        (self.folder / "a").mkdir()
        (self.folder / "b").mkdir()
        target = self.write("a/real.yaml", "regions: []")
        self.config.symlink_to("a/real.yaml")
        self.serve_nothing(None)
        client = self.client()
        client.until(type="hello")

        def relink(text):
            self.write("b/other.yaml", text)
            (self.folder / "link").symlink_to("b/other.yaml")
            (self.folder / "link").rename(self.config)

        def swap_folder(text):
            self.write("a/other.yaml", text)
            (self.folder / "b").rename(self.folder / "c")
            (self.folder / "a").rename(self.folder / "b")

        saves = dict(
            in_place=target.write_text,
            by_rename=lambda text: self.write("a/tmp", text).rename(target),
            like_vim=lambda text: (target.rename(self.folder / "a/old"), target.write_text(text)),
            by_relinking=relink,
            at_the_new_target=lambda text: self.write("b/other.yaml", text),
            by_swapping_its_folder=swap_folder,
        )
        for name, save in saves.items():
            save(f"regions: [{{name: {name}}}]")
            self.assertEqual(self.regions(client), [name])
        self.daemon.send_signal(signal.SIGHUP)
        self.assertEqual(self.regions(client), ["by_swapping_its_folder"])

    def test_a_bad_empty_or_missing_file_leaves_the_old_in_force(self):
        self.serve_nothing()
        client = self.client()
        client.until(type="hello")
        for text, line in [("regions:\n- nmae: x\n  name: y", 2), ("", 1), (None, 1)]:
            self.config.unlink() if text is None else self.config.write_text(text)
            error = client.until(type="error")[-1]
            self.assertEqual((error["file"], error["line"]), (str(self.config), line))
            self.assertIn(error["message"], client.ask(op="status")["config_error"])
            self.assertEqual([region["name"] for region in client.ask(op="status")["regions"]], ["pad"])

    def test_the_log_warns_of_near_misses_at_the_start_and_at_a_reload(self):
        self.serve_nothing("control: root, daemon\n")
        self.client().until(type="hello")
        self.logged("[first, second]")
        self.config.write_text("control: [nobdoy]\n")
        self.logged("regions.yaml:1:11: warning: 'control' names 'nobdoy'")

    def test_check_tells_whether_a_signal_has_put_the_file_in_force(self):
        self.serve_nothing()
        self.client().until(type="hello")
        for text, status in [("regoins: []", 1), ("regions: []", 0)]:
            self.config.write_text(text)
            self.daemon.send_signal(signal.SIGHUP)
            self.assertEqual(touchd("check", "--daemon", "--socket", self.socket).returncode, status)

    def check_a_stalled_writer(self, **user):
        self.folder.chmod(0o777)
        self.serve_nothing(**user)
        client = self.client()
        for name in ("regions.yaml", "download"):
            before = client.ask(op="status")["counters"]["reloads"]
            with open(self.folder / name, "w") as file:
                file.write("regions:\n- name: half\n")
                file.flush()
                (self.folder / name).rename(self.config)
                self.config.chmod(0o644)
                wait_until(lambda: "open for writing" in (client.ask(op="status")["config_error"] or ""), "the wait")
                self.daemon.send_signal(signal.SIGHUP)
                self.assertEqual(client.ask(op="status")["counters"]["reloads"], before)
                file.write("- name: whole\n")
            self.assertEqual(self.regions(client), ["half", "whole"])

    def test_a_file_is_not_taken_up_while_its_writer_has_it_open(self):
        self.check_a_stalled_writer()

    @needs_root
    def test_nor_by_a_daemon_that_does_not_own_the_file(self):
        # That user may not be able to enter the checkout.
        binary = shutil.copy(TOUCHD, self.folder)
        self.check_a_stalled_writer(executable=binary, user=65534, group=65534, extra_groups=[])

    def test_nor_by_a_daemon_that_starts_meanwhile(self):
        with open(self.config, "w") as file:
            file.write("regions:\n- name: half\n")
            file.flush()
            self.serve_nothing(None)
            client = self.client()
            status = client.ask(op="status")
            self.assertEqual(status["regions"], [])
            self.assertIn("open for writing", status["config_error"])
            file.write("- name: whole\n")
        self.assertEqual(self.regions(client), ["half", "whole"])

    def test_nor_by_exec(self):
        with open(self.folder / "bindings.yaml", "w") as file:
            file.write("bindings:\n- when: {region: pad}\n  run: echo data")
            file.flush()
            program = self.start(TOUCHD, "exec", file.name, "--socket", self.socket, stderr=subprocess.STDOUT).out
            program.lines_until("open for writing")
            file.write("/cache\n")
        program.lines_until("reloaded")
        self.play(PAD % "tap", [*tap(9, 9), 600], speed="1")
        self.assertEqual(program.lines_until("data")[-1], "data/cache")

    @unittest.skipIf(os.path.exists("/etc/touchd/regions.yaml"), "needs a machine with no region file")
    def test_a_signal_to_a_daemon_on_the_built_in_region_is_no_error(self):
        daemon = self.start(TOUCHD, "run", "--socket", self.socket, "--device", self.folder / "absent")
        client = self.client()
        client.until(type="hello")
        daemon.send_signal(signal.SIGHUP)
        self.assertIsNone(client.ask(op="status")["config_error"])

    def serve_from_tree(self):
        for tree in ("app", "new"):
            (self.folder / tree / "etc").mkdir(parents=True)
            self.write(f"{tree}/etc/regions.yaml", f"regions: [{{name: {tree}}}]")
        self.config = self.folder / "app/etc/regions.yaml"
        self.serve_nothing(None)
        client = self.client()
        client.until(type="hello")
        return client

    def check_that_the_new_tree_is_followed(self, client):
        self.assertEqual(self.regions(client), ["new"])
        self.config.write_text("regions: [{name: edited}]")
        self.assertEqual(self.regions(client), ["edited"])

    def test_a_folder_further_up_may_be_swapped(self):
        client = self.serve_from_tree()
        (self.folder / "app").rename(self.folder / "old")
        (self.folder / "new").rename(self.folder / "app")
        self.check_that_the_new_tree_is_followed(client)

    @needs_root
    def test_or_mounted_over(self):
        client = self.serve_from_tree()
        if subprocess.run(["mount", "--bind", self.folder / "new", self.folder / "app"]).returncode:
            self.skipTest("may not mount")
        self.addCleanup(subprocess.run, ["umount", "--lazy", self.folder / "app"], check=True)
        self.check_that_the_new_tree_is_followed(client)

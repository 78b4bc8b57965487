"""Installing, upgrading and removing the package. These change the machine, so they run only where that is allowed."""

import contextlib
import grp
import json
import os
import pwd
import socket
import subprocess
import threading
import unittest
from pathlib import Path

from support.devices import tap
from support.harness import PAD, Client
from support.live import LiveCase
from support.package import (
    CONFIG,
    FIRST_RELEASE,
    LAST_RELEASE,
    PACKAGE,
    SOCKET,
    TAP,
    main_pid,
    needs_disposable_machine,
    run,
)

needs_first_release = unittest.skipUnless(FIRST_RELEASE, "0.1.0 had no package for arm64")
needs_last_release = unittest.skipUnless(LAST_RELEASE, "the earlier packages are built for amd64 only")


def unit_states():
    return [
        run("systemctl", "show", "--value", "-p", "UnitFileState", f"touchd.{kind}").strip()
        for kind in ("socket", "service")
    ]


def accounts():
    return [entry for entry in pwd.getpwall() + grp.getgrall() if entry[0] in ("touchd", "touchd-exec", "uinput")]


def files():
    return run(
        "find",
        "/etc",
        "/usr/bin",
        "/usr/lib/systemd",
        "/usr/lib/udev",
        "/usr/lib/sysusers.d",
        "/usr/share",
        "/var/lib",
        "/run",
        "-xdev",
        "-name",
        "*touchd*",
        "-not",
        "-path",
        "/run/systemd/*",
    ).split()


def may_write_uinput(gid):
    return subprocess.run(["test", "-w", "/dev/uinput"], user=65534, group=65534, extra_groups=[gid]).returncode == 0


@needs_disposable_machine
class Package(LiveCase):
    def setUp(self):
        super().setUp()
        run("dpkg", "--purge", "touchd")
        self.addCleanup(run, "dpkg", "--purge", "touchd")

    def add_user(self, *options):
        run("useradd", "--create-home", *options, "kiosk")
        self.addCleanup(run, "userdel", "--remove", "kiosk")

    @contextlib.contextmanager
    def connecting_throughout(self):
        done, outcomes = threading.Event(), set()

        def connect():
            while not done.wait(0.05):
                with socket.socket(socket.AF_UNIX) as client:
                    outcomes.add(client.connect_ex(SOCKET))

        thread, inode = threading.Thread(target=connect), os.stat(SOCKET).st_ino
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
        self.assertEqual((outcomes, os.stat(SOCKET).st_ino), ({0}, inode))

    def upgrade_from(self, old):
        run("dpkg", "-i", old)
        self.add_user("--groups", "touchd")
        CONFIG.write_text(PAD % TAP)
        device = self.plug()
        watch = self.start("touchd", "watch", "--json", stderr=subprocess.DEVNULL).out
        watch.until(type="hello")
        before, pid = accounts(), main_pid()
        with self.connecting_throughout():
            run("dpkg", "-i", PACKAGE)
        self.assertEqual((CONFIG.read_text(), unit_states()), (PAD % TAP, ["enabled"] * 2))
        self.assertEqual([entry for entry in before if entry not in accounts()], [])
        self.assertEqual(run("dpkg", "--verify", "touchd").replace("??5?????? c /etc/touchd/regions.yaml\n", ""), "")
        self.assertNotEqual(main_pid(), pid)
        self.assertEqual(watch.until(type="hello")[-1]["version"], run("dpkg-deb", "-f", PACKAGE, "Version").strip())
        device.send(*tap(9, 9))
        self.assertEqual(watch.until(type="tap")[-1]["region"], "pad")

    def test_a_first_installation_runs_the_shipped_file_and_has_its_manuals(self):
        run("dpkg", "-i", PACKAGE)
        client = Client(SOCKET)
        self.addCleanup(client.source.close)
        self.assertEqual([region["name"] for region in client.ask(op="status")["regions"]], ["screen"])
        self.assertEqual((CONFIG.exists(), unit_states()), (True, ["enabled"] * 2))
        paths = run("dpkg", "--listfiles", "touchd").split()
        self.assertEqual([path for path in paths if path.startswith("/lib")], [])
        for path in ["man/man5/touchd-regions.5.gz", "man/man5/touchd-bindings.5.gz", "doc/touchd/examples/panel"]:
            self.assertIn(f"/usr/share/{path}", paths)

    def test_reinstalling_keeps_the_file_the_accounts_and_the_socket(self):
        self.upgrade_from(PACKAGE)

    @needs_last_release
    def test_upgrading_the_last_release_keeps_the_file_the_accounts_and_the_socket(self):
        self.upgrade_from(LAST_RELEASE)
        run("dpkg", "--purge", "touchd")
        self.assertEqual(files(), [])

    @needs_last_release
    def test_upgrading_the_last_release_keeps_a_timed_lock_and_a_dark_screen(self):
        run("dpkg", "-i", LAST_RELEASE)
        run("touchd", "lock", "--for", "1h")
        run("touchd", "idle")
        run("dpkg", "-i", PACKAGE)
        surface = json.loads(run("touchd", "status", "--json"))["surfaces"][0]
        self.assertEqual((surface["locked"], surface["idle"]), (True, True))

    @needs_last_release
    def test_upgrading_the_last_release_converts_files_in_utf32(self):
        run("dpkg", "-i", LAST_RELEASE)
        CONFIG.write_text("regions: [{name: größe}]", "utf-32")
        run("dpkg", "-i", PACKAGE)
        status = json.loads(run("touchd", "status", "--json"))
        self.assertEqual((status["regions"][0]["name"], status["config_error"]), ("größe", None))

    @needs_first_release
    def test_upgrading_the_first_release_keeps_the_file_the_accounts_and_the_socket(self):
        self.upgrade_from(FIRST_RELEASE)
        run("dpkg", "--purge", "touchd")
        self.assertEqual(files(), [])

    @needs_first_release
    def test_upgrading_the_first_release_leaves_disabled_units_off(self):
        run("dpkg", "-i", FIRST_RELEASE)
        run("systemctl", "disable", "--now", "touchd.socket", "touchd.service")
        run("dpkg", "-i", PACKAGE)
        self.assertEqual((unit_states(), main_pid()), (["disabled"] * 2, 0))

    @needs_first_release
    def test_upgrading_the_first_release_converts_files_that_are_not_utf8(self):
        run("dpkg", "-i", FIRST_RELEASE)
        self.add_user()
        run("runuser", "-u", "kiosk", "--", "mkdir", "-p", "/home/kiosk/.config/touchd")
        bindings = Path("/home/kiosk/.config/touchd/bindings.yaml")
        bindings.write_text("bindings: [{when: {region: größe}, run: x}]", "cp1252")
        CONFIG.write_text("regions: [{name: größe}]", "cp1252")
        run("dpkg", "-i", PACKAGE)
        status = json.loads(run("touchd", "status", "--json"))
        self.assertEqual((status["regions"][0]["name"], status["config_error"]), ("größe", None))
        run("touchd", "exec", "--check", bindings)
        self.assertEqual(bindings.owner(), "kiosk")

    def test_removing_stops_everything_and_purging_leaves_nothing(self):
        run("dpkg", "-i", PACKAGE)
        CONFIG.write_text(PAD % TAP)
        pid, uinput = main_pid(), grp.getgrnam("uinput").gr_gid
        self.assertTrue(may_write_uinput(uinput))
        run("dpkg", "--remove", "touchd")
        self.assertEqual([path for path in (f"/proc/{pid}", SOCKET) if os.path.exists(path)], [])
        self.assertEqual((CONFIG.read_text(), may_write_uinput(uinput)), (PAD % TAP, False))
        run("dpkg", "--purge", "touchd")
        self.assertEqual((files(), accounts()), ([], []))

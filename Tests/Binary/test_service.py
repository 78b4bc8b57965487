"""The installed units. These install into the machine, so they run only where that is allowed."""

import glob
import grp
import json
import os
import re
import select
import shutil
import signal
import stat
import subprocess
import time
import unittest
from pathlib import Path

from support.devices import AXES, EVENT, Device, down, move, nodes, stroke, tap, up
from support.harness import PAD, PATIENCE, brief, wait_until
from support.package import CONFIG, SOCKET, TAP, ServiceCase, main_pid, run


def status_field(name):
    lines = Path(f"/proc/{main_pid()}/status").read_text().splitlines()
    return int(next(line for line in lines if line.startswith(name)).split()[1])


class Service(ServiceCase):
    def test_a_panel_plugged_in_later_reaches_socat_and_the_journal_holds_no_position(self):
        self.configure(PAD % f"{TAP}, drag")
        socat = self.start("socat", "-u", f"UNIX-CONNECT:{SOCKET}", "-").out
        socat.until(type="hello")
        device = self.plug()
        socat.until(type="device_added")
        device.send(*tap(737, 419), *stroke((9, 9), (99, 9)))
        lines = [brief(event) for event in socat.until(type="drag", phase="ended")]
        self.assertEqual(lines, ["pad tap ended 737,419", "pad drag began 99,9", "pad drag ended 99,9"])
        run("journalctl", "--sync")
        entries = [json.loads(line) for line in run("journalctl", "-t", "touchd", "-o", "json").splitlines()]
        self.assertEqual({entry["PRIORITY"] for entry in entries if "waiting for one" in entry["MESSAGE"]}, {"4"})
        self.assertFalse([entry for entry in entries if "737" in entry["MESSAGE"]])

    def test_it_is_unprivileged_sandboxed_and_open_to_its_group_only(self):
        self.assertNotEqual(status_field("Uid"), 0)
        run("systemd-analyze", "security", "--threshold=15", "touchd.service")
        for groups, status in [([], 1), ([grp.getgrnam("touchd").gr_gid], 0)]:
            result = subprocess.run(
                ["touchd", "status"], user=65534, group=65534, extra_groups=groups, capture_output=True
            )
            self.assertEqual(result.returncode, status, result.stderr)

    def test_an_invalid_file_fails_a_reload_and_outlasts_a_restart(self):
        run("systemctl", "reload", "touchd")
        CONFIG.write_text("regoins: []")
        self.assertNotEqual(subprocess.run(["systemctl", "reload", "touchd"], capture_output=True).returncode, 0)
        self.service.ask(op="set_idle", idle=True)
        self.restart()
        status = self.service.ask(op="status")
        self.assertEqual((status["regions"][0]["name"], status["surfaces"][0]["idle"]), ("pad", True))
        self.service.ask(op="set_idle", idle=False)

    def test_a_file_of_roots_that_was_half_written_before_the_start_is_not_used(self):
        run("systemctl", "stop", "touchd.service")
        with CONFIG.open("w") as file:
            print("regions:\n- {name: first}", file=file, flush=True)
            self.connect()
            self.assertEqual([region["name"] for region in self.service.ask(op="status")["regions"]], ["pad"])
            print("- {name: second}", file=file)
        self.service.until(type="regions_changed")
        self.assertEqual([region["name"] for region in self.service.ask(op="status")["regions"]], ["first", "second"])

    def test_a_switch_outlasts_a_kill(self):
        self.service.ask(op="set_enabled", disable=["pad"])
        self.addCleanup(run, "touchd", "enable", "pad")
        self.kill()
        status = self.service.ask(op="status")
        self.assertEqual((status["regions"][0]["enabled"], status["state_error"]), (False, None))

    def test_the_sandbox_allows_a_twin_and_another_group_keeps_uinput(self):
        self.add_rules('KERNEL=="uinput", GROUP="video", MODE="0660"\n', name="80-another-package.rules")
        run("udevadm", "trigger", "--settle", "--action=add", "--sysname-match=uinput")
        self.assertEqual(Path("/dev/uinput").group(), "video")
        self.configure("grab: regions\n" + PAD % TAP)
        self.plug()
        self.await_grab()

    def test_the_twin_outlasts_a_restart_and_a_kill_and_its_finger_is_ended(self):
        def heights_until_lift():
            heights = []
            while select.select([twin], [], [], PATIENCE)[0]:
                kind, code, value = EVENT.unpack(os.read(twin, EVENT.size))[2:]
                if (kind, code, value) == (3, AXES["id"], -1):
                    return heights
                heights += [value] * ((kind, code) == (3, AXES["mt_y"]))

        self.configure("size: [1000, 600]\ngrab: regions\nregions: []")
        device = self.plug()
        self.await_grab()
        (node,) = nodes(phys=device.node)
        twin = os.open(node, os.O_RDONLY)
        self.addCleanup(os.close, twin)
        for y, end in (100, self.restart), (200, self.kill):
            device.send(down(300, y), move(400, y))
            self.service.ask(op="status")
            end()
            self.assertEqual(heights_until_lift(), [y, 599, 617])
            device.send(up())
            self.await_grab()
        self.assertEqual(nodes(phys=device.node), [node])
        device.send(*tap(9, 9))
        self.assertEqual(heights_until_lift(), [9])

        os.kill(main_pid(), signal.SIGSTOP)
        device.close()
        self.kill()
        wait_until(lambda: not nodes(phys=device.node), "the twin of a device that has gone goes too")
        self.assertEqual(run("systemctl", "show", "--value", "-p", "NFileDescriptorStore", "touchd"), "0\n")

    def test_the_system_unit_runs_bindings_as_a_user_of_its_own(self):
        bindings = Path("/etc/touchd/bindings.yaml")
        command = "id -un > who; grep CapEff /proc/self/status >> who; touch /tmp/x /etc/x"
        bindings.write_text(f"bindings: [{{when: {{type: tap}}, key: f5, run: {command}}}]")
        self.addCleanup(bindings.unlink)
        run("systemctl", "enable", "--now", "touchd-exec")
        self.addCleanup(run, "systemctl", "disable", "--now", "touchd-exec")
        wait_until(lambda: len(self.service.ask(op="status")["clients"]) == 2, "the bindings")
        device = self.plug()
        self.service.until(type="device_added")
        device.send(*tap(9, 9))
        wait_until(lambda: "exited with status 1" in run("journalctl", "-u", "touchd-exec"), "the command")
        self.assertEqual(Path("/var/lib/touchd-exec/who").read_text().split(), ["touchd-exec", "CapEff:", "0" * 16])
        self.assertEqual((len(nodes(name="touchd keyboard")), os.path.exists("/tmp/x")), (1, False))
        run("systemd-analyze", "security", "--threshold=25", "touchd-exec.service")

    def test_the_system_units_commands_may_open_a_sound_card(self):
        card, bindings = Path("/dev/touchd-test-card"), Path("/etc/touchd/bindings.yaml")
        os.mknod(card, stat.S_IFCHR, os.makedev(116, 250))
        self.addCleanup(card.unlink)
        shutil.chown(card, group="audio")
        card.chmod(0o660)
        bindings.write_text(f"bindings: [{{when: {{type: locked}}, run: [tee, {card}]}}]")
        self.addCleanup(bindings.unlink)
        run("systemctl", "start", "touchd-exec")
        self.addCleanup(run, "systemctl", "stop", "touchd-exec")
        wait_until(lambda: len(self.service.ask(op="status")["clients"]) == 2, "the bindings")
        run("touchd", "lock", "--for", "1s")
        self.service.until(type="unlocked")
        # No card has that number, and only a caller that is allowed to open it hears so.
        said = wait_until(lambda: re.search(f"{card}: (.*)", run("journalctl", "-u", "touchd-exec")), "the command")
        self.assertIn("No such device", said[1])

    @unittest.skipUnless(glob.glob("/usr/lib/*/security/pam_systemd.so"), "needs libpam-systemd, for a user's systemd")
    def test_the_user_unit_gets_the_environment_of_a_graphical_session(self):
        def as_user(*command):
            return run("runuser", "-u", "kiosk", "--", "env", f"XDG_RUNTIME_DIR=/run/user/{uid}", *command)

        run("useradd", "--create-home", "--groups", "touchd", "kiosk")
        uid = run("id", "-u", "kiosk").strip()
        self.addCleanup(run, "userdel", "--force", "--remove", "kiosk")
        as_user("mkdir", "-p", "/home/kiosk/.config/touchd")
        bindings = "bindings: [{when: {type: tap}, run: echo $WAYLAND_DISPLAY > ~/display}]"
        Path("/home/kiosk/.config/touchd/bindings.yaml").write_text(bindings)
        run("systemctl", "start", f"user@{uid}")
        self.addCleanup(run, "systemctl", "stop", f"user@{uid}")
        as_user("systemctl", "--user", "enable", "--now", "touchd-exec")
        as_user("systemctl", "--user", "set-environment", "WAYLAND_DISPLAY=wayland-7")
        as_user("systemd-run", "--user", "--property=BindsTo=graphical-session.target", "sleep", "600")
        device, display = self.plug(), Path("/home/kiosk/display")

        def has_display():
            device.send(*tap(9, 9))
            time.sleep(0.5)
            return display.exists() and display.read_text() == "wayland-7\n"

        wait_until(has_display, "a command in the session")

    def test_it_comes_back_after_a_kill_and_after_a_hang(self):
        device = self.plug()
        watch = self.start("touchd", "watch", "--json", stderr=subprocess.DEVNULL).out
        watch.until(type="hello")
        for blow in (signal.SIGKILL, signal.SIGSTOP):
            os.kill(main_pid(), blow)
            self.assertEqual(len(watch.until(type="hello")[-1]["devices"]), 1)
            device.send(*tap(9, 9))
            watch.until(type="tap")

    def test_an_idle_daemon_wakes_only_for_the_watchdog(self):
        device = self.plug()
        self.service.until(type="device_added")
        device.send(*tap(9, 9))
        self.service.until(type="tap")
        before, start = status_field("voluntary_ctxt_switches"), time.monotonic()
        time.sleep(6)
        self.assertLessEqual(status_field("voluntary_ctxt_switches") - before, (time.monotonic() - start) / (5 / 3) + 2)

    @unittest.skipUnless(Path("/sys/power/pm_test").exists(), "needs a kernel that can rehearse a suspend")
    def test_the_watchdog_outlasts_a_suspend_that_freezes_tasks_for_five_seconds(self):
        def watchdog():
            return run("systemctl", "show", "--value", "-p", "WatchdogUSec", "touchd").strip()

        Path("/sys/power/pm_test").write_text("freezer")
        self.addCleanup(Path("/sys/power/pm_test").write_text, "none")
        pid = main_pid()
        run("systemctl", "start", "systemd-suspend.service")
        wait_until(lambda: watchdog() == "5s", "the usual timeout")
        self.assertIn("suspend exit", run("dmesg"))
        self.assertIn("Keep touchd's watchdog", run("journalctl", "-u", "touchd-sleep"))
        self.assertEqual((self.service.ask(op="status")["pid"], main_pid()), (pid, pid))

    def test_replugs_and_reloads_under_touches_leak_nothing(self):
        self.configure(PAD % "touch, tap, long_press, drag")
        pid = main_pid()

        def churn(rounds):
            for _ in range(rounds):
                device = Device()
                self.service.until(type="device_added")
                device.send(*tap(9, 9), down(9, 9), move(99, 9))
                os.kill(pid, signal.SIGHUP)
                self.service.until(type="regions_changed")
                device.send(move(199, 9))
                device.close()
                self.service.until(type="device_removed")
            self.service.ask(op="status")
            # Files are read and saved on other threads, which hold descriptors for a moment. A leaked one stays.
            counts = []
            for _ in range(30):
                counts.append(len(os.listdir(f"/proc/{pid}/fd")))
                time.sleep(0.1)
            return min(counts), status_field("RssAnon")

        (descriptors, memory), after = churn(10), churn(int(os.environ.get("TOUCHD_REPLUGS", 30)))
        print(f"descriptors {descriptors} -> {after[0]}, RssAnon {memory} -> {after[1]} kB", end=" ... ")
        self.assertEqual((main_pid(), after[0]), (pid, descriptors))
        self.assertLess(after[1] - memory, 100)

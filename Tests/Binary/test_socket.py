import json
import os
import resource
import signal
import socket
import stat
import subprocess
from pathlib import Path

from support.devices import down, move, recording, stroke, tap, up
from support.harness import PAD, TOUCHD, Case, brief, needs_root, touchd, wait_until


class Clients(Case):
    def test_a_replay_gives_the_events_of_replay_and_waits_for_its_slowest_client(self):
        self.play(PAD % "touch", stroke(*((x % 900, 9) for x in range(5000))), clients=3)
        quick, slow, monitor = self.client(), self.client(), self.client()
        quick.send(op="subscribe", phases=["ended"], types=["touch"])
        slow.send(op="subscribe")
        monitor.send(op="subscribe", types=[])
        wait_until(lambda: any(c["queued"] for c in monitor.ask(op="status").get("clients", [])), "a full socket")
        printed = touchd("replay", self.folder / "touches.evemu", "--config", self.config).stdout.splitlines()
        self.assertEqual(self.gestures(slow.rest()), self.gestures(map(json.loads, printed)))
        self.assertEqual([brief(event) for event in quick.rest()], ["hello", "reply", "pad touch ended 499,9"])
        self.assertEqual((self.daemon.wait(60), self.socket.exists()), (0, False))

    def gestures(self, events):
        return [{**event, "time": 0} for event in events if "gesture" in event]

    def test_a_stalled_client_loses_only_changes(self):
        self.play(PAD % "touch", stroke(*((x % 900, 9) for x in range(5000))) * 3, clients=2, speed="1000")
        stalled, reader = self.client(), self.client()
        reader.until(type="device_removed")
        self.assertGreater(reader.ask(op="status")["counters"]["coalesced"], 5000)
        events = self.gestures(stalled.rest())
        self.assertEqual([e["phase"] for e in events if e["phase"] != "changed"], ["began", "ended"] * 3)
        self.assertEqual([brief(e) for e in events[-2:]], ["pad touch changed 499,9", "pad touch ended 499,9"])

    def test_a_client_too_far_behind_is_disconnected(self):
        self.play(PAD % "tap", tap(9, 9) * 9000, speed="1000")
        stalled = self.client()
        self.logged("1 MiB")
        self.assertLess(len(stalled.rest()), 9000)

    def test_bad_lines_get_errors_and_the_connection_stays(self):
        self.serve_nothing()
        client = self.client()
        client.source.sendall(b"\xff{\n\r\n[]\n" + b"x" * (3 << 20) + b'\n{"op":"nope"}\r\n{"op":"status","request":7}')
        client.source.shutdown(socket.SHUT_WR)
        codes = [event["error"]["code"] for event in client.until(request=7)[1:-1]]
        self.assertEqual(codes, ["bad_json", "bad_request", "limit", "unknown_op"])
        self.assertEqual(touchd("disable", "pad", "--socket", self.socket).returncode, 0)
        client.until(type="regions_changed")

    def test_replies_longer_than_the_limit_all_arrive(self):
        self.serve_nothing("regions:\n" + "".join(f"- name: region-{index}\n" for index in range(20000)))
        client = self.client()
        client.source.sendall(b'{"op":"status"}\n' * 3)
        self.assertEqual([len(client.until(type="reply")[-1]["regions"]) for _ in range(3)], [20000] * 3)

    def test_a_reader_gets_every_answer_to_a_row_of_questions(self):
        for first in (b"", b'{"op":"set_enabled","disable":["region-1"]}\n'):
            with self.subTest(first=first):
                regions = "regions:\n" + "".join(f"- name: region-{index}\n" for index in range(900))
                self.serve(regions, "--no-devices", "--state", self.folder / "state")
                client = self.client()
                client.source.sendall(first + b'{"op":"status"}\n' * 100 + b'{"op":"subscribe","request":7}\n')
                answers = [line for line in client.until(request=7) if "regions" in line]
                self.assertEqual([len(answer["regions"]) for answer in answers], [900] * 100)
                self.daemon.terminate()
                self.daemon.wait(60)

    def test_a_client_that_asks_on_and_never_reads_is_disconnected(self):
        self.serve_nothing("regions:\n" + "".join(f"- name: region-{index}\n" for index in range(900)))
        stalled, reader = self.client(), self.client()
        stalled.source.sendall(b'{"op":"status"}\n' * 100)
        self.assertEqual(len(reader.ask(op="status")["regions"]), 900)
        self.logged("1 MiB")
        self.assertEqual(reader.ask(op="status")["counters"]["dropped_clients"], 1)

    def test_unread_replies_stay_within_64_mib_and_a_reader_is_answered(self):
        self.serve_nothing("regions:\n" + "".join(f"- name: {'r' * 3000}{index}\n" for index in range(2000)))
        stalled, reader = [self.client() for _ in range(16)], self.client()
        for client in stalled:
            client.send(op="status")
        status = wait_until(lambda: (s := reader.ask(op="status"))["counters"]["dropped_clients"] >= 6 and s, "drops")
        self.assertLessEqual(sum(client["queued"] for client in status["clients"]), 64 << 20)
        self.assertGreaterEqual(len(status["clients"]), 10)
        self.logged("64 MiB")

    def serve_from_pipe(self, start, *arguments, config=PAD % "tap"):
        reader, writer = os.pipe()
        os.write(writer, start)
        self.pipe = os.fdopen(writer, "wb")
        self.addCleanup(self.pipe.close)
        self.serve(config, "--replay", "-", *arguments, stdin=reader)
        os.close(reader)

    def test_a_replay_from_a_quiet_pipe_can_be_stopped(self):
        self.serve_from_pipe(recording(tap(9, 9)).encode())
        self.client().until(type="hello")
        self.daemon.terminate()
        self.assertEqual(self.daemon.wait(60), 0)

    def test_clients_are_served_while_a_pipe_is_quiet_in_the_middle_of_a_line(self):
        text = recording([*tap(9, 9), *tap(99, 9)]).encode()
        cut = text.index(b"0035 99") + 6
        self.serve_from_pipe(text[:cut], "--wait-for-clients", 1)
        client = self.client()
        client.send(op="subscribe", types=["tap"])
        self.assertEqual(brief(client.until(type="tap")[-1]), "pad tap ended 9,9")
        self.assertEqual(self.client().ask(op="status")["counters"]["frames"], 2)
        self.pipe.write(text[cut:])
        self.pipe.close()
        self.assertEqual([brief(event) for event in client.rest()], ["pad tap ended 99,9"])

    def test_a_pipe_that_waits_for_a_slow_client_keeps_the_daemon_asleep(self):
        text = recording(stroke(*((x % 900, 9) for x in range(400)))).encode()
        start, middle = text.index(b"0000 0000 0\n") + 12, len(text) - 200
        config = PAD % ", ".join(f"{{type: touch, name: t{index}}}" for index in range(200))
        self.serve_from_pipe(text[:start], "--speed", "max", "--wait-for-clients", 2, config=config)
        stalled, monitor = self.client(), self.client()
        stalled.send(op="subscribe")
        monitor.send(op="subscribe", types=[])
        stalled.until(phase="began")
        os.write(self.pipe.fileno(), text[start : start + 4000])
        wait_until(lambda: any(c["queued"] for c in monitor.ask(op="status").get("clients", [])), "a full socket")
        os.write(self.pipe.fileno(), text[start + 4000 : middle])
        state = Path(f"/proc/{self.daemon.pid}/stat")
        monitor.ask(op="status")
        wait_until(lambda: state.read_text().split()[2] == "S", "the daemon's sleep")

    def test_a_request_counts_though_its_client_leaves_at_once(self):
        self.serve_nothing()
        watcher, hasty = self.client(), self.client()
        watcher.until(type="hello")
        hasty.send(op="set_idle", idle=True)
        hasty.source.close()
        self.assertEqual(watcher.until(type="idle")[-1]["surface"], "main")

    @needs_root
    def test_the_257th_client_is_told_the_limit_unless_it_is_roots(self):
        self.serve_nothing()
        clients = self.clients_of(65534, 257)
        self.assertIn("256", clients[-1].rest()[0]["message"])
        clients[0].source.close()
        self.clients_of(65534)[0].until(type="hello")
        self.assertEqual(len(self.client().ask(op="status")["clients"]), 257)

    @needs_root
    def test_a_client_that_has_left_makes_room_even_if_the_daemon_has_not_heard_of_it_yet(self):
        self.serve_nothing()
        clients = self.clients_of(65534, 256)
        clients[-1].until(type="hello")
        self.daemon.send_signal(signal.SIGSTOP)
        wait_until(lambda: ") T " in Path(f"/proc/{self.daemon.pid}/stat").read_text(), "the stop")
        # The loop hears of the connection first.
        newcomer = self.clients_of(65534)[0]
        clients[0].source.close()
        self.daemon.send_signal(signal.SIGCONT)
        self.assertEqual(json.loads(newcomer.line())["type"], "hello")

    def test_a_frame_with_too_many_events_for_all_clients_costs_the_newest_their_connections(self):
        fingers = [event for slot in range(10) for event in down(9 + slot * 90, 9, slot=slot)]
        gestures = ", ".join(["{type: touch, multitouch: true}"] * 256)
        self.play(PAD % gestures, [fingers, 600, up()], clients=50, speed="1")
        clients = [self.client() for _ in range(50)]
        for client in clients:
            client.send(op="subscribe", types=[])
        self.logged("more than the limit of 100,000 events")
        clients[0].until(type="reply")
        self.assertEqual(len(clients[0].ask(op="status")["clients"]), 2)

    def test_running_out_of_descriptors_turns_clients_away_and_no_more(self):
        self.serve_nothing(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (30, 30)))
        clients = [self.client() for _ in range(30)]
        self.assertIn("descriptors", clients[-1].rest()[0]["message"])
        self.assertTrue(clients[0].ask(op="status")["ok"])

    def test_a_clients_regions_report_to_it_alone_and_go_with_it(self):
        self.play(PAD % "tap", tap(9, 9) + tap(500, 9), clients=2)
        owner, other = self.client(), self.client()
        self.assertTrue(
            owner.ask(op="set_regions", regions=[dict(name="pad", frame=[0, 0, 50, 50], gestures=["tap"])])["ok"]
        )
        self.assertEqual([brief(e) for e in self.gestures(owner.rest())], ["pad tap ended 9,9", "pad tap ended 500,9"])
        self.assertEqual([brief(e) for e in self.gestures(other.rest())], ["pad tap ended 500,9"])

    @needs_root
    def test_with_no_control_another_user_can_neither_borrow_nor_cover_a_clients_regions(self):
        self.play(PAD % "tap", [*tap(9, 9), 600, *tap(9, 9)], clients=0, speed="1")
        (owner, same), (other,), root = self.clients_of(1, 2), self.clients_of(2), self.client()
        place = dict(op="set_regions", regions=[dict(name="pad", gestures=["press"])])
        self.assertEqual(
            [client.ask(**place)["ok"] for client in (owner, same, other, root)], [True, True, False, True]
        )
        self.assertEqual(other.ask(op="borrow", device="replay")["error"]["code"], "forbidden")
        self.assertTrue(other.ask(op="set_locked", locked=False)["ok"])
        for client in owner, same, root:
            self.assertTrue(client.ask(op="set_regions", regions=[])["ok"])
        self.assertTrue(other.ask(**place)["ok"])
        self.config.write_text("control: [1, 2]\n" + PAD % "tap")
        owner.until(type="regions_changed")
        self.assertTrue(owner.ask(**place)["ok"] and owner.ask(op="borrow", device="replay")["ok"])

    @needs_root
    def test_an_empty_control_names_nobody(self):
        self.serve_nothing("control:\n  # - kiosk\n" + PAD % "tap")
        self.assertEqual(self.clients_of(1)[0].ask(op="set_idle", idle=True)["error"]["code"], "forbidden")

    def test_a_client_hears_that_its_regions_have_gone_with_their_surface(self):
        self.serve_nothing()
        owner, other = self.client(), self.client()
        owner.ask(op="set_regions", regions=[dict(name="own")])
        self.config.write_text("surfaces: [{name: hall}]")
        error = owner.until(type="error")[-1]
        self.assertEqual([error[key] for key in ("code", "surface", "renamed_to")], ["regions_removed", "main", "hall"])
        self.assertEqual([line["type"] for line in other.until(type="regions_changed")], ["hello", "regions_changed"])

    def test_the_reply_to_a_switch_is_a_barrier(self):
        self.play(PAD % "touch", [down(9, 9), 600, up()], speed="1")
        client = self.client()
        client.until(phase="began")
        client.send(op="set_enabled", disable=["pad"])
        lines = [brief(event) for event in client.until(type="regions_changed")]
        self.assertEqual(lines, ["pad touch cancelled 9,9 (disabled)", "reply", "regions_changed"])

    @needs_root
    def test_inspect_shows_no_contact_on_another_clients_regions(self):
        config = "control: [daemon]\nsize: [1000, 600]\nregions: [{name: home, frame: [0, 0, 99, 99], gestures: [tap]}]"
        self.play(config, tap(9, 9) + tap(500, 9) + tap(900, 9), clients=3)
        owner, member, outsider = self.client(), *self.clients_of(1), *self.clients_of(65534)
        owner.ask(op="set_regions", regions=[dict(name="pin", frame=[400, 0, 200, 99], gestures=["tap"])])
        wanted = {owner: [[9], [], [500], [], [900], []], member: [[9], [], [900], []], outsider: [[9], []]}
        for request in ("inspect", "subscribe"):
            for client in wanted:
                client.ask(op=request)
        for client, lines in wanted.items():
            self.assertEqual([[p["x"] for p in e["contacts"]] for e in client.rest() if "contacts" in e], lines)

    @needs_root
    def test_control_limits_the_set_requests(self):
        self.serve_nothing("control: [daemon]\n" + PAD % "tap")
        for user, allowed in [(1, True), (65534, False)]:
            [client] = self.clients_of(user)
            self.assertEqual((client.ask(op="set_enabled")["ok"], client.ask(op="status")["ok"]), (allowed, True))


class SocketFile(Case):
    def test_only_a_stale_socket_is_replaced(self):
        self.socket.write_text("precious")
        self.assertEqual((self.serve_nothing().wait(60), self.socket.read_text()), (1, "precious"))
        self.socket.unlink()
        first = self.serve_nothing()
        self.client().until(type="hello")
        self.assertEqual(stat.S_IMODE(self.socket.stat().st_mode), 0o660)
        self.assertEqual(self.serve_nothing().wait(60), 1)
        self.logged("systemctl stop touchd.socket")
        first.kill()
        first.wait()
        self.serve_nothing()
        self.client().until(type="hello")

    def test_stopping_cancels_gestures_and_watch_reconnects(self):
        watch = self.start(TOUCHD, "watch", "--json", "--socket", self.socket, "--type", "drag")
        for _ in range(2):
            self.play(PAD % "drag", [down(9, 9), move(99, 9), 600, up()], speed="1")
            watch.out.until(phase="began")
            self.daemon.terminate()
            self.assertEqual([brief(e) for e in watch.out.until(type="drag")], ["pad drag cancelled 99,9 (shutdown)"])
            self.assertEqual(self.daemon.wait(60), 0)

    def test_watch_warns_of_a_region_that_is_not_there(self):
        self.serve_nothing()
        command = [TOUCHD, "watch", "--socket", self.socket, "--region", "p*", "--region", "pda"]
        lines = self.start(*command, stderr=subprocess.STDOUT).out.lines_until("warning")
        self.assertEqual(lines[-1], "touchd: warning: --region 'pda' matches no region; did you mean 'pad'?")

    def test_a_loop_starts_over(self):
        self.serve(PAD % "tap", "--replay", self.write("r", recording(tap(9, 9))), "--loop", "--speed", "50")
        client = self.client()
        self.assertEqual(len({client.until(type="tap")[-1]["id"] for _ in range(3)}), 3)

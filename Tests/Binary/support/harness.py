"""Starts touchd and talks to it. Everything waits for something to happen, never for a time."""

import importlib.util
import json
import os
import select
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

TOUCHD = os.environ["TOUCHD"]
ROOT = Path(__file__).resolve().parents[3]
PATIENCE = int(os.environ.get("TOUCHD_PATIENCE", 60))
PAD = "size: [1000, 600]\nregions: [{name: pad, gestures: [%s]}]\n"

needs_pygame = unittest.skipUnless(importlib.util.find_spec("pygame"), "needs pygame")
needs_root = unittest.skipUnless(os.geteuid() == 0, "needs root, to be someone else")


def touchd(*arguments, **options):
    command = [TOUCHD, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE, **options)


def wait_until(condition, what):
    end = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < end, f"never happened: {what}"
        time.sleep(0.02)
    return result


def brief(event):
    """Such as 'pad tap ended 10,20', or the type of a line that is no gesture."""
    if "gesture" not in event:
        return event["type"]
    words = [event["region"], event["gesture"], event["phase"], "{x},{y}".format(**event["global"])]
    words += [f"fingers={event['fingers']}"] * (event["fingers"] > 1)
    return " ".join(words + [f"({event['reason']})"] if "reason" in event else words)


class Lines:
    def __init__(self, source):
        self.source, self.pending, self.seen = source, b"", []

    def line(self):
        """The next line, or None at the end."""
        while b"\n" not in self.pending:
            assert select.select([self.source], [], [], PATIENCE)[0], f"silence after {self.seen[-8:]}"
            try:
                more = os.read(self.source.fileno(), 1 << 16)
            except ConnectionResetError:
                more = b""
            if not more:
                return None
            self.pending += more
        line, _, self.pending = self.pending.partition(b"\n")
        self.seen.append(line.decode())
        return self.seen[-1]

    def lines_until(self, text):
        start = len(self.seen)
        while (line := self.line()) is None or text not in line:
            assert line is not None, f"ended without {text!r}: {self.seen[-8:]}"
        return self.seen[start:]

    def until(self, **fields):
        """The JSON lines up to and including the first that has these fields."""
        events = []
        while not events or not fields.items() <= events[-1].items():
            line = self.line()
            assert line is not None, f"ended without {fields}: {self.seen[-8:]}"
            events.append(json.loads(line))
        return events

    def rest(self):
        return [json.loads(line) for line in iter(self.line, None)]


class Client(Lines):
    def __init__(self, path):
        super().__init__(socket.socket(socket.AF_UNIX))
        wait_until(lambda: self.source.connect_ex(str(path)) == 0, f"a daemon at {path}")

    def send(self, **request):
        self.source.sendall(json.dumps(request).encode() + b"\n")

    def ask(self, **request):
        self.send(**request)
        return self.until(type="reply")[-1]

    def gestures(self):
        """What has happened so far, without 'changed'. The daemon reads its devices before it changes a setting."""
        self.send(op="set_idle", idle=False)
        events = self.until(type="reply")
        return [brief(event) for event in events if "gesture" in event and event["phase"] != "changed"]


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="touchd-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.socket = self.folder / "touchd.sock"
        self.config = self.folder / "regions.yaml"

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def start(self, *command, **options):
        options = {"stdout": subprocess.PIPE, "stdin": subprocess.DEVNULL, **options}
        process = subprocess.Popen(list(map(str, command)), **options)
        self.addCleanup(lambda: (process.kill(), process.wait()))
        process.out = process.stdout and Lines(process.stdout)
        return process

    def serve(self, config, *arguments, **options):
        """Starts the daemon with this region file, or with the one that is there if it is None."""
        if config is not None:
            self.config.write_text(config)
        self.log = self.folder / "log"
        command = [TOUCHD, "run", "--config", self.config, "--socket", self.socket, *arguments]
        self.daemon = self.start(*command, stderr=self.log.open("a"), **options)
        wait_until(lambda: "listening" in self.log.read_text() or self.daemon.poll() is not None, "the daemon")
        return self.daemon

    def serve_nothing(self, config=PAD % "tap", **options):
        """A daemon that is sure not to read this machine's own devices."""
        return self.serve(config, "--device", self.folder / "absent", **options)

    def play(self, config, frames, clients=1, speed="max", **panel):
        from support.devices import recording

        path = self.write("touches.evemu", recording(frames, **panel))
        return self.serve(config, "--replay", path, "--speed", speed, "--wait-for-clients", clients)

    def client(self):
        client = Client(self.socket)
        self.addCleanup(client.source.close)
        return client

    def clients_of(self, user, count=1):
        """Connections that another user has made. Only root can do this."""
        wait_until(self.socket.exists, "the socket")
        self.folder.chmod(0o755)
        self.socket.chmod(0o666)
        os.seteuid(user)
        try:
            return [self.client() for _ in range(count)]
        finally:
            os.seteuid(0)

    def logged(self, text):
        wait_until(lambda: text in self.log.read_text(), f"{text!r} in the log")

"""The examples in docs/protocol.md, held against what the daemon really sends."""

import json
import os
import re
import subprocess
from collections import defaultdict

from support.harness import ROOT, TOUCHD, Case, touchd

KINDS = {int: "number", float: "number", str: "text", bool: "flag"}


def fields(value, path=""):
    """Each field's path and kind. One that may be null has its kind from the lines where it is not."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {(path, "list")} | {field for item in value for field in fields(item, path + "[]")}
    return {(path, "null" if value is None else KINDS[type(value)])}


def shapes(lines):
    found = defaultdict(set)
    for line in lines:
        found[line["type"], line.get("request")] |= {field for field in fields(line) if field[0] != ".reason"}
    for shape in found.values():
        nullable = {path for path, kind in shape if kind == "null"}
        shape -= {(path, kind) for path, kind in shape if path in nullable and kind != "null"}
    return dict(found)


class ProtocolPage(Case):
    def test_it_has_every_line_with_exactly_its_fields(self):
        page = (ROOT / "docs/protocol.md").read_text().replace("event5", "replay")
        examples = [json.loads(line) for line in re.findall(r"^\{.*", page, re.M)]
        requests = [line for line in examples if "op" in line]
        regions = touchd("demo", "--print", "regions").stdout.replace("[tap,", "[touch, tap,")
        recording = touchd("demo", "--print", "recording").stdout
        header, first, events = re.split(r"(^E: .* 0000 0000 .*\n)", recording, maxsplit=1, flags=re.M)

        self.config.write_text(regions + "idle: {dim: 100ms, after: 1h}\n")
        arguments = ["--config", self.config, "--socket", self.socket, "--replay", "-", "--speed", "max"]
        daemon = self.start(
            TOUCHD, "run", *arguments, "--wait-for-clients", 1, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        os.write(daemon.stdin.fileno(), (header + first).encode())
        watcher = self.client()
        watcher.send(op="subscribe")
        watcher.until(type="device_added")
        inspector, asker = self.client(), self.client()
        for request in requests[-2:]:
            inspector.ask(**request)
        os.write(daemon.stdin.fileno(), events.encode())
        watcher.until(type="pinch", phase="ended")
        for request in requests[:-2]:
            asker.ask(**request)
        watcher.ask(op="set_locked", locked=False, request=6)
        self.config.write_text("regoins: []")
        watcher.until(type="error")
        offered = watcher.ask(op="?")["error"]["message"]
        daemon.stdin.close()
        for client in watcher, inspector, asker:
            client.rest()

        real = shapes(json.loads(line) for client in (watcher, inspector, asker) for line in client.seen)
        del real["reply", None]
        self.assertEqual(shapes(line for line in examples if "op" not in line), real)
        self.assertEqual({line["op"] for line in requests}, set(re.split(", | or ", offered.partition("write ")[2])))

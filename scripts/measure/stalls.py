#!/usr/bin/env python3
"""Usage: scripts/measure/stalls.py BINARY

Prints the longest that a bystander waits, in milliseconds of the daemon's processor time, during each kind of request
and during a reload.
The region file has 2,000 regions and then 20,000, and a client's own regions are as many.
"""

import json
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

RECORDING = "N: Panel\nB: 01 00\nA: 2f 0 9 0 0 0\nA: 35 0 999 0 0 5\nA: 36 0 599 0 0 5\nA: 39 0 9 0 0 0\n"
RECORDING += "E: 0.0 0 0 0\nE: 9000.0 0 0 0\n"


class Client:
    def __init__(self, path: Path) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        while self.socket.connect_ex(str(path)):
            time.sleep(0.05)
        self.lines = self.socket.makefile("rb")

    def ask(self, line: bytes) -> None:
        self.socket.sendall(line)
        while not self.lines.readline().startswith(b'{"type":"reply"'):
            pass


def encode(request: Mapping[str, object]) -> bytes:
    return json.dumps(request, separators=(",", ":")).encode() + b"\n"


def longest_wait(pid: int, bystander: Client, work: Callable[[], None]) -> float:
    def used() -> float:
        return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e6

    thread, longest, last = threading.Thread(target=work), 0.0, used()
    thread.start()
    is_busy = True
    while is_busy:
        is_busy = thread.is_alive()
        bystander.ask(encode({"op": "subscribe"}))
        now = used()
        longest, last = max(longest, now - last), now
    return longest


def measure(binary: str, folder: Path, count: int) -> dict[str, float]:
    rows = [
        f"- {{name: seat-{n}, frame: [{n % 200 * 5}, {n // 200 * 6}, 5, 6], gestures: [tap]}}" for n in range(count)
    ]
    (folder / "regions").write_text("size: [1000, 600]\nregions:\n" + "\n".join(rows))
    (folder / "recording").write_text(RECORDING)
    own = [{"name": f"{n:x}", "frame": [n % 99, 0, 5, 6], "gestures": "tap"} for n in range(count)]
    others = [region | {"name": f"{count + n:x}"} for n, region in enumerate(own)]
    requests: dict[str, dict[str, object]] = {
        "set_regions, one": {"op": "set_regions", "regions": own[:1]},
        "set_enabled": {"op": "set_enabled", "disable": ["seat-1"]},
        "set_enabled, misspelt": {"op": "set_enabled", "disable": ["saet-1"]},
        "status": {"op": "status"},
        "layout": {"op": "layout"},
        "inspect": {"op": "inspect"},
        "set_regions, all": {"op": "set_regions", "regions": own},
        "the same again": {"op": "set_regions", "regions": own},
        "others in their place": {"op": "set_regions", "regions": others},
        "status with those": {"op": "status"},
        "layout with those": {"op": "layout"},
        "set_regions, none": {"op": "set_regions", "regions": []},
    }
    command = [binary, "run", "--config", "regions", "--socket", "socket", "--replay", "recording"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as daemon:
        try:
            asker, bystander = Client(folder / "socket"), Client(folder / "socket")
            bystander.ask(encode({"op": "subscribe"}))

            def reload() -> None:
                daemon.send_signal(signal.SIGHUP)
                while b"regions_changed" not in asker.lines.readline():
                    pass

            works: dict[str, Callable[[], None]] = {"a reload": reload}
            works |= {name: partial(asker.ask, encode(request)) for name, request in requests.items()}
            return {name: longest_wait(daemon.pid, bystander, work) for name, work in works.items()}
        finally:
            daemon.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        small, large = (measure(str(Path(sys.argv[1]).resolve()), Path(name), count) for count in (2000, 20_000))
    print("| request | 2,000 | 20,000 |\n|---|---|---|")
    for request in small:
        print(f"| {request} | {small[request]:.1f} | {large[request]:.1f} |")

#!/usr/bin/env python3
"""Usage: scripts/measure/soak.py BINARY [FRAMES]

Plays FRAMES frames (10 million) to 256 clients, and checks that every client that stays gets every began and its
end, and that the daemon's memory stays flat. The strokes take turns on four controls and on a region that holds them
back from the twin, while the region file is reloaded. The recording is streamed through a pipe, and played at a speed
that no machine reaches, so that the daemon, unlike at 'max', does not wait for a client that stalls.
"""

import json
import re
import select
import socket
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import IO

FRAMES_PER_STROKE = 500
# Readers get every line; the quiet get no changed; stallers stop reading half of the time.
READERS, QUIET, STALLERS, DEAF, VISITORS = 4, 226, 8, 2, 16
EDGE = re.compile(rb'"phase":"(began|ended|cancelled)","region":"(\w+)"[^\n]*?"id":(\d+)')
HEADER = "N: Soak\nA: 2f 0 9 0 0 0\nA: 35 0 999 0 0 5\nA: 36 0 599 0 0 5\nA: 39 0 65535 0 0 0\n"
ROWS = 5
# Each stroke runs along one row, and is also a touch of `pad`. Each reload renames `spare`.
REGIONS = """size: [1000, 600]
grab: regions
regions:
  - name: pad
    grid: {{row_height: 100}}
    gestures: [{{type: touch, priority: simultaneous}}]
    children:
      - {{name: jog, gestures: [{{type: press, repeat: {{after: 0s}}}}]}}
      - {{name: speed, gestures: [{{type: slider, step: 0.05}}]}}
      - {{name: knob, gestures: [{{type: dial, min_angle: 1, step: 15}}]}}
      - {{name: list, gestures: [{{type: scroll, axis: horizontal, content: [9000, 100], momentum: false}}]}}
      - {{name: page, passthrough: unclaimed, gestures: [{{type: long_press, max_distance: 20mm}}]}}
      - {{name: spare-{reloads}, gestures: [tap]}}
"""


class Client:
    def __init__(self, path: Path, phases: "list[str] | None" = None) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        while self.socket.connect_ex(str(path)):
            time.sleep(0.01)
        try:
            self.socket.sendall(json.dumps({"op": "subscribe", "phases": phases}).encode() + b"\n")
        except OSError:
            pass  # A visitor may find its place not yet free.
        self.pending = b""
        self.open: set[bytes] = set()
        self.ended = 0
        self.regions: set[bytes] = set()

    def read(self) -> bool:
        try:
            data = self.socket.recv(1 << 18)
        except ConnectionResetError:
            return False
        whole, _, self.pending = (self.pending + data).rpartition(b"\n")
        for phase, region, run in EDGE.findall(whole):
            assert (phase == b"began") != (run in self.open), f"{phase!r} of run {run!r} is out of order"
            self.open ^= {run}
            self.ended += phase == b"ended" and region == b"pad"
            self.regions.add(region)
        return bool(data)


def write_recording(pipe: IO[bytes], strokes: int, credit: threading.Semaphore) -> None:
    steps = [["39 1", "35 0", "36 #"], *([f"35 {x}"] for x in range(1, FRAMES_PER_STROKE - 1)), ["39 -1"]]
    lines = [
        f"E: @.{index:03d} {event}\n"
        for index, step in enumerate(steps)
        for event in [*("3 " + s for s in step), "0 0 0"]
    ]
    template = "".join(lines).encode()
    with pipe:
        pipe.write(HEADER.encode())
        for second in range(strokes):
            credit.acquire()
            pipe.write(template.replace(b"@", b"%d" % second).replace(b"#", b"%d" % (second % ROWS * 100 + 9)))


def save_regions(folder: Path, reloads: int) -> None:
    (folder / "next").write_text(REGIONS.format(reloads=reloads))
    (folder / "next").replace(folder / "regions.yaml")


def memory(pid: int) -> int:
    found = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) if found else 0


def soak(binary: str, frames: int, folder: Path) -> None:
    strokes, path = frames // FRAMES_PER_STROKE, folder / "touchd.sock"
    save_regions(folder, reloads := 0)
    command = [binary, "run", "--config", str(folder / "regions.yaml"), "--socket", str(path), "--replay", "-"]
    daemon = subprocess.Popen([*command, "--speed", "1e6", "--wait-for-clients", "256"], stdin=subprocess.PIPE)
    # This script is slower than the daemon, so the recording keeps only a little ahead of one client.
    credit, progress = threading.Semaphore(60), 0
    threading.Thread(target=write_recording, args=(daemon.stdin, strokes, credit), daemon=True).start()
    try:
        stallers = [Client(path) for _ in range(STALLERS)]
        staying = (
            stallers
            + [Client(path) for _ in range(READERS)]
            + [Client(path, ["began", "ended", "cancelled"]) for _ in range(QUIET)]
        )
        deaf, visitors = [Client(path) for _ in range(DEAF)], [Client(path) for _ in range(VISITORS)]
        reading, visits, start = {client.socket: client for client in staying}, 0, time.monotonic()
        samples: list[int] = []
        while reading:
            for _ in range(staying[-1].ended - progress):
                credit.release()
            progress = staying[-1].ended
            stalled = {client.socket for client in stallers} if progress % 500 > 250 and progress < strokes else set()
            for ready in select.select([each for each in reading if each not in stalled], [], [], 0.1)[0]:
                if not reading[ready].read():
                    del reading[ready]
            if visits < progress // 4 and progress < strokes - 100:
                visitors.pop(0).socket.close()
                visitors.append(Client(path))
                visits += 1
            if reloads < progress // 100:
                save_regions(folder, reloads := reloads + 1)
            if len(samples) < min(progress * 10 // strokes, 9):
                samples.append(memory(daemon.pid))
            for client in (visitors + deaf) * (progress == strokes):
                client.socket.close()
        assert daemon.wait(60) == 0
    finally:
        daemon.kill()
    missing = sum(strokes - client.ended + len(client.open) for client in staying)
    print(f"{frames} frames, {strokes} strokes, {visits} visits, {reloads} saves, {time.monotonic() - start:.0f} s")
    print(f"{len(staying)} clients stayed and missed {missing} strokes; RssAnon at each tenth, in kB: {samples}")
    assert all(len(client.regions) == 1 + ROWS for client in staying)
    # The deaf clients' queues may grow to their limit, in buffers that double.
    assert missing == 0 and max(samples[5:]) < max(samples[:5]) + DEAF * 1024


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        soak(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 10_000_000, Path(scratch))

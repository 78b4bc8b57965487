#!/usr/bin/env python3
"""Usage: scripts/measure/staleness.py TOUCHD SLOW_LIST

Scrolls the list of Tests/SlowList, which takes 50 ms to draw, and prints how old the events are when it handles them.
It fails if one is more than 100 ms old, beyond the one drawing that it may have to wait for.
"""

import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

DRAWING, LIMIT = 50, 100
RATE, STROKES, FRAMES = 240, 4, 480


def recording() -> str:
    lines = ["N: Panel", "B: 01 00", "A: 2f 0 9 0 0 0", "A: 35 0 999 0 0 5", "A: 36 0 599 0 0 5", "A: 39 0 9 0 0 0"]
    # Nobody touches a list before it has been drawn, so the first stroke leaves time for that.
    lines += ["E: 0.000000 0 0 0"]
    for stroke in range(STROKES):
        for frame in range(FRAMES + 1):
            y = round(300 + 250 * math.cos(frame / FRAMES * 3 * math.pi))
            values = [(0x39, stroke), (0x35, 500), (0x36, y)] if frame < FRAMES else [(0x39, -1)]
            # The finger rests before it lifts, since a touch that stops a coasting list is no drag.
            time = 0.5 + stroke * (FRAMES / RATE + 0.5) + frame / RATE + (0.2 if frame == FRAMES else 0)
            lines += [f"E: {time:.6f} 3 {code:x} {value}" for code, value in values] + [f"E: {time:.6f} 0 0 0"]
    return "\n".join([*lines, f"E: {STROKES * (FRAMES / RATE + 0.5) + 1:.6f} 0 0 0", ""])


def ages(touchd: str, program: str, place: str, folder: Path) -> list[float]:
    socket = folder / "socket"
    options = [f"--config={folder}/regions", f"--replay={folder}/recording", f"--socket={socket}"]
    with subprocess.Popen([touchd, "run", *options, "--wait-for-clients=1"], stderr=subprocess.PIPE) as daemon:
        assert daemon.stderr and any(b"listening" in line for line in daemon.stderr)
        output = subprocess.check_output([program, place], env={"TOUCHD_SOCKET": str(socket)}, text=True)
    events = [line.split() for line in output.splitlines()]
    for phase in "began", "ended":
        assert sum(event[:2] == ["drag", phase] for event in events) == STROKES, f"a '{phase}' was lost"
    return [float(event[2]) * 1000 for event in events]


def main(touchd: str, program: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "regions").write_text("size: [1000, 600]\n")
        (folder / "recording").write_text(recording())
        for place in "onUpdate", "handler":
            found = ages(touchd, program, place, folder)
            median, oldest = statistics.median(found), max(found)
            print(f"drawn in {place}: {len(found)} events, median {median:.0f} ms, oldest {oldest:.0f} ms")
            if oldest > DRAWING + LIMIT:
                sys.exit(f"that is more than {DRAWING} + {LIMIT} ms")


if __name__ == "__main__":
    main(*sys.argv[1:3])

"""Prints the median latency of each reader. Run it through scripts/latency.

A machine's speed drifts by more than the readers differ, and two processes of one program differ by a few percent. So
each reader runs several times over, each on a device of its own, and all take turns in short bursts.
"""

import os
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

from devices import EVENT, Device, down, events, move, settle, up
from harness import ROOT, TOUCHD, Client, Lines

READERS = ["bare loop", "bare loop, to a socket", "libinput", "touchd"]
COPIES = 4
# The first frames of a burst also pay for the change of process.
BURST, WARM_UP = 24, 6
# Only the first finger is in `first`, and its line is the last of each frame.
REGIONS = """size: [4096, 4096]
regions:
  - {name: rest, gestures: [{type: touch, multitouch: true, outside: track}]}
  - {name: first, frame: [0, 0, 400, 100%], gestures: [{type: touch, outside: track}]}
"""


class Reader:
    def __init__(self, name, folder, stack):
        self.name, self.helper = name, folder / "latency"
        self.places = cycle(range(500, 2100, 8))
        self.device = Device(size=(4096, 4096))
        stack.callback(self.device.close)
        settle()
        node, path = self.device.node, folder / f"{self.device.id}.sock"
        command, self.move_mark, self.lift_mark = {
            "libinput": (["stdbuf", "-oL", "libinput", "debug-events", "--device", node], "TOUCH_FRAME", "TOUCH_UP"),
            "touchd": (
                [TOUCHD, "run", "--config", folder / "regions.yaml", "--socket", path, "--device", node],
                '"first"',
                '"ended"',
            ),
        }.get(name, ([self.helper, "relay", node], "frame", "frame"))
        self.output, theirs = socket.socketpair() if "socket" in name else map(open, os.pipe(), ("rb", "wb"))
        process = subprocess.Popen(command, stdout=theirs, stderr=subprocess.DEVNULL)
        stack.callback(process.kill)
        os.sched_setaffinity(process.pid, {1})
        if name == "touchd":
            self.output = Client(path).source
        if name in ("touchd", "libinput"):
            Lines(self.output).line()

    def time(self, frames, mark):
        """A latency for each frame. One whose mark came too late for it counts as endless."""
        data = b"".join(EVENT.pack(0, 0, *event) for frame in frames for event in [*frame, (0, 0, 0)])
        descriptors = [self.device.fd, self.output.fileno()]
        command = [self.helper, "time", *map(str, descriptors), mark]
        times = map(int, subprocess.check_output(command, input=data, pass_fds=descriptors).split())
        return [time if time >= 0 else float("inf") for time in times]

    def hold(self, count):
        self.time([sum((down(300 + 150 * slot, 300, slot) for slot in range(count)), [])], self.move_mark)
        self.fingers = count

    def release(self):
        self.time([sum(map(up, range(self.fingers)), [])], self.move_mark)

    def burst(self):
        """Moves the fingers that are held, or with none makes short strokes and times their lifts."""
        if not self.fingers:
            frames = [down(500, 2000), move(2500, 2000), up()] * (BURST // 3)
            return self.time(frames, self.lift_mark)[WARM_UP + 2 :: 3]
        frames = [
            sum((move(x + 150 * slot, x, slot) for slot in range(self.fingers)), []) + events(x=x, y=x)
            for x in islice(self.places, BURST)
        ]
        return self.time(frames, self.move_mark)[WARM_UP:]


def main(rounds):
    os.sched_setaffinity(0, {0})
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        shutil.copy(ROOT / ".build/latency", folder)
        (folder / "regions.yaml").write_text(REGIONS)
        readers = [Reader(name, folder, stack) for name in READERS * COPIES]
        print("| microseconds |", " | ".join(READERS), "| touchd / libinput |\n" + "|---" * (len(READERS) + 2) + "|")
        for title, fingers in {"1 finger": 1, "10 fingers": 10, "a lift": 0}.items():
            for reader in readers:
                reader.hold(fingers)
            times = {name: [] for name in READERS}
            for _ in range(rounds):
                for reader in random.sample(readers, len(readers)):
                    times[reader.name] += reader.burst()
            for reader in readers:
                reader.release()
            medians = {name: statistics.median(values) for name, values in times.items()}
            cells = [f"{median:.0f}" for median in medians.values()]
            print(f"| {title} | {' | '.join(cells)} | {medians['touchd'] / medians['libinput']:.3f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 15)

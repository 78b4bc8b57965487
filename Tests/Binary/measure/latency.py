"""Prints the median latency of each reader. Run it through scripts/measure/latency.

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

from support.devices import EVENT, Device, down, events, move, nodes, settle, up
from support.harness import ROOT, TOUCHD, Client, Lines, wait_until

COPIES = 8
# The first frames of a burst also pay for the change of process.
BURST, WARM_UP = 24, 6
# Only the first finger is in `first`, and its line is the last of each frame.
REGIONS = """size: [4096, 4096]
regions:
  - {name: rest, gestures: [{type: touch, multitouch: true, outside: track}]}
  - {name: first, frame: [0, 0, 400, 100%], gestures: [{type: touch, outside: track}]}
"""
SHARED = """grab: regions
regions: [{name: edge, frame: [0, 0, 1%, 100%], passthrough: unclaimed, gestures: [swipe]}]
"""


class Reader:
    NAMES = ["bare loop", "libinput", "touchd"]

    def __init__(self, name, folder, stack):
        self.name, self.helper = name, folder / "latency"
        self.places = cycle(range(500, 2100, 8))
        self.device = Device(size=(4096, 4096))
        stack.callback(self.device.close)
        settle()
        self.start(self.device.node, folder / f"{self.device.id}.sock", folder, stack)

    def start(self, node, path, folder, stack):
        command, self.move_mark, self.lift_mark = {
            "libinput": (["stdbuf", "-oL", "libinput", "debug-events", "--device", node], "TOUCH_FRAME", "TOUCH_UP"),
            "touchd": (
                [TOUCHD, "run", "--config", folder / "regions.yaml", "--socket", path, "--device", node],
                '"first"',
                '"ended"',
            ),
        }.get(self.name, ([self.helper, "relay", node], "frame", "frame"))
        self.output, theirs = socket.socketpair()
        process = subprocess.Popen(command, stdout=theirs, stderr=subprocess.DEVNULL)
        stack.callback(process.kill)
        os.sched_setaffinity(process.pid, {1})
        if self.name == "touchd":
            self.output = Client(path).source
        if self.name in ("touchd", "libinput"):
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


class TwinReader(Reader):
    """Its output is the node of a second device, where any event is the mark."""

    NAMES = ["bare loop, to uinput", "touchd's twin"]

    def start(self, node, path, folder, stack):
        self.move_mark = self.lift_mark = ""
        if "touchd" in self.name:
            command = [TOUCHD, "run", "--config", folder / "shared.yaml", "--socket", path, "--device", node]
            process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
            client = Client(path)
            wait_until(lambda: client.ask(op="status")["grabbed"], "the grab")
            client.source.close()
        else:
            twin = Device(size=(4096, 4096), phys=node)
            stack.callback(twin.close)
            process = subprocess.Popen([self.helper, "copy", node], stdout=twin.fd)
        stack.callback(process.kill)
        os.sched_setaffinity(process.pid, {1})
        settle()
        self.output = open(nodes(phys=node)[0], "rb", buffering=0)


def compare(kind, folder, rounds):
    with ExitStack() as stack:
        readers = [kind(name, folder, stack) for name in kind.NAMES * COPIES]
        print("\n| microseconds |", " | ".join(kind.NAMES), "| the last over the one before |")
        print("|---" * (len(kind.NAMES) + 2) + "|")
        for title, fingers in {"1 finger": 1, "10 fingers": 10, "a lift": 0}.items():
            for reader in readers:
                reader.hold(fingers)
            times = {name: [] for name in kind.NAMES}
            for _ in range(rounds):
                for reader in random.sample(readers, len(readers)):
                    times[reader.name] += reader.burst()
            for reader in readers:
                reader.release()
            medians = [statistics.median(values) for values in times.values()]
            cells = [f"{median:.0f}" for median in medians]
            print(f"| {title} | {' | '.join(cells)} | {medians[-1] / medians[-2]:.3f} |", flush=True)


def main(rounds):
    os.sched_setaffinity(0, {0})
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(ROOT / ".build/latency", folder)
        (folder / "regions.yaml").write_text(REGIONS)
        (folder / "shared.yaml").write_text(SHARED)
        for kind in Reader, TwinReader:
            compare(kind, folder, rounds)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 8)

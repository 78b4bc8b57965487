#!/usr/bin/env python3
"""Usage: scripts/measure/scale.py BINARY

Times `touchd replay` of 100,000 taps on 20 regions and on 20,000, and compares its peak memory with that of a
recording ten times as long. The taps are scattered, so that nearly every region is touched and caches help least.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIDE, TAPS, TURNS = 4000, 100_000, 15
HEADER = f"N: Grid\nA: 2f 0 9 0 0 0\nA: 35 0 {SIDE - 1} 0 0 5\nA: 36 0 {SIDE - 1} 0 0 5\nA: 39 0 65535 0 0 0\n"


def write_grid(folder: Path, columns: int, rows: int) -> Path:
    path, width, height = folder / f"{columns * rows}.yaml", SIDE // columns, SIDE // rows
    regions = [
        f"- {{name: r{column}-{row}, frame: [{column * width}, {row * height}, {width}, {height}], gestures: [tap]}}\n"
        for row in range(rows)
        for column in range(columns)
    ]
    path.write_text(f"size: [{SIDE}, {SIDE}]\nregions:\n" + "".join(regions))
    return path


def write_taps(folder: Path, count: int) -> Path:
    path = folder / f"{count}.evemu"
    with path.open("w") as file:
        file.write(HEADER)
        for tap in range(count):
            landing = ["3 39 1", f"3 35 {tap * 1237 % 3989}", f"3 36 {tap * 2741 % 3967}", "0 0 0"]
            file.writelines(f"E: {tap}.000000 {event}\n" for event in landing)
            file.writelines(f"E: {tap}.050000 {event}\n" for event in ["3 39 -1", "0 0 0"])
    return path


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def peak_kilobytes(command: list[str], taps: int) -> int:
    """Read while the last lines still wait in the pipe, since a parent's own peak taints what `wait4` reports."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as replay:
        assert replay.stdout
        found = sum(b'"tap"' in replay.stdout.readline() for _ in range(taps - 2000))
        status = Path(f"/proc/{replay.pid}/status").read_text()
        found += sum(b'"tap"' in line for line in replay.stdout)
    assert found == taps, f"{found} of {taps} taps were recognized"
    return int(status.split("VmHWM:")[1].split()[0])


def measure(binary: str, folder: Path) -> None:
    def replay(regions: Path, recording: Path) -> list[str]:
        return [binary, "replay", "--config", str(regions), str(recording)]

    few, many = write_grid(folder, 5, 4), write_grid(folder, 200, 100)
    one, taps = write_taps(folder, 1), write_taps(folder, TAPS)
    # Taking turns spreads the machine's slow moments over all four.
    commands = [replay(regions, recording) for regions in (few, many) for recording in (one, taps)]
    turns = [[seconds(command) for command in commands] for _ in range(TURNS)]
    load_few, all_few, load_many, all_many = map(min, zip(*turns))
    on_few, on_many = all_few - load_few, all_many - load_many
    print(f"{TAPS:,} taps: {on_few:.2f} s on 20 regions, {on_many:.2f} s on 20,000: {on_many / on_few:.2f} times")
    print(f"loading 20,000 regions: {load_many:.2f} s")
    for count, recording in (TAPS, taps), (TAPS * 10, write_taps(folder, TAPS * 10)):
        print(f"peak memory for {count:,} taps: {peak_kilobytes(replay(few, recording), count):,} kB")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        measure(sys.argv[1], Path(scratch))

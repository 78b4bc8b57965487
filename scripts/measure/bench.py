#!/usr/bin/env python3
"""Usage: scripts/measure/bench.py [--budget [PROGRAM]]

Prints time, instructions and allocations per frame for each scenario of Tests/Benchmark. Instructions need valgrind.
With --budget it only checks allocations, and fails if a scenario makes any. PROGRAM is a touchd-bench that
has been built elsewhere.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BENCH = str(ROOT / ".build/release/touchd-bench")
# Per frame. A buffer may still grow once after the first round.
BUDGET = 0.0001


def instructions(scenario: str, rounds: int) -> tuple[int, int]:
    """All of the process's instructions, and the frames that it measured."""
    with tempfile.TemporaryDirectory() as folder:
        binary, profile = Path(folder, "bench"), Path(folder, "profile")
        # valgrind 3.19 cannot read the debug information of the C part.
        subprocess.run(["strip", "--strip-debug", "-o", binary, BENCH], check=True)
        command = [
            "valgrind",
            "--tool=callgrind",
            f"--callgrind-out-file={profile}",
            str(binary),
            scenario,
            str(rounds),
        ]
        output = subprocess.run(command, capture_output=True, check=True).stdout
        return int(profile.read_text().split("totals:")[1]), json.loads(output)["frames"]


def main() -> int:
    program = sys.argv[2] if len(sys.argv) > 2 else BENCH
    if program == BENCH:
        subprocess.run(["make", "--silent", "build-bench"], cwd=ROOT, check=True, stdout=sys.stderr)
    results = [json.loads(line) for line in subprocess.check_output([program]).splitlines()]
    if "--budget" in sys.argv:
        over = [result for result in results if result["allocations"] > BUDGET]
        print(*over, f"{len(results) - len(over)} passed, {len(over)} failed", sep="\n")
        return 1 if over or not results else 0
    print("| scenario | lines | ns | instructions | allocations |\n|---|---|---|---|---|")
    for result in results:
        name = result["scenario"]
        # The difference between two runs leaves out starting and loading.
        (idle, _), (busy, frames) = instructions(name, 0), instructions(name, 1 if name.startswith("taps") else 100)
        cells = [f"`{name}`", result["lines"], f"{result['nanoseconds']:,}", f"{(busy - idle) // frames:,}"]
        print("|", " | ".join(map(str, [*cells, round(result["allocations"], 3) or 0])), "|", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())

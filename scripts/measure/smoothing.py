#!/usr/bin/env python3
"""Usage: scripts/measure/smoothing.py BINARY RECORDING...

Compares each strength of 'smoothing' with none, over the recordings whose device gives its physical size.
Jitter is the root mean square of the second difference of a slow finger's positions.
Lag is how far the output is behind a fast finger, over that finger's speed.
"""

import json
import statistics
import subprocess
import sys
from collections import defaultdict

POINTS_PER_MM = 160 / 25.4
SLOW, FAST = 10, 100  # millimetres per second
CONFIG = "filter: {smoothing: %s}\nregions: [{name: all, gestures: [{type: touch, multitouch: true}]}]"
Track = dict[float, complex]


def tracks(binary: str, recording: str, strength: str) -> list[Track]:
    command = [binary, "replay", recording, "--config", "/dev/stdin"]
    result = subprocess.run(command, input=CONFIG % strength, capture_output=True, text=True, check=True)
    found: dict[int, Track] = defaultdict(dict)
    for event in map(json.loads, result.stdout.splitlines()):
        if event.get("phase") in ("began", "changed") and "'size" not in result.stderr:
            found[event["id"]][event["time"]] = complex(event["global"]["x"], event["global"]["y"]) / POINTS_PER_MM
    return list(found.values())


def measure(binary: str, recordings: list[str], strength: str) -> str:
    jitter, lag, used = [], [], set()
    for recording in recordings:
        for raw, smoothed in zip(tracks(binary, recording, "none"), tracks(binary, recording, strength)):
            used.add(recording)
            times, output = list(raw), [next(iter(smoothed.values()))]
            for time in times[1:]:
                output.append(smoothed.get(time, output[-1]))
            for index in range(3, len(times) - 3):
                start, end = times[index - 3], times[index + 3]
                speed = abs(raw[end] - raw[start]) / (end - start)
                if speed < SLOW:
                    jitter.append(abs(output[index - 1] - 2 * output[index] + output[index + 1]) ** 2)
                elif speed > FAST:
                    lag.append(abs(raw[times[index]] - output[index]) / speed * 1000)
    return (
        f"{strength}: jitter {statistics.mean(jitter) ** 0.5:.3f} mm ({len(jitter)} samples); "
        f"lag {statistics.median(lag):.1f} ms, 95th percentile {statistics.quantiles(lag, n=20)[-1]:.1f} ms "
        f"({len(lag)} samples); {len(used)} recordings"
    )


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    for name in ("none", "light", "strong"):
        print(measure(sys.argv[1], sys.argv[2:], name))

#!/usr/bin/env python3
"""Usage: scripts/measure/drawing.py BINARY

Prints how long Python takes for one frame of `layout.visible()`, and each region's frame, while a list coasts.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "clients/python"))
from touchd.testing import Screen  # noqa: E402

REGIONS = "size: [800, 480]\nregions: [{name: list, grid: {row_height: 60}, gestures: [scroll]}]"


def measure(path: Path, count: int) -> list[float]:
    with Screen(path) as screen:
        client = screen.client()
        layout = client.layout()
        client.set_regions([{"name": f"row-{n}", "gestures": ["press"]} for n in range(count)], parent="list")
        client.set_scroll("list", (0, count * 20))
        screen.drag((100, 400), (100, 300), flick=True)
        times = []
        for _ in range(100):
            screen.wait(0.016)
            start = time.perf_counter()
            client.pending()
            _ = [(region.frame, region.clip, region.pressed) for region in layout.visible()]
            times.append((time.perf_counter() - start) * 1000)
        return times


os.environ["PATH"] = str(Path(sys.argv[1]).resolve().parent)
with tempfile.TemporaryDirectory() as folder:
    Path(folder, "regions").write_text(REGIONS)
    print("| rows | median | longest |\n|---|---|---|")
    for rows in 20, 10_000:
        measured = measure(Path(folder, "regions"), rows)
        print(f"| {rows:,} | {statistics.median(measured):.2f} ms | {max(measured):.2f} ms |")

"""Prints how long after a finger the twin has a tap's lift, and the first 3 mm of a scroll, with and without holding.

It needs uinput. In Tests/Binary: TOUCHD=../../.build/release/touchd python3 -m unittest measure.holding_delay
"""

import os
import statistics
import threading
import time

from support.devices import AXES, EVENT, down, move, nodes, up
from support.harness import wait_until
from support.live import LiveCase

REGIONS = "size: [1000, 600]\ngrab: regions\nregions: [{name: page, passthrough: %s, gestures: [%s]}]"
CASES = [
    ("true", "tap"),
    ("unclaimed", "long_press"),
    ("unclaimed", "{type: swipe, direction: right}"),
    ("unclaimed", "{type: swipe, fingers: 3}"),
]
TAP = [down(500, 500), *[[]] * 7, up()]
# 100 mm a second, with a frame every 10 ms.
SCROLL = [down(500, 500), *(move(500, 500 - 5 * step) for step in range(1, 41)), up()]


class HoldingDelay(LiveCase):
    def delay(self, device, twin, frames, index, awaited):
        """The milliseconds from writing one of the frames to reading an event from the twin."""
        written = []

        def write():
            start = time.monotonic()
            for number, frame in enumerate(frames):
                time.sleep(max(start + number / 100 - time.monotonic(), 0))
                written.append(time.monotonic())
                device.send(frame)

        finger, read, event = threading.Thread(target=write), {}, None
        finger.start()
        while event != (3, AXES["id"], -1):
            event = EVENT.unpack(os.read(twin, EVENT.size))[2:]
            read[event] = time.monotonic()
        finger.join()
        time.sleep(0.3)
        return (read[awaited] - written[index]) * 1000

    def test_print(self):
        for case in CASES:
            device, client = self.listen(REGIONS % case)
            wait_until(lambda client=client: client.ask(op="status")["grabbed"], "the grab")
            twin = os.open(nodes(phys=device.node)[0], os.O_RDONLY)
            taps = [self.delay(device, twin, TAP, -1, (3, AXES["id"], -1)) for _ in range(15)]
            scrolls = [self.delay(device, twin, SCROLL, 3, (3, AXES["mt_y"], 485)) for _ in range(15)]
            print(*case, f"tap {statistics.median(taps):.0f} ms, scroll {statistics.median(scrolls):.0f} ms")
            os.close(twin)
            self.doCleanups()
            self.setUp()

"""A cheap panel: mounted at a right angle, mirrored, offset, and with a wild first and last sample in each press."""

import time

from support.devices import events

DESCRIPTION = dict(name="ADS7846 Touchscreen", axes="x y pressure", keys="touch", properties="", size=(4096, 4096))


def press(panel, across, down, wild=1):
    """Presses the place that lies at these shares of the screen."""
    x, y = round(3700 - 3300 * down), round(250 + 3500 * across)
    panel.send(events(x=x + 700 * wild, y=y - 300 * wild, pressure=40, touch=1))
    panel.send(*(events(x=x + noise, y=y - noise, pressure=200) for noise in (0, 6, -5, 3, -6, 5, 0)))
    panel.send(events(x=x - 350 * wild, y=y + 900 * wild, pressure=30), events(pressure=0, touch=0))
    # Longer than any debounce, so that the next press is another.
    time.sleep(0.3)


def press_targets(panel, prompts, count=5):
    """Follows the words of a 'touchd calibrate' that has no terminal to draw on."""
    for _ in range(count):
        words = prompts.lines_until("%")[-1].split()
        press(panel, *(float(word[:-1]) / 100 for word in words if word.endswith("%")))

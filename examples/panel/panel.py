#!/usr/bin/env python3
"""A machine panel with buttons, a keypad, a knob, a slider and a list, on two pages. Usage: panel.py [SOCKET]"""

import sys

import touchd

PAGE_AFTER = {"home": "settings", "settings": "home"}

with touchd.Client(sys.argv[1] if len(sys.argv) > 1 else None) as client:
    client.set_enabled(reset=True)
    for event in client.gestures():
        has_ended = event.phase == "ended"
        if event.type == "press" and event.repeats and event.phase == "changed":
            print(event.region, "repeats", flush=True)
        elif event.type == "press" and has_ended and not event.repeats:
            print(event.region, flush=True)
        elif event.type in ("slider", "dial") and has_ended:
            print(event.region, event.value if event.type == "slider" else event.steps, flush=True)
        elif event.type == "swipe" and event.region in PAGE_AFTER:
            client.set_enabled(enable=[PAGE_AFTER[event.region]], disable=[event.region])
            print("page", PAGE_AFTER[event.region], flush=True)

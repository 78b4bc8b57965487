#!/usr/bin/env python3
"""Usage: panel.py FOLDER. The logic of a small mill, which prints what it would do. FOLDER has its programs."""

import sys
from pathlib import Path

import touchd

JOGS = {"jog-left": -1, "jog-right": 1}


class Mill:
    def __init__(self, client: touchd.Client, folder: Path) -> None:
        self.client, self.folder = client, folder
        self.position, self.typed = 0, ""
        self.files: dict[str, Path] = {}
        self.program = ""

    def show_manual(self) -> None:
        self.client.set_regions([])
        self.client.set_enabled(enable=["manual"], disable=["programs"])
        print("page manual")

    def show_programs(self) -> None:
        self.files = {f"file-{row}": path for row, path in enumerate(sorted(self.folder.glob("*.nc")))}
        rows = [{"name": name, "gestures": ["press"]} for name in self.files]
        files = {"name": "files", "frame": [20, 20, 560, 350], "grid": {"row_height": 70}, "gestures": ["scroll"]}
        self.client.set_enabled(enable=["programs"], disable=["manual"])
        self.client.set_regions([{**files, "children": rows}])
        print("page programs")

    def move(self, position: int) -> None:
        self.position = position
        print("move to", position)

    def press(self, button: str) -> None:
        if button == "show-manual":
            self.show_manual()
        elif button == "show-programs":
            self.show_programs()
        elif button.isdigit():
            self.typed += button
        elif button == "clear":
            self.typed = ""
        elif button == "go" and self.typed:
            self.move(int(self.typed))
            self.typed = ""
        elif button in self.files:
            self.program = self.files[button].name
        elif button == "start" and self.program:
            print("run", self.program)

    def handle(self, event: touchd.Gesture) -> None:
        # A stop must not wait for the finger to lift.
        if event.region == "stop" and event.phase == "began":
            print("stop")
        elif event.region in JOGS and event.phase == "changed":
            self.move(self.position + JOGS[event.region])
        elif event.value is not None and event.phase == "ended":
            print(event.region, event.value)
        elif event.type == "press" and event.phase == "ended":
            self.press(event.region)


with touchd.Client() as client:
    mill = Mill(client, Path(sys.argv[1]))
    mill.show_manual()
    for event in client.gestures():
        mill.handle(event)

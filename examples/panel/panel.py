#!/usr/bin/env python3
"""Usage: panel.py FOLDER [--window]. A small mill, which prints what it would do. FOLDER has its programs."""

import sys
from pathlib import Path

import pygame
import touchd
from touchd.pygame import Window

JOGS = {"jog-left": -1, "jog-right": 1}


class Mill:
    def __init__(self, client: touchd.Client, folder: Path) -> None:
        self.client, self.folder = client, folder
        self.position, self.typed = 0, ""
        self.files: dict[str, Path] = {}
        self.program = ""
        self.font = pygame.font.Font(None, 32)

    def show_manual(self) -> None:
        self.client.set_enabled(enable=["manual"], disable=["programs"])
        print("page manual")

    def show_programs(self) -> None:
        self.files = {f"file-{row}": path for row, path in enumerate(sorted(self.folder.glob("*.nc")))}
        rows = [{"name": name, "gestures": ["press"], "data": {"text": "{file}"}} for name in self.files]
        self.client.set_regions(rows, parent="files")
        self.client.set_enabled(enable=["programs"], disable=["manual"])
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

    def draw(self, screen: pygame.Surface, region: touchd.Region) -> None:
        box = pygame.Rect(region.frame)
        radius = round(region.radius)
        fill = pygame.Color(region.data.get("fill", "gray25")).lerp("white", 0.3 * region.pressed)
        screen.set_clip(region.clip and pygame.Rect(region.clip))
        pygame.draw.rect(screen, fill, box, border_radius=radius)
        if "slider" in region.gestures:
            screen.fill("steelblue", (box.topleft, (box.width * (region.fraction or 0), box.height)))
        file = self.files.get(region.name, Path()).name
        words = vars(self) | {"name": region.name, "value": region.value, "file": file}
        text = self.font.render(region.data["text"].format(**words), True, "white")
        screen.blit(text, text.get_rect(center=box.center))


with Window(Path(__file__).with_name("regions.yaml") if "--window" in sys.argv else None) as window:
    mill = Mill(window.client, Path(sys.argv[1]))
    mill.show_manual()
    for events in window.frames():
        for event in events:
            if isinstance(event, touchd.Gesture):
                mill.handle(event)
        window.screen.set_clip(None)
        window.screen.fill("gray10")
        for region in window.layout.visible():
            if region.data:
                mill.draw(window.screen, region)

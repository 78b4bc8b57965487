#!/usr/bin/env python3
"""A music player's screen. With --window it needs no touchscreen and no daemon. Every place is in regions.yaml."""

import sys
from functools import cache
from pathlib import Path

import pygame
import touchd
from touchd.pygame import Window

HERE = Path(__file__).parent
font = cache(lambda size: pygame.font.SysFont("dejavusans", size))


class Player:
    def __init__(self, client: touchd.Client) -> None:
        self.client, self.layout = client, client.layout()
        self.tracks = (HERE / "tracks.txt").read_text().splitlines()
        self.choose(0, playing=False)

    def choose(self, index: int, playing: bool = True) -> None:
        self.index, self.playing = index % len(self.tracks), playing
        rows = []
        for number, title in enumerate(self.tracks):
            row = self.layout["tracks"].data["current" if number == self.index else "row"]
            rows.append({**row, "name": f"track-{number}", "data": {**row["data"], "label": title}})
        self.client.set_regions(rows, parent="tracks")
        self.client.set_enabled(*(["pause-icon", "play-icon"] if playing else ["play-icon", "pause-icon"]))

    def handle(self, events: list[touchd.Event]) -> None:
        for name in [event.region for event in events if isinstance(event, touchd.Gesture) and event.phase == "ended"]:
            if name.startswith("track-"):
                self.choose(int(name.removeprefix("track-")))
            elif name in ("toggle", "next"):
                self.choose(self.index + (name == "next"), playing=name == "next" or not self.playing)
            elif name in ("show-library", "show-playing"):
                self.client.set_enabled(*(["library", "playing"] if name == "show-library" else ["playing", "library"]))
            elif name == "remove":
                self.client.set_enabled(enable="confirm")
            elif name in ("delete", "cancel", "confirm"):
                self.client.set_enabled(disable="confirm")
                if name == "delete" and len(self.tracks) > 1:
                    del self.tracks[self.index]
                    self.choose(self.index, self.playing)

    def draw(self, screen: pygame.Surface) -> None:
        words = {"title": self.tracks[self.index], "state": "Playing" if self.playing else "Paused"}
        for region in self.layout.visible():
            look, box = region.data or {}, pygame.Rect(region.frame)
            screen.set_clip(region.clip and pygame.Rect(region.clip))
            if region.outline:
                pygame.draw.polygon(screen, look["fill"], region.outline)
                pygame.draw.aalines(screen, look["fill"], True, region.outline)
            elif "fill" in look:
                screen.blit(rounded(box.size, region.radius, look["fill"], region.pressed), box)
            if region.thumb_frame and (thumb := pygame.Rect(region.thumb_frame)):
                screen.blit(rounded((thumb.right - box.left, box.height), region.radius, look["level"]), box)
                screen.blit(rounded(thumb.size, region.radius, look["thumb"]), thumb)
            if text := look.get("label") or look.get("text", "").format(**words):
                image = font(look.get("size", 20)).render(text, True, look.get("color", "white"))
                place = image.get_rect(center=box.center)
                screen.blit(image, (box.x + look["padding"], place.y) if "padding" in look else place)


@cache
def rounded(size: tuple[int, int], radius: float, color: str, lit: bool = False) -> pygame.Surface:
    """A rectangle with smooth corners, made at three times its size."""
    shade = pygame.Color(color).lerp("white", 0.2 * lit)
    large = pygame.Surface((size[0] * 3, size[1] * 3), pygame.SRCALPHA)
    large.fill((shade.r, shade.g, shade.b, 0))
    pygame.draw.rect(large, shade, large.get_rect(), border_radius=round(radius * 3))
    return pygame.transform.smoothscale(large, size)


if __name__ == "__main__":
    with Window(HERE / "regions.yaml" if "--window" in sys.argv else None) as window:
        player = Player(window.client)
        for events in window.frames():
            player.handle(events)
            player.draw(window.screen)

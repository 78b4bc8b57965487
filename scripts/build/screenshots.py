#!/usr/bin/env python3
"""Usage: scripts/build/screenshots.py [FOLDER]

Takes docs/player.png again. With FOLDER, it saves the player's other page and its dialog there too. It needs pygame,
the DejaVu fonts, and touchd on the PATH.
"""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "clients/python"), str(ROOT / "examples/player")]

import pygame  # noqa: E402
from player import HERE, Player  # noqa: E402
from touchd.testing import Screen  # noqa: E402


def save(path: Path, *taps: str) -> None:
    for name in taps:
        screen.tap(name)
        player.handle(player.client.pending())
    picture = pygame.Surface(player.layout.size or (1, 1))
    player.draw(picture)
    pygame.image.save(picture, path)


pygame.font.init()
with Screen(HERE / "regions.yaml") as screen:
    player = Player(screen.client())
    screen.drag("track-2", "track-1")
    save(ROOT / "docs/player.png", "track-3")
    for folder in map(Path, sys.argv[1:]):
        save(folder / "playing.png", "show-playing")
        save(folder / "dialog.png", "remove")

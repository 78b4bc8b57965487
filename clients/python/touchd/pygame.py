"""For programs that draw with pygame: a mouse that is a finger, and a window that follows the layout."""

from __future__ import annotations

import logging
import os
import select
import time
from collections.abc import Iterator
from typing import Any

import pygame

from ._daemon import PrivateDaemon
from .clients import Client
from .errors import Refused
from .events import Event, Size

FRAME_RATE = 60


class Mouse:
    """Passes a window's left mouse button to the daemon as a finger. `scale` is the window's pixels to a point."""

    def __init__(self, client: Client, surface: str | None = None, scale: float = 1) -> None:
        self._client, self._surface, self._scale = client, surface, scale
        self._is_down = False
        self._is_forbidden = False

    def handle(self, event: pygame.event.Event) -> None:
        """Takes any of pygame's events. Those that SDL makes of real touches are left out: touchd has them."""
        if getattr(event, "touch", False) or getattr(event, "button", 1) != 1 or self._is_forbidden:
            return
        while_down = {pygame.MOUSEMOTION: "move", pygame.MOUSEBUTTONUP: "up", pygame.WINDOWFOCUSLOST: "cancel"}
        phase = (while_down if self._is_down else {pygame.MOUSEBUTTONDOWN: "down"}).get(event.type)
        if not phase:
            return
        self._is_down = phase in ("down", "move")
        position = None if phase == "cancel" else (event.pos[0] / self._scale, event.pos[1] / self._scale)
        try:
            self._client.touch(phase, position, surface=self._surface)
        except Refused as refusal:
            # A daemon that has restarted knows nothing of the finger.
            self._is_down = False
            self._is_forbidden = refusal.code == "forbidden"
            if phase == "down":
                logging.getLogger("touchd").warning("touchd: the mouse cannot be a finger: %s", refusal.message)


class Window:
    """A display of the surface's size, with a `client` and its `layout`. Draw on `screen`, in points.

    With no `regions`, it fills the screen, and uses the machine's daemon and its touchscreen. With the path of a region
    file, it is a window whose mouse is the finger, and runs a daemon of its own. Other options are `touchd.Client`'s.
    """

    def __init__(
        self, regions: str | os.PathLike[str] | None = None, surface: str | None = None, **options: Any
    ) -> None:
        self._daemon = PrivateDaemon(regions) if regions else None
        self.client = Client(self._daemon.socket, **options) if self._daemon else Client(**options)
        self.layout = self.client.layout(surface)
        if self._daemon and not self.layout.size:
            self.close()
            raise ValueError(f"{regions} gives the surface no 'size', which a window needs")
        self._mouse = Mouse(self.client, surface) if self._daemon else None
        pygame.display.init()
        pygame.font.init()
        pygame.mouse.set_visible(bool(self._daemon))
        self._open()

    def frames(self, every: float = 1) -> Iterator[list[Event]]:
        """Gives the new events whenever there is something to draw, and at least `every` so many seconds.

        What the loop has drawn is then shown. It ends when the window is closed, or Escape is pressed.
        """
        clock, drawn_at = pygame.time.Clock(), -every
        while True:
            is_due = time.monotonic() - drawn_at >= every
            for event in pygame.event.get():
                if event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
                    return
                is_due = is_due or event.type == pygame.WINDOWEXPOSED
                if self._mouse:
                    self._mouse.handle(event)
            if select.select([self.client], [], [], 0 if is_due else 1 / FRAME_RATE)[0] or is_due:
                events = self.client.pending()
                if self.layout.size not in (self._size, None):
                    self._open()
                yield events
                pygame.display.flip()
                drawn_at = time.monotonic()
                clock.tick(FRAME_RATE)

    def close(self) -> None:
        """Closes the display and the client, and stops the daemon if that is its own."""
        pygame.display.quit()
        self.client.close()
        if self._daemon:
            self._daemon.stop()

    def __enter__(self) -> Window:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self) -> None:
        self._size = self.layout.size
        width, height = self._size or Size(640, 480)
        flags = 0 if self._daemon else pygame.FULLSCREEN | pygame.SCALED
        self.screen = pygame.display.set_mode((round(width), round(height)), flags)

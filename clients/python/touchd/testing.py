"""A screen to test a program on, with the real daemon, no devices and no waiting."""

from __future__ import annotations

import contextlib
import math
import os
from collections.abc import Iterator
from typing import Any, Union

from ._daemon import PrivateDaemon
from .clients import Client
from .errors import Unavailable
from .events import Frame, Point

# A region's name, or a point.
Target = Union[str, tuple[float, float]]


class Screen:
    """Runs the `touchd` that is on the PATH, with a region file, on virtual time.

    Each method returns once its clients have all the events that it has caused. A name is a region's of the file or
    of a client, and raises `Refused` if a finger could not reach it. Points are on `surface`, or else on the first.
    """

    def __init__(self, regions: str | os.PathLike[str], surface: str | None = None) -> None:
        self._daemon = PrivateDaemon(regions, "--virtual-time")
        self.socket = self._daemon.socket
        self._surface = surface
        self._finger = Client(self.socket, types=[], reconnect=False)
        self._clients: list[Client] = []

    def client(self, **options: Any) -> Client:
        """A client that is connected to this screen. It takes the options of `touchd.Client`."""
        self._clients.append(Client(self.socket, **{"reconnect": False, **options}))
        self._settle()
        return self._clients[-1]

    def tap(self, target: Target | float, y: float | None = None) -> None:
        """Touches a region, a point, or `x, y` for 50 ms, and then waits for as long."""
        self.press((target, y or 0) if isinstance(target, (int, float)) else target, seconds=0.05)

    def press(self, target: Target, seconds: float = 1) -> None:
        """Touches a region or a point for this long."""
        with self.hold(target):
            self.wait(seconds)
        self.wait(0.05)

    def hold(self, target: Target, finger: int = 0) -> contextlib.AbstractContextManager[None]:
        """Keeps a finger on a region or a point for the length of a `with`."""
        return self._held(*self._locate(target), finger)

    def drag(self, start: Target, end: Target, seconds: float = 0.2, *, flick: bool = False) -> None:
        """Drags a finger in a straight line. Unless it is a `flick`, it rests before it lifts, so nothing coasts."""
        (surface, first), (_, last) = self._locate(start), self._locate(end)
        count = max(round(seconds * 100), 1)
        shares = [step / count for step in range(1, count + 1)]
        points = [Point(first.x + (last.x - first.x) * share, first.y + (last.y - first.y) * share) for share in shares]
        with self._held(surface, first):
            self._glide(surface, points, seconds)
            self._finger.request("advance", seconds=0 if flick else 0.1)

    def turn(self, dial: str, degrees: float, seconds: float = 0.5) -> None:
        """Turns a dial clockwise, with a finger that lands near its top and rests before it moves."""
        reply = self._finger.request("locate", region=dial)
        surface, (x, y, width, height) = reply["surface"], Frame(**reply["frame"])
        radius, count = 0.4 * min(width, height), max(round(seconds * 100), math.ceil(abs(degrees) / 10), 1)
        angles = [math.radians(degrees) * step / count for step in range(count + 1)]
        first, *rest = [
            Point(x + width / 2 + radius * math.sin(angle), y + height / 2 - radius * math.cos(angle))
            for angle in angles
        ]
        with self._held(surface, first):
            self._finger.request("advance", seconds=0.1)
            self._glide(surface, rest, seconds)

    def wait(self, seconds: float) -> None:
        """Lets virtual time pass."""
        self._finger.request("advance", seconds=seconds)
        self._settle()

    def close(self) -> None:
        """Closes the clients, and stops the daemon."""
        for client in *self._clients, self._finger:
            client.close()
        self._daemon.stop()

    def __enter__(self) -> Screen:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @contextlib.contextmanager
    def _held(self, surface: str | None, point: Point, finger: int = 0) -> Iterator[None]:
        self._finger.touch("down", point, finger, surface)
        self._settle()
        try:
            yield
        finally:
            self._finger.touch("up", None, finger, surface)
            self._settle()

    def _glide(self, surface: str | None, points: list[Point], seconds: float) -> None:
        for point in points:
            self._finger.request("advance", seconds=seconds / len(points))
            self._finger.touch("move", point, surface=surface)

    def _locate(self, target: Target) -> tuple[str | None, Point]:
        if not isinstance(target, str):
            return self._surface, Point(*target)
        reply = self._finger.request("locate", region=target)
        return reply["surface"], Point(reply["at"]["x"], reply["at"]["y"])

    def _settle(self) -> None:
        """Waits until each client has what was sent to it, which comes before the reply to its next request."""
        for client in self._clients:
            with contextlib.suppress(Unavailable):
                client.request("status", brief=True)

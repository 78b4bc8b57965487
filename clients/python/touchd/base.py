"""What the blocking and the asynchronous client have in common: a method for each request."""

from __future__ import annotations

import contextlib
import math
import os
import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from ._filter import misspellings, plain_names
from ._link import Link
from ._session import Answer, warn
from .errors import TouchdError, Unavailable
from .events import Event, Fields
from .layout import Layout

Reply = TypeVar("Reply")


def _listed(names: Iterable[str] | None) -> list[str] | None:
    return None if names is None else [names] if isinstance(names, str) else list(names)


def _given(**fields: object) -> Fields:
    return {key: value for key, value in fields.items() if value is not None}


class BaseClient(ABC, Generic[Reply]):
    """Each request gives the daemon's reply, or raises `Refused` or `Unavailable`. Any thread may make one."""

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        regions: Iterable[str] | None = None,
        types: Iterable[str] | None = None,
        phases: Iterable[str] | None = None,
        reconnect: bool = True,
        timeout: float | None = None,
        max_age: float | None = 5,
    ) -> None:
        """Connects in the background.

        `path` is by default `$TOUCHD_SOCKET`, else the user's socket, else the system's. `regions`, `types` and
        `phases` are as in `subscribe`. Without `reconnect`, this raises `Unavailable` if the daemon is not there, and
        the events end when it goes. With it, a request waits for the daemon, for at most `timeout` seconds.
        A gesture that is read more than `max_age` seconds late is dropped or cancelled; with None, it never is.
        """
        filters = _given(regions=_listed(regions), types=_listed(types), phases=_listed(phases))
        self._timeout = timeout
        self._has_subscribed = bool(filters)
        # The names in the filter that have yet to be looked for among the daemon's regions.
        self._unchecked = plain_names(filters)
        self._layouts: dict[str | None, Layout] = {}
        subscription = {"op": "subscribe", **filters} if filters else None
        self._link = Link(os.fspath(path or ""), reconnect, subscription, math.inf if max_age is None else max_age)
        weakref.finalize(self, self._link.close)

    @abstractmethod
    def request(self, op: str, **fields: Any) -> Reply:
        """Makes any request of the protocol. Fields that are None are left out."""

    def subscribe(
        self,
        regions: Iterable[str] | None = None,
        types: Iterable[str] | None = None,
        phases: Iterable[str] | None = None,
    ) -> Reply:
        """Replaces the filter. None means all. `regions` are globs; they and `phases` apply to gestures only."""
        return self.request("subscribe", regions=_listed(regions), types=_listed(types), phases=_listed(phases))

    def status(self, *, brief: bool = False) -> Reply:
        """Asks for the surfaces, devices, regions, clients and counters. `brief` leaves the regions out."""
        self._check_names()
        return self.request("status", brief=brief or None)

    def inspect(self) -> Reply:
        """Asks for the regions' outlines, and for `contacts` events until the connection is lost."""
        return self.request("inspect")

    def set_enabled(self, enable: Iterable[str] = (), disable: Iterable[str] = (), *, reset: bool = False) -> Reply:
        """Switches regions, all or nothing. `reset` first undoes earlier switching."""
        return self.request("set_enabled", enable=_listed(enable), disable=_listed(disable), reset=reset)

    def set_idle(self, idle: bool = True, surface: str | None = None) -> Reply:
        """Makes a surface idle, or wakes it. Without `surface`, all."""
        return self.request("set_idle", idle=idle, surface=surface)

    def set_locked(self, locked: bool = True, surface: str | None = None, *, seconds: float | None = None) -> Reply:
        """Locks a surface, for `seconds` if they are given, or unlocks it. Without `surface`, all."""
        return self.request("set_locked", locked=locked, surface=surface, **{"for": seconds})

    def set_regions(self, regions: Iterable[Fields], surface: str | None = None, *, parent: str | None = None) -> Reply:
        """Replaces this client's own regions, written as in the region file. Without `surface`, on the first.

        With `parent`, they become children of that region of the file, and replace only the last ones that did.
        """
        return self.request("set_regions", regions=list(regions), surface=surface, parent=parent)

    def set_scroll(self, region: str, offset: tuple[float, float], *, animated: bool = False) -> Reply:
        """Moves a list, as far as its content allows. With `animated`, it gets there as a coast would."""
        return self.request("set_scroll", region=region, offset=offset, animated=animated or None)

    def set_value(self, region: str, value: float) -> Reply:
        """Sets the value of a slider, or of a dial with a range, within that range."""
        return self.request("set_value", region=region, value=value)

    def touch(
        self, phase: str, at: tuple[float, float] | None = None, finger: int = 0, surface: str | None = None
    ) -> Reply:
        """Plays one step of a finger: `down`, `move`, `up` or `cancel`."""
        return self.request("touch", phase=phase, at=at, finger=finger, surface=surface)

    def fileno(self) -> int:
        """A descriptor that is readable when there may be events, or a layout has changed. It never changes."""
        self._start_reading()
        return self._link.events.descriptor

    def pending(self) -> list[Event]:
        """The events that have arrived. It never waits."""
        self._start_reading()
        return list(iter(self._link.events.take, None))

    @property
    def is_finished(self) -> bool:
        """Whether the last event has been read: after `close`, or without `reconnect` once the daemon has gone."""
        return self._link.events.is_exhausted

    def close(self) -> None:
        """Disconnects, which cancels the gestures under way. Iteration ends after the events that have arrived."""
        self._link.close()

    def _submit(self, op: str, fields: Fields, answer: Answer) -> None:
        self._has_subscribed = self._has_subscribed or op == "subscribe"
        if op == "subscribe":
            self._unchecked = plain_names(fields)
        self._link.submit(_given(op=op, **fields), answer)

    def _start_reading(self) -> None:
        # A replay that waits for its clients starts at a subscription, so that comes after the program's own setup.
        if not self._has_subscribed:
            with contextlib.suppress(Unavailable):
                self._submit("subscribe", {}, Answer(lambda _: None))
        self._check_names()

    def _check_names(self) -> None:
        """Warns of misspelt names in the filter. By now the program has declared its own regions."""
        names, self._unchecked = self._unchecked, []

        def check(status: Fields | TouchdError) -> None:
            for warning in [] if isinstance(status, TouchdError) else misspellings(names, status):
                warn(warning)

        if names:
            with contextlib.suppress(Unavailable):
                self._submit("status", {}, Answer(check))

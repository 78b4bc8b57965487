"""The events that the program has yet to read."""

from __future__ import annotations

import contextlib
import logging
import math
import os
import threading
import time
import weakref
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Callable

from ._expiry import cancelled, judge
from .errors import TouchdError
from .events import Disconnected, Event, Gesture

# A program that keeps up gets every move, even those that arrive together.
PATIENCE = 0.02
WARNING_PAUSE = 5


@dataclass
class Entry:
    event: Event
    # Whether the program's filter lets it through, leaving its phase aside.
    is_wanted: bool = True
    # The phases that the filter lets through; None for all.
    phases: Collection[str] | None = None
    happened_at: float = math.inf
    arrived_at: float = field(default_factory=time.monotonic)
    # Set on a `changed` once a newer one of its run has arrived.
    is_replaced: bool = False
    # Called when the program reads it, or passes over it.
    on_read: Callable[[], None] | None = None

    def passes(self, gesture: Gesture | None) -> Gesture | None:
        return gesture if gesture and (self.phases is None or gesture.phase in self.phases) else None


class EventQueue:
    """The connection's thread puts events in, and any thread takes them out.

    Putting takes no lock. A signal handler may make a request while the code that it has interrupted holds one, and
    the connection's thread has to go on and deliver the reply.
    """

    def __init__(self, max_age: float) -> None:
        self._max_age = max_age
        self._entries: deque[Entry] = deque()
        self._wakers: deque[Callable[[], None]] = deque()
        self._is_finished = False
        self._failure: TouchdError | None = None
        self.descriptor, self._signal = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        for descriptor in self.descriptor, self._signal:
            weakref.finalize(self, os.close, descriptor).atexit = False
        # The connection's thread alone uses this.
        self._newest_change: dict[int, Entry] = {}
        # Takers use the rest, under this lock.
        self._lock = threading.RLock()
        # The runs whose start has been taken, and whose end has not.
        self._running: dict[int, Gesture] = {}
        self._late_count, self._next_warning = 0, 0.0

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def is_exhausted(self) -> bool:
        return self._is_finished and not self._entries and not self._failure

    def put(self, entry: Entry) -> None:
        if isinstance(entry.event, Gesture):
            earlier = self._newest_change.pop(entry.event.id, None)
            if entry.event.phase == "changed":
                self._newest_change[entry.event.id] = entry
                if earlier:
                    earlier.is_replaced = True
        elif isinstance(entry.event, Disconnected):
            self._newest_change.clear()
        self._entries.append(entry)
        self.announce()

    def clear(self) -> None:
        self._entries.clear()

    def finish(self, failure: TouchdError | None) -> None:
        self._failure, self._is_finished = failure, True
        self.announce()

    def forsake(self) -> None:
        """For the child of a fork, which must neither act on its parent's events nor touch its parent's pipe."""
        self._lock = threading.RLock()
        self._wakers.clear()
        for own, shared in zip(os.pipe2(os.O_NONBLOCK), (self.descriptor, self._signal)):
            os.dup2(own, shared, inheritable=False)
            os.close(own)
        self.clear()
        self.finish(None)

    @contextlib.contextmanager
    def waking(self, wake: Callable[[], None]) -> Iterator[None]:
        """Calls `wake`, on any thread, whenever there may be an event or none can come any more."""
        self._wakers.append(wake)
        try:
            if self._entries or self._is_finished:
                wake()
            yield
        finally:
            with contextlib.suppress(ValueError):
                self._wakers.remove(wake)

    def take(self) -> Event | None:
        with self._lock:
            if self._failure:
                raise self._failure
            event = None
            with contextlib.suppress(IndexError):
                while not event:
                    event = self._take_first()
            if not self._entries:
                self._silence()
            return event

    def _take_first(self) -> Event | None:
        entry = self._entries.popleft()
        event, now = entry.event, time.monotonic()
        if entry.on_read:
            entry.on_read()
        if isinstance(event, Disconnected) and self._running:
            self._entries.appendleft(entry)
            run = self._running.pop(next(iter(self._running)))
            return entry.passes(cancelled(run, "disconnected", time=entry.arrived_at))
        if not isinstance(event, Gesture):
            return event if entry.is_wanted else None
        has_begun = self._running.pop(event.id, None) is not None
        if event.phase in ("began", "changed"):
            self._running[event.id] = event
        if entry.is_replaced and now - entry.arrived_at > PATIENCE:
            return None
        judged = judge(event, now - entry.happened_at, self._max_age, has_begun)
        if judged is not event and entry.passes(event):
            self._warn_of_late(event, now - entry.happened_at)
        return entry.passes(judged)

    def _warn_of_late(self, event: Gesture, age: float) -> None:
        if time.monotonic() < self._next_warning:
            self._late_count += 1
            return
        others = f", as it was for {self._late_count} since the last warning" if self._late_count else ""
        self._late_count, self._next_warning = 0, time.monotonic() + WARNING_PAUSE
        # The region is left out, since it may be a key of a PIN pad.
        message = "touchd: a %s event is %.1f s old, which is too late to act on it%s"
        logging.getLogger("touchd").warning(message, event.type, age, others)

    def announce(self) -> None:
        """Makes the descriptor readable, and wakes whoever waits."""
        with contextlib.suppress(BlockingIOError):
            os.write(self._signal, b".")
        for wake in self._wakers.copy():
            wake()

    def _silence(self) -> None:
        with contextlib.suppress(BlockingIOError):
            os.read(self.descriptor, 1 << 20)
        if self._entries or self._is_finished:
            self.announce()

"""The events that the program has yet to read."""

from __future__ import annotations

import os
import threading
import time
import weakref
from collections import deque
from concurrent.futures import Future

from .errors import TouchdError
from .events import Disconnected, Event, Gesture

# A program that keeps up gets every move, even those that arrive together.
PATIENCE = 0.02
# A machine must not jog after the finger has gone.
REPEAT_LIFETIME = 0.5


class EventQueue:
    """It skips each `changed` that has grown old while a newer one has arrived. Any thread may use it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # Each event comes with its time of arrival, and with whether the program's filter lets it through.
        self._events: deque[tuple[Event, float, bool]] = deque()
        self._newest_change: dict[int, Gesture] = {}
        # The runs whose start the program has read, and whose end it has not.
        self._running: dict[int, Gesture] = {}
        self._waiters: list[Future[None]] = []
        self._is_finished = False
        self._failure: TouchdError | None = None
        self._is_signalled = False
        self.descriptor, self._signal = os.pipe()
        for descriptor in self.descriptor, self._signal:
            weakref.finalize(self, os.close, descriptor).atexit = False
        self.reports_cancellations = True

    def __len__(self) -> int:
        return len(self._events)

    @property
    def is_exhausted(self) -> bool:
        return self._is_finished and not self._events and not self._failure

    def put(self, event: Event, is_wanted: bool) -> None:
        with self._lock:
            if isinstance(event, Gesture) and event.phase == "changed":
                self._newest_change[event.id] = event
            self._events.append((event, time.monotonic(), is_wanted))
            self._announce()

    def clear(self) -> None:
        with self._lock:
            self._events.clear()
            self._newest_change.clear()
            self._announce()

    def finish(self, failure: TouchdError | None) -> None:
        with self._lock:
            self._is_finished, self._failure = True, failure
            self._announce()

    def readiness(self) -> Future[None]:
        """A future that is done once there may be an event, or none can come any more."""
        with self._lock:
            waiter: Future[None] = Future()
            self._waiters = [other for other in self._waiters if not other.cancelled()] + [waiter]
            self._announce()
            return waiter

    def take(self) -> Event | None:
        with self._lock:
            if self._failure:
                raise self._failure
            event = None
            while self._events and not event:
                event = self._take_first()
            self._announce()
            return event

    def _take_first(self) -> Event | None:
        event, arrival, is_wanted = self._events[0]
        if isinstance(event, Disconnected) and self._running:
            run = self._running.pop(next(iter(self._running)))
            fields = {**run.fields, "phase": "cancelled", "reason": "disconnected", "time": arrival}
            return Gesture(fields) if self.reports_cancellations else None
        self._events.popleft()
        if isinstance(event, Gesture):
            if self._newest_change.get(event.id) is event:
                del self._newest_change[event.id]
            elif event.phase == "changed" and time.monotonic() - arrival > PATIENCE:
                return None
            if event.phase == "changed" and event.repeats and time.monotonic() - arrival > REPEAT_LIFETIME:
                return None
            if event.phase in ("began", "changed"):
                self._running[event.id] = event
            elif event.phase in ("ended", "cancelled"):
                self._running.pop(event.id, None)
        return event if is_wanted else None

    def _announce(self) -> None:
        is_ready = bool(self._events) or self._is_finished
        if is_ready and not self._is_signalled:
            os.write(self._signal, b".")
        elif self._is_signalled and not is_ready:
            os.read(self.descriptor, 1)
        self._is_signalled = is_ready
        while is_ready and self._waiters:
            if (waiter := self._waiters.pop()).set_running_or_notify_cancel():
                waiter.set_result(None)

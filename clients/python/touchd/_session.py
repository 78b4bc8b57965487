"""A program's side of the protocol, with no socket: lines go in, and events, answers and requests come out."""

from __future__ import annotations

import json
import logging
from collections import deque
from concurrent.futures import Future

from ._queue import EventQueue
from ._settings import Settings, parts
from .errors import Refused, TouchdError, Unavailable
from .events import Disconnected, Error, Event, Fields, Gesture, parse

LINE_LIMIT = 1 << 20


def encode(request: Fields) -> bytes:
    if request["op"] == "subscribe" and isinstance(request.get("phases"), list):
        # Only its end tells that a gesture is no longer under way.
        request = {**request, "phases": [*request["phases"], "ended", "cancelled"]}
    if request["op"] == "subscribe" and isinstance(request.get("types"), list):
        request = {**request, "types": [name for name in request["types"] if name != "disconnected"]}
    line = json.dumps(request, allow_nan=False, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
    if len(line) > LINE_LIMIT:
        raise Refused("limit", f"the request has {len(line)} bytes, and the limit is 1 MiB")
    return line


class Session:
    """Only the connection's thread uses it."""

    def __init__(self, events: EventQueue, subscription: Fields | None) -> None:
        self.output = bytearray()
        self._events = events
        self._settings = Settings()
        self._settings.subscription = subscription
        # The daemon replies in order. A request that restores a setting has no future.
        self._unanswered: deque[tuple[Fields, Future[Fields] | None]] = deque()
        self._is_subscribing = False
        # The runs that began before this connection's filter was in force.
        self._unfiltered: set[int] = set()

    def open(self) -> None:
        waiting = [(request, answer) for request, answer in self._unanswered if answer and not answer.cancelled()]
        self._unanswered.clear()
        self.output.clear()
        self._unfiltered.clear()
        for request in self._settings.restoration():
            self.send(request)
        subscription = self._settings.subscription
        self._is_subscribing = bool(subscription) and subscription != {"op": "subscribe"}
        if subscription:
            self.send(subscription)
        for request, answer in waiting:
            self.send(request, answer)

    def send(self, request: Fields, answer: Future[Fields] | None = None) -> None:
        self._unanswered.append((request, answer))
        self.output += encode(request)

    def note_loss(self) -> None:
        self._deliver(Disconnected({"type": "disconnected"}))

    def report(self, code: str, message: str) -> None:
        # The filter may hide the event, and a program that hears nothing should not be a mystery.
        logging.getLogger("touchd").warning("touchd: %s", message)
        self._deliver(Error({"type": "error", "code": code, "message": message}))

    def finish(self, failure: TouchdError | None) -> None:
        for _, answer in self._unanswered:
            if answer and answer.set_running_or_notify_cancel():
                answer.set_exception(failure or Unavailable("the connection is closed"))
        self._events.finish(failure)

    def receive(self, line: bytes) -> None:
        try:
            fields = json.loads(line)
        except ValueError:
            return
        if not isinstance(fields, dict):
            return
        event = parse(fields)
        if event.type == "reply":
            if self._unanswered:
                self._take_reply(fields, *self._unanswered.popleft())
        elif isinstance(event, Gesture) and (self._is_subscribing or event.id in self._unfiltered):
            self._unfiltered.add(event.id)
        else:
            self._settings.note_event(event)
            self._deliver(event)

    def _take_reply(self, reply: Fields, request: Fields, answer: Future[Fields] | None) -> None:
        error = Error(reply["error"] if isinstance(reply.get("error"), dict) else {})
        if request["op"] == "subscribe":
            self._is_subscribing = False
        if answer:
            if reply.get("ok"):
                self._settings.note_accepted(request)
            if not answer.set_running_or_notify_cancel():
                return
            if reply.get("ok"):
                answer.set_result(reply)
            else:
                answer.set_exception(Refused(error.code, error.message))
        elif not reply.get("ok"):
            if request["op"] == "subscribe":
                # To go on would give the program the gestures that it meant to leave out.
                raise Refused(error.code, error.message)
            for part in parts(request):
                self.send(part)
            if not parts(request):
                self.report(error.code, f"{request['op']} was refused on connecting: {error.message}")

    def _deliver(self, event: Event) -> None:
        subscription = self._settings.subscription or {}
        phases = subscription.get("phases")
        self._events.reports_cancellations = phases is None or "cancelled" in phases
        if isinstance(event, Gesture):
            self._events.put(event, phases is None or event.phase in phases)
        elif event.type in subscription.get("types", [event.type]) or event.type == "contacts":
            self._events.put(event, True)
        elif isinstance(event, Disconnected):
            self._events.put(event, False)

"""A program's side of the protocol, with no socket: lines go in, and events, answers and requests come out."""

from __future__ import annotations

import _thread
import contextlib
import functools
import json
import logging
import queue
import time
from collections import deque
from dataclasses import dataclass
from typing import Callable

from ._expiry import DaemonClock
from ._filter import is_wanted, widened
from ._queue import Entry, EventQueue
from ._settings import Settings, parts
from .errors import Refused, TouchdError, Unavailable
from .events import Disconnected, Error, Event, Fields, Gesture, Hello, parse
from .layout import Layout

LINE_LIMIT = 1 << 20
# The lines, and the accepted requests, after which the regions lie elsewhere.
LAYOUT_CHANGES = ["regions_changed", "device_added", "device_removed", "set_regions", "set_enabled"]


@dataclass
class Answer:
    """Where the reply to a program's request goes."""

    # The connection's thread calls this, so it must take no lock that the program may hold.
    deliver: Callable[[Fields | TouchdError], None]
    # False once the program has stopped waiting.
    is_awaited: bool = True
    # The layout that the reply is to fill, and that is kept current from then on.
    layout: Layout | None = None


def encode(request: Fields, has_layout: bool = False) -> bytes:
    if request["op"] == "subscribe":
        request = widened(request, has_layout)
    line = json.dumps(request, allow_nan=False, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
    if len(line) > LINE_LIMIT:
        raise Refused("limit", f"the request has {len(line)} bytes, and the limit is 1 MiB")
    return line


def warn(message: str) -> None:
    """Logs on a thread of its own, since code that a signal has interrupted may hold the logger's lock."""
    done: queue.SimpleQueue[None] = queue.SimpleQueue()

    def log() -> None:
        logging.getLogger("touchd").warning("touchd: %s", message)
        done.put(None)

    with contextlib.suppress(RuntimeError, queue.Empty):
        _thread.start_new_thread(log, ())
        done.get(timeout=1)


class Session:
    """Only the connection's thread uses it."""

    def __init__(self, events: EventQueue, subscription: Fields | None) -> None:
        self.output = bytearray()
        self._events = events
        self._settings = Settings()
        self._settings.subscription = subscription
        self._clock = DaemonClock(0)
        self._state_id: object = None
        self._is_first_connection = True
        # The program's requests that wait for a connection, and for its `hello` to say what has to be restored first.
        self._waiting: list[tuple[Fields, Answer]] | None = []
        # The daemon replies in order. The library's own requests have a method in place of an answer.
        self._unanswered: deque[tuple[Fields, Answer | Callable[[Fields, Fields], None]]] = deque()
        self._is_subscribing = False
        # The runs that began before this connection's filter was in force.
        self._unfiltered: set[int] = set()
        # Whether the filter let each run under way through when it began.
        self._wanted_runs: dict[int, bool] = {}
        self._layouts: list[Layout] = []
        self._line_count = 0
        # What has yet to be handed to the program. It waits while layouts are being fetched, so that they are current.
        self._entries: list[Entry] = []
        self._answers: list[tuple[Answer, Fields | TouchdError]] = []
        self._fetch_count = 0

    def open(self, connected_at: float) -> None:
        self._clock = DaemonClock(connected_at)
        self.output.clear()
        self._unfiltered.clear()
        self._wanted_runs.clear()
        # A first connection has nothing to restore, and so need not wait for `hello`.
        if self._is_first_connection:
            self._start(is_state_kept=False)
        self._is_first_connection = False

    def send(self, request: Fields, answer: Answer) -> None:
        if answer.layout and answer.layout not in self._layouts:
            self._layouts.append(answer.layout)
            if self._waiting is None and self._settings.subscription:
                # The program's own `subscribe` may still be on its way, and must not be undone.
                sent = [earlier for earlier, _ in self._unanswered if earlier["op"] == "subscribe"]
                self._write([self._settings.subscription, *sent][-1], lambda request, reply: None)
        if self._waiting is None:
            self._write(request, answer)
        else:
            self._waiting.append((request, answer))

    def flush(self) -> None:
        """Hands over what has been received. Answers come last, so that a request's news is there when it returns."""
        if self._fetch_count:
            return
        for entry in self._entries:
            self._events.put(entry)
        for answer, outcome in self._answers:
            answer.deliver(outcome)
        self._entries, self._answers = [], []

    def note_loss(self) -> None:
        if self._waiting is None:
            self._waiting = [(request, answer) for request, answer in self._unanswered if isinstance(answer, Answer)]
        self._unanswered.clear()
        self._fetch_count = 0
        self._deliver(Disconnected({"type": "disconnected"}))
        self.flush()

    def report(self, code: str, message: str) -> None:
        # The filter may hide the event, and a program that hears nothing should not be a mystery.
        warn(message)
        self._deliver(Error({"type": "error", "code": code, "message": message}))
        self.flush()

    def finish(self, failure: TouchdError | None) -> None:
        self._fetch_count = 0
        self.flush()
        for _, answer in [*self._unanswered, *(self._waiting or [])]:
            if isinstance(answer, Answer):
                answer.deliver(failure or Unavailable("the connection is closed"))
        self._events.finish(failure)

    def receive(self, line: bytes) -> None:
        try:
            fields = json.loads(line)
        except ValueError:
            return
        if not isinstance(fields, dict):
            return
        event = parse(fields)
        self._line_count += 1
        if event.type == "reply":
            if self._unanswered:
                self._take_reply(fields, *self._unanswered.popleft())
        elif isinstance(event, Gesture) and (self._is_subscribing or event.id in self._unfiltered):
            self._unfiltered.add(event.id)
        else:
            self._settings.note_event(event)
            self._deliver(event)
            if isinstance(event, Hello):
                self._greet(event)
            elif isinstance(event, Error) and event.code in ("regions_removed", "parent_removed"):
                warn(event.message)
            elif event.type == "regions_changed":
                for request in self._settings.redeclarations():
                    self._write(request, self._take_redeclaration)
            if event.type in LAYOUT_CHANGES:
                self._fetch_layouts()

    def _write(self, request: Fields, answer: Answer | Callable[[Fields, Fields], None]) -> None:
        self._unanswered.append((request, answer))
        self.output += encode(request, has_layout=bool(self._layouts))

    def _greet(self, hello: Hello) -> None:
        self._clock.note_hello(hello, time.monotonic())
        earlier, self._state_id = self._state_id, hello.fields.get("state_id")
        if self._waiting is not None:
            self._start(is_state_kept=earlier is not None and earlier == self._state_id)

    def _start(self, is_state_kept: bool) -> None:
        for request in self._settings.restoration(is_state_kept):
            self._write(request, self._take_restoration)
        if self._settings.heard:
            self._write({"op": "status"}, self._take_positions)
        subscription = self._settings.subscription
        self._is_subscribing = bool(subscription) and subscription != {"op": "subscribe"}
        if subscription:
            self._write(subscription, self._take_restoration)
        self._fetch_layouts()
        waiting, self._waiting = self._waiting or [], None
        for request, answer in waiting:
            if answer.is_awaited:
                self._write(request, answer)

    def _take_reply(self, reply: Fields, request: Fields, answer: Answer | Callable[[Fields, Fields], None]) -> None:
        if request["op"] == "subscribe":
            self._is_subscribing = False
        if not isinstance(answer, Answer):
            answer(request, reply)
        elif reply.get("ok"):
            self._settings.note_accepted(request)
            self._answers.append((answer, reply))
            if answer.layout:
                self._fill(answer.layout, reply)
            elif request["op"] in LAYOUT_CHANGES:
                self._fetch_layouts()
        else:
            self._answers.append((answer, _refusal(reply)))

    def _fetch_layouts(self) -> None:
        """Asks for the layouts again. A reply that is already on its way will show the change, and is enough."""

        def take(layout: Layout, request: Fields, reply: Fields) -> None:
            self._fetch_count -= 1
            self._fill(layout, reply)

        for layout in [] if self._fetch_count else self._layouts:
            self._fetch_count += 1
            self._write({"op": "layout", "surface": layout._surface}, functools.partial(take, layout))

    def _fill(self, layout: Layout, reply: Fields) -> None:
        layout._replace(reply, self._line_count)
        self._events.announce()

    def _take_restoration(self, request: Fields, reply: Fields) -> None:
        if reply.get("ok"):
            return
        refusal = _refusal(reply)
        if request["op"] == "subscribe":
            # To go on would give the program the gestures that it meant to leave out.
            raise refusal
        if request["op"] == "set_regions" and refusal.code == "unknown_region":
            self._settings.note_orphaned(request)
        for part in parts(request):
            self._write(part, self._take_restoration)
        if not parts(request):
            self.report(refusal.code, f"{request['op']} was refused on connecting: {refusal.message}")

    def _take_redeclaration(self, request: Fields, reply: Fields) -> None:
        if reply.get("ok"):
            for change in self._settings.note_redeclared(request):
                self._write(change, self._take_restoration)
        elif (refusal := _refusal(reply)).code not in ("unknown_surface", "unknown_region"):
            self.report(refusal.code, f"the regions cannot be declared again: {refusal.message}")

    def _take_positions(self, request: Fields, status: Fields) -> None:
        """Tells the program of each list and each value that is no longer where it has last heard it to be."""
        # The program's own regions come last, and replace the file's of the same names.
        for name, region in {region["name"]: region for region in status.get("regions", [])}.items():
            heard = {"offset": {"x": 0, "y": 0}, **self._settings.heard.get(name, {})}
            for key, kind in ("offset", "scrolled"), ("value", "value_changed"):
                if key in region and region[key] != heard.get(key, region[key]):
                    fields = {"region": name, "surface": region["surface"], key: region[key], "time": time.monotonic()}
                    event = parse({"type": kind, **fields})
                    self._settings.note_event(event)
                    self._deliver(event)

    def _deliver(self, event: Event) -> None:
        subscription = self._settings.subscription or {}
        entry = Entry(event, phases=subscription.get("phases"))
        if isinstance(event, Gesture):
            entry.happened_at = self._clock.local_time(event, entry.arrived_at)
            # With no layout, the daemon has applied the filter.
            earlier = self._wanted_runs.pop(event.id, None)
            entry.is_wanted = (not self._layouts or is_wanted(event, subscription)) if earlier is None else earlier
            if event.phase in ("began", "changed"):
                self._wanted_runs[event.id] = entry.is_wanted
        else:
            entry.is_wanted = is_wanted(event, subscription)
        if self._layouts:
            self._update_layouts(entry)
        if entry.is_wanted or isinstance(event, Disconnected):
            self._entries.append(entry)

    def _update_layouts(self, entry: Entry) -> None:
        """A gesture that the program is to read changes the layouts then. Any other line changes them now."""
        event, line, layouts = entry.event, self._line_count, list(self._layouts)

        def note_read() -> None:
            for layout in layouts:
                layout._note(event, line, layout._read)

        entry.on_read = note_read
        if not (entry.is_wanted and isinstance(event, Gesture)):
            for layout in layouts:
                layout._note(event, line, layout._received)
            self._events.announce()


def _refusal(reply: Fields) -> Refused:
    error = Error(reply["error"] if isinstance(reply.get("error"), dict) else {})
    return Refused(error.code, error.message)

"""The connection. It has a thread of its own, so that it reconnects whatever the program is doing."""

from __future__ import annotations

import contextlib
import copy
import os
import select
import socket
import threading
import time
from collections import deque
from concurrent.futures import Future

from ._queue import EventQueue
from ._session import Session, encode
from .errors import TouchdError, Unavailable
from .events import Fields

RETRY_TIME = 0.2
UNREAD_LIMIT = 10_000


def connect(path: str | None) -> socket.socket:
    chosen = path or os.environ.get("TOUCHD_SOCKET")
    folders = filter(None, [os.environ.get("XDG_RUNTIME_DIR"), "/run"])
    problems = []
    for candidate in [chosen] if chosen else [f"{folder}/touchd.sock" for folder in folders]:
        connection = socket.socket(socket.AF_UNIX)
        connection.setblocking(False)
        try:
            connection.connect(candidate)
            return connection
        except OSError as error:
            connection.close()
            hint = "is this user in the group 'touchd'?" if isinstance(error, PermissionError) else "is touchd running?"
            problems.append(f"cannot connect to {candidate}: {error.strerror or error}; {hint}")
    raise Unavailable(" ".join(problems))


class Link:
    def __init__(self, path: str | None, reconnects: bool, subscription: Fields | None) -> None:
        self._path, self._reconnects = path, reconnects
        if subscription:
            encode(subscription)
        first = None if reconnects else connect(path)
        self.events = EventQueue()
        self._session = Session(self.events, subscription)
        # Reentrant, since the garbage collector may close a client in any thread.
        self._lock = threading.RLock()
        self._requests: deque[tuple[Fields, Future[Fields]]] = deque()
        self._is_closed = False
        self._wakeups, self._waker = socket.socketpair(type=socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
        threading.Thread(target=self._run, args=[first], name="touchd", daemon=True).start()

    def submit(self, request: Fields) -> Future[Fields]:
        # A request that cannot be sent raises here, in the caller's thread.
        encode(request)
        answer: Future[Fields] = Future()
        with self._lock:
            if self._is_closed:
                raise Unavailable("the connection is closed")
            self._requests.append((copy.deepcopy(request), answer))
            self._wake()
        return answer

    def close(self) -> None:
        with self._lock:
            if not self._is_closed:
                self._is_closed = True
                self._wake()

    def _wake(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self._waker.send(b".")

    def _run(self, connection: socket.socket | None) -> None:
        failure = None
        try:
            while connection := connection or self._await_daemon():
                with connection:
                    self._converse(connection)
                self._session.note_loss()
                if not self._reconnects:
                    break
                connection = None
                time.sleep(0 if self._is_closed else RETRY_TIME)
        except TouchdError as error:
            failure = error
        finally:
            with self._lock, self._wakeups, self._waker:
                self._is_closed = True
            self._take_requests()
            self._session.finish(failure)

    def _await_daemon(self) -> socket.socket | None:
        has_complained = False
        while not self._is_closed:
            try:
                return connect(self._path)
            except Unavailable as error:
                if not has_complained:
                    self._session.report("unavailable", str(error))
                has_complained = True
            time.sleep(RETRY_TIME)
        return None

    def _take_requests(self) -> None:
        while self._requests:
            request, answer = self._requests.popleft()
            if not answer.cancelled():
                self._session.send(request, answer)

    def _converse(self, connection: socket.socket) -> None:
        self._session.open()
        output, partial = self._session.output, bytearray()
        poller = select.poll()
        poller.register(self._wakeups, select.POLLIN)
        while not self._is_closed:
            self._take_requests()
            poller.register(connection, select.POLLIN | (select.POLLOUT if output else 0))
            poller.poll()
            with contextlib.suppress(BlockingIOError):
                self._wakeups.recv(4096)
            # After a failed write, what the daemon said before it went is still to be read.
            with contextlib.suppress(OSError):
                del output[: connection.send(output, socket.MSG_NOSIGNAL) if output else 0]
            try:
                data = connection.recv(1 << 16)
            except BlockingIOError:
                continue
            except OSError:
                return
            if not data:
                return
            *ends, rest = data.split(b"\n")
            for end in ends:
                self._session.receive(bytes(partial) + end)
                partial.clear()
            partial += rest
            if len(self.events) > UNREAD_LIMIT:
                self.events.clear()
                self._session.report("limit", f"over {UNREAD_LIMIT} events were left unread, and have been dropped")
                return

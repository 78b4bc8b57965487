"""The connection. It has a thread of its own, so that it reconnects whatever the program is doing."""

from __future__ import annotations

import contextlib
import copy
import os
import select
import socket
import threading
import time
import weakref
from collections import deque

from ._queue import EventQueue
from ._session import Answer, Session, encode
from .errors import TouchdError, Unavailable
from .events import Fields

RETRY_TIME = 0.2
UNREAD_LIMIT = 10_000


def socket_paths(path: str | None) -> list[str]:
    chosen = path or os.environ.get("TOUCHD_SOCKET")
    folders = filter(None, [os.environ.get("XDG_RUNTIME_DIR"), "/run"])
    return [chosen] if chosen else [f"{folder}/touchd.sock" for folder in folders]


class Link:
    """Its thread takes no lock, so a signal handler's request cannot wait for the code that it has interrupted."""

    def __init__(self, path: str | None, reconnects: bool, subscription: Fields | None, max_age: float) -> None:
        self._paths, self._reconnects = socket_paths(path), reconnects
        if subscription:
            encode(subscription)
        self.events = EventQueue(max_age)
        self._session = Session(self.events, subscription)
        self._requests: deque[tuple[Fields, Answer]] = deque()
        self._is_closed = False
        # The last socket that was made, and when.
        self._connected_at = 0.0
        self._socket: socket.socket | None = None
        self._wakeups, self._waker = socket.socketpair(type=socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
        for end in self._wakeups, self._waker:
            weakref.finalize(self, end.close).atexit = False
        _links.add(self)
        first = None if reconnects else self._connect()
        threading.Thread(target=self._run, args=[first], name="touchd", daemon=True).start()

    def submit(self, request: Fields, answer: Answer) -> None:
        # A request that cannot be sent raises here, in the caller's thread.
        encode(request)
        self._requests.append((copy.deepcopy(request), answer))
        # The thread takes the requests once more after it has set this, so none is left unanswered.
        if self._is_closed:
            answer.is_awaited = False
            raise Unavailable("the connection is closed")
        self._wake()

    def close(self) -> None:
        self._is_closed = True
        self._wake()

    def forsake(self) -> None:
        """For the child of a fork, whose copy of the socket would keep its parent's regions alive."""
        self._is_closed = True
        if self._socket:
            self._socket.close()
        self.events.forsake()

    def _wake(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self._waker.send(b".")

    def _connect(self) -> socket.socket:
        problems = []
        for path in self._paths:
            self._socket = connection = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
            self._connected_at = time.monotonic()
            try:
                connection.connect(path)
                return connection
            except OSError as error:
                connection.close()
                is_denied = isinstance(error, PermissionError)
                hint = "is this user in the group 'touchd'?" if is_denied else "is touchd running?"
                problems.append(f"cannot connect to {path}: {error.strerror or error}; {hint}")
        raise Unavailable(" ".join(problems))

    def _run(self, connection: socket.socket | None) -> None:
        failure = None
        try:
            while connection := connection or self._await_daemon():
                with connection:
                    self._converse(connection)
                    # This ends the connection even if another process has got a copy of the socket.
                    with contextlib.suppress(OSError):
                        connection.shutdown(socket.SHUT_RDWR)
                self._session.note_loss()
                if not self._reconnects:
                    break
                connection = None
                time.sleep(0 if self._is_closed else RETRY_TIME)
        except TouchdError as error:
            failure = error
        finally:
            self._is_closed = True
            self._take_requests()
            self._session.finish(failure)

    def _await_daemon(self) -> socket.socket | None:
        has_complained = False
        while not self._is_closed:
            try:
                return self._connect()
            except Unavailable as error:
                if not has_complained:
                    self._session.report("unavailable", str(error))
                has_complained = True
            time.sleep(RETRY_TIME)
        return None

    def _take_requests(self) -> None:
        while self._requests:
            request, answer = self._requests.popleft()
            if answer.is_awaited:
                self._session.send(request, answer)

    def _converse(self, connection: socket.socket) -> None:
        self._session.open(self._connected_at)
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
            self._session.flush()
            if len(self.events) > UNREAD_LIMIT:
                self.events.clear()
                self._session.report("limit", f"over {UNREAD_LIMIT} events were left unread, and have been dropped")
                return


_links: weakref.WeakSet[Link] = weakref.WeakSet()


def _forsake_links() -> None:
    for link in _links:
        link.forsake()


os.register_at_fork(after_in_child=_forsake_links)

"""The two ways to wait for events and replies."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import queue
from collections.abc import AsyncIterator, Coroutine, Iterator
from typing import Any, Callable

from ._session import Answer
from .base import BaseClient
from .errors import TouchdError, Unavailable
from .events import Event, Fields, Gesture
from .layout import Layout


def _reply(outcome: Fields | TouchdError) -> Fields:
    if isinstance(outcome, TouchdError):
        raise outcome
    return outcome


def _resolver(future: asyncio.Future[Any]) -> Callable[..., None]:
    """A function by which any thread can give a future its result."""

    def resolve(result: object = None) -> None:
        with contextlib.suppress(RuntimeError):
            future.get_loop().call_soon_threadsafe(lambda: None if future.done() else future.set_result(result))

    return resolve


class Client(BaseClient[Fields]):
    """A connection to touchd. Iterating over it waits for each event, and each request waits for its reply."""

    def request(self, op: str, **fields: Any) -> Fields:
        return self._ask(op, fields)

    def layout(self, surface: str | None = None) -> Layout:
        """What to draw on a surface, or without one on the first. It stays current, whatever the filter."""
        layout = self._layouts.setdefault(surface, Layout(surface))
        if not layout.size:
            self._ask("layout", {"surface": surface}, layout)
        return layout

    def _ask(self, op: str, fields: Fields, layout: Layout | None = None) -> Fields:
        # Unlike a future, this has no lock that a signal handler could find held.
        outcomes: queue.SimpleQueue[Fields | TouchdError] = queue.SimpleQueue()
        answer = Answer(outcomes.put, layout=layout)
        try:
            self._submit(op, fields, answer)
            return _reply(outcomes.get(timeout=self._timeout))
        except queue.Empty:
            raise Unavailable(f"touchd has not answered {op} within {self._timeout} s") from None
        finally:
            answer.is_awaited = False

    def gestures(self) -> Iterator[Gesture]:
        """The events that are gestures. It discards the others."""
        return (event for event in self if isinstance(event, Gesture))

    def __iter__(self) -> Client:
        return self

    def __next__(self) -> Event:
        self._start_reading()
        while not (event := self._link.events.take()):
            if self.is_finished:
                raise StopIteration
            signals: queue.SimpleQueue[None] = queue.SimpleQueue()
            with self._link.events.waking(functools.partial(signals.put, None)):
                signals.get()
        return event

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncClient(BaseClient[Coroutine[Any, Any, Fields]]):
    """The same for asyncio: use `async for`, and await each request. Cancelling a wait loses no event."""

    async def request(self, op: str, **fields: Any) -> Fields:
        return await self._ask(op, fields)

    async def layout(self, surface: str | None = None) -> Layout:
        """What to draw on a surface, or without one on the first. It stays current, whatever the filter."""
        layout = self._layouts.setdefault(surface, Layout(surface))
        if not layout.size:
            await self._ask("layout", {"surface": surface}, layout)
        return layout

    async def _ask(self, op: str, fields: Fields, layout: Layout | None = None) -> Fields:
        outcome = asyncio.get_running_loop().create_future()
        answer = Answer(_resolver(outcome), layout=layout)
        try:
            self._submit(op, fields, answer)
            return _reply(await asyncio.wait_for(outcome, self._timeout))
        except asyncio.TimeoutError:
            raise Unavailable(f"touchd has not answered {op} within {self._timeout} s") from None
        finally:
            answer.is_awaited = False

    async def gestures(self) -> AsyncIterator[Gesture]:
        """The events that are gestures. It discards the others."""
        async for event in self:
            if isinstance(event, Gesture):
                yield event

    def __aiter__(self) -> AsyncClient:
        return self

    async def __anext__(self) -> Event:
        self._start_reading()
        # Other tasks get their turn even while events keep coming.
        await asyncio.sleep(0)
        while not (event := self._link.events.take()):
            if self.is_finished:
                raise StopAsyncIteration
            signal = asyncio.get_running_loop().create_future()
            with self._link.events.waking(_resolver(signal)):
                await signal
        return event

    async def __aenter__(self) -> AsyncClient:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.close()

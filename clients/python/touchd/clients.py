"""The two ways to wait for events and replies."""

from __future__ import annotations

import asyncio
import concurrent.futures
from collections.abc import AsyncIterator, Coroutine, Iterator
from typing import Any

from .base import BaseClient
from .errors import Unavailable
from .events import Event, Fields, Gesture


class Client(BaseClient[Fields]):
    """A connection to touchd. Iterating over it waits for each event, and each request waits for its reply."""

    def request(self, op: str, **fields: Any) -> Fields:
        answer = self._submit(op, fields)
        try:
            return answer.result(self._timeout)
        except concurrent.futures.TimeoutError:
            raise Unavailable(f"touchd has not answered {op} within {self._timeout} s") from None
        finally:
            answer.cancel()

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
            self._link.events.readiness().result()
        return event

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncClient(BaseClient[Coroutine[Any, Any, Fields]]):
    """The same for asyncio: use `async for`, and await each request. Cancelling a wait loses no event."""

    async def request(self, op: str, **fields: Any) -> Fields:
        try:
            return await asyncio.wait_for(asyncio.wrap_future(self._submit(op, fields)), self._timeout)
        except asyncio.TimeoutError:
            raise Unavailable(f"touchd has not answered {op} within {self._timeout} s") from None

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
            await asyncio.wrap_future(self._link.events.readiness())
        return event

    async def __aenter__(self) -> AsyncClient:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.close()

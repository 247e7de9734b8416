"""Connections, and the limits on them. The `wyoming` package's own server has none."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import cast

from wyoming.event import Event, async_read_event, async_write_event

LARGEST_MESSAGE = 16_000  # Bytes, in each of a message's header, data and payload.
MOST_CONNECTIONS = 100
IDLE_SECONDS = 30.0  # To send one whole message, and to take its answer.

Respond = Callable[[Event], Awaitable[Event | None]]
# What `wyoming` raises on JSON of the wrong shape, and asyncio on a cut or silent connection.
_BROKEN = (ValueError, LookupError, TypeError, AttributeError, RecursionError, EOFError, OSError)


class Server:
    def __init__(self, respond: Respond) -> None:
        self._respond = respond
        # Each connection, and the task that serves it. The longest silent comes first.
        self._open: dict[asyncio.StreamWriter, asyncio.Task[None] | None] = {}

    async def run(self, host: str, port: int, listening: Callable[[str, int], None]) -> None:
        """Serve until cancelled or terminated. Neither can fall in the middle of a move."""
        stopped = asyncio.Event()
        with suppress(NotImplementedError):  # Windows.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
        server = await asyncio.start_server(self._converse, host, port, limit=LARGEST_MESSAGE)
        try:
            listening(*server.sockets[0].getsockname()[:2])
            await stopped.wait()
        finally:
            server.close()
            for writer in list(self._open):
                self._drop(writer)

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._open) >= MOST_CONNECTIONS:
            self._drop(next(iter(self._open)))  # So that idlers cannot shut a player out.
        self._open[writer] = asyncio.current_task()
        try:
            # Python 3.11 prints a traceback for a connection whose task ends as cancelled.
            with suppress(*_BROKEN, asyncio.CancelledError):
                while await self._exchange(reader, writer):
                    await asyncio.sleep(0)  # A flood on one connection must wait its turn.
        finally:
            self._open.pop(writer, None)
            writer.transport.abort()  # Closing would wait for a client that reads nothing.

    async def _exchange(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> bool:
        async with asyncio.timeout(IDLE_SECONDS):
            event = await async_read_event(cast(asyncio.StreamReader, _Rationed(reader)))
            if event is None:
                return False
            self._open[writer] = self._open.pop(writer)
            if answer := await self._respond(event):
                await async_write_event(answer, writer)
        return True

    def _drop(self, writer: asyncio.StreamWriter) -> None:
        if task := self._open.pop(writer):
            task.cancel()  # With it goes any turn that has not begun.


class _Rationed:
    """The two calls that `wyoming` makes on a stream. It would read any length that it is told."""

    def __init__(self, reader: asyncio.StreamReader) -> None:
        self._reader = reader
        self.readline = reader.readline

    async def readexactly(self, size: int) -> bytes:
        if size > LARGEST_MESSAGE:
            raise ValueError(size)
        return await self._reader.readexactly(size)

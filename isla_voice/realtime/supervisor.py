"""Keeps a voice or a recogniser running: loads it aside, and replaces it when it hangs or fails."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from isla_voice.faults import Fault
from isla_voice.realtime.ports import Engines

_Engine = TypeVar("_Engine")

_LOADING = 5  # Loading may take this many times as long as any other job.
_CLOSING = 0.3  # Seconds that an engine gets to close. A busy or hung one is left behind.
_FROZEN = 2.0  # Seconds between two looks which show that the whole game stood still.


class Supervisor(Generic[_Engine]):
    def __init__(
        self,
        engines: Engines,
        openers: Sequence[Callable[[], _Engine]],
        failure: Fault,
        release: Callable[[_Engine], None] = lambda _: None,
    ) -> None:
        """Each failure in a row moves on to the next of `openers`, until there is none left."""
        self.worker = engines.worker()
        self._engines, self._openers, self._release = engines, openers, release
        self._failure = failure  # For want of a better cause.
        self._causes: dict[str, Fault] = {}  # Those that a player could put right.
        self._failures = 0
        self._failed_at = 0.0
        self._watched_since = self._looked = time.monotonic()
        self._loading: Future[_Engine] | None = self.worker.submit(openers[0])

    @property
    def given_up(self) -> bool:
        return self._loading is None

    @property
    def faults(self) -> list[Fault]:
        return [*self._causes.values()] or [self._failure] * self.given_up

    def engine(self) -> _Engine | None:
        """The engine, unless it is being loaded. After a failure it is a new one."""
        if self._loading is None:
            spent = self._failures >= len(self._openers)
            if spent and time.monotonic() - self._failed_at > self._engines.rest:
                self._failures = 0  # A box runs for months, and its model may have been mended.
                self._load()
            return None
        loaded = self._loading.done()
        if self._busy_for() > self._engines.patience * (1 if loaded else _LOADING):
            self.failed(TimeoutError())
        elif loaded and (error := self._loading.exception()):
            self.failed(error)
        elif loaded:
            return self._loading.result()
        return None

    def worked(self) -> None:
        self._failures = 0

    def failed(self, error: BaseException) -> None:
        if isinstance(error, Fault):
            self._causes.setdefault(error.line, error)
        self.close(wait=False)
        self._failures += 1
        self._failed_at = time.monotonic()
        if self._failures < len(self._openers):
            self._load()

    def close(self, wait: bool = True) -> None:
        if loading := self._loading:
            self._loading = None
            self.worker.submit(lambda: self._release(loading.result()))
            self.worker.shutdown(wait=False)
            self.worker.join(_CLOSING if wait else 0)

    def _busy_for(self) -> float:
        """A job that was frozen with the rest of the game has not hung."""
        now = time.monotonic()
        if now - self._looked > _FROZEN:
            self._watched_since = now
        self._looked = now
        return min(self.worker.busy_for, now - self._watched_since)

    def _load(self) -> None:
        self.worker = self._engines.worker()
        self._loading = self.worker.submit(self._openers[self._failures])

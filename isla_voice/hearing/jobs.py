"""Running a model aside, on whatever a host has: a thread, or an event loop."""

from collections.abc import Callable, Coroutine
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

Result = TypeVar("Result", covariant=True)
Work = Callable[[], Coroutine[Any, Any, Result]]


class Job(Protocol[Result]):
    """Work under way. A thread's future is one, and so is an asyncio task."""

    def done(self) -> bool: ...
    def result(self) -> Result: ...
    def cancel(self) -> bool: ...


Start = Callable[[Work[Any]], Job[Any]]


class Finished(NamedTuple, Generic[Result]):
    outcome: Result

    def done(self) -> bool:
        return True

    def result(self) -> Result:
        return self.outcome

    def cancel(self) -> bool:
        return False

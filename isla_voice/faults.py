"""Things that go wrong in ways that a player can put right."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

MOST_COMPLAINTS = 3  # They are spoken, so a long list would hold up the game.


class Fault(Exception):
    """Names a line in `content/` that gives the cause and the cure, so it can be spoken."""

    def __init__(self, line: str, /, **details: object) -> None:
        super().__init__(line, details)
        self.line = line
        self.details = details


class Misuse(Fault):
    """A fault in how the command was typed. The program exits with status 2."""


@contextmanager
def reported_as(fault: Fault, *errors: type[Exception]) -> Iterator[None]:
    """Raises `fault` in place of a library's or the system's errors."""
    try:
        yield
    except errors as error:
        raise fault from error


def as_fault(error: Exception) -> Fault:
    """Even an error that nobody foresaw is told in a sentence."""
    if isinstance(error, Fault):
        return error
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return Fault("disk_full")
    return Fault("unexpected_fault", cause=f"{type(error).__name__}: {error}")

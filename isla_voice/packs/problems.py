"""What is wrong with a pack, and where. The checker puts it into words."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from pydantic_core import ErrorDetails

from isla_voice.faults import Fault

LONGEST_QUOTE = 80


@dataclass(frozen=True)
class Unknown:
    """There is no `kind` called `name`."""

    kind: str
    name: str
    known: Collection[str]


# A sentence with its cure, one that the game can also say aloud, or one of pydantic's findings.
Cause = str | Fault | Unknown | ErrorDetails


@dataclass(frozen=True)
class Problem:
    cause: Cause
    place: "Place"
    harmless: bool = False  # The game plays in spite of it.


@dataclass(frozen=True)
class Place:
    file: Path
    keys: tuple[str, ...] = ()

    def __truediv__(self, key: str) -> "Place":
        return Place(self.file, (*self.keys, key))

    def problem(self, cause: Cause, harmless: bool = False) -> Problem:
        return Problem(cause, self, harmless)


def unknown(kind: str, names: Iterable[str], known: Collection[str], at: Place) -> list[Problem]:
    return [at.problem(Unknown(kind, name, known)) for name in names if name not in known]


def quoted(text: str) -> str:
    return f'"{shortened(text)}"'


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."

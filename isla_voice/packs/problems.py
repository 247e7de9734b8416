"""What is wrong with a pack, and where."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from pydantic_core import ErrorDetails

from isla_voice.faults import Fault

LONGEST_QUOTE = 80
# By pydantic's names for its findings.
_CURES = {
    "int_.*|finite_number": "This must be a whole number. Write it in digits.",
    "bool_.*": "This must be true or false. Write one of the two, in small letters.",
    "dict_type|model_type": (
        "This must be a table. Start it with its name in square brackets, on a line of its own."
    ),
    "enum|literal_error": "This is not one of the choices. Use {expected}.",
    "missing": "This is missing. Add it.",
    "string_type": "This must be text. Put it in double quotes.",
    "string_too_short": "This is empty. Write something between the quotes.",
    "string_too_long": "This is too long. Keep it within {max_length} characters.",
    "string_pattern_mismatch": "This is not an id. Use up to 40 letters, digits and underscores.",
    "greater_than_equal": "This is too small. Use {ge} or more.",
    "less_than_equal": "This is too big. Use {le} or less.",
    "list_type": "This must be a list. Put its items in square brackets, with commas between.",
    "too_short": "This holds too few. Give at least {min_length}.",
    "too_long": "This holds too many. Give at most {max_length}.",
    "value_error": "{error}",
}


@dataclass(frozen=True)
class Unknown:
    """It is put into words only for the checker, since the search for a likely name is slow."""

    kind: str
    name: str
    known: Collection[str]

    def __str__(self) -> str:
        cure, choices = "Correct its spelling, or remove it.", sorted(self.known)
        if likely := get_close_matches(shortened(self.name), choices, n=1, cutoff=0.7):
            cure = f"Did you mean {quoted(likely[0])}?"
        elif 0 < len(choices) <= 10:
            cure = f"Remove it, or use one of: {', '.join(choices)}."
        return f"There is no {self.kind} called {quoted(self.name)}. {cure}"


Cause = str | Unknown | Fault  # A sentence with its cure. The game can also say a Fault aloud.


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


def in_words(error: ErrorDetails) -> str:
    cures = (cure for kinds, cure in _CURES.items() if re.fullmatch(kinds, error["type"]))
    return next(cures, "{msg}. Correct it.").format(**error.get("ctx", {}), msg=error["msg"])


def quoted(text: str) -> str:
    return f'"{shortened(text)}"'


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."

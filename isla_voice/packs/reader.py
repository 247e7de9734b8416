"""Turns a pack's files into validated entries. One bad entry never hides the next."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from isla_voice.packs import formats
from isla_voice.packs.folder import Folder
from isla_voice.packs.problems import Cause, Place, Problem, Unknown, in_words
from isla_voice.text.files import Unreadable, read_text
from isla_voice.text.toml import Toml, mended

T = TypeVar("T")
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)

STAND_IN = "\N{REPLACEMENT CHARACTER}"  # For a faulty field, unless it must be one of these.
_STAND_INS = {"format": 1, "sails": 1, "die": {"explosions": 1, "misses": 0}}
_STAND_INS |= {"id": "", "distraction": True, "near_miss_for": "", "drills": False}


@dataclass(frozen=True)
class Located(Generic[T]):
    """A value, and where it was written."""

    value: T
    place: Place


class Reader:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.problems: list[Problem] = []

    def file(self, *key: str) -> Located[Toml] | None:
        """A file's table, unless the file is absent or unreadable."""
        if path := self.folder.texts.get(key):
            try:
                encoding = "utf-8" if self.folder.trusted else ""
                text = read_text(path, formats.LARGEST_FILE, encoding)
                return Located(mended(text, path)[1], Place(path))
            except Unreadable as fault:
                self.report(Place(path), fault)
        return None

    def report(self, place: Place, cause: Cause, harmless: bool = False) -> None:
        self.problems.append(place.problem(cause, harmless))

    def parts(
        self, table: Located[Any] | None, most: int = formats.MOST_ENTRIES
    ) -> Iterator[tuple[str, Located[Any]]]:
        """What a table holds, by id."""
        if table is None or not self.valid(table, Toml):
            return
        if len(table.value) > most:
            self.report(table.place, f"This holds too many entries. Give at most {most}.")
            return
        for key, value in table.value.items():
            if self.valid(Located(key, table.place / key), formats.Id):
                yield key, Located(value, table.place / key)

    def sections(
        self, table: Located[Any] | None, kind: str, *names: str
    ) -> dict[str, Located[Any]]:
        """The parts of a table that may hold only `names`."""
        found = dict(self.parts(table))
        for key in [key for key in found if key not in names]:
            self.report(found.pop(key).place, Unknown(kind, key, names))
        return found

    def entries(
        self, table: Located[Any] | None, form: Any, most: int = formats.MOST_ENTRIES
    ) -> dict[str, Located[Any]]:
        """The parts of a table, where each must fit `form`."""
        checked = ((key, self.valid(part, form)) for key, part in self.parts(table, most))
        return {key: entry for key, entry in checked if entry}

    def valid(self, entry: Located[Any] | None, form: Any) -> Located[Any] | None:
        """The entry as `form`. Every mistake is reported."""
        if entry is None:
            return None
        try:
            return Located(adapter(form).validate_python(entry.value), entry.place)
        except ValidationError as invalid:
            if invalid.error_count() > formats.MOST_WORDINGS * 10:
                self.report(entry.place, "Hardly anything here fits. Compare it with a starter.")
                return None
            errors = invalid.errors(include_url=False, include_input=False)
        for error in errors:
            place = entry.place
            for key in error["loc"]:
                if key != "[key]":  # pydantic's mark for an error in the key before it.
                    place /= f"item {key + 1}" if isinstance(key, int) else key
            extra = error["type"] == "extra_forbidden" and Unknown("key", str(key), _fields(form))
            self.report(place, extra or in_words(error))
        return _salvaged(entry, form, errors)


def _salvaged(entry: Located[Any], form: Any, errors: list[ErrorDetails]) -> Located[Any] | None:
    """The good fields of a faulty entry, so that they can be checked too. It is never played."""
    if not (hasattr(form, "model_fields") and isinstance(entry.value, dict)):
        return None
    faulty = {str(error["loc"][0]) for error in errors if error["type"] != "extra_forbidden"}
    kept = entry.value | {name: _STAND_INS.get(name, STAND_IN) for name in faulty}
    with suppress(ValidationError):
        return Located(form.model_validate(kept, extra="ignore"), entry.place)
    return None


def _fields(form: Any) -> set[str]:
    inner = (formats.DieForm, formats.LevelForm) if form is formats.ComponentsForm else ()
    return {name for model in (form, *inner) for name in getattr(model, "model_fields", ())}

"""The settings file, which both people and the game write.

It is taken a statement at a time, so that a mistake costs only its own line, and a change by
voice touches no other.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from isla_voice.faults import MOST_COMPLAINTS, Fault
from isla_voice.settings import Settings
from isla_voice.storage.disk import Disk, LeaveAlone
from isla_voice.text.files import Unreadable, encoding_of, read_bytes, text_of
from isla_voice.text.plain import one_line, without_controls
from isla_voice.text.toml import Toml, mended, straightened

FORMAT = 1
FILE_NAME = "settings.toml"
LARGEST_SETTINGS = 50_000  # Bytes.

_TEXT_OR_NOTE = r""" "{3}.*?"{3} | '{3}.*?'{3} | "[^"\n]*+" | '[^'\n]*+' | \#[^\n]*+ """
# A line, and the further lines of any list or long text that it opens, if that is ever closed.
_STATEMENT = re.compile(
    rf"\ufeff | \n | (?: {_TEXT_OR_NOTE} | \[(?:{_TEXT_OR_NOTE}|[^][=])*+\] | [^\n] )++ \n?",
    re.DOTALL | re.VERBOSE,
)
_BARE_VALUE = re.compile(r"\A([^=#]++=\s*+)(\w(?:[\w ,.'-]*[\w.])?)(?=\s*+(?:#|\Z))")


class SettingsText:
    """Raises Unreadable if `data` is not text, and another Fault if it is from a newer release."""

    def __init__(self, data: bytes, file: str = FILE_NAME) -> None:
        self._file, self._encoding = Path(file), encoding_of(data)
        # A bad byte is kept. A letter that the encoding lacks is escaped, as TOML does too.
        self._odd = "surrogateescape" if self._encoding == "utf_8" else "backslashreplace"
        text = text_of(data, self._file, LARGEST_SETTINGS, self._encoding, self._odd)
        self._newline = "".join(sign for sign in "\r\n" if ord(sign) in data) or "\n"
        self._statements: list[str] = _STATEMENT.findall(text)
        self._room = len(self._statements)  # Where a new setting goes.
        self._places: dict[str, list[int]] = {}  # The statements that set a name, best first.
        self._errors: list[Fault] = []
        values: Toml = {}
        for place, line, name, value in self._entries():
            if name == "format":
                if isinstance(value, int) and value > FORMAT:
                    raise Fault("settings_newer")
                continue
            places = self._places.setdefault(name, [])
            if cause := _why_wrong(name, value) or ("file_repeats" if name in values else ""):
                self._errors.append(Fault(cause, file=file, line=line, name=one_line(name)))
            else:
                values[name] = value
            if not isinstance(value, dict):
                places.insert(len(places) if cause else 0, place)
        if self._errors and "=" not in text and isinstance(self._errors[0], Unreadable):
            raise self._errors[0]  # It holds no setting at all, so it is some other file.
        words = {n.removeprefix("words."): values.pop(n) for n in list(values) if "." in n}
        self.settings = Settings.model_validate(values | {"words": words})

    def errors(self, allowed: Callable[[str], str]) -> Iterator[Fault]:
        """The lines that do not count: the first few in full. `allowed` says what one takes."""
        for error in self._errors[:MOST_COMPLAINTS]:
            name = str(error.details.get("name")).partition(".")[0]
            if error.line == "setting_wrong":
                error.details["allowed"] = allowed(name)
            elif error.line == "setting_unknown":
                error.details["nearest"] = get_close_matches(name, Settings.model_fields, 1, 0)[0]
            yield error
        if rest := [error.details["line"] for error in self._errors[MOST_COMPLAINTS:]]:
            yield Fault("settings_also_wrong", file=self._file, lines=_in_runs(rest))

    def changed(self, changes: Mapping[str, object]) -> bytes:
        """The file with new values for settings other than `words`."""
        import tomlkit  # Only to write, since it is slow to import.

        statements = self._statements.copy()
        added: dict[str, object] = {} if statements else {"format": FORMAT}
        for name, value in changes.items():
            if not self._places.get(name) and value != Settings.model_fields[name].default:
                added[name] = value
            for place in self._places.get(name, ()):
                line = tomlkit.parse(self._mended(statements[place])[0])
                if value is not None:
                    line[next(iter(line))] = value
                    statements[place] = line.as_string()
                    break
                # TOML has no None, so only the note stays.
                note = next(item.trivia.comment for key, item in line.body if key)
                statements[place] = note and f"{note}\n"
        above, below = statements[: self._room], statements[self._room :]
        is_open = added and "".join(above)[-1:] not in "\n\ufeff"
        text = "".join((*above, "\n" if is_open else "", tomlkit.dumps(added), *below))
        return text.replace("\n", self._newline).encode(self._encoding, self._odd)

    def _entries(self) -> Iterator[tuple[int, int, str, object]]:
        """Each name and value, after its statement's place and line. A table's name has {}."""
        table, line, unnoted = "", 1, 0
        for place, typed in enumerate(self._statements):
            is_header = without_controls(typed).lstrip().startswith("[")
            try:
                for name, value in _leaves(self._mended(typed)[1]):
                    if is_header:
                        table, self._room = f"{name}.", min(self._room, unnoted)
                        if not table.startswith("words."):  # Its lines are passed over.
                            yield place, line, name.partition(".")[0], {}
                    elif table == "words." and _is_setting(name, value):
                        yield place, line, name, value
                    elif not table or table.startswith("words."):
                        yield place, line, table + name, value
            except Unreadable as error:
                error.details["line"] = line
                self._errors.append(error)
            line += typed.count("\n")
            if typed.lstrip()[:1] not in "#":
                unnoted = place + 1  # A table keeps the notes above it.

    def _mended(self, typed: str) -> tuple[str, Toml]:
        return mended(without_controls(typed), self._file, _quoted)


class SettingsFile:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._path, *self._namesakes = _namesakes(disk.folder) or [disk.folder / FILE_NAME]
        self._text = SettingsText(b"")

    def read(self) -> Settings:
        """Every setting that makes sense. One error does not cost the rest."""
        with suppress(LeaveAlone):
            self._text = self._read_file()
        return self._text.settings

    def complain(self, allowed: Callable[[str], str]) -> None:
        """Name the lines that `read` passed over, once it is known which language to do it in."""
        for other in self._namesakes[:1]:
            self._disk.notice(Fault("settings_misnamed", file=self._path.name, other=other.name))
        for error in self._text.errors(allowed):
            self._disk.notice(error)

    def change(self, changes: Mapping[str, object]) -> bool:
        """Whether the change reached the disk."""
        return self._disk.edit(self._path, lambda: self._read_file().changed(changes))

    def _read_file(self) -> SettingsText:
        try:
            return SettingsText(read_bytes(self._path, LARGEST_SETTINGS), self._path.name)
        except Fault as fault:
            if fault.line != "file_missing":
                self._disk.notice(fault)
                if fault.line == "file_locked" or not isinstance(fault, Unreadable):
                    raise LeaveAlone from fault
                self._disk.set_aside(self._path, "settings")
            return SettingsText(b"")


def _namesakes(folder: Path) -> list[Path]:
    """The file as it may have been saved, best first. Notepad adds ".txt" without being asked."""
    with suppress(OSError):
        found = [p for p in folder.iterdir() if p.name.lower().removesuffix(".txt") == FILE_NAME]
        return sorted(found, key=lambda path: (path.name != FILE_NAME, path.name))
    return []


def _in_runs(numbers: list[Any]) -> str:
    """A run of neighbours is given by its ends."""
    steps = groupby(enumerate(dict.fromkeys(numbers)), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in run] for _, run in steps)
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _quoted(statement: str) -> str:
    return straightened(_BARE_VALUE.sub(r'\1"\2"', statement))


def _leaves(table: Toml) -> Iterator[tuple[str, object]]:
    for typed, value in table.items():
        key = re.sub("[ -]", "_", typed)
        if value and isinstance(value, dict):
            yield from ((f"{key}.{name}", leaf) for name, leaf in _leaves(value))
        else:
            yield key, value


def _is_setting(name: str, value: object) -> bool:
    """A setting that is typed at the end of the file falls under [words]."""
    is_phrase = _why_wrong(name, value) and not _why_wrong(f"words.{name}", value)
    return name in Settings.model_fields and not is_phrase


def _why_wrong(name: str, value: object) -> str:
    setting, dot, key = name.partition(".")
    try:
        Settings.model_validate({setting: {key: value} if dot else value})
    except ValidationError:
        return "setting_wrong" if setting in Settings.model_fields else "setting_unknown"
    return ""

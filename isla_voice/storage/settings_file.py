"""The settings file, which both people and the game write."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, cast

from pydantic import ValidationError

from isla_voice.faults import Fault
from isla_voice.settings import Settings
from isla_voice.storage.disk import FORMAT, Disk, LeaveAlone, is_newer
from isla_voice.textfile import Unreadable, parse_toml, read_text

LARGEST_SETTINGS = 50_000  # Bytes.
MOST_COMPLAINTS = 3  # They are spoken, so a long list would hold up the game.
MOST_MENDS = 20  # A file with more slips than this is taken to be damaged.

_SETTING = re.compile(r"(?P<name>\s*[\w.-]+\s*=\s*)(?P<value>.*)")
_BARE_VALUE = re.compile(r"(?P<words>\w(?:[\w ,.'-]*[\w.])?)(?P<rest>\s*(?:#.*)?)")


class SettingsFile:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._path = disk.folder / "settings.toml"
        self._slips: list[str] = []

    def read(self) -> Settings:
        """Every setting that makes sense. One slip does not cost the rest."""
        written: dict[str, Any] = {}
        with suppress(LeaveAlone):
            _, written = self._read_file()
        written.pop("format", None)
        good = {}
        for key, value in written.items():
            name = _setting_name(key)
            value = _flattened(value) if name == "words" else value
            try:
                Settings.model_validate({name: value})
                good[name] = value
            except ValidationError:
                self._slips.append(key)
        return Settings.model_validate(good)

    def complain(self, allowed: Callable[[str], str]) -> None:
        """Name the lines that `read` passed over, once it is known which language to do it in."""
        for key in self._slips[:MOST_COMPLAINTS]:
            name = _setting_name(key)
            place = {"file": self._path.name, "line": self._line_of(key), "name": key}
            if name in Settings.model_fields:
                self._disk.notice(Fault("setting_wrong", **place, allowed=allowed(name)))
            else:
                nearest = get_close_matches(name, Settings.model_fields, n=1, cutoff=0)[0]
                self._disk.notice(Fault("setting_unknown", **place, nearest=nearest))

    def change(self, changes: Mapping[str, object]) -> None:
        """Touch only the lines that change, so that a family's comments and slips stay."""
        import tomlkit  # Few sittings change a setting, and typed play must start fast.

        with self._disk.editing(self._path):
            document = tomlkit.parse(self._read_file()[0])
            keys = {_setting_name(key): key for key in document}
            document.setdefault(keys.get("format", "format"), FORMAT)
            values = Settings().but(**changes).model_dump(mode="json")
            for name, value in changes.items():
                if value == Settings.model_fields[name].default:
                    document.pop(keys.get(name, name), None)
                else:
                    document[keys.get(name, name)] = values[name]
            self._disk.write(self._path, tomlkit.dumps(document))

    def _read_file(self) -> tuple[str, dict[str, Any]]:
        """Its text, mended into valid TOML, and its table."""
        try:
            text, table = self._mended(read_text(self._path, LARGEST_SETTINGS))
        except Unreadable as trouble:
            if trouble.line != "file_missing":
                self._disk.notice(trouble)
                if trouble.line == "file_locked":
                    raise LeaveAlone from trouble
                self._disk.set_aside(self._path, "settings")
            return "", {}
        if is_newer(table.get("format")):
            self._disk.notice(Fault("settings_newer"))
            raise LeaveAlone
        return text, table

    def _mended(self, text: str) -> tuple[str, dict[str, Any]]:
        """A bare value, as in `level = easy`, gets its quotes. Any other slip becomes a comment."""
        lines = text.split("\n")
        for _ in range(MOST_MENDS):
            try:
                return parse_toml("\n".join(lines), self._path)
            except Unreadable as trouble:
                at = cast(int, trouble.details.get("line", 1)) - 1
                if not (setting := _SETTING.fullmatch(lines[at])):
                    raise
                if bare := _BARE_VALUE.fullmatch(setting["value"]):
                    lines[at] = f'{setting["name"]}"{bare["words"]}"{bare["rest"]}'
                else:
                    lines[at] = f"# {lines[at]}"
                    self._disk.notice(trouble)
        return parse_toml("\n".join(lines), self._path)

    def _line_of(self, key: str) -> int:
        starts_with_key = re.compile(rf"""[\s\["']*{re.escape(key)}["'\s]*[=\].]""", re.IGNORECASE)
        lines = read_text(self._path, LARGEST_SETTINGS).split("\n")
        return next((at for at, line in enumerate(lines, 1) if starts_with_key.match(line)), 1)


def _setting_name(key: str) -> str:
    return re.sub("[ -]", "_", key.lower())


def _flattened(words: object) -> object:
    """TOML reads `speed.up = [...]` as a table inside a table."""
    if not isinstance(words, dict):
        return words
    flat = {}
    for intent, entry in words.items():
        slots = entry if isinstance(entry, dict) else {"": entry}
        for slot, phrases in slots.items():
            flat[f"{_setting_name(intent)}.{slot}".rstrip(".")] = phrases
    return flat

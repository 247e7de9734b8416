"""The event file, for bots, tests and bug reports."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from isla_voice.faults import Misuse, reported_as


class EventLog:
    def __init__(self, path: Path | None) -> None:
        with reported_as(Misuse("events_unwritable", file=path), OSError):
            self._file = path.open("wb", buffering=0) if path else None

    def write(self, event: Mapping[str, object]) -> None:
        if self._file:
            with suppress(OSError):  # A full disk must not stop the game.
                line = json.dumps(event, ensure_ascii=False) + "\n"
                self._file.write(line.encode(errors="replace"))

    def close(self) -> None:
        if self._file:
            self._file.close()

"""Puts a finished file or folder in its place."""

import os
import time
from contextlib import suppress
from pathlib import Path

_PAUSES = (0.01, 0.03, 0.1, 0.3)  # Seconds.


def flush(*paths: Path) -> None:
    """Make those that are files outlast a power cut."""
    for path in filter(Path.is_file, paths):
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def move_into_place(draft: Path, place: Path) -> None:
    """Windows refuses for as long as a virus scanner, or another game, has either one open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(place)
            return
        time.sleep(pause)
    draft.replace(place)

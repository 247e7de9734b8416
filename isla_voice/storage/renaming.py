"""Puts a finished file or folder in its place."""

import os
import time
from contextlib import suppress
from pathlib import Path

_PAUSES = (0.01, 0.03, 0.1, 0.3)  # Seconds.


def move_into_place(draft: Path, place: Path) -> None:
    """Even after a power cut, `place` is as it was, or is the whole of the draft."""
    for pause in _PAUSES:
        # Windows refuses for as long as a virus scanner, or another game, has either one open.
        with suppress(PermissionError):
            return _move(draft, place)
        time.sleep(pause)
    return _move(draft, place)


def _move(draft: Path, place: Path) -> None:
    for file in filter(Path.is_file, draft.rglob("*") if draft.is_dir() else [draft]):
        _flush(file, os.O_RDWR)
    draft.replace(place)
    with suppress(OSError):  # Windows cannot open a folder, and has no need to.
        _flush(place.parent, os.O_RDONLY)


def _flush(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)

"""Reading and writing the game's own files, so that no mishap loses one or stops the game."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from copy import copy
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from isla_voice.faults import Fault
from isla_voice.storage.renaming import move_into_place
from isla_voice.text.files import Unreadable, read_bytes

LOCK_PATIENCE = 2.0  # Seconds. Another game holds a shared file only while it writes.

T = TypeVar("T")


@dataclass(frozen=True)
class Format(Generic[T]):
    """A kind of JSON file."""

    name: str  # It starts the ids of its notices.
    newest: int
    parse: Callable[[Any], T]  # Any format up to the newest.
    largest: int = 1_000_000  # Bytes.


class LeaveAlone(Exception):
    """The file is from a newer release, or could not be moved out of harm's way."""


class Disk:
    """One home folder. What goes wrong in it is gathered in `notices`, for the game to say."""

    def __init__(self, folder: Path, hands_off: bool = False, shared: bool = True) -> None:
        self._shared = shared
        self.folder = folder
        self._hands_off = hands_off
        self.notices: list[Fault] = []
        self._told: set[tuple[str, str]] = set()

    def within(self, folder: Path) -> "Disk":
        """Another folder, whose troubles are told with this one's."""
        disk = copy(self)
        disk.folder = folder
        return disk

    def notice(self, fault: Fault) -> None:
        """Each trouble is told once."""
        key = (fault.line, repr(fault.details))
        if key not in self._told:
            self._told.add(key)
            self.notices.append(fault)

    def read(self, path: Path, kind: Format[T]) -> T | None:
        """The record, or None if the place is free."""
        try:
            content = read_bytes(path, kind.largest)
            stored = json.loads(content if len(content) <= kind.largest else b"")
            if stored["format"] > kind.newest:
                self.notice(Fault(f"{kind.name}_newer"))
                raise LeaveAlone
            return kind.parse(stored)
        except Unreadable as trouble:
            if trouble.line == "file_missing":
                return None
            if trouble.line == "file_locked":
                self.notice(trouble)
                raise LeaveAlone from trouble
        except (ValueError, KeyError, TypeError, RecursionError):
            pass
        self.set_aside(path, kind.name)
        return None

    def set_aside(self, path: Path, kind: str) -> None:
        if self._hands_off:
            raise LeaveAlone
        names = (path.with_name(f"{path.stem}-damaged-{n}{path.suffix}") for n in count(1))
        try:
            aside = path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            self.cannot_save()
            raise LeaveAlone from error
        self.notice(Fault(f"{kind}_damaged", file=aside.name))

    def write(self, path: Path, content: str | bytes) -> bool:
        """Whether it was written. If not, the old file is untouched."""
        draft = path.with_name(f".{path.name}.new")  # Only the holder of its lock writes a file.
        try:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
            move_into_place(draft, path)
        except OSError:
            self.cannot_save()
            with suppress(OSError):
                draft.unlink()
            return False
        return True

    def lock_for(self, path: Path, wait: bool = True) -> AbstractContextManager[object]:
        """Raises TimeoutError if another game holds it."""
        if not self._shared:
            return nullcontext()
        from filelock import FileLock  # A browser has no such library, nor any other game.

        locks = self.folder / "locks"
        locks.mkdir(parents=True, exist_ok=True)
        patience = LOCK_PATIENCE if wait else 0
        return FileLock(locks / f"{path.name}.lock", timeout=patience, thread_local=False)

    def edit(self, path: Path, rewrite: Callable[[], str | bytes]) -> bool:
        """Rewrite a file that other games share, under its lock. Returns whether that was done."""
        try:
            with self.lock_for(path):
                return self.write(path, rewrite())
        except TimeoutError:
            self.notice(Fault("file_busy", file=path.name))
        except OSError:
            self.cannot_save()
        except LeaveAlone:
            pass
        return False

    def cannot_save(self) -> None:
        self.notice(Fault("cannot_save", folder=self.folder))

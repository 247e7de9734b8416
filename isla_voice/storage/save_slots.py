"""Saved voyages. Each running game holds one slot, so two games never share a file."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import chain, count, islice
from pathlib import Path

from isla_voice.records import migration
from isla_voice.records.voyage import Save
from isla_voice.storage.disk import Disk, Format, LeaveAlone

SAVE = Format("save", 4, migration.save)
_SPARE = 200  # Other games may have taken a slot, and not yet written in it.


class SaveSlots:
    """There are as many as it takes, so no unfinished voyage ever makes way for another."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._seen: dict[Path, Save | None] = {}
        self._stamps: dict[Path, object] = {}  # So that only what has changed is read again.
        self._path: Path | None = None
        self._held = ExitStack()

    def read_all(self) -> list[Save]:
        """The latest first. Of a voyage whose file was copied, only the later copy counts."""
        before, self._seen = self._seen, {}
        for path in self._disk.folder.glob("voyage-*.json"):
            with suppress(LeaveAlone, OSError):
                if path.stem.removeprefix("voyage-").isdecimal():
                    stamp = (status := path.stat()).st_ino, status.st_mtime_ns, status.st_size
                    is_same = path in before and self._stamps.get(path) == stamp
                    self._seen[path] = before[path] if is_same else self._disk.read(path, SAVE)
                    self._stamps[path] = stamp
        saves = sorted(filter(None, self._seen.values()), key=lambda save: save.order)
        latest = {save.voyage.id: save for save in saves}.values()
        return sorted(latest, key=lambda save: -save.order)

    def take(self, key: str) -> Save | None:
        copies = {p: save.order for p, save in self._seen.items() if save and save.voyage.id == key}
        path = max(copies, key=copies.__getitem__, default=None)
        is_held = path and self._hold(path, lambda old: bool(old and old.voyage.id == key))
        return self._seen[path] if path and is_held else None

    def write(self, save: Save, is_spent: Callable[[Save], bool]) -> bool:
        def is_free(old: Save | None) -> bool:
            return old is None or old.voyage.id == save.voyage.id or is_spent(old)

        if not (
            self.take(save.voyage.id) or any(self._hold(p, is_free) for p in self._likely(is_free))
        ):
            self._disk.cannot_save()
            return False
        assert self._path
        if written := self._disk.write(self._path, save.model_dump_json(indent=2) + "\n"):
            self._seen[self._path] = save
        return written

    def leave(self) -> None:
        self._held.close()
        self._path = None

    def _likely(self, is_free: Callable[[Save | None], bool]) -> Iterator[Path]:
        paths = (self._disk.folder / f"voyage-{number}.json" for number in count(1))
        free = (path for path in paths if is_free(self._seen.get(path)))
        return chain([self._path] if self._path else [], islice(free, len(self._seen) + _SPARE))

    def _hold(self, path: Path, is_wanted: Callable[[Save | None], bool]) -> bool:
        """If no other game holds it, and what it holds now is wanted."""
        if path == self._path:
            return is_wanted(self._seen.get(path))
        with ExitStack() as lock, suppress(TimeoutError, LeaveAlone):
            self._lock(path, lock)
            self._seen[path] = self._disk.read(path, SAVE)
            if is_wanted(self._seen[path]):
                self.leave()
                self._path, self._held = path, lock.pop_all()
                return True
        return False

    def _lock(self, path: Path, held: ExitStack) -> None:
        try:
            held.enter_context(self._disk.lock_for(path, wait=False))
        except TimeoutError:
            raise
        except OSError:
            self._disk.cannot_save()  # A voyage on a read-only disk can still be carried on.

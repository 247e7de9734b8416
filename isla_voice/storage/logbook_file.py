"""The logbook on disk, which several games may be writing in."""

from collections.abc import Callable, Iterable

from isla_voice.records import Logbook
from isla_voice.storage.disk import Disk, LeaveAlone


class LogbookFile:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._path = disk.folder / "logbook.json"

    def read(self) -> Logbook:
        try:
            return self._read()
        except LeaveAlone:
            return Logbook()

    def add(self, entries: Iterable[Callable[[Logbook], Logbook]]) -> None:
        with self._disk.editing(self._path):
            book = self._read()
            for entry in entries:
                book = entry(book)
            self._disk.write(self._path, book.model_dump_json(indent=2) + "\n")

    def _read(self) -> Logbook:
        return self._disk.read(self._path, Logbook, "logbook") or Logbook()

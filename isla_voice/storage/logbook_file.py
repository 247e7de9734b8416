"""The logbook's file, which every game in a home writes in."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from isla_voice.records import migration
from isla_voice.records.logbook import Change, Logbook
from isla_voice.storage.disk import Disk, Format, LeaveAlone

LOGBOOK = Format("logbook", 5, migration.logbook, largest=50_000_000)


class LogbookFile:
    """A spare copy is kept, in case the logbook is damaged or an old one is copied over it."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._path, self._spare = disk.folder / "logbook.json", disk.folder / "logbook-spare.json"
        self._content: bytes | None = None  # As it was last read, which saves parsing it again.
        self._book = Logbook()

    def read(self) -> Logbook:
        with suppress(LeaveAlone):
            self._refresh()
        return self._book

    def change(self, changes: Sequence[Change]) -> bool:
        book, content = self._book, b""

        def rewrite() -> bytes:
            nonlocal book, content
            self._refresh()
            book = reduce(lambda it, change: change(it), changes, self._book)
            content = book.model_dump_json().encode()
            return content

        if written := self._disk.edit(self._path, rewrite):
            if book.voyages is not self._book.voyages:
                self._disk.edit(self._spare, lambda: content)
            self._book, self._content = book, content
        return written

    def _refresh(self) -> None:
        content = None
        with suppress(OSError):
            content = (
                self._path.read_bytes() if self._path.stat().st_size < LOGBOOK.largest else None
            )
        if content is None or content != self._content:
            book = self._disk.read(self._path, LOGBOOK) or Logbook()
            spare = None if book.voyages else self._disk.read(self._spare, LOGBOOK)
            self._book, self._content = spare.merged(book) if spare else book, content

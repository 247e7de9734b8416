"""The desktop's home folder, kept in memory and mirrored in the browser's database."""

import shutil
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from isla_voice.faults import Fault
from isla_voice.frontends.browser.ports import Database
from isla_voice.packs.folder import write_files
from isla_voice.packs.installed import Installed, installed
from isla_voice.packs.loading import forget_packs
from isla_voice.records.logbook import Change
from isla_voice.records.voyage import Save
from isla_voice.storage.file_store import FileStore
from isla_voice.storage.unpacking import MOST_MEGABYTES

Files = Mapping[str, bytes]


class Home(FileStore):
    """A write counts once the database has it. Only one tab plays, so it needs no locks."""

    def __init__(self, folder: Path, database: Database) -> None:
        super().__init__(folder, shared=False)
        self.folder = folder
        self.packs: list[Installed] = []
        self._shelf = folder / "packs"
        self._database = database
        self._stored: Files = {}  # All but the packs, which are too large to compare at each move.

    def pack(self, key: str) -> Installed | None:
        return next((pack for pack in self.packs if pack.id == key), None)

    async def restore(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        write_files(self.folder, await self._database.read() or ())
        self._stored, self.packs = self._read(self.folder.iterdir()), installed(self.folder)

    async def change_settings(self, changes: Mapping[str, object]) -> bool:
        return await super().change_settings(changes) and await self.keep()

    async def change_logbook(self, changes: Sequence[Change]) -> bool:
        return await super().change_logbook(changes) and await self.keep()

    async def save_voyage(self, save: Save, is_spent: Callable[[Save], bool]) -> bool:
        return await super().save_voyage(save, is_spent) and await self.keep()

    async def keep(self) -> bool:
        """Whether the database now holds the records as they stand."""
        records = self._read(self.folder.iterdir())
        if kept := await self._mirror(self._stored, records):
            self._stored = records
        return kept

    @asynccontextmanager
    async def changing_packs(self) -> AsyncIterator[None]:
        """If there is no room for the new files, the old ones come back."""
        before = self._read(self._shelf.rglob("*"))
        try:
            yield
            after = self._read(self._shelf.rglob("*"))
            if sum(map(len, after.values())) > MOST_MEGABYTES * 1e6:
                raise Fault("browser_packs_too_large", megabytes=MOST_MEGABYTES)
            if not await self._mirror(before, after):
                raise Fault("browser_unsaved")
        except Fault:
            shutil.rmtree(self._shelf, ignore_errors=True)
            write_files(self.folder, before.items())
            raise
        finally:
            forget_packs()
            self.packs = installed(self.folder)

    async def store_afresh(self) -> None:
        """The browser has emptied the database under a running game."""
        self._stored = {}
        await self.keep()
        await self._mirror({}, self._read(self._shelf.rglob("*")))

    async def _mirror(self, old: Files, new: Files) -> bool:
        changed = [(name, content) for name, content in new.items() if content != old.get(name)]
        removed = [name for name in old if name not in new]
        return not (changed or removed) or await self._database.write(changed, removed)

    def _read(self, paths: Iterable[Path]) -> Files:
        files = (path for path in paths if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in files}

"""The desktop's home folder, kept in memory and mirrored in the browser's database."""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from isla_voice.frontends.browser.ports import Database, Page
from isla_voice.packs.installed import Installed, installed
from isla_voice.packs.loading import forget_packs
from isla_voice.records import Entry, Save
from isla_voice.storage.file_store import FileStore


class Home:
    def __init__(self, folder: Path, database: Database, page: Page) -> None:
        self.folder = folder
        self.packs: list[Installed] = []
        self.shelf = folder / "packs"
        self._database = database
        self._page = page
        self._stored: dict[str, bytes] = {}  # All but the packs, which are too large to compare.
        self._refused = False

    def pack(self, key: str) -> Installed | None:
        return next((pack for pack in self.packs if pack.id == key), None)

    async def restore(self) -> bool:
        """Whether the database held anything."""
        self.folder.mkdir(parents=True, exist_ok=True)
        files = await self._database.read()
        write_files(self.folder, files)
        self._stored, self.packs = self.records(), installed(self.folder)
        return bool(files)

    def records(self) -> dict[str, bytes]:
        return self._read(self.folder.iterdir())

    async def keep(self) -> bool:
        """Whether the database now holds the records as they stand."""
        records = self.records()
        changed = {name: it for name, it in records.items() if it != self._stored.get(name)}
        kept = await self._write(changed, [name for name in self._stored if name not in records])
        self._stored = records if kept else self._stored
        return kept

    async def replace_pack(self, key: str, files: Mapping[str, bytes]) -> bool:
        """If the database has no room for the new files, the old ones stay."""
        if kept := await self._write(files, list(self._read((self.shelf / key).rglob("*")))):
            shutil.rmtree(self.shelf / key, ignore_errors=True)
            write_files(self.folder, files.items())
            forget_packs()
            self.packs = installed(self.folder)
        return kept

    async def store_afresh(self) -> None:
        """The browser has emptied the database under a running game."""
        self._stored = {}
        await self._write(self._read(self.shelf.rglob("*")), [])
        await self.keep()

    async def _write(self, changed: Mapping[str, bytes], removed: list[str]) -> bool:
        if not (changed or removed):
            return True
        kept = await self._database.write(list(changed.items()), removed)
        if kept:
            self._page.has_files(bool(changed or self._stored))
        if self._refused == kept:
            self._refused = not kept
            self._page.trouble("storage_full", self._refused)
        return kept

    def _read(self, paths: Iterable[Path]) -> dict[str, bytes]:
        files = (path for path in paths if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in files}


class BrowserStore(FileStore):
    """A write counts once the database has it. Only one tab plays, so it needs no locks."""

    def __init__(self, home: Home) -> None:
        super().__init__(home.folder, shared=False)
        self._home = home

    async def change_settings(self, changes: Mapping[str, object]) -> bool:
        return await super().change_settings(changes) and await self._home.keep()

    async def add_to_logbook(self, entries: Sequence[Entry]) -> bool:
        return await super().add_to_logbook(entries) and await self._home.keep()

    async def save_voyage(self, save: Save) -> bool:
        return await super().save_voyage(save) and await self._home.keep()


def write_files(folder: Path, files: Iterable[tuple[str, bytes | memoryview]]) -> None:
    for name, content in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)

"""The store of one home folder, which several games may be using at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from isla_voice.faults import Fault
from isla_voice.language.allowed import allowed
from isla_voice.language.pack import Pack
from isla_voice.records.logbook import Change, Logbook
from isla_voice.records.voyage import Save
from isla_voice.settings import Settings
from isla_voice.storage.disk import Disk
from isla_voice.storage.logbook_file import LogbookFile
from isla_voice.storage.save_slots import SaveSlots
from isla_voice.storage.settings_file import SettingsFile


class FileStore:
    """Each call blocks until the disk has answered."""

    def __init__(self, folder: Path, shared: bool = True, settings_in: Path | None = None) -> None:
        self._disk = Disk(folder, shared=shared)
        self._settings = SettingsFile(self._disk.within(settings_in or folder))
        self._logbook = LogbookFile(self._disk)
        self._slots = SaveSlots(self._disk)
        self._settings_are_checked = False

    async def read_settings(self) -> Settings:
        return self._settings.read()

    async def change_settings(self, changes: Mapping[str, object]) -> bool:
        return self._settings.change(changes)

    async def read_logbook(self) -> Logbook:
        return self._logbook.read()

    async def change_logbook(self, changes: Sequence[Change]) -> bool:
        return self._logbook.change(changes)

    async def read_saves(self) -> list[Save]:
        return self._slots.read_all()

    async def take_voyage(self, key: str) -> Save | None:
        return self._slots.take(key)

    async def save_voyage(self, save: Save, is_spent: Callable[[Save], bool]) -> bool:
        return self._slots.write(save, is_spent)

    def leave_voyage(self) -> None:
        self._slots.leave()

    def take_faults(self, pack: Pack) -> list[Fault]:
        if not self._settings_are_checked:
            self._settings_are_checked = True
            self._settings.complain(partial(allowed, pack))
        faults, self._disk.notices[:] = [*self._disk.notices], []
        return faults

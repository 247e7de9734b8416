"""The folders that hold models."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from isla_voice.faults import Fault, Misuse
from isla_voice.storage.folders import model_folders
from isla_voice.storage.models import installed
from isla_voice.storage.models.archive import unpack
from isla_voice.storage.models.catalogue import Kind, Listing, read_catalogue
from isla_voice.storage.models.installed import CHECKSUMS, Installed, models_in
from isla_voice.storage.renaming import move_into_place

Progress = Callable[[float], None]  # Told how much has arrived, from 0 to 1.
Convert = Callable[[Path, Path], None]  # From a folder of downloads to a new folder.

_GIVEN_UP = "given-up"  # An empty file, whose time is that of the next try.
_DAY = 24 * 60 * 60


class ModelStore:
    def __init__(self, folders: Sequence[Path], catalogue: Mapping[str, Listing]) -> None:
        """Models are found in all of `folders`, and fetched into the first."""
        self.folders = tuple(folders)
        self.catalogue = catalogue
        self._staging = self.folders[0] / ".downloads"

    @classmethod
    def default(cls) -> Self:
        return cls(model_folders(), read_catalogue())

    def installed(self) -> list[Installed]:
        """Each model once: the catalogue's in its order, then the others."""
        found: dict[str, Installed] = {}
        for folder in self.folders:
            for model in models_in(folder):
                found.setdefault(model.name, model)
        return [found[name] for name in {**self.catalogue, **found} if name in found]

    def path(self, name: str) -> Path | None:
        return next((model.path for model in self.installed() if model.name == name), None)

    def find(self, kind: Kind, language: str) -> list[Installed]:
        """The installed models of one kind that know a language, best first."""
        return [model for model in self.installed() if model.kind == kind and model.knows(language)]

    def vosk_name(self, language: str) -> str | None:
        """The Vosk model that was put here for a language, even if too little is left to find."""
        names = [model.name for model in self.find("vosk", language)]
        if listing := self.recommended("vosk", language):
            names += [listing.name for folder in self.folders if (folder / listing.name).exists()]
        return next(iter(names), None)

    def spelling(self, typed: str) -> str:
        """A model's own name, from one typed in any letter case. An unknown name is a misuse."""
        for name in (*self.catalogue, *(model.name for model in self.installed())):
            if name.lower() == typed.lower():
                return name
        raise Misuse("model_unknown", name=typed)

    def recommended(self, kind: Kind, language: str) -> Listing | None:
        fitting = (m for m in self.catalogue.values() if m.language in (language, ""))
        return next((listing for listing in fitting if listing.kind == kind), None)

    def is_intact(self, name: str) -> bool:
        """Whether this store, or one that it was copied from, fetched the model as it is now."""
        return any(installed.matches_checksums(folder / name) for folder in self.folders)

    def is_damaged(self, name: str) -> bool:
        recorded = any((folder / name / CHECKSUMS).exists() for folder in self.folders)
        return recorded and not self.is_intact(name)

    def dropped_zip(self, name: str) -> Path | None:
        zips = (folder / f"{name}.zip" for folder in self.folders)
        return next((file for file in zips if file.is_file()), None)

    def get(
        self, name: str, progress: Progress, convert: Convert | None = None, **patience: Any
    ) -> None:
        """Fetch a model unless it is intact. It appears whole or not at all."""
        from filelock import FileLock

        work = self._staging / name
        fetched, made = work / "fetched", work / "made"
        with self._explained(), FileLock(self._staging / f"{name}.lock"):
            if self.is_intact(name):  # Another game may have fetched it while this one waited.
                return
            work.mkdir(exist_ok=True)
            shutil.rmtree(made, ignore_errors=True)
            if not (archive := self.dropped_zip(name)):
                from isla_voice.storage.models.download import Downloader  # Play needs no HTTP.

                Downloader(self.catalogue[name], fetched, progress, **patience).fetch()
            if archive := archive or next(fetched.glob("*.zip"), None):
                made = unpack(archive, made)
            elif convert:
                convert(fetched, made)
            else:
                made = fetched
            installed.write_checksums(made)
            _delete(self.folders[0] / name)
            move_into_place(made, self.folders[0] / name)
            shutil.rmtree(work, ignore_errors=True)

    def remove(self, name: str) -> None:
        copies = [m.path for folder in self.folders for m in models_in(folder) if m.name == name]
        if name in self.catalogue:  # Also what is left of a damaged or half-fetched one.
            copies += [f / name for f in (*self.folders, self._staging) if (f / name).exists()]
        copies += filter(None, [self.dropped_zip(name)])  # Or the next launch would unpack it.
        if not copies:
            raise Fault("model_not_installed", name=name)
        with self._explained():
            for copy in copies:
                _delete(copy)

    def give_up_on(self, name: str, seconds: float = _DAY) -> None:
        """Remember that a model could not be had, so that no launch tries again for a while."""
        with suppress(OSError):
            (self._staging / name).mkdir(parents=True, exist_ok=True)
            (note := self._staging / name / _GIVEN_UP).touch()
            os.utime(note, (time.time() + seconds,) * 2)

    def has_failed(self, name: str) -> bool:
        return (self._staging / name / _GIVEN_UP).exists()

    def has_given_up_on(self, name: str) -> bool:
        """A note from more than a day ahead was written by a clock that was wrong."""
        note = self._staging / name / _GIVEN_UP
        return self.has_failed(name) and 0 < note.stat().st_mtime - time.time() <= _DAY

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT)
            line = "models_disk_full" if full else "models_unwritable"
            raise Fault(line, folder=self.folders[0]) from error


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
        path.with_name(f"{path.name}.json").unlink(missing_ok=True)  # A Piper voice's other half.

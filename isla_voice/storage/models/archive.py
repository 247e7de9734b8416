"""Unpacks a model's zip, without trusting it."""

import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from isla_voice.faults import Fault, reported_as

MOST_GROWTH = 10  # Speech models unpack to under three times their zip.
MOST_FILES = 1000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)


def unpack(archive: Path, folder: Path) -> Path:
    """Unpack into `folder`. Returns where the model is: there, or in the one folder it held."""
    fault = Fault("archive_damaged", file=archive.name)
    with reported_as(fault, *_DAMAGE), zipfile.ZipFile(archive) as zipped:
        members = zipped.infolist()
        # zipfile reads no more than the size that a member declares, so the sum is a limit.
        swells = sum(m.file_size for m in members) > MOST_GROWTH * archive.stat().st_size
        if swells or len(members) > MOST_FILES or any(_escapes(m.filename) for m in members):
            raise Fault("archive_unsafe", file=archive.name)
        folder.mkdir()
        zipped.extractall(folder)
    inside = list(folder.iterdir())
    return inside[0] if len(inside) == 1 and inside[0].is_dir() else folder


def _escapes(name: str) -> bool:
    path = PureWindowsPath(name)  # It knows both kinds of slash, and drives.
    return bool(path.anchor) or ".." in path.parts

"""Files that a family brings, loose or zipped, put in a folder where they can be read safely."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from isla_voice.faults import Fault
from isla_voice.packs.folder import write_files
from isla_voice.packs.formats import MOST_FILES

MOST_MEGABYTES = 40  # A phone holds them in its memory.

Upload = tuple[str, bytes | memoryview | None]  # A file's path, and its content if that was read.


@contextmanager
def unpacked(uploads: Sequence[Upload]) -> Iterator[Path]:
    """A scratch folder that holds them. A zip is opened as a folder of its own name."""
    _refuse_too_much([len(content) if content is not None else None for _, content in uploads])
    files = {name: bytes(content or b"") for name, content in uploads}
    with TemporaryDirectory() as scratch:
        try:
            if len(files) == 1 and (name := next(iter(files))).lower().endswith(".zip"):
                files = _unzipped(files[name], name[:-4] or "pack")
            paths = {PurePosixPath(name.replace("\\", "/").lstrip("/")): name for name in files}
            # This leaves out "..", and so any path that would climb out of its folder.
            shown = (path for path in paths if not any(map(_is_hidden, path.parts)))
            write_files(Path(scratch), ((str(path), files[paths[path]]) for path in shown))
        except (BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError) as error:
            raise Fault("upload_unreadable") from error
        yield Path(scratch)


def _unzipped(content: bytes, folder: str) -> dict[str, bytes]:
    with ZipFile(BytesIO(content)) as archive:
        members = [it for it in archive.infolist() if not it.filename.endswith(("/", "\\"))]
        _refuse_too_much([member.file_size for member in members])
        return {f"{folder}/{member.filename}": archive.read(member) for member in members}


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX")) or name.endswith(":")  # Or a drive, on Windows.


def _refuse_too_much(sizes: Sequence[int | None]) -> None:
    if len(sizes) > MOST_FILES or None in sizes or sum(filter(None, sizes)) > MOST_MEGABYTES * 1e6:
        raise Fault("upload_too_much", megabytes=MOST_MEGABYTES, files=MOST_FILES)

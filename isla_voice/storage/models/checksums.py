"""Checksums of downloads, and of installed models in the format of `sha256sum`."""

import hashlib
from pathlib import Path

from isla_voice.storage.models.catalogue import Download

SEAL = "SHA256SUMS"


def matches(file: Path, download: Download) -> bool:
    algorithm, _, expected = download.checksum.partition(":")
    return _digest(file, algorithm) == expected


def seal(folder: Path) -> None:
    """Record what a model's files hold, so that later damage shows, even on another machine."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != SEAL)
    lines = [f"{_digest(file)}  {file.relative_to(folder).as_posix()}\n" for file in files]
    (folder / SEAL).write_text("".join(lines), "utf-8", newline="\n")


def is_intact(folder: Path) -> bool:
    """Whether a folder was sealed, and still holds all that it held then."""
    try:
        sums = [line.split("  ", 1) for line in (folder / SEAL).read_text("utf-8").splitlines()]
        return bool(sums) and all(_digest(folder / name) == digest for digest, name in sums)
    except (OSError, ValueError):
        return False


def _digest(file: Path, algorithm: str = "sha256") -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, algorithm).hexdigest()

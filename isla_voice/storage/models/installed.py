"""Recognises the models in a folder, however they got there, and tells if they are intact."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from isla_voice import shipped
from isla_voice.storage.models.catalogue import Kind

CHECKSUMS = "SHA256SUMS"  # In the format of `sha256sum`.

# Makers put the language in the name: "fr_FR-siwis-medium", "vosk-model-small-fr-0.22".
_LANGUAGE = re.compile(r"(?:vosk-model-(?:small-)?)?([a-z]{2,3})(?:[-_]|$)", re.IGNORECASE)
_KOKORO_WEIGHTS = "model_quantized"
_MARKERS: dict[str, Kind] = {
    "am/final.mdl": "vosk",
    "final.mdl": "vosk",
    "model.bin": "whisper",
    "af_heart.bin": "kokoro",
}


@dataclass(frozen=True)
class Installed:
    name: str
    kind: Kind
    path: Path  # What its engine opens: a Piper voice's `.onnx` file, or else a folder.

    @property
    def language(self) -> str:
        named = _LANGUAGE.match(self.name)
        return named[1].lower() if named else ""

    def knows(self, language: str) -> bool:
        if self.kind == "kokoro":
            return language in ("en", "fr", "es")
        return self.kind == "whisper" or self.language == language


def models_in(folder: Path) -> Iterator[Installed]:
    for entry in _visible(folder, "*"):
        yield from _voices(entry)
        # Windows unpacks a zip into one more folder of the same name.
        for place in (entry, entry / entry.name):
            for marker, kind in _MARKERS.items():
                if _visible(place, marker):
                    yield Installed(entry.name, kind, place)
    yield from _voices(folder)


def digest(file: Path, algorithm: str = "sha256") -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, algorithm).hexdigest()


def write_checksums(folder: Path) -> None:
    """Record what a model's files hold, so that later damage shows, even on another machine."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != CHECKSUMS)
    lines = [f"{digest(file)}  {file.relative_to(folder).as_posix()}\n" for file in files]
    (folder / CHECKSUMS).write_text("".join(lines), "utf-8", newline="\n")


def matches_checksums(folder: Path) -> bool:
    try:
        sums = [row.split("  ", 1) for row in (folder / CHECKSUMS).read_text("utf-8").splitlines()]
        return bool(sums) and all(digest(folder / name) == expected for expected, name in sums)
    except (OSError, ValueError):
        return False


def _voices(folder: Path) -> list[Installed]:
    files = _visible(folder, "*.onnx")
    others = (_KOKORO_WEIGHTS, shipped.NETWORK.stem)
    return [Installed(file.stem, "piper", file) for file in files if file.stem not in others]


def _visible(folder: Path, pattern: str) -> list[Path]:
    """Leaves out downloads in progress, and the `._` twins that macOS puts on a USB stick."""
    try:
        return sorted(path for path in folder.glob(pattern) if not path.name.startswith("."))
    except OSError:  # Such as the stick's `lost+found`.
        return []

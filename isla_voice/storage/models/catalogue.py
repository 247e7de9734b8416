"""The models that `isla models get` knows, from `models/catalogue.toml`."""

import tomllib
from typing import Literal

from isla_voice import shipped
from isla_voice.frozen import Frozen

Kind = Literal["whisper", "vosk", "piper", "kokoro"]


class Download(Frozen):
    path: str  # Within the source.
    size: int  # In bytes.
    checksum: str  # "sha256:…" or "md5:…".

    @property
    def name(self) -> str:
        """An installed model is one flat folder."""
        return self.path.rpartition("/")[2]


class Listing(Frozen):
    name: str
    kind: Kind
    language: str = ""  # Empty for a model that knows several.
    licence: str
    source: str  # The address of the folder that holds its files.
    files: tuple[Download, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def megabytes(self) -> int:
        return round(self.size / 1e6)


def read_catalogue() -> dict[str, Listing]:
    """Every listing by name, the best of each kind and language first."""
    models = tomllib.loads((shipped.MODELS / "catalogue.toml").read_text("utf-8"))["models"]
    return {name: Listing(name=name, **model) for name, model in models.items()}

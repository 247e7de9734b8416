"""What the page supplies. `web/src/bridge.ts` and `web/src/workers/` are the other side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

Numbers = Any  # A flat array of 32-bit floats: numpy's on the way out, a memoryview on the way in.
Upload = tuple[str, memoryview | None]  # A chosen file's path, and its content if that was read.


@dataclass(frozen=True)
class Devices:
    # A "closed" one is allowed, and opens again when the game listens.
    microphone: Literal["off", "refused", "missing", "starting", "on", "closed", "lost"] = "off"
    away: bool = False  # A call, a locked screen or another app has taken the sound.
    voices: Mapping[str, Sequence[str]] = field(default_factory=dict)  # By language.


class Page(Protocol):
    def show(self, changes: str, /) -> object:
        """Some of the fields of the view, as JSON."""

    def trouble(self, name: str, present: bool, /) -> object: ...

    async def say(
        self, text: str, language: str, voice: str, rate: float, gain: float, /
    ) -> Literal["spoken", "cut", "failed"]: ...

    async def play(self, sound: bytes, gain: float, balanced: bool, /) -> bool:
        """Whether it was played to its end."""

    def hush(self) -> object: ...

    def load_sea(self, sound: bytes, /) -> object: ...

    def set_sea(self, gain: float, /) -> object: ...

    async def offer(
        self, name: str, content: bytes, /
    ) -> Literal["downloaded", "shared", "unsaved"]: ...


class Database(Protocol):
    """It tells the page of its own troubles."""

    async def read(self) -> Sequence[tuple[str, memoryview]] | None: ...

    async def write(self, changed: list[tuple[str, bytes]], removed: list[str], /) -> bool:
        """All or nothing."""


class Models(Protocol):
    """The listener's network, and the graphs of `web/build/whisper_onnx.py`."""

    async def listen(self, features: Numbers, bands: int, /) -> Numbers: ...

    async def encode(self, features: Numbers, bands: int, /) -> Numbers: ...

    async def project(self, name: str, encoded: Numbers, steps: int, /) -> None:
        """Keep a sound under a name, ready for any number of decodings."""

    async def decode(self, name: str, inputs: list[tuple[str, Any]], /) -> Mapping[str, Any]:
        """The decoder's outputs. Each input is a flat array of 32-bit integers."""

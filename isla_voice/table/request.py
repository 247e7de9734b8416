"""What a frontend asks for when it opens a table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isla_voice.dialogue.state import Venue
from isla_voice.storage.folders import home_folder


@dataclass(frozen=True)
class Request:
    venue: Venue
    home: Path = field(default_factory=home_folder)
    overrides: Mapping[str, object] = field(default_factory=dict)  # Settings, for this sitting.
    seed: int | None = None
    resume: bool = False
    pack: Path | None = None
    events: Path | None = None
    system_language: str = "en"
    voices: Callable[[str], Sequence[str]] = lambda language: ()

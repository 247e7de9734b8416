"""What a host asks for when it lays a table, and what it supplies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isla_voice.dialogue.state import Venue
from isla_voice.faults import Fault
from isla_voice.language.pack import Pack
from isla_voice.messages import Event
from isla_voice.ports.store import Store
from isla_voice.records.voyage import AT_HOME
from isla_voice.settings import Settings


@dataclass(frozen=True)
class Request:
    venue: Venue
    overrides: Mapping[str, object] = field(default_factory=dict)  # Settings, for this sitting.
    seed: int | None = None
    resume: bool = False
    pack: Path | None = None  # Absolute, since a save may be resumed from another folder.
    system_language: str = "en"
    place: str = AT_HOME


@dataclass(frozen=True)
class Host:
    store: Store
    # These three take the path of a family's own pack, and raise a Fault if it cannot be played.
    load_pack: Callable[[str, Path | None, str], Pack]  # Also by language, and set of islands.
    languages_of: Callable[[Path | None], tuple[str, ...]]
    identity: Callable[[Path], str]
    events: Callable[[Event], None] = lambda event: None
    installed: Mapping[str, Path] = field(default_factory=dict)  # A family's packs, by id.
    faults: Sequence[Fault] = ()  # Of the host's own, for the Captain to tell.
    voices: Callable[[str], Sequence[str]] = lambda language: ()
    # The model to fetch before a language can be heard, if one is lacking.
    missing_model: Callable[[Settings, str], str | None] = lambda settings, language: None
    close: Callable[[], None] = lambda: None

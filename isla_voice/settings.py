"""How a family likes to play: set by voice, in a file or by flags."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal
from unicodedata import normalize

from pydantic import BeforeValidator, Field

from isla_voice.frozen import Frozen, NotBool
from isla_voice.rules.components import MOST_PLAYERS, Level
from isla_voice.text.plain import one_line

SYSTEM_VOICE = "system"
SLOWEST, FASTEST = 0.7, 3.0
LONGEST_NAME = 40
LONGEST_PHRASE = 80
MOST_OWN_WORDS = 20  # For each command.

_USUAL_VOLUME = 7
_STEP_UP, _STEP_DOWN = 2.0, 3.0  # Decibels for each step of a volume setting.


def language_code(tag: str) -> str:
    """The "fr" of "FR", "fr-CA", "fr_FR.UTF-8" or a list such as "fr:en"."""
    return re.split("[-_.@:]", tag.strip().lower())[0]


def gain(volume: int) -> float:
    steps = volume - _USUAL_VOLUME
    return 10 ** (steps * (_STEP_UP if steps > 0 else _STEP_DOWN) / 20) if volume else 0.0


def _plain(text: object) -> object:
    return one_line(text) if isinstance(text, str) else text


def _keyword(text: object) -> object:
    return (
        re.sub("[ -]", "_", normalize("NFKC", text).strip().lower())
        if isinstance(text, str)
        else text
    )


def _language(text: object) -> object:
    return language_code(text) if isinstance(text, str) else text


def _listed(names: object) -> object:
    return names.strip(", ").split(",") if isinstance(names, str) else names


def _names(names: object) -> object:
    """A comma parts two names, even inside one pair of quotes."""
    if isinstance(names, list) and names and all(isinstance(name, str) for name in names):
        names = ",".join(name.strip(", ") for name in names)
    return _listed(names)


_Keyword = BeforeValidator(_keyword)
_Text = Annotated[str, Field(max_length=LONGEST_PHRASE), BeforeValidator(_plain)]
_Phrases = Annotated[tuple[_Text, ...], Field(max_length=MOST_OWN_WORDS), BeforeValidator(_listed)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), BeforeValidator(_plain)]
Variant = Literal["classic", "sea_wolves", "challenge", "daily", "endless"]
Spyglass = Literal["open", "ear", "secret"]
Pace = Literal["full", "brisk"]


@dataclass(frozen=True)
class Traits:
    """All that a profile changes. The defaults suit a home."""

    has_driver: bool = False  # Who takes no turn, must not be hurried, and can press no key.
    box_sleeps: bool = True
    road_noise: bool = False  # So the voice is made brighter and more even.
    voice_gain: float = 1.0
    speaker_patience: float = 0.0  # Seconds for Bluetooth to connect.
    lead_in: float = 0.0  # Seconds of silence first, since Bluetooth loses them as it wakes.


_PROFILES = {
    "home": Traits(),
    "car": Traits(
        has_driver=True,
        box_sleeps=False,
        road_noise=True,
        voice_gain=1.4,
        speaker_patience=20.0,
        lead_in=2.0,
    ),
}


class Settings(Frozen):
    language: Annotated[_Text, BeforeValidator(_language)] = ""  # Empty follows the system.
    speed: Annotated[float, NotBool] = Field(default=1.0, ge=SLOWEST, le=FASTEST)
    volume: Annotated[int, NotBool] = Field(default=7, ge=1, le=10)
    effects: Annotated[int, NotBool] = Field(default=7, ge=0, le=10)
    voice: _Text = ""  # A voice's name, SYSTEM_VOICE, or empty for the language's default.
    narration: Annotated[Literal["full", "brief"], _Keyword] = "full"
    reading: Annotated[Literal["once", "slow", "twice"], _Keyword] = "once"

    level: Annotated[Level | None, _Keyword] = None
    variant: Annotated[Variant, _Keyword] = "classic"
    spyglass: Annotated[Spyglass, _Keyword] = "open"
    pace: Annotated[Pace, _Keyword] = "full"
    shares: bool = False
    theme: _Text = ""  # A set of islands or an installed pack. Empty goes from set to set.
    crew: Annotated[int | None, NotBool] = Field(default=None, ge=1, le=MOST_PLAYERS)
    players: Annotated[
        tuple[Name, ...], Field(max_length=MOST_PLAYERS), BeforeValidator(_names)
    ] = ()

    profile: Annotated[Literal["home", "car"], _Keyword] = "home"
    pictures: bool = True
    screen_reader: bool = False
    push_to_talk: bool = False
    switch: bool = False
    clap: bool = False
    interruption: bool = True
    recogniser: Annotated[Literal["auto", "vosk", "whisper"], _Keyword] = "auto"
    input_device: _Text = ""
    output_device: _Text = ""
    spyglass_device: _Text = ""  # An earbud, for the holder of the secret spyglass.
    wake_phrase: _Text = ""
    words: dict[str, _Phrases] = {}  # By a command's name: "keep", or "speed.up".

    @property
    def traits(self) -> Traits:
        return _PROFILES[self.profile]

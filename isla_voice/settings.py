"""How a family likes to play: set by voice, in a file or by flags."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from isla_voice.messages import Intent
from isla_voice.rules.box import MOST_PLAYERS, Level

SLOWEST, FASTEST = 0.7, 3.0
LONGEST_NAME = 40
LONGEST_PHRASE = 80

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Phrase = Annotated[str, Field(min_length=1, max_length=LONGEST_PHRASE)]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    language: str = ""  # Empty follows the system.
    speed: float = Field(default=1.0, ge=SLOWEST, le=FASTEST)
    volume: int = Field(default=7, ge=1, le=10)
    effects: int = Field(default=7, ge=0, le=10)
    voice: str = ""  # A Piper voice's name, "system", or empty for the language's default.
    narration: Literal["full", "brief"] = "full"
    reading: Literal["once", "slow", "twice"] = "once"

    level: Level | None = None
    variant: Literal["classic", "sea_wolves", "challenge"] = "classic"
    crew: int | None = Field(default=None, ge=1, le=MOST_PLAYERS)
    players: tuple[Name, ...] = Field(default=(), max_length=MOST_PLAYERS)

    profile: Literal["home", "car"] = "home"
    screen_reader: bool = False
    push_to_talk: bool = False
    switch: bool = False
    clap: bool = False
    interruption: bool = True
    recogniser: Literal["auto", "vosk", "whisper"] = "auto"
    input_device: str = ""
    output_device: str = ""
    wake_phrase: str = Field(default="", max_length=LONGEST_PHRASE)
    words: dict[Intent, Annotated[tuple[Phrase, ...], Field(max_length=20)]] = {}

"""All that the dialogue remembers between one input and the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from isla_voice.dialogue.moments import Moment
from isla_voice.messages import Command, Cue, Intent, Theme
from isla_voice.records import Logbook, Voyage
from isla_voice.settings import Settings, Spyglass


class Venue(StrEnum):
    TYPED = auto()
    ALOUD = auto()
    BOX = auto()  # Aloud, on a shelf, where anyone may walk up.
    REMOTE = auto()  # Through a home assistant: words only, with no keys and no timers.

    @property
    def listens(self) -> bool:
        """Whether the game has the microphone and the speaker."""
        return self in (Venue.ALOUD, Venue.BOX)


@dataclass(frozen=True)
class Aside:
    moment: Moment
    command: Command | None = None  # What a yes would do.
    beneath: Moment | None = None  # The pause that a no returns to.


@dataclass(frozen=True)
class Party:
    """What belongs to a box's family, or to its visitors."""

    settings: Settings
    logbook: Logbook
    voyage: Voyage | None = None
    long_break: bool = False
    theme: Theme = field(default_factory=Theme)


@dataclass(frozen=True)
class State:
    venue: Venue
    settings: Settings
    logbook: Logbook
    seed: int  # Of the next voyage.
    usual_language: str = "en"  # The flag's or the system's, and what "back to normal" restores.
    seeded: bool = False
    practice_seed: int | None = None  # Of a seeded voyage from an earlier sitting.
    flagged: frozenset[str] = frozenset()  # Settings that flags gave, and so are not asked for.
    long_break: bool = False
    private: bool = False  # The host can reach the holder of the spyglass alone.

    theme: Theme = field(default_factory=Theme)  # Until there is a voyage, which has its own.
    voyage: Voyage | None = None
    saved: bool = True  # The voyage is stored as it stands.
    visiting: bool = False  # The crew at a box is not its family.
    away: Party | None = None  # Whichever of the two is not playing.
    setup: Moment | None = None  # The set-up question, until the voyage has the floor.
    aside: Aside | None = None
    named: tuple[str, ...] = ()  # The players who have given their names, one by one.
    theme_said: bool = False  # The next voyage's islands have been named.
    shelf_page: int = 0  # How many times some story titles have been read out.

    view: Spyglass = "open"  # How the token in view is known. It is open once it has been named.
    warned: bool = False  # That there is no private channel.

    objections: tuple[Intent, ...] = ()  # The shouts that would contest a decision just taken.
    murmur: Command | None = None  # What the last words may have meant. A lull brings the question.
    talked: bool = False  # Since the last lull.
    misses: int = 0  # At this question.
    scanned: int | None = None  # The choice last offered to a switch.
    adjusting: bool = False  # The switch is going round the settings.

    told: Mapping[str, int] = field(default_factory=dict)  # The wording last used, by line.
    last_said: tuple[Cue, ...] = ()
    speaking: bool = False  # That has not yet been played to its end.
    leaving: bool = False  # It is the farewell, which nothing may follow.
    unheard: tuple[Cue, ...] = ()  # What a pause cut short.

    @property
    def language(self) -> str:
        return self.settings.language or self.usual_language

    @property
    def brisk(self) -> bool:
        return self.settings.pace == "brisk"

    @property
    def is_practice(self) -> bool:
        """The logbook is the family's, and this voyage must stay out of it."""
        return self.voyage is not None and self.voyage.game.seed == self.practice_seed

    @property
    def theme_in_play(self) -> Theme:
        return self.voyage.theme if self.voyage else self.theme

    @property
    def reads_aloud(self) -> bool:
        """Whether the game has the speaker, and so knows how much of the list was heard."""
        return self.venue.listens and not self.settings.screen_reader

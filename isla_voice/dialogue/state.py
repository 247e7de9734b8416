"""All that the dialogue remembers between one input and the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from isla_voice.intents import Intent
from isla_voice.messages import Command, Cue, Theme
from isla_voice.records.logbook import Logbook
from isla_voice.records.players import CheckedCrew, Crew, Player
from isla_voice.records.roster import Roster
from isla_voice.records.voyage import AT_HOME, VISITING, Save, Voyage
from isla_voice.rules.components import Level
from isla_voice.rules.game import Phase, Result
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


class Moment(StrEnum):
    """What the game is waiting to be told. `moments.py` has the rule of each."""

    # Setting up.
    SAME_CREW = auto()  # A box has been woken.
    CARRY_ON = auto()
    OLD_MAP = auto()
    AS_BEFORE = auto()
    CREW = auto()
    EARLIER_CREW = auto()
    SAME_PLAYER = auto()
    ALSO_ABOARD = auto()
    LEVEL = auto()
    STORY = auto()
    # On a voyage.
    READY = auto()
    LISTENING = auto()  # The game is reading the list aloud.
    SAIL = auto()  # The list was handed over as text, and is complete at the next "ready".
    ISLAND = auto()
    FLAG = auto()
    DECIDE = auto()
    FIRE = auto()
    LAND = auto()
    AGAIN = auto()
    # Asides. Each returns to the moment that it interrupted.
    CONFIRM = auto()
    CLARIFY = auto()
    PAUSED = auto()
    CUT_OFF = auto()  # Paused, because the speaker or the microphone has gone.


OFFERS = (Moment.CARRY_ON, Moment.OLD_MAP)  # Of a saved voyage.
LOOKOUT = (Moment.ISLAND, Moment.FLAG)
UNDER_WAY = (*LOOKOUT, Moment.DECIDE, Moment.FIRE, Moment.LAND)
RUNS = ("challenge", "endless")  # The list grows with each win.
PAUSES = (Moment.PAUSED, Moment.CUT_OFF)
_PHASES = {
    Phase.DECIDE: Moment.DECIDE,
    Phase.FIRE: Moment.FIRE,
    Phase.LAND: Moment.LAND,
    Phase.OVER: Moment.AGAIN,
}


class Unsaved(StrEnum):
    """The worst that would be lost if the game closed now."""

    NOTHING = auto()
    VOYAGE = auto()
    STARS = auto()


@dataclass(frozen=True)
class Aside:
    moment: Moment
    command: Command | None = None  # What a yes would do.
    beneath: Moment | None = None  # The pause that a no returns to.


@dataclass(frozen=True)
class Muster:
    """Who is to sail, and what the Captain has still to find out about them."""

    crew: CheckedCrew = ()
    guesses: tuple[CheckedCrew, ...] = ()  # Earlier crews that this may be, to ask about in turn.
    size: int = 0  # If it is none of them, newcomers make up this number.
    naming: bool = False  # Names are being given one by one.
    joining: bool = False  # The last of them may have come instead of the others.
    all_new: bool = False  # They have said that they are a new crew.
    hurried: bool = False  # They have asked to sail, so no more is asked than who they are.
    declined: tuple[str, ...] = ()  # The saved voyages that they would not carry on.


@dataclass(frozen=True)
class State:
    venue: Venue
    settings: Settings
    seed: int  # Of the next voyage.
    serial: int = 0  # The next id. It starts by chance, so that no two homes give the same.
    usual_language: str = "en"  # The flag's or the system's, and what "back to normal" restores.
    seeded: bool = False
    flagged: frozenset[str] = frozenset()  # Settings that flags gave, and so are not asked for.
    private: bool = False  # The host can reach the holder of the spyglass alone.
    home_place: str = AT_HOME
    family_settings: Settings | None = None  # Set aside, while visitors play at a box.

    # The table keeps these true.
    now: float = 0.0  # In seconds since 1970.
    today: int = 1  # The local date, as `date.toordinal` counts.
    logbook: Logbook = field(default_factory=Logbook)
    saves: tuple[Save, ...] = ()  # The latest first.
    unsaved: Unsaved = Unsaved.NOTHING

    muster: Muster = Muster()
    theme: Theme = field(default_factory=Theme)  # Until there is a voyage, which has its own.
    voyage: Voyage | None = None
    setup: Moment | None = None  # The set-up question, until the voyage has the floor.
    aside: Aside | None = None
    introduced: Crew = ()  # The crew that the Captain last named.
    break_noted: float = 0.0  # When he last offered a new map after a long break.
    theme_said: bool = False  # The next voyage's islands have been named.
    shelf_page: int = 0  # How many times some story titles have been read out.

    view: Spyglass = "open"  # How the token in view is known. It is open once it has been named.
    warned: bool = False  # That there is no private channel.

    objections: tuple[Intent, ...] = ()  # The shouts that would contest a decision just taken.
    maybe: Command | None = None  # What the last words may have meant. A lull brings the question.
    talked: bool = False  # Since the last lull.
    misses: int = 0  # At this question.
    quoted: tuple[Command, ...] = ()  # The commands that the Captain has named at this question.
    scanned: int | None = None  # The choice last offered to a switch.
    adjusting: bool = False  # The switch is going round the settings.

    told: Mapping[str, int] = field(default_factory=dict)  # The wording last used, by line.
    last_said: tuple[Cue, ...] = ()
    speaking: bool = False  # That has not yet been played to its end.
    leaving: bool = False  # It is the farewell, which nothing may follow.
    unheard: tuple[Cue, ...] = ()  # What a pause cut short.

    @property
    def moment(self) -> Moment:
        return self.aside.moment if self.aside else self.main_moment

    @property
    def main_moment(self) -> Moment:
        """The moment that an aside will return to."""
        if self.setup or self.voyage is None:
            return self.setup or Moment.CREW
        game = self.voyage.game
        if game.phase is Phase.CALL:
            return Moment.FLAG if game.under_attack else Moment.ISLAND
        if game.sailed:
            return _PHASES[game.phase]
        if not self.voyage.list_begun:
            return Moment.READY
        return Moment.LISTENING if self.reads_aloud else Moment.SAIL

    @property
    def language(self) -> str:
        return self.settings.language or self.usual_language

    @property
    def level(self) -> Level:
        """Of the next voyage. Easy has too few elements for a list that grows."""
        chosen = self.settings.level or Level.EASY
        return Level.NORMAL if self.settings.variant in RUNS and chosen is Level.EASY else chosen

    @property
    def brisk(self) -> bool:
        return self.settings.pace == "brisk"

    @property
    def reads_aloud(self) -> bool:
        """Whether the game has the speaker, and so knows how much of the list was heard."""
        return self.venue.listens and not self.settings.screen_reader

    @property
    def theme_in_play(self) -> Theme:
        return self.voyage.theme if self.voyage else self.theme

    @property
    def next_view(self) -> Spyglass:
        chosen = self.settings.spyglass
        return "ear" if chosen == "secret" and not self.private else chosen

    @property
    def visiting(self) -> bool:
        return self.family_settings is not None

    @property
    def place(self) -> str:
        return VISITING if self.visiting else self.home_place

    @property
    def roster(self) -> Roster:
        return Roster(self.logbook, self.saves, self.place)

    @property
    def crew(self) -> Crew:
        """Who is to sail next."""
        return self.logbook.latest(self.muster.crew)

    @property
    def listeners(self) -> Crew:
        """Who the Captain is talking to."""
        is_sailing = self.voyage and not self.setup and not self.voyage.over
        return self.logbook.latest(self.voyage.aboard) if self.voyage and is_sailing else self.crew

    @property
    def holder(self) -> str:
        assert self.voyage
        return self.name_of(self.voyage.holder)

    def name_of(self, player: Player) -> str:
        return self.logbook.latest((player,))[0].name

    @property
    def waiting(self) -> list[Save]:
        """The saved voyages that are unfinished, or whose ending nobody heard."""
        return [
            save
            for save in self.saves
            if save.voyage.game.result is not Result.ABANDONED
            and not (save.ending_heard if save.voyage.over else self.logbook.has(save.voyage))
        ]

    @property
    def is_unfinished(self) -> bool:
        return self.voyage is not None and not self.voyage.over

    @property
    def is_under_way(self) -> bool:
        """From the reading of the list to the ending."""
        return self.voyage is not None and self.voyage.list_begun and not self.voyage.over

    @property
    def is_paused(self) -> bool:
        return self.moment in PAUSES

    @property
    def is_solo(self) -> bool:
        return self.voyage is None or self.voyage.game.players == 1

    @property
    def is_at_sea(self) -> bool:
        return self.main_moment in UNDER_WAY

    @property
    def is_debate(self) -> bool:
        return self.main_moment in (Moment.DECIDE, Moment.LAND) and not self.is_solo

    @property
    def is_secret(self) -> bool:
        return self.view == "secret" and self.main_moment in (*LOOKOUT, Moment.DECIDE)

    @property
    def is_only_a_sound(self) -> bool:
        return self.view == "ear" and self.moment in (*LOOKOUT, Moment.DECIDE)

    @property
    def is_describing(self) -> bool:
        return self.view == "secret" and self.moment is Moment.DECIDE

    @property
    def is_too_soon(self) -> bool:
        """At a brisk pace, one decision leads to the next. A shout may still be about the first."""
        return bool(self.objections) and self.moment is Moment.DECIDE

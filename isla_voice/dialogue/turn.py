"""The scratch pad on which one answer is put together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from isla_voice.dialogue.state import State
from isla_voice.language import wording
from isla_voice.language.pack import Pack
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Cue, Event, Gap, Say, Sound, Theme
from isla_voice.records import Entry, Voyage
from isla_voice.rules.chance import chance
from isla_voice.rules.game import Game
from isla_voice.settings import Settings

_NOT_WHEN_BRISK = (
    "island_reached",
    "offer_whole_map",
    "promoted_",
    "teach_stars",
    "teach_land",
    "teach_two_skulls",
)


@dataclass(frozen=True)
class Library:
    """What there is to play with, by language."""

    pack: Callable[[str, Any, str], Pack]  # Also by a theme's pack and its islands.
    voices: Callable[[str], Sequence[str]]
    missing_model: Callable[[Settings, str], str | None] = lambda settings, language: None
    # What a crew's choice stands for, if it can be played.
    theme: Callable[[str, str], Theme | None] = lambda language, choice: None


class Turn:
    """Lives for one step only, so the dialogue stays pure from outside."""

    def __init__(self, library: Library, state: State) -> None:
        self.library = library
        self.before = self.state = state
        self.cues: list[Cue] = []
        self.events: list[Event] = []
        self.entries: list[Entry] = []
        self.remembered: dict[str, object] = {}
        self.secret = False  # Whether what is said now must later leave the screen.
        self.asks = True  # Whether the answer ends with the question.
        self.has_asked = False  # At a brisk pace, the thing's name is the question.
        self.whispers = False  # Whether the holder is then told the secret, if there is one.
        self.explains = False  # And what that thing is.
        self.typed = False  # Text is answered at once, since no lull will follow it.
        self.last = False
        self.ending_heard = False

    @property
    def pack(self) -> Pack:
        theme = self.state.theme_in_play
        return self.library.pack(self.state.language, theme.pack, theme.islands)

    @property
    def phrasebook(self) -> Phrasebook:
        return _phrasebook(self.pack, tuple(self.state.settings.words.items()))

    @property
    def voyage(self) -> Voyage:
        assert self.state.voyage is not None
        return self.state.voyage

    @property
    def game(self) -> Game:
        return self.voyage.game

    @property
    def has_moved(self) -> bool:
        """Whether this answer has changed the game."""
        return self.before.voyage is None or self.game != self.before.voyage.game

    @property
    def players(self) -> int:
        """How many the Captain is talking to. Until that is known, it is one."""
        voyage, settings = self.state.voyage, self.state.settings
        if voyage and not voyage.over and not self.state.setup:
            return len(voyage.crew)
        return settings.crew or len(settings.players) or 1

    def change(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def move(self, game: Game, **changes: object) -> None:
        self.change(voyage=self.voyage.but(game=game, **changes))

    def choose(self, **settings: object) -> None:
        """Change settings for this sitting only."""
        self.change(settings=self.state.settings.but(**settings))

    def remember(self, **settings: object) -> None:
        self.remembered |= settings
        self.choose(**settings)

    def write(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.change(logbook=entry(self.state.logbook))

    def log(self, event: str, **fields: object) -> None:
        self.events.append({"event": event, **fields})

    def say(self, line: str, /, pace: float = 1.0, shows: str = "", **details: object) -> None:
        brief = self.state.settings.narration == "brief" or self.state.brisk
        if self.state.brisk and line.startswith(_NOT_WHEN_BRISK):
            return
        if self.state.brisk and f"brisk_{line}" in self.pack.lines:
            line = f"brisk_{line}"
        if options := wording.wordings(self.pack, line, details, brief):
            text = wording.fill(self.vary(line, options), details, self.players)
            self.cues.append(Say(text, pace, self.secret, shows=self.picture(shows)))

    def teach(self, lesson: str, /, **details: object) -> bool:
        """Give a rule when it first matters, and never again. Returns whether it was new."""
        if new := lesson not in self.state.logbook.lessons:
            self.write(lambda book: book.with_lesson(lesson))
            self.say(f"teach_{lesson}", 1.0, "", **details)
        return new

    def picture(self, thing: str) -> str:
        """Sea Wolves plays with the card's uncoloured side."""
        return thing if thing and self.voyage.variant != "sea_wolves" else ""

    def sound(self, name: str) -> None:
        self.cues.append(Sound(name, self.caption(name), self.secret))

    def caption(self, sound: str) -> str:
        line = f"sound_{sound}"
        return self.word(line) if line in self.pack.lines else ""

    def gap(self, seconds: float) -> None:
        self.cues.append(Gap(seconds))

    def word(self, line: str, /, **details: object) -> str:
        return wording.fill(wording.wordings(self.pack, line, details)[0], details, self.players)

    def joined(self, names: Sequence[str], last_join: str = "list_and") -> str:
        return wording.joined(self.pack, names, last_join)

    def names(self, things: Sequence[str]) -> str:
        return self.joined([self.pack.things[thing].name for thing in things])

    def description(self, thing: str) -> str:
        return self.vary(f"thing {thing}", self.pack.things[thing].descriptions)

    def vary(self, key: str, options: Sequence[str]) -> str:
        """Take the options in turn from a chance start, so that all come before any returns."""
        state = self.state
        last = state.told.get(key, state.logbook.told.get(key))
        place = int(chance(state.seed, key).random() * 60) if last is None else last + 1
        self.change(told={**state.told, key: place})
        return options[place % len(options)]

    def log_wordings(self) -> None:
        """So that the next sitting takes them up from here. Too often would wear the disk."""
        told = self.state.told
        if not self.state.seeded and (self.entries or (self.last and self.state.logbook.lessons)):
            self.write(lambda book: book.but(told={**book.told, **told}))


@lru_cache(maxsize=16)
def _phrasebook(pack: Pack, own_words: tuple[tuple[str, tuple[str, ...]], ...]) -> Phrasebook:
    """Building one takes as long as several turns."""
    return Phrasebook.of(pack, dict(own_words))

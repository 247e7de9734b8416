"""The scratch pad on which one answer is put together."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from isla_voice.dialogue.state import State
from isla_voice.language import wording
from isla_voice.language.pack import Pack, mixed
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import ALL_SETS, FIRST_SET, Cue, Event, Gap, Say, Sound, Theme
from isla_voice.records.logbook import Change
from isla_voice.records.players import Crew
from isla_voice.records.voyage import Save, Voyage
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
    # Likewise a saved voyage, with its theme. If it cannot, the flag says whether to tell why.
    opened: Callable[[Save, bool], Voyage | None] = lambda save, tell: save.voyage
    languages: Callable[[Any], Sequence[str]] = lambda pack: ("en", "fr", "es")

    def pack_for(self, language: str, theme: Theme) -> Pack:
        if theme.islands != ALL_SETS:
            return self.pack(language, theme.pack, theme.islands)
        sets = self.pack(language, theme.pack, FIRST_SET).sets or (FIRST_SET,)
        return mixed(*(self.pack(language, theme.pack, islands) for islands in sets))


class Turn:
    """Each step makes a new one and returns it, so the dialogue stays pure from outside."""

    def __init__(self, library: Library, state: State) -> None:
        self.library = library
        self.before = self.state = state
        self.cues: list[Cue] = []
        self.events: list[Event] = []
        self.changes: list[Change] = []  # To the logbook.
        self.remembered: dict[str, object] = {}  # Settings to keep for next time.
        self.typed = False  # Text is answered at once, since no lull will follow it.
        self.secret = False  # What is said now must later leave the screen.
        self.asked = False  # The answer already ends with what the crew should do next.
        self.whisper: Literal["", "secret", "explanation"] = ""  # For the holder, afterwards.
        self.last = self.ending_heard = self.understood = False
        self._addressed: Crew = ()

    @property
    def pack(self) -> Pack:
        return self.library.pack_for(self.state.language, self.state.theme_in_play)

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
        return self.before.voyage is None or self.game.position != self.before.voyage.game.position

    @property
    def players(self) -> int:
        """How many the Captain is talking to. Until that is known, it is one."""
        return len(self._addressed or self.state.listeners) or 1

    @contextmanager
    def talking_to(self, players: Crew) -> Iterator[None]:
        self._addressed = players
        yield
        self._addressed = ()

    def change(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def muster(self, **changes: Any) -> None:
        self.change(muster=replace(self.state.muster, **changes))

    def new_id(self) -> str:
        self.change(serial=self.state.serial + 1)
        return f"{self.state.serial:016x}"

    def move(self, game: Game, **changes: object) -> None:
        self.change(voyage=self.voyage.but(game=game, **changes))

    def choose(self, **settings: object) -> None:
        """Change settings for this sitting only."""
        self.change(settings=self.state.settings.but(**settings))

    def remember(self, **settings: object) -> None:
        self.remembered |= settings
        self.choose(**settings)

    def write(self, change: Change) -> None:
        self.changes.append(change)
        self.change(logbook=change(self.state.logbook))

    def log(self, event: str, **fields: object) -> None:
        self.events.append({"event": event, **fields})
        self.understood |= event == "heard"

    def say(self, line: str, /, pace: float = 1.0, shows: str = "", **details: Any) -> None:
        brief = self.state.settings.narration == "brief" or self.state.brisk
        if self.state.brisk and line.startswith(_NOT_WHEN_BRISK):
            return
        if self.state.brisk and f"brisk_{line}" in self.pack.lines:
            line = f"brisk_{line}"
        if options := wording.wordings(self.pack, line, details, brief):
            text = wording.fill(self.vary(line, options), details, self.players)
            self.cues.append(Say(text, pace, self.secret, shows=shows))

    def ask(self, line: str, /, **details: Any) -> None:
        """Say a line that takes the place of the open question."""
        self.say(line, **details)
        self.asked = True

    def teach(self, lesson: str, /, **details: Any) -> bool:
        """Give a rule when it first matters to anyone aboard. Returns whether it was new."""
        if new := self.learn(lesson):
            self.say(f"teach_{lesson}", **details)
        return new

    def learn(self, lesson: str) -> bool:
        state = self.state
        crew = state.crew if state.voyage and state.voyage.seeded else state.listeners
        if not crew:  # Until it is known who is here, only this sitting remembers.
            self.change(told={**state.told, lesson: 0})
            return lesson not in state.told
        if pupils := [it.but(lessons=(lesson,)) for it in crew if lesson not in it.lessons]:
            self.write(lambda book: book.with_players(*pupils))
        return bool(pupils)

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

    def naming(self, crew: Crew) -> dict[str, Any]:
        """The details of a line that names some players."""
        return {"count": len(crew), "crew": self.joined([player.name for player in crew])}

    def describe(
        self, line: str, thing: str, pace: float = 1.0, bare: str = "list_bare_name"
    ) -> None:
        """`bare` is the line for a thing that has only its name."""
        words = self.pack.things[thing]
        detail = self.vary(f"thing {thing}", words.descriptions or [""])
        self.say(line if detail else bare, pace, thing, thing=words.name, description=detail)

    def explanation(self, thing: str) -> str:
        words = self.pack.things[thing]
        letters = ", ".join(sign for sign in words.bare.upper() if sign.isalnum())
        return words.explanation or self.word("spelt", thing=words.name, letters=letters)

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
        if not self.state.seeded and (self.changes or (self.last and self.state.logbook.players)):
            self.write(lambda book: book.but(told={**book.told, **told}))


@lru_cache(maxsize=16)
def _phrasebook(pack: Pack, own_words: tuple[tuple[str, tuple[str, ...]], ...]) -> Phrasebook:
    """Building one takes as long as several turns."""
    return Phrasebook.of(pack, dict(own_words))

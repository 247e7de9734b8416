"""A pack as the game uses it: one language, checked and ready to play."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from pathlib import Path

from isla_voice.language.manners import Manners
from isla_voice.messages import Command, Topic
from isla_voice.rules.components import Components

# The keys of an intent in wordings.toml, beside one for each topic.
CLASSES, ASKED, OPINION, ANYWHERE, LOOSE = "words", "asked", "opinion", "anywhere", "loose"
NEVER = "never"  # It holds wordings, not templates.
AT = {topic: f"at_{topic}" for topic in Topic}
TALK = "talk"  # In place of an intent, for what only looks like a command.


@dataclass(frozen=True)
class Thing:
    """An element or a distraction, in words."""

    name: str  # Its exact list name, with its article: "a smoking volcano".
    the: str  # "the smoking volcano".
    short: str  # "the volcano". The crew may say it, and the Captain never does.
    descriptions: tuple[str, ...]  # Each one follows the name and a comma.
    explanation: str  # The answer to "what's that?".
    also: tuple[str, ...] = ()  # What else a crew may call it: "the snake".
    picture: Path | None = None
    emoji: str = ""  # For a thing with no picture.

    @property
    def bare(self) -> str:
        """`short` without its article, which is the part that `name` does not share."""
        endings = (self.short[word.start() :] for word in re.finditer(r"\b\w", self.short))
        shared = (end for end in endings if re.search(rf"\b{re.escape(end)}(?!\w)", self.name))
        return next(shared, self.name)

    @property
    def aliases(self) -> tuple[str, ...]:
        """What a crew may call "a bamboo raft": "the raft", "raft", "the bamboo raft" and so on."""
        full = self.name if self.name.startswith(self.bare) else self.name.partition(" ")[2]
        longer = self.short.replace(self.bare, full)
        said = (self.short, self.name, self.bare, longer, full, *self.also, self.the)
        return tuple(dict.fromkeys(filter(None, said)))


@dataclass(frozen=True)
class Story:
    title: str
    opening: str
    treasure: str  # A noun phrase with its article.
    won: str
    wrong_island: str
    sunk: str
    recordings: Mapping[str, Path]  # By the name of the part that each one replaces.
    at_sea: tuple[str, ...] = ()  # Told during the voyage.
    own: bool = False  # From a family's pack, so it is told before the built-in ones.


@dataclass(frozen=True)
class Term:
    """A hard word of the stories or of the Captain's."""

    words: tuple[str, ...]
    meaning: str


@dataclass(frozen=True)
class Line:
    """The wordings of one line. `one` is for when the line's `{count}` is 1."""

    wordings: tuple[str, ...]
    one: tuple[str, ...] = ()
    brief: tuple[str, ...] | None = None  # For brief narration. Empty leaves the line out.


@dataclass(frozen=True)
class Pack:
    language: str
    languages: tuple[str, ...]  # Every language that this pack can be played in.
    components: Components
    things: Mapping[str, Thing]
    islands: Mapping[str, str]  # The name of each card, by its id.
    stories: Mapping[str, Story]
    pirates: tuple[str, ...]  # Names to offer a crew.
    lines: Mapping[str, Line]
    phrases: Mapping[Command, tuple[str, ...]]  # The first of each is the one to teach.
    keys: Mapping[str, Command]  # One-letter commands.
    manners: Manners
    sounds: Mapping[str, Path]
    templates: Mapping[str, Mapping[str, tuple[str, ...]]]  # By key, then by intent or class.
    glossary: Mapping[str, Term]
    sets: tuple[str, ...]  # The built-in sets of islands that go with the family's pack, if any.
    themes: Mapping[str, str]  # The name of each set and installed pack, by its id.
    drills: bool = False  # The things that a crew got wrong come round more often.

    def __hash__(self) -> int:
        return hash(self.language)


@lru_cache(maxsize=4)
def mixed(*sets: Pack) -> Pack:
    """The things of several sets of islands, in one box."""

    def both(one: Pack, other: Pack) -> Pack:
        ours, theirs = one.components, other.components
        levels = {
            level: replace(rules, elements=rules.elements + theirs.levels[level].elements)
            for level, rules in ours.levels.items()
        }
        box = replace(
            ours, levels=levels, distractions={**ours.distractions, **theirs.distractions}
        )
        parts = ("things", "islands", "lines", "phrases")
        joined = {part: {**getattr(one, part), **getattr(other, part)} for part in parts}
        return replace(one, components=box, **joined)  # type: ignore[arg-type]

    return reduce(both, sets)

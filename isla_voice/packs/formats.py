"""What each file of a pack may hold, and every limit on it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from isla_voice.frozen import Frozen, NotBool
from isla_voice.intents import Intent
from isla_voice.language.pack import Thing
from isla_voice.language.wording import PLACEHOLDER, addressed, forms
from isla_voice.rules.components import MOST_PLAYERS, Level

FORMAT = 1
ENGLISH = "en"  # Lines and commands fall back to it, and translations are checked against it.

MOST_FILES = 3000
MOST_LANGUAGES = 12
LARGEST_FILE = 1_000_000
LARGEST_TEXT = 4_000_000  # All of a pack's text files together.
LARGEST_PICTURE = 200_000
LARGEST_RECORDING = 50_000_000
LONGEST_RECORDING = 180  # Seconds.
MOST_CHANNELS, HIGHEST_RATE = 2, 192_000
MOST_ENTRIES = 2000  # In one table.
MOST_STORIES = 500
MOST_LINES_AT_SEA = 2  # Of one story.
MOST_TOKENS = 50  # Of each kind: elements, flags, distractions.
MOST_WORDINGS = 30
MOST_TEMPLATES = 200  # In one list.
MOST_TEMPLATE_TEXT = 100_000  # Characters, in one language.
LONGEST_TEXT = 2000
LONGEST_NAME = 80
LONGEST_ID = 40
LONGEST_EMOJI = 16  # Code points. One family is seven of them.

TOP_FILES = ("pack", "box", "cards")
LANGUAGE_FILES = (
    *("language", "commands", "islands", "things", "stories", "wordings", "glossary"),
    "templates",  # What wordings.toml was, in older packs.
)
RECORDED_PARTS = ("opening", "won", "wrong_island", "sunk")
LANGUAGE_CODE = re.compile("[a-z]{2,3}")


def placeholders(*wordings: str) -> set[str]:
    return {name for wording in wordings for name in PLACEHOLDER.findall(wording)}


def _one_line(value: object) -> object:
    return " ".join(value.split()) if isinstance(value, str) else value


def _folded(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _listed(value: object) -> object:
    if isinstance(value, str):
        return [value] if value.strip() else []
    return value


def _no_braces(text: str) -> str:
    if "{" in text or "}" in text:
        raise ValueError("Placeholders do not work here. Remove the curly brackets.")
    return text


def _only_address(text: str) -> str:
    _no_braces(addressed(text))
    return text


def _plain_placeholders(text: str) -> str:
    text = re.sub(r"\{ ?(\w+) ?\}", lambda name: f"{{{name[1].lower()}}}", text)
    if re.search("[{}]", PLACEHOLDER.sub("", addressed(text))):
        raise ValueError(
            "Curly brackets may hold only a placeholder's name, such as {player}, "
            "or the words for one player and for a crew, such as {sailor|sailors}."
        )
    return text


_Item = TypeVar("_Item")
_Sentence = Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT), BeforeValidator(_one_line)]
_Words = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), BeforeValidator(_one_line)]

Id = Annotated[str, Field(pattern=rf"^[\w-]{{1,{LONGEST_ID}}}$"), BeforeValidator(_folded)]
_IdOrNone = Annotated[str, Field(pattern=rf"^[\w-]{{0,{LONGEST_ID}}}$"), BeforeValidator(_folded)]
Text = Annotated[_Sentence, AfterValidator(_no_braces)]
Name = Annotated[_Words, AfterValidator(_no_braces)]
_Told = Annotated[_Sentence, AfterValidator(_only_address)]
Wording = Annotated[_Sentence, AfterValidator(_plain_placeholders)]
Phrase = Annotated[_Words, AfterValidator(_plain_placeholders)]
Ids = Annotated[list[Id], Field(max_length=MOST_TOKENS)]
Count = Annotated[int, Field(ge=1, le=MOST_TOKENS), NotBool]
CountFromZero = Annotated[int, Field(ge=0, le=MOST_TOKENS), NotBool]
# One item may be written without the square brackets.
Few = Annotated[list[_Item], Field(max_length=MOST_WORDINGS), BeforeValidator(_listed)]
Some = Annotated[
    list[_Item], Field(min_length=1, max_length=MOST_WORDINGS), BeforeValidator(_listed)
]


class ManifestForm(Frozen):
    format: Annotated[int, Field(ge=1, le=FORMAT), NotBool]
    id: _IdOrNone = ""
    name: Name
    replaces: Few[Annotated[Literal["stories", "theme"], BeforeValidator(_folded)]] = []
    drills: bool = False  # Its things are words to learn.


class DieForm(Frozen):
    explosions: Count
    misses: CountFromZero


class LevelForm(Frozen):
    keep: Count
    listed: Count
    distractions: CountFromZero
    flags: Annotated[
        list[Annotated[int, Field(ge=1, le=2), NotBool]], Field(max_length=MOST_TOKENS)
    ]
    elements: Ids


class ComponentsForm(Frozen):
    sails: Count
    die: DieForm
    levels: dict[Level, LevelForm]
    distractions: Annotated[dict[Id, _IdOrNone], Field(max_length=MOST_TOKENS)] = {}


class CardForm(Frozen):
    elements: Ids
    distractions: Ids = []


class LanguageForm(Frozen):
    name: Name
    pirates: Annotated[list[Name], Field(min_length=MOST_PLAYERS, max_length=MOST_WORDINGS)]


class ThingForm(Frozen):
    name: Name
    the: Name | None = None
    short: Name | None = None
    descriptions: Few[Text] = []
    explanation: Text | None = None
    also: Few[Name] = []
    caption: Text | None = None
    emoji: Annotated[str, Field(max_length=LONGEST_EMOJI), BeforeValidator(_one_line)] = ""
    # These two are for a theme with no box.toml.
    distraction: bool = False
    near_miss_for: _IdOrNone = ""

    @property
    def is_distraction(self) -> bool:
        return self.distraction or bool(self.near_miss_for)

    def thing(self, picture: Path | None = None) -> Thing:
        the = self.the or re.sub("^[Aa]n? ", "the ", self.name)
        told = tuple(self.descriptions), self.explanation or ""
        return Thing(
            self.name, the, self.short or the, *told, tuple(self.also), picture, self.emoji
        )


class StoryForm(Frozen):
    title: Name
    opening: _Told
    treasure: Text
    won: _Told
    wrong_island: _Told
    sunk: _Told
    at_sea: Annotated[
        list[_Told], Field(max_length=MOST_LINES_AT_SEA), BeforeValidator(_listed)
    ] = []

    def texts(self) -> Iterator[tuple[str, str]]:
        """All that may be said, each with the name of its part."""
        for part, told in self:
            yield from (
                (part, text) for text in (forms(*told) if part == "at_sea" else forms(told))
            )


class TermForm(Frozen):
    words: Some[Name]
    meaning: Text


class LineForm(Frozen):
    wordings: Some[Wording]
    one: Few[Wording] = []
    brief: Few[Wording] | None = None

    def texts(self) -> list[str]:
        return forms(*self.wordings, *self.one, *(self.brief or ()))


class MannersForm(Frozen):
    fillers: Annotated[list[Name], Field(max_length=200)] = []
    doubts: Annotated[list[Name], Field(max_length=200)] = []
    links: Annotated[list[Name], Field(max_length=200)] = []
    numbers: Annotated[list[Name], Field(max_length=200)] = []
    spellings: Annotated[
        dict[Name, Annotated[str, Field(max_length=LONGEST_NAME)]], Field(max_length=300)
    ] = {}


Wordings = Some[Wording]
Phrases = Some[Phrase]
Templates = Annotated[
    list[_Sentence], Field(min_length=1, max_length=MOST_TEMPLATES), BeforeValidator(_listed)
]
KeyCommand = Annotated[Intent, BeforeValidator(_folded)]

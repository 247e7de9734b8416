"""A family's pack laid over the built-in one, in one language."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from isla_voice.language.wording import forms
from isla_voice.messages import FIRST_SET
from isla_voice.packs import formats
from isla_voice.packs.derived_components import derived_components
from isla_voice.packs.formats import ENGLISH, placeholders
from isla_voice.packs.giveaways import Giveaways
from isla_voice.packs.reader import Located, Reader
from isla_voice.packs.sets import set_source
from isla_voice.packs.source import Source, Words, built_in
from isla_voice.text.toml import Toml

K = TypeVar("K")
V = TypeVar("V")
Stories = dict[str, Located[formats.StoryForm]]


class Overlay:
    """Each table lists the pack's own entries first. What a language lacks comes from English."""

    def __init__(self, own: Source, language: str, islands: str = FIRST_SET) -> None:
        self.own, self.language = own, language
        self.sources = _sources(own)
        self.theme_sources = (
            _sources(own, "theme") if islands == FIRST_SET else [set_source(islands)]
        )
        self.story_sources = _sources(own, "stories")
        self.languages = languages(own)
        # A pack in French alone still has to name its islands when it is played in English.
        self._fallbacks = tuple(dict.fromkeys((language, ENGLISH, *own.languages[:1])))

        read = Reader(own.folder)
        self.derives_components = "theme" in own.replaces and not _lists_things(own)
        self.components: Located[formats.ComponentsForm] | None
        self.components = read.valid(self._written_components(), formats.ComponentsForm)
        levels = self.components.value.levels.values() if self.components else ()
        self.elements = [*dict.fromkeys(key for rules in levels for key in rules.elements)]
        self.cards = _merged(source.cards for source in self.theme_sources)
        self.things = _merged(words.things for words in self._layers(self.theme_sources))
        self.islands = _merged(words.islands for words in self._layers(self.theme_sources))
        self.lines = _merged(map(self._lines_that_fit, self._layers(self.sources)))
        self.commands = _merged(words.commands for words in self._layers(self.sources))
        self.spoken = [source.words(language) for source in self.sources]
        self.story_words = self._story_words()
        self.stories = self._safe(_merged(words.stories for words in self.story_words))
        self.problems = [
            *own.problems,
            *read.problems,
            *(problem for code in self._fallbacks for problem in own.words(code).problems),
        ]

    def first(self, pick: Callable[[Words], V | None]) -> V | None:
        """What the best layer that has one gives."""
        return next(filter(None, map(pick, self._layers(self.sources))), None)

    def _layers(self, sources: list[Source]) -> list[Words]:
        return [source.words(code) for code in self._fallbacks for source in sources]

    def _lines_that_fit(self, words: Words) -> dict[str, Located[formats.LineForm]]:
        """A line that needs a placeholder which the game does not give yields to the built-in."""
        return {
            key: line
            for key, line in words.lines.items()
            if built_in().holds(line.place) or placeholders(*line.value.texts()) <= given_to(key)
        }

    def _story_words(self) -> list[Words]:
        """Stories are never mixed across languages."""
        for code in self._fallbacks:
            layers = [source.words(code) for source in self.story_sources]
            if any(words.stories for words in layers):
                return layers
        return []

    def giveaways(self, things: Iterable[str]) -> Giveaways:
        return Giveaways(self.things[key].value.thing().bare for key in things)

    def _safe(self, stories: Stories) -> Stories:
        """Without the built-in stories that name one of the pack's things, if any are left.

        A line at sea that names one is left out by itself. Words to learn, such as "because", are
        in nearly every story, so they leave out none.
        """
        things = [key for key, entry in self.things.items() if self.own.holds(entry.place)]
        if not things or self.own is built_in() or self.own.manifest.drills:
            return stories
        named_in, safe = self.giveaways(things).named_in, {}
        for key, story in stories.items():
            lines = [line for line in story.value.at_sea if not named_in(*forms(line))]
            trimmed = story.value.but(at_sea=lines)
            if self.own.holds(story.place):
                safe[key] = story
            elif not named_in(*(text for _, text in trimmed.texts())):
                safe[key] = Located(trimmed, story.place)
        return safe or stories

    def _written_components(self) -> Located[Toml] | None:
        if self.own.has("box") and self.own.components is None:
            return None
        table: Toml = {}
        for source in dict.fromkeys((*reversed(self.sources), *reversed(self.theme_sources))):
            if "theme" in source.replaces:
                table.pop("distractions", None)
            if source is self.own and self.derives_components:
                derived = derived_components(self._first_things(), source.manifest.drills)
                table = _deeply_merged(table, derived)
            table = _deeply_merged(table, source.components.value if source.components else {})
        return Located(table, self.own.place("box"))

    def _first_things(self) -> dict[str, formats.ThingForm]:
        """The same in every language, since a crew may change language at sea."""
        things = _merged(self.own.words(code).things for code in self.own.languages)
        return {key: entry.value for key, entry in things.items()}


def overlays(own: Source) -> list[Overlay]:
    """One for each language that the pack has words in."""
    return [Overlay(own, language) for language in own.languages or (ENGLISH,)]


def given_to(line: str) -> set[str]:
    """The placeholders that the game fills in a line."""
    english = built_in().words(ENGLISH).lines.get(line)
    return placeholders(*english.value.texts()) if english else set()


def languages(own: Source) -> tuple[str, ...]:
    """A pack that replaces the theme or the stories speaks only where it gives its own."""
    needed = [{"theme": "things", "stories": "stories"}[part] for part in own.replaces]
    codes = sorted({*built_in().languages, *own.languages})
    complete = [code for code in codes if all(own.has(code, name) for name in needed)]
    return tuple(complete or own.languages or codes)


def _lists_things(own: Source) -> bool:
    components = own.components.value if own.components else {}
    levels = components["levels"].values() if isinstance(components.get("levels"), dict) else ()
    return "distractions" in components or any(
        isinstance(at, dict) and "elements" in at for at in levels
    )


def _sources(own: Source, part: str = "") -> list[Source]:
    return [own] if own is built_in() or part in own.replaces else [own, built_in()]


def _merged(tables: Iterable[Mapping[K, V]]) -> dict[K, V]:
    """The earliest table wins, and its entries come first."""
    merged: dict[K, V] = {}
    for table in tables:
        for key, value in table.items():
            merged.setdefault(key, value)
    return merged


def _deeply_merged(under: Any, over: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return under | {key: _deeply_merged(under.get(key), value) for key, value in over.items()}

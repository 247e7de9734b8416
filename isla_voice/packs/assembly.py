"""From an overlay to the pack that the game plays."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from isla_voice import shipped
from isla_voice.frozen import Frozen
from isla_voice.intents import Intent
from isla_voice.language.manners import Manners
from isla_voice.language.pack import Line, Pack, Story, Term, Thing
from isla_voice.language.spelling import numbers_apart
from isla_voice.messages import Command
from isla_voice.packs import formats
from isla_voice.packs.folder import Folder
from isla_voice.packs.lending import completed
from isla_voice.packs.overlay import Overlay
from isla_voice.packs.reader import adapter
from isla_voice.packs.sets import set_ids, sets_for
from isla_voice.packs.source import built_in
from isla_voice.rules.cards import invent
from isla_voice.rules.components import Card, Components, LevelRules

T = TypeVar("T")

CAPTION = "sound_"  # Begins the id of a sound's caption.
# The commands whose phrases hold a placeholder, and the placeholder that each is expanded on.
EXPANDED: Mapping[str, str] = {
    Intent.THROW_BACK: "{element}",
    Intent.STORY: "{story}",
    Intent.THEME: "{theme}",
}


def assemble(overlay: Overlay, installed: Iterable[tuple[str, str]] = ()) -> Pack:
    """`installed` gives the id and the name of each pack that the crew can ask for."""
    components = _components(overlay)
    islands = {key: entry.value for key, entry in overlay.islands.items()}
    if overlay.derives_components and not overlay.own.has("cards"):
        components, islands = _with_invented_cards(overlay, components)
    themes = _set_names(overlay) | dict(installed)
    things, sounds, captions = {}, built_in_sounds() | overlay.own.sounds, {}
    lines = {key: _played(Line, it.value) for key, it in overlay.lines.items()}
    for key in overlay.things:
        things[key], sound, caption = completed(overlay, key)
        if sound in sounds:
            sounds[key] = sounds[sound]
            captions[CAPTION + key] = lines.get(CAPTION + sound, Line((things[key].name,)))
        if caption:
            captions[CAPTION + key] = Line((caption,))
    about = overlay.first(lambda words: words.about)
    keys = [words.keys for words in reversed(overlay.spoken) if words.keys]
    return Pack(
        language=overlay.language,
        languages=overlay.languages,
        components=components,
        things=things,
        islands=islands,
        stories=dict(_stories(overlay)),
        pirates=tuple(about.value.pirates) if about else (),
        lines=captions | lines,
        phrases=dict(_phrases(overlay, things, themes)),
        keys={
            letter: Command(entry.value)
            for table in keys or [overlay.first(lambda words: words.keys) or {}]
            for letter, entry in table.items()
        },
        manners=_manners(overlay),
        sounds=sounds,
        templates=templates(overlay),
        glossary={
            key: _played(Term, entry.value)
            for words in reversed(overlay.spoken)
            for key, entry in words.glossary.items()
        },
        sets=sets_for(overlay.own),
        themes=themes,
        drills=overlay.own.manifest.drills,
    )


@cache
def built_in_sounds() -> dict[str, Path]:
    return {key[-1]: path for key, path in Folder(shipped.AUDIO, trusted=True).recordings.items()}


def _set_names(overlay: Overlay) -> dict[str, str]:
    sets = set_ids() if overlay.language in built_in().languages else ()
    return {key: overlay.lines[f"set_{key}"].value.wordings[0] for key in sets}


def _with_invented_cards(
    overlay: Overlay, components: Components
) -> tuple[Components, dict[str, str]]:
    """They borrow the names of the built-in islands, where the language has those."""
    names = built_in().words(overlay.language).islands
    named_in = overlay.giveaways(overlay.things).named_in
    levels, islands = dict(components.levels), {}
    for seed, (level, key) in enumerate(built_in().cards if levels else ()):
        card = replace(invent(components, levels[level], seed), id=f"{overlay.own.name} {key}")
        levels[level] = replace(levels[level], cards=(*levels[level].cards, card))
        if key in names and not named_in(names[key].value):
            islands[card.id] = names[key].value
    return replace(components, levels=levels), islands


def templates(overlay: Overlay) -> dict[str, dict[str, tuple[str, ...]]]:
    """A pack's templates join the built-in ones. No language borrows another's."""
    tables: dict[str, dict[str, tuple[str, ...]]] = {}
    for words in reversed(overlay.spoken):
        for name, key, entry in words.templates:
            table = tables.setdefault(name, {})
            table[key] = _distinct((*table.get(key, ()), *entry.value))
    return tables


def _played(kind: type[T], form: Frozen, **more: object) -> T:
    """The game's own type for a form: the fields that they share, with tuples for lists."""
    return cast(T, adapter(kind).validate_python(dict(form, **more)))


def _components(overlay: Overlay) -> Components:
    if overlay.components is None:
        return Components(0, (), {}, {})  # Only a check gets this far.
    form = overlay.components.value
    cards = [(at, _played(Card, it.value, id=key)) for (at, key), it in overlay.cards.items()]
    levels = {
        level: _played(LevelRules, rules, cards=[card for at, card in cards if at == level])
        for level, rules in form.levels.items()
    }
    die = (True,) * form.die.explosions + (False,) * form.die.misses
    near_misses = {key: near or None for key, near in form.distractions.items()}
    return Components(form.sails, die, levels, near_misses)


def _stories(overlay: Overlay) -> Iterator[tuple[str, Story]]:
    recorded = overlay.story_words[0].recordings if overlay.story_words else {}
    for key, entry in overlay.stories.items():
        parts = {it: recorded[key, it] for it in formats.RECORDED_PARTS if (key, it) in recorded}
        own = overlay.own is not built_in() and overlay.own.holds(entry.place)
        yield key, _played(Story, entry.value, recordings=parts, own=own)


def _phrases(
    overlay: Overlay, things: Mapping[str, Thing], themes: Mapping[str, str]
) -> Iterator[tuple[Command, tuple[str, ...]]]:
    names: dict[str, dict[str, tuple[str, ...]]] = {
        "{element}": {
            key: thing.aliases for key, thing in things.items() if key in overlay.elements
        },
        "{story}": {key: (story.value.title,) for key, story in overlay.stories.items()},
        "{theme}": {
            key: (name, name.partition(" ")[2]) if key in set_ids() else (name, numbers_apart(name))
            for key, name in themes.items()
        },
    }
    for command, fallback in overlay.commands.items():
        # A pack's phrases join the built-in ones, so the phrases in the manual always work.
        written = [words.commands[command] for words in overlay.spoken if command in words.commands]
        phrases = _distinct(phrase for entry in written or [fallback] for phrase in entry.value)
        if placeholder := EXPANDED.get(command.intent):
            templates = [phrase for phrase in phrases if placeholder in phrase]
            for slot, forms in names[placeholder].items():
                filled = (text.replace(placeholder, form) for text in templates for form in forms)
                yield Command(command.intent, slot), _distinct(filled)
        elif command.intent != Intent.LANGUAGE or command.slot in overlay.languages:
            yield command, phrases


def _manners(overlay: Overlay) -> Manners:
    forms = [words.manners.value for words in overlay.spoken if words.manners]
    numbers = {str(n): word for form in forms for n, word in enumerate(form.numbers, 1)}
    doubts = _distinct(doubt for form in forms for doubt in form.doubts)
    return Manners(
        language=overlay.language,
        fillers=_distinct(filler for form in forms for filler in form.fillers),
        marks_of_doubt=doubts,
        links=_distinct(link for form in forms for link in form.links) or doubts,
        spellings=numbers | {k: v for form in reversed(forms) for k, v in form.spellings.items()},
    )


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))

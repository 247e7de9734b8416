"""A built-in thing lends a pack's thing of the same name whatever that one lacks."""

from dataclasses import replace
from functools import cache

from isla_voice.language.pack import Thing
from isla_voice.language.spelling import letters
from isla_voice.packs.giveaways import Giveaways
from isla_voice.packs.overlay import Overlay
from isla_voice.packs.sets import set_ids, set_source
from isla_voice.packs.source import Source, built_in


def completed(overlay: Overlay, key: str) -> tuple[Thing, str, str]:
    """The thing, the id of the sound that it makes, and any caption for that."""
    own, entry = overlay.own, overlay.things[key]
    is_own = own is not built_in() and own.holds(entry.place)
    lender, lent = _lender(key, entry.value.name, overlay.language) if is_own else (key, None)
    pictures = [source.pictures.get(key) for source in overlay.theme_sources]
    pictures = [] if entry.value.emoji else [*pictures, lent.picture if lent else None]
    thing = entry.value.thing(next(filter(None, (own.pictures.get(key), *pictures)), None))
    if lent and not thing.descriptions:
        named_in = overlay.giveaways(overlay.things.keys() - {key}).named_in
        safe = tuple(text for text in lent.descriptions if not named_in(text))
        thing = replace(thing, descriptions=safe)
    if lent and not thing.explanation:
        thing = replace(thing, explanation=lent.explanation)
    if key in own.sounds or not lent:
        return thing, key, entry.value.caption or ""
    return thing, lender, entry.value.caption or _caption(lender, overlay.language)


def _caption(key: str, language: str) -> str:
    forms = (source.words(language).things.get(key) for source in _sets())
    return next((form.value.caption or "" for form in forms if form), "")


def _sets() -> tuple[Source, ...]:
    return built_in(), *map(set_source, set_ids()[1:])


def _lender(key: str, name: str, language: str) -> tuple[str, Thing | None]:
    """With the same id, the name may have other words too. A new language has only the id."""
    things, ids = _lenders(language)
    if key in things and Giveaways((key, *things[key].aliases)).named_in(name):
        return key, things[key]
    if not things and (english := _lenders("en")[0].get(key)):
        return key, replace(english, descriptions=(), explanation="")
    return (lender := ids.get(letters(name), "")) or key, things.get(lender)


@cache
def _lenders(language: str) -> tuple[dict[str, Thing], dict[str, str]]:
    """Each by its id, and each id by its names. A synonym may have another gender or meaning."""
    things = {
        key: entry.value.thing(source.pictures.get(key))
        for source in _sets()
        for key, entry in source.words(language).things.items()
    }
    articles = {thing.name.split()[0] for thing in things.values() if thing.name != thing.bare}
    ids = {letters(it + thing.bare): key for key, thing in things.items() for it in articles}
    names = {key: replace(thing, also=()).aliases for key, thing in things.items()}
    return things, ids | {letters(name): key for key in things for name in names[key]}

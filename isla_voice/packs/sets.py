"""The built-in sets of islands. The first is the built-in pack's own, and each other a pack."""

from functools import cache

from isla_voice import shipped
from isla_voice.language.wording import PLACEHOLDER
from isla_voice.messages import FIRST_SET
from isla_voice.packs.folder import SETS, Folder
from isla_voice.packs.giveaways import Giveaways
from isla_voice.packs.source import Source, built_in


@cache
def set_ids() -> tuple[str, ...]:
    others = (shipped.CONTENT / SETS).glob("*/pack.toml")
    return FIRST_SET, *sorted(manifest.parent.name for manifest in others)


@cache
def set_source(islands: str) -> Source:
    return Source(Folder(shipped.CONTENT / SETS / islands, trusted=True))


@cache
def sets_for(own: Source) -> tuple[str, ...]:
    """The sets that a pack can be played with. None, if it has things or a language of its own."""
    if own is built_in():
        return set_ids()
    has_words = any(own.has(code, name) for code in own.languages for name in ("things", "islands"))
    has_theme = "theme" in own.replaces or own.has("box") or own.has("cards") or has_words
    if has_theme or not {*own.languages} <= {*built_in().languages}:
        return ()
    return tuple(each for each in set_ids() if each == FIRST_SET or not _gives_away(own, each))


def _gives_away(own: Source, islands: str) -> bool:
    for code in own.languages:
        words, things = own.words(code), set_source(islands).words(code).things
        told = [text for story in words.stories.values() for _, text in story.value.texts()]
        told += [
            PLACEHOLDER.sub("", w) for line in words.lines.values() for w in line.value.wordings
        ]
        told += words.about.value.pirates if words.about else []
        if Giveaways(entry.value.thing().bare for entry in things.values()).named_in(*told):
            return True
    return False

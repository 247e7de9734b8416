"""Loads the built-in pack, with a family's own laid over it."""

from functools import cache
from pathlib import Path

from isla_voice.faults import Fault
from isla_voice.language.pack import Pack
from isla_voice.language.packs.assembly import assemble
from isla_voice.language.packs.formats import ENGLISH
from isla_voice.language.packs.overlay import Overlay, languages
from isla_voice.language.packs.playable import obstacles
from isla_voice.language.packs.source import Source, built_in


@cache
def load_pack(language: str = ENGLISH, path: Path | None = None) -> Pack:
    """Raises a Fault if the pack at `path` could break a voyage."""
    own = _source(path)
    if language not in (spoken := languages(own)):
        raise Fault("pack_lacks_language", language=language, languages=", ".join(spoken))
    overlay = Overlay(own, language)
    if path and (problem := next(obstacles(overlay), None)):
        if isinstance(problem.cause, Fault):
            raise problem.cause
        raise Fault("pack_broken", pack=path, file=problem.place.file.name)
    return assemble(overlay)


def languages_of(path: Path | None = None) -> tuple[str, ...]:
    """The languages that a pack can be played in."""
    return languages(_source(path))


@cache
def _source(path: Path | None) -> Source:
    return Source.at(path) if path else built_in()

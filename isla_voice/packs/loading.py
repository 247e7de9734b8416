"""Loads the built-in pack, with a family's own laid over it."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from isla_voice.faults import Fault
from isla_voice.language.choice import best_language
from isla_voice.language.pack import Pack
from isla_voice.messages import FIRST_SET
from isla_voice.packs.assembly import assemble
from isla_voice.packs.errors import errors
from isla_voice.packs.formats import ENGLISH
from isla_voice.packs.overlay import Overlay, languages
from isla_voice.packs.source import Source, built_in


@cache
def load_pack(
    language: str = ENGLISH,
    path: Path | None = None,
    islands: str = FIRST_SET,
    installed: tuple[tuple[str, str], ...] = (),
) -> Pack:
    """Raises a Fault if the pack at `path` could break a voyage."""
    own = _source(path)
    if language not in (spoken := languages(own)):
        raise Fault("pack_lacks_language", language=language, languages=", ".join(spoken))
    overlay = Overlay(own, language, islands)
    if path and (problem := next(errors(overlay), None)):
        if isinstance(problem.cause, Fault):
            raise problem.cause
        raise Fault("pack_broken", pack=path, file=problem.place.file.name)
    return assemble(overlay, installed)


def languages_of(path: Path | None = None) -> tuple[str, ...]:
    """The languages that a pack can be played in."""
    return languages(_source(path))


def best_pack(wishes: Iterable[str], path: Path | None = None) -> Pack:
    return load_pack(best_language(wishes, languages_of(path)), path)


def forget_packs() -> None:
    """For when a pack's files have changed under a running game."""
    load_pack.cache_clear()
    _source.cache_clear()


@cache
def _source(path: Path | None) -> Source:
    return Source.at(path) if path else built_in()

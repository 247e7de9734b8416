"""Every problem in a pack, as `isla pack check` prints it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from isla_voice import shipped
from isla_voice.faults import Fault
from isla_voice.lint.advice import advice
from isla_voice.lint.confusables import (
    UnknownWords,
    false_teaching,
    sound_alikes,
    unheard_words,
)
from isla_voice.lint.explanation import explain
from isla_voice.lint.pictures import unshowable
from isla_voice.lint.recordings import unplayable
from isla_voice.lint.salvage import SalvagingReader
from isla_voice.packs.assembly import assemble
from isla_voice.packs.errors import errors
from isla_voice.packs.formats import ENGLISH
from isla_voice.packs.overlay import Overlay
from isla_voice.packs.problems import Problem
from isla_voice.packs.source import Source, built_in

# Gives a language's recogniser's test of words, if it has a recogniser.
Vocabularies = Callable[[str], UnknownWords | None]


class Report(NamedTuple):
    """One line a problem."""

    errors: list[str]  # The game would refuse the pack, or could not play a recording.
    advice: list[str]


def review(path: Path, vocabularies: Vocabularies = lambda language: None) -> Report:
    own = Source.at(path, SalvagingReader)
    if own.folder.root == shipped.CONTENT:
        own = built_in()
    problems = sorted(_problems(own, vocabularies), key=lambda problem: problem.place.file)
    lines = {explain(problem, own.folder.root): problem.harmless for problem in problems}
    return Report(*([line for line in lines if lines[line] == kind] for kind in (False, True)))


def check(path: Path, vocabularies: Vocabularies = lambda language: None) -> list[str]:
    """The errors, and then the advice."""
    return [*chain(*review(path, vocabularies))]


def _problems(own: Source, vocabularies: Vocabularies) -> Iterator[Problem]:
    yield from unplayable(own)
    yield from unshowable(own)
    for language in own.languages or (ENGLISH,):
        overlay = Overlay(own, language)
        pack = assemble(overlay)
        spoilers = [*advice(overlay), *sound_alikes(overlay, pack), *false_teaching(overlay, pack)]
        spoilers += (problem for problem in overlay.problems if problem.harmless)
        if unknown_words := vocabularies(language):
            spoilers += unheard_words(overlay, pack, unknown_words)
        found = [*errors(overlay), *(replace(problem, harmless=True) for problem in spoilers)]
        # Whatever an unreadable file holds only seems to be missing.
        unread = {problem.place.file for problem in found if isinstance(problem.cause, Fault)}
        yield from (p for p in found if isinstance(p.cause, Fault) or p.place.file not in unread)

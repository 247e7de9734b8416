"""Every problem in a pack, as `isla pack check` prints it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from isla_voice import shipped
from isla_voice.engines.audio_file import read_clip
from isla_voice.faults import Fault
from isla_voice.lint.advice import advice
from isla_voice.lint.confusables import UnknownWords, false_teaching, sound_alikes, unheard_words
from isla_voice.lint.explanation import explained
from isla_voice.lint.media import unusable
from isla_voice.packs.assembly import assemble
from isla_voice.packs.errors import errors
from isla_voice.packs.formats import LONGEST_RECORDING
from isla_voice.packs.overlay import overlays
from isla_voice.packs.problems import Cause, Problem
from isla_voice.packs.source import Source, built_in
from isla_voice.sound.samples import SPEAKING_RATE

QUIETEST_PEAK = 0.001

# Gives a language's recogniser's test of words, if it has a recogniser.
Vocabularies = Callable[[str], UnknownWords | None]


class Report(NamedTuple):
    """One line a problem."""

    errors: list[str]  # The game would refuse the pack, or could not play a recording.
    advice: list[str]


def review(path: Path, vocabularies: Vocabularies = lambda language: None) -> Report:
    own = Source.at(path)
    own = built_in() if own.folder.root == shipped.CONTENT else own
    lines = explained(own, [*unusable(own, _by_ear), *_problems(own, vocabularies)])
    return Report(*([line for line in lines if lines[line] == kind] for kind in (False, True)))


def _problems(own: Source, vocabularies: Vocabularies) -> Iterator[Problem]:
    for overlay in overlays(own):
        pack = assemble(overlay)
        spoilers = [*advice(overlay), *sound_alikes(overlay, pack), *false_teaching(overlay, pack)]
        spoilers += (problem for problem in overlay.problems if problem.harmless)
        if unknown_words := vocabularies(overlay.language):
            spoilers += unheard_words(overlay, pack, unknown_words)
        yield from errors(overlay)
        yield from (problem.place.problem(problem.cause, harmless=True) for problem in spoilers)


def _by_ear(recording: Path) -> Cause | None:
    try:
        sound = read_clip(recording, SPEAKING_RATE)
    except Fault as fault:
        return fault
    if len(sound) > LONGEST_RECORDING * SPEAKING_RATE:
        return f"This lasts over {LONGEST_RECORDING} seconds. Shorten it."
    peak = abs(sound).max(initial=0)
    return None if peak >= QUIETEST_PEAK else "This is silent. Record it again."

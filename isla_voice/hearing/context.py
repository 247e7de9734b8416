"""Where a wording stands in a transcript of the talk around it, and what that says against it."""

from itertools import combinations
from typing import NamedTuple

from isla_voice.language.manners import Manners
from isla_voice.language.similarity import likeness
from isla_voice.language.spelling import is_question, sentences

_ALIKE = 80  # Percent.
_REACH = 3  # Words.


class Place(NamedTuple):
    asks: bool = False  # Its sentence is a question.
    doubts: int = 0  # The sides on which "don't", "should" or "or" stands near it.
    is_part: bool = False  # Other words open its clause or end its sentence, as in "I want to..."


def place_of(wording: str, transcript: str, manners: Manners) -> Place:
    """It says nothing if the recogniser followed another voice, or heard other words."""
    clauses = [(n, it) for n, whole in enumerate(sentences(transcript)) for it in whole.split(",")]
    said = [(word, at, n) for at, (n, it) in enumerate(clauses) for word in manners.words(it)]
    words, sound = [word for word, *_ in said], manners.sound(wording)
    runs = combinations(range(len(words) + 1), 2)
    fits = ((likeness(sound, "".join(words[start:end])), start, end) for start, end in runs)
    fit, start, end = max(fits, default=(0, 0, 0))
    if fit < _ALIKE:
        return Place()
    (_, first, opening), (_, _, closing) = said[start], said[end - 1]
    # Words that differ count too: "we can't keep it" is spelt much like "we want to keep it".
    near = said[max(0, start - _REACH) : end if fit < 100 else start]
    before = " ".join(word for word, at, _ in near if at >= first)
    after = " ".join(word for word, _, n in said[end:][:_REACH] if n == closing)
    lead = [word for word, _, n in said[:start][-_REACH:] if n == opening]
    beside = [word for word, at, _ in said[:start] if at == first] + after.split()
    return Place(
        asks=is_question(sentences(transcript)[closing]),
        doubts=sum(bool(manners.doubts(it) - manners.doubts(wording)) for it in (before, after)),
        is_part=bool(manners.doubts(" ".join(lead + words[end:][:1])))
        or any(map(manners.leaves_hanging, words[:start][-1:]))
        or not all(map(manners.is_filler, beside)),
    )

"""Where a wording stands in a transcript of the talk around it, and what that says against it."""

from itertools import combinations
from typing import NamedTuple

from isla_voice.language.manners import Manners
from isla_voice.language.similarity import in_common, likeness
from isla_voice.language.spelling import is_question, sentences

_ALIKE = 80  # Percent.
_REACH = 3  # Words.


class Place(NamedTuple):
    asks: bool = False  # Its sentence is a question.
    doubts: int = 0  # The sides on which its clause has "don't", "should" or "or".
    is_part: bool = False  # Words lead into it, as "I want to" does, or go on from it.


def place_of(wording: str, transcript: str, manners: Manners) -> Place:
    """It says nothing if the recogniser followed another voice, or heard other words."""
    clauses = [(whole, it) for whole in sentences(transcript) for it in whole.split(",")]
    said = [(word, at) for at, (_, it) in enumerate(clauses) for word in manners.words(it)]
    words, sound = [word for word, _ in said], manners.sound(wording)
    runs = combinations(range(len(words) + 1), 2)
    fits = ((likeness(sound, "".join(words[start:end])), start, end) for start, end in runs)
    fit, start, end = max(fits, default=(0, 0, 0))
    if fit < _ALIKE:
        return Place()
    first, last = said[start][1], said[end - 1][1]
    # Its own words count too, since "we can't keep it" is spelt much like "we want to keep it".
    sides = (said[max(0, start - _REACH) : end], said[end : end + _REACH])
    in_clause = (" ".join(word for word, at in side if first <= at <= last) for side in sides)
    lead = " ".join(it for it, at in said[:start][-_REACH:] if clauses[at][0] is clauses[first][0])
    return Place(
        asks=is_question(clauses[last][0]),
        doubts=sum(bool(manners.doubts(it) - manners.doubts(wording)) for it in in_clause),
        is_part=bool(manners.doubts(lead) or manners.doubts(" ".join(words[end : end + 1])))
        or any(map(manners.leaves_hanging, words[:start][-1:]))
        or any(at == last and not manners.is_filler(word) for word, at in said[end:]),
    )


def could_be(phrase: str, transcript: str, manners: Manners) -> bool:
    """Whether `transcript` is a mishearing of `phrase`, and not a sentence around it."""
    said, words = manners.gist(transcript), manners.words(phrase)
    adds_words = len(said) > len(words) == in_common(said, words)
    return not adds_words and len("".join(said)) <= 1.3 * len("".join(words)) + 5

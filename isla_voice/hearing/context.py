"""Where a wording stands in a transcript of the talk around it, and what that says against it."""

from dataclasses import dataclass
from itertools import combinations

from isla_voice.language.manners import Manners
from isla_voice.language.similarity import in_common, likeness
from isla_voice.language.spelling import is_question, sentences

_ALIKE = 80  # Percent.
_REACH = 3  # Words.


@dataclass(frozen=True)
class Place:
    asks: bool  # Its sentence is a question.
    doubts: int  # The sides on which "don't", "should" or "or" stands near it.
    retracted: bool  # The next sentence begins with such a word.
    runs_on: bool  # Its clause has other words.
    hangs: bool  # The words before it lead into it: "I want to", or "should we,".


def place_of(wording: str, transcript: str, manners: Manners) -> Place | None:
    """None if the recogniser followed another voice, or heard other words."""
    clauses = [(whole, it) for whole in sentences(transcript) for it in whole.split(",")]
    said = [(at, word) for at, (_, it) in enumerate(clauses) for word in manners.words(it)]
    words, sound = [word for _, word in said], manners.sound(wording)
    runs = combinations(range(len(words) + 1), 2)
    fits = ((likeness(sound, "".join(words[start:end])), start, end) for start, end in runs)
    fit, start, end = max(fits, default=(0, 0, 0))
    if fit < _ALIKE:
        return None
    first, last = said[start][0], said[end - 1][0]
    own = (clauses[first][0], clauses[last][0])
    others = [(at, it) for at, it in said[:start] + said[end:] if not manners.is_filler(it)]
    lead = said[:start][-_REACH:]
    before = " ".join(word for at, word in lead if at == first)
    after = " ".join(it for n, (at, it) in enumerate(said[end:][:_REACH]) if at == last or not n)
    is_last = end == len(said) or clauses[said[end][0]][0] is not own[1]
    in_sentence = " ".join(word for at, word in lead if clauses[at][0] is own[0])
    # "We can't keep it" is spelt much like "we want to keep it".
    within = manners.doubts(" ".join(words[start:end])) - manners.doubts(wording)
    doubted = bool(manners.doubts(after))
    return Place(
        asks=is_question(own[1]),
        doubts=sum(map(bool, (manners.doubts(before) | within, doubted and not is_last))),
        retracted=doubted and is_last,
        runs_on=any(at in (first, last) for at, _ in others),
        hangs=bool(manners.doubts(in_sentence))
        or any(manners.leaves_hanging(it) for _, it in lead[-1:]),
    )


def could_be(phrase: str, transcript: str, manners: Manners) -> bool:
    """Whether `transcript` is a mishearing of `phrase`, and not a sentence around it."""
    said, words = manners.gist(transcript), manners.words(phrase)
    adds_words = len(said) > len(words) == in_common(said, words)
    return not adds_words and len("".join(said)) <= 1.3 * len("".join(words)) + 5

"""How a command is joined to the words around it, in a transcript of all the talk nearby."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations, dropwhile

from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.similarity import likeness
from isla_voice.language.spelling import is_question, sentences

_HOLDS = 70  # Percent.
_REACH = 5  # Words.


class Join(Enum):
    WORDLESS = auto()
    NEW_SENTENCE = auto()
    UNWRITTEN = auto()  # The transcript followed another voice, or heard other words.
    PAUSE = auto()
    QUESTION = auto()  # In the next sentence, so it may be a second thought.
    UNMARKED_PAUSE = auto()  # It is in the sound, but the transcript runs on.
    RUN_ON = auto()
    DOUBT = auto()


@dataclass(frozen=True)
class Place:
    """Where a command stands in a transcript."""

    before: Join
    after: Join
    words: str  # The clause or sentences that hold it, as they are written there.


@dataclass(frozen=True)
class _Word:
    sound: str
    sentence: int
    clause: int


class Talk:
    def __init__(self, transcript: str, phrasebook: Phrasebook) -> None:
        self._book = phrasebook
        self._sentences = sentences(transcript)
        clauses = [(n, text) for n, each in enumerate(self._sentences) for text in each.split(",")]
        self._clauses = [text for _, text in clauses]
        self._words = [
            _Word(sound, sentence, clause)
            for clause, (sentence, text) in enumerate(clauses)
            for sound in phrasebook.words(text)
        ]

    def place_of(
        self, said: Sequence[str], is_command: Callable[[str], bool], ends_talk: bool
    ) -> Place | None:
        """The command is the first of `said` that is found. It may have been said several times."""
        runs = next(filter(None, map(self._runs, said)), None)
        if not runs:
            return None
        words, own = self._words, range(runs[-1 if ends_talk else 0][0], runs[-1][1])
        first, last = words[own[0]], words[own[-1]]
        written = "".join(self._sentences[first.sentence : last.sentence + 1])
        # A window often holds only part of a wording.
        if is_command(written):
            inside = [
                at for at, w in enumerate(words) if first.sentence <= w.sentence <= last.sentence
            ]
        elif is_command(written := ",".join(self._clauses[first.clause : last.clause + 1])):
            inside = [at for at, w in enumerate(words) if first.clause <= w.clause <= last.clause]
        else:
            inside = [*own]
        before = self._join(first, words[: inside[0]][::-1], follows=False)
        after = self._join(last, words[inside[-1] + 1 :], follows=True)
        return Place(before, after, written.strip())

    def _runs(self, text: str) -> list[tuple[int, int]]:
        """The start and end of each run of words that fits `text` best, if any fits."""
        sound, sounds = self._book.sound(text), [each.sound for each in self._words]
        fits = {
            (start, end): likeness(sound, "".join(sounds[start:end]))
            for start, end in combinations(range(len(sounds) + 1), 2)
        }
        best = max([_HOLDS, *fits.values()])
        return [run for run, fit in fits.items() if fit == best]

    def _join(self, edge: _Word, outwards: Sequence[_Word], follows: bool) -> Join:
        book = self._book

        def is_own_filler(word: _Word) -> bool:
            return word.sentence == edge.sentence and book.manners.may_be_filler(word.sound)

        if not (others := [*dropwhile(is_own_filler, outwards)]):
            return Join.WORDLESS
        beside = others[0]
        hangs = book.manners.leaves_hanging(beside.sound)
        # "If it wasn't on the list" holds for the whole of its sentence.
        near = (w for at, w in enumerate(others) if at < _REACH or w.sentence == edge.sentence)
        unsure = is_question(self._sentences[beside.sentence]) or any(
            book.manners.doubts(each.sound) for each in near
        )
        if beside.sentence == edge.sentence:
            if unsure or hangs:
                return Join.DOUBT
            return Join.RUN_ON if beside.clause == edge.clause else Join.PAUSE
        if not follows:  # A decision may well answer a doubt, once that is finished.
            return Join.DOUBT if hangs else Join.NEW_SENTENCE
        if book.manners.doubts(beside.sound):
            return Join.DOUBT
        return Join.QUESTION if unsure else Join.NEW_SENTENCE

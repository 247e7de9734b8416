"""Whether a command found among talk was one person's whole turn, or part of their sentence.

"Don't... keep it" is debate, but "keep it" after someone else's "I don't know" is a decision.
A second of speech seldom proves who spoke, so the words around the command count too.
"""

from dataclasses import dataclass
from itertools import groupby
from math import inf

from isla_voice.hearing.joins import Join, Place, Talk
from isla_voice.hearing.stakes import (
    Strictness,
    guessed,
    is_answer,
    is_awaited_shout,
    is_decision,
    opposes,
    strictness,
)
from isla_voice.hearing.turns import Side, Surroundings, change_of_voice
from isla_voice.hearing.verdict import meaning_of, misspells
from isla_voice.intents import YES_OR_NO
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.spelling import is_question, letters, sentences
from isla_voice.messages import Command, Input, NearMiss, Prompt, Signal

# The log odds of a change of voice that it takes to part the words at a join, for a command
# that is harmless, costly or a move.
_NEEDS = {
    Join.WORDLESS: (-9.0, -7.0, -4.0),
    Join.NEW_SENTENCE: (-7.0, -5.0, -2.5),
    Join.UNWRITTEN: (-6.0, -4.5, 0.0),
    Join.PAUSE: (-5.0, -3.0, -1.5),
    Join.QUESTION: (-4.0, -2.0, -1.0),
    Join.UNMARKED_PAUSE: (-5.0, -3.0, 0.5),
    Join.RUN_ON: (-2.0, 1.0, 2.0),
    Join.DOUBT: (1.0, 3.5, 3.5),
}
# The joins that must have another voice beside them.
_NEVER_ALONE = {
    Strictness.COSTLY: (Join.DOUBT,),
    Strictness.MOVE: (Join.DOUBT, Join.RUN_ON, Join.UNMARKED_PAUSE),
}
_IF_UNASKED = 5.5  # So much more, since it would break into the talk.
_WORTH_ASKING = 2.5  # By so much it may fall short.
# The scores that stand though the transcript of the talk around has other words.
_ALONE, _MOVE_ALONE, _UNSPELT_MOVE_ALONE = 2.0, 10.0, 12.0


@dataclass(frozen=True)
class Claim:
    """What a window was heard as."""

    command: Command
    wording: str
    transcript: str
    score: float = 0.0
    urgent: bool = False  # It counts whatever follows it.

    @property
    def is_spelt(self) -> bool:
        """Whether the transcript has the command, and not only the scores."""
        return self.wording == self.transcript


class WholeTurn:
    def __init__(
        self, claim: Claim, around: Surroundings, phrasebook: Phrasebook, prompt: Prompt
    ) -> None:
        self._claim, self._around, self._book, self._prompt = claim, around, phrasebook, prompt
        self._said = [claim.wording, *phrasebook.wordings(claim.command)[:1], claim.transcript]
        self._strictness = strictness(claim.command, max(self._said, key=len), phrasebook)
        sides = around.before, around.after
        self._odds = [change_of_voice(around.command, side.speech) for side in sides]
        if claim.urgent:
            self._strictness = Strictness.HARMLESS
        elif not is_answer(claim.command, prompt):
            self._strictness = max(self._strictness, Strictness.COSTLY)
            self._odds = [odds - _IF_UNASKED for odds in self._odds]

    @property
    def is_plain(self) -> bool:
        """Whether the voices alone settle it, whatever they said."""
        return (
            self._strictness < Strictness.MOVE
            and min(self._odds) >= _NEEDS[Join.DOUBT][self._strictness]
        )

    def given(self, transcript: str) -> Input:
        """The verdict, by a transcript of the command and the talk around it."""
        command, ends_talk = self._claim.command, self._odds[1] == inf
        place = Talk(transcript, self._book).place_of(self._said, self._is_command, ends_talk)
        if objection := self._objection(place, transcript):
            return objection
        margin = min(map(self._margin, self._joins(place), self._odds))
        if margin >= 0 and self._is_confirmed(place):
            return command
        return NearMiss(command) if margin >= -_WORTH_ASKING else Signal.TALK

    def _objection(self, place: Place | None, transcript: str) -> Input | None:
        """The verdict instead, if the transcript spells another answer."""
        command = self._claim.command
        for words in [place.words] if place else sentences(transcript):
            written = meaning_of(words, self._book, self._prompt)
            if isinstance(other := guessed(written), Command) and opposes(other, command):
                return NearMiss(other)
            another = isinstance(written, Command) and written != command
            if place and another and is_answer(written, self._prompt):
                return Signal.TALK  # "Let's start" was the beginning of "let's start on easy".
        return None

    def _is_command(self, words: str) -> bool:
        """Whether they are the command, or its wording misspelt, and no more."""
        book, claim = self._book, self._claim
        return meaning_of(words, book, self._prompt) == claim.command or (
            misspells(words, claim.wording, book)
            and book.manners.doubts(words) <= book.manners.doubts(claim.wording)
        )

    def _joins(self, place: Place | None) -> tuple[Join, Join]:
        def heard(join: Join | None, side: Side) -> Join:
            if join is None:
                return Join.UNWRITTEN if side.paused else Join.PAUSE
            return Join.UNMARKED_PAUSE if join is Join.RUN_ON and side.paused else join

        before = heard(place.before if place else None, self._around.before)
        after = heard(place.after if place else None, self._around.after)
        if self._claim.command.intent in YES_OR_NO and after is not Join.WORDLESS:
            # They open too many sentences to trust what follows.
            after = Join.QUESTION if after in (Join.NEW_SENTENCE, Join.QUESTION) else Join.DOUBT
        return before, after

    def _margin(self, join: Join, odds: float) -> float:
        # With nobody else to have said those words, they were inside the window, and missed there.
        overlooked = odds == inf and join in _NEVER_ALONE.get(self._strictness, ())
        return -_WORTH_ASKING if overlooked else odds - _NEEDS[join][self._strictness]

    def _is_confirmed(self, place: Place | None) -> bool:
        claim = self._claim
        if place:
            return not (self._strictness is Strictness.MOVE and is_question(place.words))
        if self._strictness < Strictness.MOVE:
            return claim.score >= _ALONE
        return claim.score >= (_MOVE_ALONE if claim.is_spelt else _UNSPELT_MOVE_ALONE)


def last_words(transcript: str, phrasebook: Phrasebook, prompt: Prompt) -> Claim | None:
    """An answer that is the last sentence of other talk."""
    repeats = groupby(sentences(transcript), lambda each: (letters(each), is_question(each)))
    *earlier, last = [next(same) for _, same in repeats] or [""]
    before, said = phrasebook.words(" ".join(earlier)), phrasebook.sound(last)
    # Whisper may write the end of a sentence over again: "Don't keep it. Keep it."
    if not before or phrasebook.manners.leaves_hanging(before[-1]) or said in "".join(before):
        return None
    meant = phrasebook.understand(last, prompt)
    if not (isinstance(meant, Command) and is_answer(meant, prompt)):
        return None
    return Claim(meant, last, last)


def as_last_words(claim: Claim, odds: float, phrasebook: Phrasebook, prompt: Prompt) -> Input:
    """The verdict on them, given the log `odds` that the voice changed before them."""
    command = claim.command
    harmless = strictness(command, claim.wording, phrasebook) is Strictness.HARMLESS
    # Whisper ends much talk with a "yeah" or a "let's go" that nobody said, but with no decision.
    decided = is_decision(command) and odds >= _NEEDS[Join.NEW_SENTENCE][Strictness.MOVE]
    sure = harmless or decided or is_awaited_shout(command, prompt)
    return command if sure else NearMiss(command, well_heard=True)

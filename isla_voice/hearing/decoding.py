"""The slow side of listening: what a recogniser makes of a stretch of sound.

All that a job needs is copied for it beforehand, since it may run on another thread.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf

from isla_voice.hearing.track import Span, Track
from isla_voice.hearing.turns import Join, Surroundings, change_of_voice, joins
from isla_voice.hearing.verdict import (
    CALLS,
    against_debate,
    is_answer,
    is_awaited_call,
    is_costly,
    is_decision,
    is_urgent,
    judge,
    judge_window,
    last_words,
    meaning_of,
)
from isla_voice.language.pack import TALK
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.spelling import letters
from isla_voice.messages import Command, Input, Intent, NearMiss, Prompt, Signal, Topic
from isla_voice.ports.speech import Recogniser, Recognition
from isla_voice.samples import HEARING_RATE, Samples

_SURE = 5.0  # No other cut of the same words would do better than this score.
_NEAR = -1.5  # A window that scores this may be a command, badly cut.
_CERTAIN = 1.0
# A transcript always fits the sound, since it was made to. A listed wording is seldom an accident.
_MOST_IF_LISTED, _MOST_IF_UNLISTED = 10.0, 6.0
_LONGEST_RESET = 2.5  # Seconds.
_FOR_GOOD = (Intent.READY, Intent.LAND)  # Neither can be undone.
_UNCONFIRMED, _UNCONFIRMED_DECISION, _UNCONFIRMED_FOR_GOOD = 2.0, 7.0, 10.0
# Log odds of a change of voice. A decision that talk follows is often none: "keep it, or...".
_IF_FOLLOWED, _IF_UNASKED = 3.5, 5.5
_WORTH_ASKING = 2.5  # By so much it may fall short.
# Seconds of one core, for Whisper on a small computer.
_A_DECODE, _A_SECOND, _A_PHRASE = 0.1, 0.04, 0.03

Judge = Callable[[Recognition, Phrasebook, Prompt], Input]


@dataclass(frozen=True)
class Heard:
    verdict: Input
    transcript: str
    span: Span
    score: float = 0.0  # The best of anything that the sound was taken for.


@dataclass(frozen=True)
class Cut:
    span: Span
    sound: Samples

    @classmethod
    def of(cls, track: Track, span: Span, margin: int = 0) -> "Cut":
        return cls(span, track.sound(Span(span.start - margin, span.end + margin)))


class Decoder:
    def __init__(self, recogniser: Recogniser, phrasebook: Phrasebook) -> None:
        self.spent = 0.0  # An estimate, in seconds, so that hearing does not depend on a clock.
        self._recogniser = recogniser
        self._phrasebook = phrasebook

    def is_urgent(self, heard: Heard) -> bool:
        return is_urgent(heard.verdict, heard.transcript, self._phrasebook)

    def is_sure(self, heard: Heard, prompt: Prompt) -> bool:
        return heard.score >= _SURE or bool(
            self._phrasebook.match(heard.transcript, prompt.listens)
        )

    async def utterance(self, cut: Cut, prompt: Prompt) -> Heard:
        book = self._phrasebook
        phrases = [*self._answers(prompt), *book.phrases(prompt.listens)]
        heard = await self._hear(cut, prompt, phrases, judge)
        verdict = heard.verdict
        if not isinstance(verdict, Command):
            verdict = last_words(heard.transcript, book, prompt) or verdict
        if verdict == Signal.TALK and prompt.topics and Topic.DEBATE not in prompt.topics:
            verdict = book.guess(heard.transcript, prompt) or verdict
        if verdict == Signal.TALK and Intent.RESET in prompt.listens:
            verdict = await self._foreign_reset(cut)
        if isinstance(verdict, NearMiss) and verdict.worded:
            verdict = verdict.guess if is_awaited_call(verdict.guess, prompt) else verdict
        return replace(heard, verdict=verdict)

    async def call(self, cut: Cut, prompt: Prompt) -> Heard:
        """A quick look at speech that may not be over. All but a certain call is talk."""
        recognition = await self._recognise(cut.sound, prompt)
        verdict = judge(recognition, self._phrasebook, prompt)
        called = isinstance(verdict, Command) and verdict.intent in CALLS
        certain = called and recognition.transcript_score >= _CERTAIN
        return Heard(verdict if certain else Signal.TALK, recognition.transcript, cut.span)

    async def window(self, cuts: Sequence[Cut], prompt: Prompt) -> Heard:
        """Try the likeliest cut, and then the others for as long as a command seems near."""
        phrases, tried = self._answers(prompt) or self._taught(prompt.listens), []
        for cut in cuts:
            heard = await self._hear(cut, prompt, phrases, judge_window)
            tried.append(heard)
            if heard.score >= _SURE or (heard.verdict == Signal.TALK and heard.score <= _NEAR):
                break
        return max(tried, key=lambda h: (h.score > 0 or h.verdict != Signal.TALK, h.score))

    async def turn(self, heard: Heard, around: Surroundings, prompt: Prompt) -> Heard:
        """What is left of a verdict on a window, given who spoke around it and what they said."""
        sides = around.before, around.after
        before, after = (change_of_voice(around.command, side.speech) for side in sides)
        command, book = heard.verdict, self._phrasebook
        if not isinstance(command, Command):  # Nobody is asked about it if the talk has moved on.
            return heard if after == inf else replace(heard, verdict=Signal.TALK)
        said = [heard.transcript, *book.wordings(command)[:1]]
        costly = is_costly(command, max(said, key=len), book)
        if not is_answer(command, prompt):  # It would break into the talk.
            costly, before, after = True, before - _IF_UNASKED, after - _IF_UNASKED
        elif is_decision(command):
            after -= _IF_FOLLOWED
        moves = is_decision(command) or command.intent in _FOR_GOOD
        if min(before, after) >= Join.DOUBT.needs(costly) and not moves:
            return heard
        transcript = (await self._recognise(around.sound, prompt)).transcript
        opens, closes = joins(said, transcript, around, book)
        if command.intent in (Intent.YES, Intent.NO):
            closes = Join.DOUBT  # They open too many sentences to trust what follows.
        margin = min(before - opens.needs(costly), after - closes.needs(costly))
        # With nobody speaking before the window, a doubt was inside it, and missed there.
        overlooked = before == inf and opens is Join.DOUBT
        unconfirmed = Join.UNWRITTEN in (opens, closes) and heard.score < _needed_alone(command)
        if margin >= 0 and not (costly and (overlooked or unconfirmed)):
            return heard
        return replace(
            heard, verdict=NearMiss(command) if margin >= -_WORTH_ASKING else Signal.TALK
        )

    async def _hear(self, cut: Cut, prompt: Prompt, phrases: Sequence[str], rule: Judge) -> Heard:
        recognition = await self._recognise(cut.sound, prompt, phrases)
        verdict = rule(recognition, self._phrasebook, prompt)
        if is_decision(verdict) and (debate := self._phrasebook.hints([TALK])):
            verdict = against_debate(verdict, recognition, await self._score(cut, debate))
        transcript, scores = recognition.transcript, [*recognition.scores.values()]
        if meaning_of(transcript, self._phrasebook, prompt):
            listed = letters(transcript) in map(letters, phrases)
            most = _MOST_IF_LISTED if listed else _MOST_IF_UNLISTED
            scores.append(min(recognition.transcript_score, most))
        return Heard(verdict, transcript, cut.span, max(scores, default=-inf))

    async def _foreign_reset(self, cut: Cut) -> Input:
        """The way out of a wrong language, of which the transcript may have nothing at all."""
        reset = Command(Intent.RESET)
        if len(cut.sound) > _LONGEST_RESET * HEARING_RATE:
            return Signal.TALK
        scores = (await self._score(cut, self._phrasebook.wordings(reset)[1:])).scores.values()
        return reset if max(scores, default=0) >= _UNCONFIRMED_DECISION else Signal.TALK

    async def _score(self, cut: Cut, phrases: Sequence[str]) -> Recognition:
        """More phrases for a sound that has just been decoded."""
        return await self._recogniser.recognise(cut.sound, phrases, lambda _: False)

    def _answers(self, prompt: Prompt) -> list[str]:
        return [*self._phrasebook.phrases(prompt.expects), *self._phrasebook.hints(prompt.expects)]

    def _taught(self, intents: Sequence[str]) -> list[str]:
        phrases = self._phrasebook.phrases(intents).items()
        return [text for text, meant in phrases if text == self._phrasebook.wordings(meant)[0]]

    async def _recognise(
        self, sound: Samples, prompt: Prompt, phrases: Iterable[str] = ()
    ) -> Recognition:
        def matters(transcript: str) -> bool:
            return meaning_of(transcript, self._phrasebook, prompt) is not None

        recognition = await self._recogniser.recognise(sound, tuple(phrases), matters)
        seconds = len(sound) / HEARING_RATE
        self.spent += _A_DECODE + _A_SECOND * seconds + _A_PHRASE * len(recognition.scores)
        return recognition


def _needed_alone(command: Command) -> float:
    """The score that stands though the transcript of the talk around it has other words."""
    if command.intent in _FOR_GOOD:
        return _UNCONFIRMED_FOR_GOOD
    return _UNCONFIRMED_DECISION if is_decision(command) else _UNCONFIRMED

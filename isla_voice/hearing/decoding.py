"""The slow side of listening: what a recogniser makes of a stretch of sound.

All that a job needs is copied for it beforehand, since it may run on another thread.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf

from isla_voice.hearing.stakes import is_answer, is_awaited_shout, is_decision, is_shout, is_urgent
from isla_voice.hearing.track import Span, Track
from isla_voice.hearing.turns import Surroundings, change_of_voice, last_turn
from isla_voice.hearing.verdict import against_debate, judge, judge_window, meaning_of, wording_of
from isla_voice.hearing.whole_turn import Claim, WholeTurn, as_last_words, last_words
from isla_voice.intents import Intent
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.spelling import letters
from isla_voice.messages import Command, Input, Meaning, NearMiss, Prompt, Signal, Topic
from isla_voice.ports.speech import Recogniser, Recognition
from isla_voice.sound.samples import HEARING_RATE, Samples

_SURE = 5.0  # No other cut of the same words would do better than this score.
_NEAR = -1.5  # A window that scores this may be a command, badly cut.
_CERTAIN = 1.0
# A transcript always fits the sound, since it was made to. A listed wording is seldom an accident.
_MOST_IF_LISTED, _MOST_IF_UNLISTED = 10.0, 6.0
_LONGEST_RESET = 2.5  # Seconds.
_FOREIGN_RESET = 7.0  # The score that it needs.
_ONE_OF_MANY = 2.5  # Off the score of a nearest hint, since one of hundreds may fit by chance.
# Seconds of one core, for Whisper on a small computer.
_A_DECODE, _A_SECOND, _A_PHRASE = 0.1, 0.04, 0.03

Judge = Callable[[Recognition, Phrasebook, Prompt], Input]


@dataclass(frozen=True)
class Heard:
    verdict: Input
    transcript: str
    span: Span
    score: float = 0.0  # The best of anything that the sound was taken for.
    wording: str = ""  # Of the verdict. It is the transcript, if that spells one.


@dataclass(frozen=True)
class Cut:
    span: Span
    sound: Samples

    @classmethod
    def of(cls, track: Track, span: Span, margin: int = 0) -> "Cut":
        return cls(span, track.sound(Span(span.start - margin, span.end + margin)))


def _with_doubt(guess: Meaning | None) -> Input:
    """A guess was never scored by its sound, so the Captain first waits for quiet."""
    return NearMiss(guess, well_heard=True) if isinstance(guess, Command) else guess or Signal.TALK


class Decoder:
    def __init__(self, recogniser: Recogniser, phrasebook: Phrasebook) -> None:
        self.spent = 0.0  # An estimate, in seconds, so that hearing does not depend on a clock.
        self._recogniser = recogniser
        self._phrasebook = phrasebook

    def is_urgent(self, heard: Heard) -> bool:
        return is_urgent(heard.verdict, heard.transcript, self._phrasebook)

    def is_surely_urgent(self, heard: Heard, prompt: Prompt) -> bool:
        sure = heard.score >= _SURE or self._phrasebook.match(heard.transcript, prompt.listens)
        return bool(sure) and self.is_urgent(heard)

    async def utterance(self, cut: Cut, prompt: Prompt) -> Heard:
        book = self._phrasebook
        phrases = [*self._answers(prompt), *book.phrases(prompt.listens)]
        heard = await self._hear(cut, prompt, phrases, judge)
        verdict = heard.verdict
        if not isinstance(verdict, Command) and (last := self._last(heard.transcript, cut, prompt)):
            return last
        if verdict == Signal.TALK and prompt.topics and Topic.DEBATE not in prompt.topics:
            verdict = _with_doubt(book.guess(heard.transcript, prompt))
        if verdict == Signal.TALK and Intent.RESET in prompt.listens:
            verdict = await self._foreign_reset(cut)
        if isinstance(verdict, NearMiss) and verdict.well_heard:
            verdict = verdict.guess if is_awaited_shout(verdict.guess, prompt) else verdict
        return replace(heard, verdict=verdict)

    async def ending(self, cut: Cut, whole: Span, prompt: Prompt) -> Heard:
        """The last few seconds of `whole`, which is most likely talk."""
        transcript = (await self._recognise(cut.sound, prompt)).transcript
        # The rest may have been only noise, or a chant.
        if is_decision(meaning_of(transcript, self._phrasebook, prompt)):
            return await self.utterance(cut, prompt)
        return self._last(transcript, cut, prompt) or Heard(Signal.TALK, transcript, whole)

    async def call(self, cut: Cut, prompt: Prompt) -> Heard:
        """A quick look at speech that may not be over. All but a certain call is talk."""
        recognition = await self._recognise(cut.sound, prompt)
        verdict = judge(recognition, self._phrasebook, prompt)
        certain = is_shout(verdict) and recognition.transcript_score >= _CERTAIN
        said = recognition.transcript
        return Heard(verdict if certain else Signal.TALK, said, cut.span, wording=said)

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
        if not isinstance(heard.verdict, Command):  # Nobody is asked once the talk has moved on.
            last = change_of_voice(around.command, around.after.speech) == inf
            return heard if last else replace(heard, verdict=Signal.TALK)
        urgent = self.is_surely_urgent(heard, prompt)
        claim = Claim(heard.verdict, heard.wording, heard.transcript, heard.score, urgent)
        whole_turn = WholeTurn(claim, around, self._phrasebook, prompt)
        if whole_turn.is_plain:
            return heard
        wider = await self._recognise(around.sound, prompt)
        return replace(heard, verdict=whole_turn.given(wider.transcript))

    def _last(self, transcript: str, cut: Cut, prompt: Prompt) -> Heard | None:
        if not (claim := last_words(transcript, self._phrasebook, prompt)):
            return None
        frames, odds = last_turn(cut.sound, len(letters(claim.wording)))
        verdict = as_last_words(claim, odds, self._phrasebook, prompt)
        return Heard(verdict, transcript, Span(cut.span.end - frames, cut.span.end))

    async def _hear(self, cut: Cut, prompt: Prompt, phrases: Sequence[str], rule: Judge) -> Heard:
        book = self._phrasebook
        recognition = await self._recognise(cut.sound, prompt, phrases)
        transcript = recognition.transcript
        written = meaning_of(transcript, book, prompt)
        nearest = book.nearest(transcript, prompt)
        if not (isinstance(written, Command) and is_answer(written, prompt)):
            recognition = await self._with_hints(cut, recognition, nearest)
        verdict = rule(recognition, book, prompt)
        wording = wording_of(verdict, recognition, book, prompt)
        if is_decision(verdict) and (debate := book.hints.debate_like(wording)):
            verdict = against_debate(verdict, recognition, await self._score(cut, debate))
        scores = [*recognition.scores.values()]
        if written:
            listed = letters(transcript) in map(letters, [*phrases, *nearest])
            most = _MOST_IF_LISTED if listed else _MOST_IF_UNLISTED
            scores.append(min(recognition.transcript_score, most))
        return Heard(verdict, transcript, cut.span, max(scores, default=-inf), wording)

    async def _with_hints(self, cut: Cut, heard: Recognition, hints: Sequence[str]) -> Recognition:
        if not (new := [hint for hint in hints if hint not in heard.scores]):
            return heard
        scores = (await self._score(cut, new)).scores
        self.spent += _A_PHRASE * len(scores)
        more = {hint: score - _ONE_OF_MANY for hint, score in scores.items()}
        return replace(heard, scores={**heard.scores, **more})

    async def _foreign_reset(self, cut: Cut) -> Input:
        """The way out of a wrong language, of which the transcript may have nothing at all."""
        reset = Command(Intent.RESET)
        if len(cut.sound) > _LONGEST_RESET * HEARING_RATE:
            return Signal.TALK
        scores = (await self._score(cut, self._phrasebook.wordings(reset)[1:])).scores.values()
        return reset if max(scores, default=0) >= _FOREIGN_RESET else Signal.TALK

    async def _score(self, cut: Cut, phrases: Sequence[str]) -> Recognition:
        """More phrases for a sound that has just been decoded."""
        return await self._recogniser.recognise(cut.sound, phrases, lambda _: False)

    def _answers(self, prompt: Prompt) -> list[str]:
        return [
            *self._phrasebook.phrases(prompt.expects),
            *self._phrasebook.hints.listed(prompt.expects),
        ]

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

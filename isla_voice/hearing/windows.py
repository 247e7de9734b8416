"""Listening inside other sound: which of the spotter's windows to decode, and which to believe."""

from collections import deque
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from isla_voice.hearing.answers import Answers
from isla_voice.hearing.decoding import Cut, Decoder, Heard
from isla_voice.hearing.jobs import Job, Run
from isla_voice.hearing.spotting import Spotter
from isla_voice.hearing.stakes import guessed, is_awaited_shout, is_decision, opposes
from isla_voice.hearing.track import Span, Track
from isla_voice.hearing.turns import BLUR, surroundings
from isla_voice.hearing.voice_activity import FRAME_SECONDS, frames_in
from isla_voice.messages import Command, NearMiss, Prompt, Signal

_MOST_CUTS = 3
_MOST_WAITING = 3
_REMEMBERED = 8
_FAR_BETTER = 5.0  # Scores.
_MARGIN = 1  # Frames decoded on either side of a window.
_NOISY = 0.1  # Of a window's amplitude.
_OVERDUE = frames_in(0.6)

# Decoding may take this share of a core. The further it is over, the likelier a window must be.
_SHARE = 0.2
_SAVED = 4.0  # Seconds of it that a quiet room saves up, for the burst of talk after a question.
_LEAST_ODDS, _ODDS_A_SECOND = -6.0, 4.0
_ODDS_IN_BABBLE = -3.0


@dataclass(eq=False)
class _Candidate:
    """The decoding of a window, and then of its surroundings."""

    span: Span
    job: Job
    started: int
    checked: bool = False

    @property
    def doubted(self) -> bool:
        return self.checked and self.job.done() and isinstance(self.job.result().verdict, NearMiss)


class Windows:
    def __init__(
        self, track: Track, decoder: Decoder, answers: Answers, run: Run, patience: int
    ) -> None:
        self._track, self._decoder, self._answers, self._run = track, decoder, answers, run
        self._patience = patience
        self._spotter = Spotter(track)
        self._candidates: list[_Candidate] = []
        self._heard: deque[Heard] = deque(maxlen=_REMEMBERED)
        self.renew_allowance()

    def renew_allowance(self) -> None:
        """A new question must not pay for the talk that came before it."""
        self._allowed = self._decoder.spent + _SAVED

    @property
    def jobs(self) -> list[Job]:
        return [candidate.job for candidate in self._candidates]

    @property
    def promising(self) -> bool:
        """Whether a window has been heard as more than talk, and is still to be answered."""
        return any(each.checked or each.job.done() for each in self._candidates)

    def pending(self, span: Span) -> bool:
        """Whether a window of `span` may yet prove to be a command."""
        return any(each.span.overlaps(span) and not each.doubted for each in self._candidates)

    async def follow(self, prompt: Prompt, spoken: bool) -> None:
        """After each frame. Unless a near voice has just `spoken`, a window must be very likely."""
        waiting = [each for each in self._candidates if not each.job.done()]
        if any(each.started < self._track.now - _OVERDUE for each in waiting):
            self._allowed -= _SHARE * FRAME_SECONDS  # This machine is slower than the estimate.
        else:
            self._allowed = min(
                self._allowed + _SHARE * FRAME_SECONDS, self._decoder.spent + _SAVED
            )
        windows = self._spotter.follow()
        needed = _LEAST_ODDS + _ODDS_A_SECOND * max(0, self._decoder.spent - self._allowed)
        needed = needed if spoken else max(needed, _ODDS_IN_BABBLE)
        if not windows or windows[0].odds < needed or len(waiting) >= _MOST_WAITING:
            return
        span = windows[0].span
        if not self._answers.cover(span) and not self._stands_alone(span):
            alike = [window.span for window in windows if window.span.holds_most_of(span)]
            cuts = [Cut.of(self._track, each, _MARGIN) for each in alike[:_MOST_CUTS]]
            job = await self._run(partial(self._decoder.window, cuts, prompt))
            self._candidates.append(_Candidate(span, job, self._track.now))

    async def answer(self, prompt: Prompt, may_ask: bool) -> list[Heard]:
        """A near miss is held back for as long as anything else may do better."""
        answers = []
        for candidate in [each for each in self._candidates if each.job.done()]:
            heard = candidate.job.result()
            stale = not self._track.holds(heard.span)
            if not candidate.checked and heard not in self._heard:
                self._heard.append(heard)
            talk = heard.verdict == Signal.TALK or self._is_bettered(heard)
            if stale or talk or self._answers.cover(heard.span):
                self._candidates.remove(candidate)
                continue
            urgent = self._decoder.is_surely_urgent(heard, prompt)
            if candidate.checked or (urgent and is_awaited_shout(heard.verdict, prompt)):
                if not candidate.doubted or (may_ask and not self.pending(heard.span)):
                    self._candidates.remove(candidate)
                    answers += self._answers.give(self._unless_disputed(heard))
            elif around := surroundings(self._track, heard.span, self._patience, urgent):
                candidate.job = await self._run(partial(self._decoder.turn, heard, around, prompt))
                candidate.started, candidate.checked = self._track.now, True
        return answers

    def _is_bettered(self, heard: Heard) -> bool:
        """Whether another cut of the same words did better: "I see an island" over "I see"."""
        return any(
            other.span.holds_most_of(heard.span)
            and other.span != heard.span
            and _betters(other, heard)
            for other in self._heard
        )

    def _unless_disputed(self, heard: Heard) -> Heard:
        """A decision is asked about if another cut of it had the opposite: "don't keep it"."""
        others = [other.verdict for other in self._heard if other.span.holds_most_of(heard.span)]
        verdict = heard.verdict
        if isinstance(verdict, Command) and any(opposes(other, verdict) for other in others):
            return replace(heard, verdict=NearMiss(verdict, well_heard=True))
        return heard

    def _stands_alone(self, span: Span) -> bool:
        """If so, it is a whole utterance in a quiet room, and is being decoded as one."""
        before = Span(span.start - self._patience, span.start - BLUR)
        after = Span(span.end + BLUR, self._track.now)
        own, *others = (np.abs(self._track.sound(each)).max() for each in (span, before, after))
        return bool(max(others) < _NOISY * own)


def _betters(other: Heard, heard: Heard) -> bool:
    if other.verdict == heard.verdict:
        return other.score > max(heard.score + _FAR_BETTER, 0)
    # A decision is checked against the talk around it, which tells more than a poor cut does.
    if is_decision(heard.verdict) and guessed(other.verdict) in (heard.verdict, Signal.TALK):
        return False
    return other.score > max(heard.score, 0)

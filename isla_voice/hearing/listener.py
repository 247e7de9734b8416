"""From a microphone's samples to a command, a near miss or talk.

Speech reaches the recogniser in three ways. An utterance is decoded whole at each pause. A window
is a few words that the spotter found among other sound. And while a call is awaited, a short
utterance gets a quick look as soon as it falls quiet.
"""

from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

import numpy as np

from isla_voice.awaiting import run_blocking
from isla_voice.hearing.answers import Answers
from isla_voice.hearing.decoding import Cut, Decoder, Heard
from isla_voice.hearing.endpointing import Utterance, Utterances
from isla_voice.hearing.foreground import Foreground
from isla_voice.hearing.jobs import Finished, Job, Work
from isla_voice.hearing.offset import OffsetRemover
from isla_voice.hearing.stakes import URGENT
from isla_voice.hearing.track import Span, Track
from isla_voice.hearing.voice_activity import FRAME_SECONDS, VoiceActivity, frames_in
from isla_voice.hearing.windows import Windows
from isla_voice.intents import Intent
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, Input, Prompt, PromptKind, Signal, Topic
from isla_voice.ports.speech import VAD_FRAME, Recogniser, VoiceDetector
from isla_voice.sound.samples import Samples

__all__ = ["PATIENCE", "Heard", "Listener", "Work", "prompt_for"]

PATIENCE = 0.8  # Seconds of silence that show a sentence is over: "keep it... or not?"

_CALL_WAIT = frames_in(0.19)
_LONGEST_CALL = frames_in(3.0)
_LONGEST = frames_in(8.0)  # Anything longer is talk, though a window of it may be a command.
_ENDING = frames_in(4.5)  # Of a debate, only so much is decoded: Whisper loses the end of more.
_TAIL = frames_in(0.13)  # Of the silence, this much is decoded with the speech.
_DECODING_TIME = frames_in(0.3)
_SHORTEST = 2  # Frames. Less is a click.
_MOST_WAITING = 3  # Decodes. A recogniser that falls further behind loses the oldest.

_HUSH, _CALL_OVER = frames_in(0.06), frames_in(0.13)
_REST_OF_CALL = frames_in(1.0)
_MOST_LOOKS = 2
_QUICK_CALL = range(frames_in(0.2), frames_in(1.8))  # Frames of speech.


@dataclass
class _Pause:
    """A silence in an utterance, and the decoding of all that came before it."""

    utterance: Utterance
    spoken: int
    job: Job
    length: int = 0
    broken: bool = False  # The speech went on.


def prompt_for(intents: Iterable[str], expected: bool = True) -> Prompt:
    """For listening outside a game, where an intent may also be one of a list of phrases."""
    listens = cast(tuple[Intent, ...], tuple(intents))
    return Prompt(PromptKind.SETUP, listens if expected else (), listens)


class Listener:
    """Given a way to `start` work aside, one job at a time, it never waits for the recogniser.

    Without one it decodes inline, and is deterministic.
    """

    def __init__(
        self,
        recogniser: Recogniser,
        detector: VoiceDetector,
        phrasebook: Phrasebook,
        start: Callable[[Work], Job] | None = None,
        patience: float = PATIENCE,
    ) -> None:
        self._decoder = Decoder(recogniser, phrasebook)
        self._activity = VoiceActivity(detector)
        self._start = start
        self._patience = frames_in(patience)
        self._gap = frames_in(max(patience, PATIENCE))
        self._prompt = prompt_for(phrasebook.intents, expected=False)
        self._pauses: deque[_Pause] = deque()
        self._looks: deque[Job] = deque()
        self._begin()

    def _begin(self) -> None:
        self._offset = OffsetRemover()
        self._foreground = Foreground()
        self._track = Track()
        self._utterances = Utterances(self._gap)
        self._answers = Answers(self._gap)
        self._unframed: Samples = np.zeros(0, np.float32)
        self._windows = Windows(
            self._track, self._decoder, self._answers, self._run, self._patience
        )

    @property
    def speaking(self) -> bool:
        """Whether someone is speaking, or has spoken and is still to be answered."""
        return bool(self._utterances.current or self._pauses or self._windows.promising)

    def expect(self, prompt: Prompt) -> None:
        if prompt != self._prompt:
            self._windows.renew_allowance()
        self._prompt = prompt

    def seconds_since(self, heard: Heard) -> float:
        """How long ago it began."""
        return (self._track.now - heard.span.start) * FRAME_SECONDS

    def feed(self, samples: Samples) -> list[Input]:
        """The verdicts of `hear`, for a host whose engines block."""
        return [heard.verdict for heard in run_blocking(self.hear(samples))]

    def flush(self) -> list[Input]:
        """The verdicts of `finish`, for a host whose engines block."""
        return [heard.verdict for heard in run_blocking(self.finish())]

    async def hear(self, samples: Samples) -> list[Heard]:
        """Take any amount of sound at HEARING_RATE. Each call must end before the next."""
        sound = np.concatenate([self._unframed, np.nan_to_num(samples).clip(-1, 1)], dtype="f4")
        framed = len(sound) - len(sound) % VAD_FRAME
        self._unframed = sound[framed:]
        answers: list[Heard] = []
        for frame in sound[:framed].reshape(-1, VAD_FRAME):
            await self._follow(self._offset.remove(frame))
            answers += self._answer_looks() + self._answer_pauses()
            answers += await self._windows.answer(self._prompt, may_ask=not self._whole_to_come())
        return answers

    async def finish(self) -> list[Heard]:
        """The sound has ended: wait for what is left, and start afresh."""
        self._unframed = self._unframed[:0]  # With an offset, its step down to zero is a click.
        answers = await self.hear(np.zeros(2 * self._gap * VAD_FRAME, np.float32))
        while jobs := self._jobs():
            for job in jobs:
                await job if isinstance(job, Awaitable) else job.result()
            answers += await self.hear(np.zeros(VAD_FRAME, np.float32))
        self.reset()
        return answers

    def reset(self) -> None:
        """Forget everything heard so far."""
        for job in self._jobs():
            job.cancel()
        self._pauses.clear()
        self._looks.clear()
        self._activity.reset()
        self._begin()

    def _jobs(self) -> list[Job]:
        return [*self._looks, *(pause.job for pause in self._pauses), *self._windows.jobs]

    async def _run(self, work: Work) -> Job:
        return self._start(work) if self._start else Finished(await work())

    async def _follow(self, frame: Samples) -> None:
        voiced = await self._activity.is_voiced(frame)
        near = self._foreground.holds(frame, voiced)
        self._utterances.add(self._track.now, float(frame.std()), near)
        self._track.add(frame, voiced)
        utterance = self._utterances.current
        for pause in self._pauses:
            if pause.utterance is utterance and pause.spoken == utterance.spoken:
                pause.length = utterance.silent
            else:
                pause.broken = True
        if utterance:
            await self._look_for_call(utterance)
            await self._decode_at_pause(utterance)
        await self._windows.follow(self._prompt, spoken=utterance is not None)

    async def _look_for_call(self, utterance: Utterance) -> None:
        awaited = any(call in self._prompt.expects for call in URGENT)
        if awaited and utterance.hushed == _HUSH and utterance.spoken in _QUICK_CALL:
            span = Span(utterance.start, self._track.now)
            if not self._answers.cover(span) and len(self._looks) < _MOST_LOOKS:
                work = partial(self._decoder.call, Cut.of(self._track, span), self._prompt)
                self._looks.append(await self._run(work))

    async def _decode_at_pause(self, utterance: Utterance) -> None:
        end = self._track.now - utterance.silent
        may_be_call = end - utterance.start <= _LONGEST_CALL and any(
            intent in self._prompt.listens for intent in URGENT
        )
        # Decoding starts just early enough to be done when the answer is due.
        due = _TAIL if may_be_call else max(_TAIL, self._patience - _DECODING_TIME)
        if utterance.silent < due or not _SHORTEST <= utterance.spoken != utterance.decoded:
            return
        utterance.decoded = utterance.spoken
        span = self._answers.rest_of(Span(utterance.start, end + _TAIL))
        work = None if self._answers.cover(span) else self._decoding_of(span)
        job = await self._run(work) if work else Finished(Heard(Signal.TALK, "", span))
        self._pauses.append(_Pause(utterance, utterance.spoken, job, utterance.silent))
        if len(self._pauses) > _MOST_WAITING:
            self._pauses.popleft().job.cancel()

    def _decoding_of(self, span: Span) -> Work | None:
        length = span.end - _TAIL - span.start
        if length > _ENDING and Topic.DEBATE in self._prompt.topics:
            ending = Cut.of(self._track, Span(span.end - _ENDING, span.end))
            return partial(self._decoder.ending, ending, span, self._prompt)
        if length > _LONGEST:
            return None
        return partial(self._decoder.utterance, Cut.of(self._track, span), self._prompt)

    def _whole_to_come(self) -> bool:
        """Whether what is being said has still to be heard as one utterance."""
        said = self._utterances.current
        going_on = said and said.spoken != said.decoded and self._track.now - said.start <= _LONGEST
        return bool(self._pauses or going_on)

    def _answer_looks(self) -> list[Heard]:
        """Half a call may be enough to go on, but the Captain lets the caller finish."""
        while self._looks and self._looks[0].done():
            heard, utterance = self._looks[0].result(), self._utterances.current
            if heard.verdict != Signal.TALK:
                speaking = utterance and utterance.hushed < _CALL_OVER
                if speaking and self._track.now < heard.span.end + _REST_OF_CALL:
                    break
                while self._looks:
                    self._looks.pop().cancel()
                span = Span(heard.span.start, min(self._track.now, heard.span.end + _REST_OF_CALL))
                return self._answers.give(replace(heard, span=span))
            self._looks.popleft()
        return []

    def _answer_pauses(self) -> list[Heard]:
        answers = []
        while self._pauses:
            pause = self._pauses[0]
            if pause.job.done() and pause.length >= self._wait(heard := pause.job.result()):
                sure = isinstance(heard.verdict, Command)
                if not sure and self._windows.pending(heard.span):
                    break  # A window of it may yet do better.
                pause.utterance.start = heard.span.end  # What follows is heard afresh.
                answers += self._answers.give(heard)
            elif not pause.broken or (pause.length >= _CALL_WAIT and not pause.job.done()):
                break
            self._pauses.popleft().job.cancel()
        return answers

    def _wait(self, heard: Heard) -> int:
        if self._decoder.is_urgent(heard):
            return _CALL_WAIT
        return self._patience if isinstance(heard.verdict, Command) else self._gap

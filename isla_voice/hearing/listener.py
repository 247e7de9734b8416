"""From a microphone's samples to a command, a near miss or talk.

While anyone speaks, the network looks at the last few seconds several times a second. Each turn
that it finds is heard out, and then decoded once. Only a sure call is answered sooner.
"""

from collections import deque
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from typing import Any, TypeVar, cast

import numpy as np

from isla_voice.awaiting import run_blocking
from isla_voice.hearing.decoding import Cut, Decoder, Heard
from isla_voice.hearing.jobs import Finished, Job, Start, Work
from isla_voice.hearing.meaning import is_shout
from isla_voice.hearing.network import WINDOW, Network, Turn, find_turns
from isla_voice.hearing.offset import OffsetRemover
from isla_voice.hearing.voice_activity import VoiceActivity
from isla_voice.intents import Intent
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, Input, Prompt, PromptKind, Signal
from isla_voice.ports.speech import VAD_FRAME, Recogniser, VoiceDetector
from isla_voice.sound.samples import HEARING_RATE, Samples

Result = TypeVar("Result")


def _samples(seconds: float) -> int:
    return round(seconds * HEARING_RATE)


PATIENCE = _samples(0.8)  # After so long, a sentence is over: "keep it... or not?"

_CALL_WAIT = _samples(0.1)
_HEAD_START = _samples(0.35)  # Decoding starts so much before its answer is due.
_HOP, _QUICK_HOP = _samples(0.25), _samples(0.09)  # From one look to the next.
_STRIDE = _samples(1.2)
_A_FEW_WORDS = _samples(0.75)  # Of the next turn, which may show that it is no new one.
_LONGEST_CALL = _samples(1.8)
_SAME = _samples(0.2)  # Two looks may place one edge so far apart.
_KEPT = 320  # Frames of the detector's, or ten seconds.
_MOST_WAITING = 3  # Decodes. A recogniser that falls further behind loses the oldest.


@dataclass(frozen=True)
class _Decoding:
    turn: Turn
    job: Job[Heard]


def prompt_for(intents: Iterable[str], expected: bool = True) -> Prompt:
    """For listening outside a game, where an intent may also be one of a list of phrases."""
    listens = cast(tuple[Intent, ...], tuple(intents))
    return Prompt(PromptKind.SETUP, listens if expected else (), listens)


class Listener:
    """Given a way to `start` work aside, one job at a time, it never waits for a model.

    Without one it runs them inline, and is deterministic.
    """

    def __init__(
        self,
        network: Network,
        recogniser: Recogniser,
        detector: VoiceDetector,
        phrasebook: Phrasebook,
        start: Start | None = None,
    ) -> None:
        self._network, self._start = network, start
        self._decoder = Decoder(recogniser, phrasebook, network)
        self._activity = VoiceActivity(detector)
        self._prompt = prompt_for(phrasebook.intents, expected=False)
        self._begin()

    def _begin(self) -> None:
        self._offset = OffsetRemover()
        self._unframed: Samples = np.zeros(0, np.float32)
        self._frames = deque([np.zeros(VAD_FRAME, np.float32)] * _KEPT, _KEPT)
        # These are samples of the stream.
        self._now = self._looked = self._next_look = 0
        self._voiced = 0  # The first sound of a voice that has not been looked at, if any.
        self._taken = -WINDOW  # The end of the last turn that was heard out.
        self._began: int | None = None  # The talk that is going on, or its part since a command.
        self._look: Job[list[Turn]] | None = None
        self._draft: _Decoding | None = None  # Of a turn that may yet go on.
        self._decodings: deque[Job[Heard]] = deque()
        self._last: Heard | None = None

    @property
    def speaking(self) -> bool:
        """Whether someone is speaking, or has spoken and is still to be answered."""
        return self._began is not None or bool(self._decodings)

    def expect(self, prompt: Prompt) -> None:
        self._prompt = prompt

    def seconds_since(self, heard: Heard) -> float:
        """How long ago it began."""
        return (self._now - heard.turn.start) / HEARING_RATE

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
            answers += self._answers()
        return answers

    async def finish(self) -> list[Heard]:
        """The sound has ended: wait for what is left, and start afresh."""
        self._unframed = self._unframed[:0]  # With an offset, its step down to zero is a click.
        answers: list[Heard] = []
        while self.speaking or self._look or self._voiced:
            for job in self._jobs():
                await job if isinstance(job, Awaitable) else job.result()
            answers += await self.hear(np.zeros(VAD_FRAME, np.float32))
        self.reset()
        return answers

    def reset(self) -> None:
        """Forget everything heard so far."""
        for job in self._jobs():
            job.cancel()
        self._activity.reset()
        self._begin()

    def _jobs(self) -> list[Job[Any]]:
        jobs = (self._look, self._draft.job if self._draft else None, *self._decodings)
        return [job for job in jobs if job]

    async def _run(self, work: Work[Result]) -> Job[Result]:
        return self._start(work) if self._start else Finished(await work())

    async def _follow(self, frame: Samples) -> None:
        self._frames.append(frame)
        self._now += VAD_FRAME
        if await self._activity.is_voiced(frame):
            self._voiced = self._voiced or self._now
        if (self._voiced or self._began is not None) and not self._look:
            await self._look_if_due()
        if self._look and self._look.done():
            look, self._look = self._look, None
            await self._hear_out(self._unanswered(look.result()))

    async def _look_if_due(self) -> None:
        """After a slow decode, it catches up a stride at a time, so that no turn is missed."""
        if self._now >= self._next_look:
            unseen, sound = self._voiced or self._now, np.concatenate(self._frames)
            behind = min(max(0, self._now - unseen - _STRIDE), len(sound) - WINDOW)
            self._looked = self._now - behind
            self._voiced = self._looked if behind else 0
            window = sound[: len(sound) - behind][-WINDOW:]
            self._look = await self._run(partial(find_turns, self._network, window, self._looked))

    def _unanswered(self, turns: list[Turn]) -> list[Turn]:
        turns = [turn for turn in turns if turn.end > self._taken + _SAME]
        if not turns:
            self._began = None
        elif self._began is None:
            self._began = turns[0].start
        elif turns[0].start == self._looked - WINDOW:  # It is longer than the window.
            turns[0] = replace(turns[0], start=min(turns[0].start, max(self._began, self._taken)))
        return turns

    async def _hear_out(self, turns: list[Turn]) -> None:
        self._next_look = self._looked + _HOP
        for turn, then in zip_longest(turns, turns[1:]):
            followed = then is not None and then.start < turn.end + PATIENCE
            due = max(turn.end + PATIENCE, then.start + _A_FEW_WORDS if followed else 0)
            call = self._decoder.sure_call(turn, self._prompt)
            if call and self._looked >= turn.end + _CALL_WAIT:
                self._take(_Decoding(turn, Finished(call)), followed)
            elif self._looked >= due:
                self._take(await self._decoding(turn, followed), followed)
            else:
                self._began = turn.start if self._began is None else self._began
                soonest = due if then else await self._draft_in_time(turn)
                self._next_look = min(self._next_look, soonest)
        if not (turns and self._is_drafted(turns[-1])):
            self._drop_draft()

    async def _draft_in_time(self, turn: Turn) -> int:
        """Start decoding the latest turn, to be done when it is due. Returns when to look next."""
        awaited = any(is_shout(Command(intent)) for intent in self._prompt.expects)
        may_be_call = awaited and turn.end - turn.start <= _LONGEST_CALL
        start = turn.end + (2 * _CALL_WAIT if may_be_call else PATIENCE - _HEAD_START)
        if self._looked < start:
            return self._looked + _QUICK_HOP if may_be_call else start
        self._draft = await self._decoding(turn, followed=False)
        return turn.end + PATIENCE

    async def _decoding(self, turn: Turn, followed: bool) -> _Decoding:
        if self._draft and self._is_drafted(turn) and not followed:
            draft, self._draft = self._draft, None
            return draft
        self._drop_draft()
        preceded = turn.start - self._taken < PATIENCE
        began = turn.start if self._began is None else self._began
        cut = Cut(turn, np.concatenate(self._frames), self._now, began, preceded, followed)
        return _Decoding(turn, await self._run(partial(self._decoder.hear, cut, self._prompt)))

    def _is_drafted(self, turn: Turn) -> bool:
        return self._draft is not None and abs(turn.end - self._draft.turn.end) <= _SAME

    def _drop_draft(self) -> None:
        if self._draft:
            self._draft.job.cancel()
            self._draft = None

    def _take(self, decoding: _Decoding, followed: bool) -> None:
        self._taken = decoding.turn.end
        self._decodings.append(decoding.job)
        if not followed:
            self._began = None
        if len(self._decodings) > _MOST_WAITING:
            self._decodings.popleft().cancel()

    def _answers(self) -> list[Heard]:
        if self._draft and self._draft.job.done() and self._draft.job.result().urgent:
            self._take(self._draft, followed=False)
            self._draft = None
        answers = []
        while self._decodings and self._decodings[0].done():
            heard, last = self._decodings.popleft().result(), self._last
            if heard.verdict != Signal.TALK:
                self._last = heard
                self._began = self._began and max(self._began, heard.turn.end)
                # Said again in the same breath, or by a second voice, it is one command.
                if (
                    last
                    and last.verdict == heard.verdict
                    and heard.turn.start < last.turn.end + PATIENCE
                ):
                    continue
            if heard.verdict != Signal.TALK or not heard.followed:
                answers.append(heard)
        return answers

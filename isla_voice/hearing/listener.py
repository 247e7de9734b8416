"""From a microphone's samples to a command, a near miss or talk.

While anyone speaks, the network looks at the last few seconds several times a second. Each turn
that it finds is heard out before it is answered, unless it is a sure call.
"""

from collections import deque
from collections.abc import Awaitable, Iterable
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple, cast

import numpy as np

from isla_voice.awaiting import run_blocking
from isla_voice.hearing.decoding import Cut, Decoder, Heard
from isla_voice.hearing.jobs import Finished, Job, Result, Start, Work
from isla_voice.hearing.network import WINDOW, Network, Turn, find_turns
from isla_voice.hearing.voice_activity import VoiceActivity
from isla_voice.intents import Intent
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, Input, Prompt, PromptKind, Signal
from isla_voice.ports.speech import VAD_FRAME, Recogniser, VoiceDetector
from isla_voice.sound.filters import high_pass
from isla_voice.sound.samples import HEARING_RATE, Samples

_MS = HEARING_RATE // 1000  # Samples.
PATIENCE = 800 * _MS  # After so long, a sentence is over: "keep it... or not?"
# Decoding starts so long after a turn, to be done when it is due. A call does not wait for that.
_DRAFT_AFTER, _DRAFT_A_CALL_AFTER = 450 * _MS, 200 * _MS
_HOP, _QUICK_HOP = 250 * _MS, 60 * _MS  # From one look to the next, and if a call may be ending.
_STRIDE = 1200 * _MS
_LONGEST_CALL = 1800 * _MS
_SAME = 200 * _MS  # Two looks may place one edge so far apart.
_KEPT = 320  # Frames of the detector's, or ten seconds.
_OFFSET = 15 * _MS  # A mean this wide is a cheap microphone's own, and may dwarf a quiet voice.


def prompt_for(intents: Iterable[str], expected: bool = True) -> Prompt:
    """For listening outside a game, where an intent may also be one of a list of phrases."""
    listens = cast(tuple[Intent, ...], tuple(intents))
    return Prompt(PromptKind.SETUP, listens if expected else (), listens)


class _Draft(NamedTuple):
    """A turn that is being decoded, though it may yet go on."""

    turn: Turn
    prompt: Prompt
    job: Job[Heard]


class Listener:
    """Given a way to `start` work aside, one job at a time, it never waits for a model.

    A look then waits behind any decode, so none pile up. With no `start`, it is deterministic.
    """

    def __init__(
        self,
        network: Network,
        recogniser: Recogniser,
        detector: VoiceDetector,
        phrasebook: Phrasebook,
        start: Start | None = None,
    ) -> None:
        self._network, self._detector, self._start = network, detector, start
        self._decoder = Decoder(recogniser, phrasebook, network)
        self._prompt = prompt_for(phrasebook.intents, expected=False)
        self._begin()

    def _begin(self) -> None:
        self._detector.reset()
        self._activity = VoiceActivity(self._detector)
        self._unframed: Samples = np.zeros(0, np.float32)
        self._frames = deque([np.zeros(VAD_FRAME, np.float32)] * _KEPT, _KEPT)
        self._seen = self._unframed, 0  # The frames at the latest look, and when they ended.
        self._now = self._looked = self._next_look = 0  # Samples of the stream, as are the rest.
        self._voiced = 0  # The first sound of a voice that has not been looked at, if any.
        self._taken = -WINDOW  # The end of the last turn that was heard out.
        self._began: int | None = None  # The talk that is going on, or its part since a command.
        self._look: Job[list[Turn]] | None = None
        self._draft: _Draft | None = None
        self._decodings: deque[Job[Heard]] = deque()
        self._last: tuple[Input, int] = Signal.TALK, 0  # The latest answer, and its end.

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
        answers: list[Heard] = []
        while len(sound) >= VAD_FRAME + 2 * _OFFSET:
            await self._follow(high_pass(sound[: VAD_FRAME + 2 * _OFFSET], _OFFSET))
            sound = sound[VAD_FRAME:]
            answers += self._answers()
        self._unframed = sound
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
        self._begin()

    def _jobs(self) -> list[Job[Any]]:
        return [it for it in (self._look, self._draft and self._draft.job, *self._decodings) if it]

    async def _run(self, work: Work[Result]) -> Job[Result]:
        return self._start(work) if self._start else Finished(await work())

    async def _follow(self, frame: Samples) -> None:
        self._frames.append(frame)
        self._now += VAD_FRAME
        if self._began is not None or await self._activity.is_voiced(frame):
            self._voiced = self._voiced or self._now
        if self._voiced and not self._look and self._now >= self._next_look:
            await self._start_a_look()
        if self._look and self._look.done():
            look, self._look = self._look, None
            await self._hear_out(self._unanswered(look.result()))

    async def _start_a_look(self) -> None:
        """After a slow decode, it catches up a stride at a time, so that no turn is missed."""
        unseen = self._voiced if self._began is None else self._looked
        behind = min(max(0, self._now - unseen - _STRIDE), _KEPT * VAD_FRAME - WINDOW)
        self._looked = self._now - behind
        self._voiced = self._looked if behind else 0
        self._seen = np.concatenate(self._frames), self._now
        window = self._seen[0][-WINDOW - behind :][:WINDOW]
        self._look = await self._run(partial(find_turns, self._network, window, self._looked))

    def _unanswered(self, turns: list[Turn]) -> list[Turn]:
        verdict, end = self._last  # A call may be answered before its end. The rest is no new turn.
        rest = (it.end for it in turns if isinstance(verdict, Command) and it.start < end - _SAME)
        self._taken = max([self._taken, *rest])
        turns = [turn for turn in turns if turn.end > self._taken + _SAME]
        if draft := self._draft:
            if not (ends := [it.end for it in turns if it.start < draft.turn.end + PATIENCE]):
                turns.insert(0, draft.turn)
            elif ends[-1] > draft.turn.end + _SAME:  # More has been said.
                draft.job.cancel()
                self._draft = None
        if not turns:
            self._began = None
        elif self._began is not None and turns[0].start == self._looked - WINDOW:
            # It is longer than the window.
            turns[0] = replace(turns[0], start=min(turns[0].start, max(self._began, self._taken)))
        return turns

    async def _hear_out(self, turns: list[Turn]) -> None:
        self._next_look = self._looked + _HOP
        for turn, then in zip_longest(turns, turns[1:]):
            began = self._began = turn.start if self._began is None else self._began
            followed = then is not None and then.start < turn.end + PATIENCE
            # The first words of the next turn may show that it is no new one.
            due = min(then.start + PATIENCE, self._ripe(then)) if followed else self._ripe(turn)
            if call := self._decoder.sure_call(turn, self._prompt, turn.end < self._looked):
                self._take(Finished(call), turn.end, followed)
            elif self._looked < due:
                self._next_look = min(self._looked + self._hop(turns[-1]), due)
                return
            else:
                draft = await self._decode(turn, began, followed)
                if then or self._looked >= draft.turn.end + PATIENCE:
                    self._take(draft.job, draft.turn.end, followed)
                else:
                    self._next_look = draft.turn.end + PATIENCE

    def _hop(self, turn: Turn) -> int:
        soon = _QUICK_HOP if turn.phrases and self._prompt.awaits_a_shout else _HOP
        return soon if turn.end - turn.start <= _LONGEST_CALL else _DRAFT_AFTER

    def _ripe(self, turn: Turn) -> int:
        may_be_call = self._prompt.awaits_a_shout and turn.end - turn.start <= _LONGEST_CALL
        return turn.end + (_DRAFT_A_CALL_AFTER if may_be_call else _DRAFT_AFTER)

    async def _decode(self, turn: Turn, began: int, followed: bool) -> _Draft:
        if followed or not self._draft or self._draft.prompt != self._prompt:
            cut = Cut(turn, *self._seen, began, turn.start - self._taken < PATIENCE, followed)
            job = await self._run(partial(self._decoder.hear, cut, self._prompt))
            self._draft = _Draft(turn, self._prompt, job)
        return self._draft

    def _take(self, job: Job[Heard], end: int, followed: bool = False) -> None:
        self._taken, self._draft = end, None
        self._began = self._began if followed else None
        self._decodings.append(job)

    def _answers(self) -> list[Heard]:
        if self._draft and self._draft.job.done() and self._draft.job.result().urgent:
            self._take(self._draft.job, self._draft.turn.end)
        answers = []
        while self._decodings and self._decodings[0].done():
            heard = self._decodings.popleft().result()
            if heard.verdict != Signal.TALK:
                self._began = self._began and max(self._began, heard.turn.end)
                (verdict, end), self._last = self._last, (heard.verdict, heard.turn.end)
                # Said again in the same breath, or by a second voice, it is one command.
                if heard.verdict != verdict or heard.turn.start >= end + PATIENCE:
                    answers.append(heard)
            elif not heard.followed:
                answers.append(heard)
        return answers

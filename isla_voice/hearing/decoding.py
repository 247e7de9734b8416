"""The slow side of listening: which sound the recogniser is asked about, for one turn.

All that a job needs is copied for it beforehand, since it may run on another thread.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from isla_voice.hearing.network import Turn
from isla_voice.hearing.verdict import SURE, Evidence, is_urgent, meaning_of
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, Input, Prompt, Signal, Topic
from isla_voice.ports.speech import Recogniser, Recognition
from isla_voice.sound.samples import HEARING_RATE, Samples

_LONGEST, _LONGEST_IN_TALK = 8.0, 2.5  # Seconds, as are the rest. Anything longer is talk.
_MARGIN, _TIGHT_MARGIN = 0.25, 0.04  # Beside silence, and beside another turn.
_CONTEXT = 1.5
_QUICKLY_READ = 4  # Phrases.


@dataclass(frozen=True)
class Heard:
    verdict: Input
    transcript: str
    turn: Turn
    followed: bool = False
    urgent: bool = False  # It counts at once, whatever is said next.


@dataclass(frozen=True)
class Cut:
    """A turn in the sound around it, which ends `now`."""

    turn: Turn
    sound: Samples
    now: int
    began: int  # The talk that it is part of.
    preceded: bool
    followed: bool

    @property
    def in_talk(self) -> bool:
        return self.preceded or self.followed

    def seconds_from(self, start: int) -> float:
        return (self.turn.end - start) / HEARING_RATE

    def piece(self, start: int, before: float, after: float) -> Samples:
        """From `start` to the end of the turn, and some seconds more on each side."""
        first = self.now - len(self.sound)
        start, end = (
            start - round(before * HEARING_RATE),
            self.turn.end + round(after * HEARING_RATE),
        )
        return self.sound[max(0, start - first) : end - first]


class Decoder:
    def __init__(self, recogniser: Recogniser, book: Phrasebook, trained: Sequence[str]) -> None:
        """The network was `trained` on these phrases."""
        self._recogniser, self._book = recogniser, book
        self._trained = frozenset(map(book.sound, trained))

    def sure_call(self, turn: Turn, prompt: Prompt) -> Heard | None:
        """What the network alone is enough for. The sound waits, so few phrases are read."""
        likeliest = dict(Counter(turn.phrases).most_common(_QUICKLY_READ))
        if sum(likeliest.values()) < SURE:
            return None
        best = self._evidence(prompt, replace(turn, phrases=likeliest)).best
        if best and best.chance >= SURE and is_urgent(best.meant, best.wording, self._book):
            return Heard(best.meant, best.wording, turn, urgent=True)
        return None

    async def hear(self, cut: Cut, prompt: Prompt) -> Heard:
        """The last turn of some talk may be all that is meant, or the end of "Mia... and Ben"."""
        evidence = self._evidence(prompt, cut.turn, cut.in_talk, cut.followed)
        whole = None
        if not (evidence.chance >= SURE or cut.followed or Topic.DEBATE in prompt.topics):
            whole = await self._whole(cut, prompt)
        if whole and isinstance(whole.verdict, Command):
            return whole
        heard = await self._turn(cut, evidence, prompt)
        return whole if whole and heard.verdict == Signal.TALK else heard

    async def _whole(self, cut: Cut, prompt: Prompt) -> Heard | None:
        if (
            not cut.preceded
            or cut.began >= cut.turn.start
            or cut.seconds_from(cut.began) > _LONGEST
        ):
            return None
        turn = Turn(cut.began, cut.turn.end, {}, cut.turn.near)
        evidence = self._evidence(prompt, turn)
        heard = await self._recognise(cut.piece(cut.began, _MARGIN, _MARGIN), evidence)
        evidence = evidence.of_recogniser(heard).vetoed_by(heard.transcript)
        return self._heard(evidence, heard.transcript, turn, followed=False)

    async def _turn(self, cut: Cut, evidence: Evidence, prompt: Prompt) -> Heard:
        turn, transcript = cut.turn, ""
        if cut.seconds_from(turn.start) > (_LONGEST_IN_TALK if cut.followed else _LONGEST):
            return Heard(Signal.TALK, "", turn, cut.followed)
        sides = (cut.preceded, cut.followed)
        if not (evidence.chance >= SURE and cut.in_talk):
            sound = cut.piece(turn.start, *(_TIGHT_MARGIN if talk else _MARGIN for talk in sides))
            heard = await self._recognise(sound, evidence)
            evidence, transcript = evidence.of_recogniser(heard), heard.transcript
        context = transcript
        if cut.in_talk and evidence.may_be_vetoed:
            sound = cut.piece(turn.start, *(_CONTEXT if talk else _MARGIN for talk in sides))
            context = (await self._recogniser.recognise(sound, (), lambda _: False)).transcript
        return self._heard(evidence.vetoed_by(context), transcript, turn, cut.followed)

    def _heard(self, evidence: Evidence, transcript: str, turn: Turn, followed: bool) -> Heard:
        verdict, wording = (
            evidence.verdict(transcript),
            evidence.best.wording if evidence.best else "",
        )
        urgent = is_urgent(verdict, wording, self._book)
        return Heard(verdict, transcript or wording, turn, followed, urgent)

    def _evidence(
        self, prompt: Prompt, turn: Turn, in_talk: bool = False, followed: bool = False
    ) -> Evidence:
        evidence = Evidence(self._book, prompt, self._trained, in_talk, followed, turn.near)
        return evidence.of_network(turn.phrases)

    async def _recognise(self, sound: Samples, so_far: Evidence) -> Recognition:
        def matters(transcript: str) -> bool:
            return meaning_of(transcript, self._book, so_far.prompt) is not None

        phrases = [it.wording for it in so_far.readings[:1]]
        phrases += self._book.phrases(so_far.prompt.listens)
        return await self._recogniser.recognise(sound, phrases * (so_far.chance < SURE), matters)

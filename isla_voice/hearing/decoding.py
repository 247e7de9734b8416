"""The slow side of listening: which sound the recogniser is asked about, for one turn.

All that a job needs is copied for it beforehand, since it may run on another thread.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

from isla_voice.hearing.lexicon import Lexicon
from isla_voice.hearing.meaning import Moment
from isla_voice.hearing.network import Network, Turn
from isla_voice.hearing.verdict import SURE, Evidence
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.spelling import letters
from isla_voice.messages import Command, Input, Prompt, Signal, Topic
from isla_voice.ports.speech import Recogniser
from isla_voice.sound.samples import HEARING_RATE, Samples

_LONGEST, _LONGEST_IN_TALK = 8.0, 2.5  # Seconds, as are the rest. Anything longer is talk.
_MARGIN, _TIGHT_MARGIN = 0.3, 0.04  # Beside silence, and beside another turn.
_CONTEXT = 1.5
_SURELY_APART = 0.85  # Another's words count only if they follow the turn, and cast doubt on it.
_FEW = 4  # Phrases.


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

    def piece(self, of_talk: float) -> Samples:
        """The turn, with so many seconds of any talk beside it."""
        margins = (of_talk if talk else _MARGIN for talk in (self.preceded, self.followed))
        before, after = (round(it * HEARING_RATE) for it in margins)
        first = self.now - len(self.sound)
        return self.sound[max(0, self.turn.start - before - first) : self.turn.end + after - first]


class Decoder:
    def __init__(self, recogniser: Recogniser, book: Phrasebook, network: Network) -> None:
        self._recogniser, self._book = recogniser, book
        self._lexicon = Lexicon.of(network, book.manners.language)
        learnt = frozenset(map(letters, network.phrases))
        self._evidence = partial(Evidence, learnt=learnt, weights=network.weights)

    def sure_call(self, turn: Turn, prompt: Prompt, is_over: bool) -> Heard | None:
        """What the network alone is enough for. The sound waits, so few phrases are read."""
        if sum(turn.phrases.values()) < SURE:
            return None
        moment, likeliest = Moment(self._book, prompt), Counter(turn.phrases).most_common(_FEW)
        best = self._evidence(moment).of_network(dict(likeliest)).best
        if not (best and best.network >= SURE and moment.is_urgent(best.meant, best.wording)):
            return None
        # "Pirates" may go on as "pirates are scary", but the words that were asked for seldom do.
        is_over |= moment.awaits(best.meant) and moment.is_taught(best.meant, best.wording)
        return Heard(best.meant, best.wording, turn, urgent=True) if is_over else None

    async def hear(self, cut: Cut, prompt: Prompt) -> Heard:
        """The last turn of some talk may be all that is meant, or the end of "Mia... and Ben"."""
        heard, turn = await self._hear(cut, prompt), cut.turn
        ends_talk = cut.preceded and not cut.followed and cut.began < turn.start
        # Before a voyage, even a sure "two players" may follow their names.
        is_enough = sum(turn.phrases.values()) >= SURE and Topic.SETUP not in prompt.topics
        # No call or decision is long enough to come in parts.
        if is_enough or not ends_talk or Topic.DEBATE in prompt.topics or prompt.awaits_a_shout:
            return heard
        all_of_it = replace(cut, turn=Turn(cut.began, turn.end, {}), preceded=False)
        whole = await self._hear(all_of_it, prompt)
        is_better = isinstance(whole.verdict, Command) or heard.verdict == Signal.TALK
        return whole if is_better else heard

    async def weigh(self, cut: Cut, prompt: Prompt) -> tuple[Evidence, str]:
        """All that the two witnesses say of a turn, and its transcript."""
        turn, sides = cut.turn, (cut.preceded, cut.followed)
        moment, recognise = Moment(self._book, prompt, any(sides)), self._recogniser.recognise
        apart = (turn.edges[0] if cut.preceded else 1, turn.edges[1] if cut.followed else 1)
        read = self._lexicon.read(turn) if self._lexicon else (turn.phrases, {})
        evidence = self._evidence(moment, blur=turn.blur, apart=apart).of_network(*read)
        phrases = [*self._book.phrases(prompt.expects), *self._book.phrases(prompt.listens)]
        heard = await recognise(cut.piece(_TIGHT_MARGIN), phrases, moment.meaning)
        evidence, around = evidence.of_recogniser(heard), heard.transcript
        if (apart[0] < _SURELY_APART or cut.followed) and evidence.may_be_vetoed:
            around = (await recognise(cut.piece(_CONTEXT), (), lambda _: False)).transcript
        two_voices = cut.followed and min(apart) >= _SURELY_APART
        return evidence.vetoed_by(around, two_voices), heard.transcript

    async def _hear(self, cut: Cut, prompt: Prompt) -> Heard:
        turn, longest = cut.turn, _LONGEST_IN_TALK if cut.followed else _LONGEST
        if turn.end - turn.start > longest * HEARING_RATE:
            return Heard(Signal.TALK, "", turn, cut.followed)
        evidence, transcript = await self.weigh(cut, prompt)
        verdict = evidence.verdict("" if cut.followed else transcript)
        wording = evidence.best.wording if evidence.best else ""
        urgent = evidence.moment.is_urgent(verdict, wording)
        return Heard(verdict, transcript or wording, turn, cut.followed, urgent)

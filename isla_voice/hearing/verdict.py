"""One chance for each thing that a turn may mean, and the rule that acts, asks or stays quiet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self, TypeGuard

from isla_voice.hearing.clues import Clues, above_nothing, near_certain
from isla_voice.hearing.context import place_of
from isla_voice.intents import KEEP_OR_DISCARD, Intent, Stake, stake_of
from isla_voice.language.interpreter import is_for_good
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.similarity import in_common, likeness
from isla_voice.language.spelling import is_question, letters, sentences
from isla_voice.messages import Command, Input, Meaning, NearMiss, Opinion, Prompt, Signal, Topic
from isla_voice.ports.speech import Recognition

# The chance that it takes to act. From _TO_ASK up to that, the Captain asks.
_TO_ACT = {
    Stake.SHOUT: 0.5,  # Asking would cost more than being wrong.
    Stake.QUESTION: 0.65,
    Stake.CHOICE: 0.65,
    Stake.ANSWER: 0.7,
    Stake.DECISION: 0.85,
    Stake.FINAL: 0.85,
}
_TO_ASK = 0.3
SURE = 0.9  # With such a chance from the network, a call needs no other witness.
# Synthetic scenes cannot teach these two. One multiplies the odds, and the other the chance.
_UNASKED = 1 / 3
_OBJECTION = 1 / 2

REWORDED = 2  # Of the network's likeliest meanings.
_SHORT = 4  # Letters. Such a word is in any talk.
_CLAUSE_ENDS = re.compile("[.,;!¡]")
bare = lru_cache(maxsize=4096)(letters)


@dataclass(frozen=True)
class Reading:
    meant: Meaning
    wording: str
    network: float = 0  # Each witness's own chance of it.
    recogniser: float = 0
    labels: Sequence[str] = ()  # The network's phrases that mean it.
    clues: Clues | None = None  # Once there is a transcript.
    objections: int = 0


@dataclass(frozen=True)
class Evidence:
    book: Phrasebook
    prompt: Prompt
    learnt: frozenset[str]  # The letters of each wording that the network was trained on.
    weights: Mapping[str, float]
    in_talk: bool = False  # Another turn comes close before or after.
    followed: bool = False
    near: float = 1.0
    apart: tuple[float, ...] = (1, 1)  # The chances that the turn before, and after, is another's.
    readings: tuple[Reading, ...] = ()  # One for each meaning, the likeliest first.

    @property
    def best(self) -> Reading | None:
        return self.readings[0] if self.readings else None

    @property
    def chance(self) -> float:
        """Of the best reading. A turn meant only one thing, so rivals share out the certainty."""
        if not self.best:
            return 0
        own, command = self._chance(self.best), command_of(self.best.meant)
        rivals = sum(self._chance(it) for it in self.readings if command_of(it.meant) != command)
        return own / max(1, own + rivals) * _OBJECTION**self.best.objections

    @property
    def may_be_vetoed(self) -> bool:
        best = self.best if self.chance >= _TO_ASK else None
        return best is not None and not is_urgent(best.meant, best.wording, self.book)

    def of_network(self, phrases: Mapping[str, float]) -> Self:
        found = self._summed(phrases)
        return self._with(Reading(it, own[0], chance, labels=own) for it, own, chance in found)

    def worded_like(self, transcript: str, wordings: Mapping[str, Sequence[str]]) -> Self:
        """A label stands for many wordings. The nearest is the one to try against the sound."""
        found: dict[Meaning, Reading] = {}
        for rank, reading in enumerate(self.readings):
            it = self._reworded(reading, transcript, wordings) if rank < REWORDED else reading
            first = found.get(it.meant, replace(it, network=0))
            found[it.meant] = replace(first, network=first.network + it.network)
        return self._with(found.values())

    def of_recogniser(self, heard: Recognition) -> Self:
        """A second witness. If it wrote nothing, the network's word stands."""
        transcript = heard.transcript
        if not transcript:
            return self
        fitting = {it: c for it, c in heard.phrases.items() if _could_be(it, transcript, self.book)}
        fitting[transcript] = heard.confidence + fitting.get(transcript, 0)
        readings = {it.meant: it for it in self.readings}
        if part := self._in_part(transcript):
            readings.setdefault(part.meant, part)
        for meant, (wording, *_), chance in self._summed(fitting):
            so_far = readings.get(meant, Reading(meant, wording))
            is_better = chance > so_far.network or wording == transcript
            wording = wording if is_better else so_far.wording
            readings[meant] = replace(so_far, wording=wording, recogniser=chance)
        found = readings.values()
        astray = not self._meaning(transcript) and self.book.names_another(transcript, self.prompt)
        return self._with(
            replace(
                it,
                clues=self._clues(it, found, transcript, part),
                objections=self._may_be_noise(it)
                + (astray and command_of(it.meant).intent in KEEP_OR_DISCARD),
            )
            for it in found
        )

    def vetoed_by(self, transcript: str) -> Self:
        """The words around a phrase may show that it was only part of a debate."""
        best = self.best
        if not (best and self.may_be_vetoed):
            return self
        is_plain = meaning_of(transcript, self.book, self.prompt) == best.meant
        if is_plain and not (self.in_talk or is_question(transcript)):
            return self
        decides = stake_of(command_of(best.meant).intent) is Stake.DECISION
        objections, around = best.objections, {"unfound": self.in_talk}
        if place := place_of(best.wording, transcript, self.book.manners):
            # A recogniser often runs on from one person to the next.
            objections += place.doubts + (place.asks and decides)
            objections += place.runs_on and not self.in_talk
            around = {"runs_on": place.runs_on, "hangs": place.hangs}
        clues = best.clues and best.clues._replace(**around)
        best = replace(best, clues=clues, objections=objections)
        return replace(self, readings=(best, *self.readings[1:]))

    def verdict(self, transcript: str) -> Input:
        meant = self.best.meant if self.best and self.chance >= _TO_ASK else self._guess(transcript)
        match meant:
            case NearMiss(guess, well_heard=True) if is_shout(guess) and self._is_answer(guess):
                return guess
            case Command(intent):
                stake = Stake.FINAL if is_for_good(intent, self.prompt) else stake_of(intent)
                return meant if self.chance >= _TO_ACT[stake] else NearMiss(meant)
        return meant or Signal.TALK

    def _guess(self, transcript: str) -> Meaning | None:
        """It was never tried against the sound, so the Captain first waits for quiet."""
        if self.followed or not self.prompt.topics or Topic.DEBATE in self.prompt.topics:
            return None
        guess = self.book.guess(transcript, self.prompt)
        return NearMiss(guess, well_heard=True) if isinstance(guess, Command) else guess

    def _reworded(
        self, reading: Reading, transcript: str, wordings: Mapping[str, Sequence[str]]
    ) -> Reading:
        """Words mean what they would if typed. Only those that mean nothing take the label's."""
        manners, command = self.book.manners, command_of(reading.meant)
        match written := self._meaning(transcript):
            case Opinion(said) | (Command() as said) if command in (said, Command(said.intent)):
                return replace(reading, meant=written, wording=transcript)
        gist, doubts = "".join(manners.gist(transcript)), manners.doubts(transcript)
        known = [it for label in reading.labels for it in (label, *wordings.get(label, ()))]
        known.sort(key=lambda it: -likeness(gist, bare(it)))
        # "Throw it back" is spelt much like "don't throw it back".
        fitting = (it for it in known if doubts or not manners.doubts(it))
        wording = next(fitting, reading.wording)
        is_risky = Topic.DESCRIBING in self.prompt.topics or is_for_good(
            command.intent, self.prompt
        )
        unknown = NearMiss(command, well_heard=True) if is_risky else reading.meant
        return replace(reading, meant=self._meaning(wording) or unknown, wording=wording)

    def _chance(self, reading: Reading) -> float:
        chance = reading.clues.chance(self.weights) if reading.clues else reading.network
        # A family chooses its own words for a call because nobody says them by chance.
        is_new = not reading.network and bare(reading.wording) not in self.learnt
        is_own = is_new and is_shout(reading.meant) and self.book.of_sound(reading.wording)
        odds = 1 if is_own or self._is_answer(command_of(reading.meant)) else _UNASKED
        return chance * odds / (chance * odds + 1 - chance)

    def _summed(self, chances: Mapping[str, float]) -> list[tuple[Meaning, list[str], float]]:
        """Each meaning, its wordings from the likeliest, and the sum of their chances."""
        proposed = {it.wording: it.meant for it in self.readings}
        wordings: dict[Meaning, list[str]] = {}
        for words in sorted(chances, key=lambda it: -chances[it]):
            meant = proposed.get(words) or self._meaning(words)
            if isinstance(meant, NearMiss) and meant.guess in proposed.values():
                meant = meant.guess  # The network bears out what was only misspelt.
            if meant:
                wordings.setdefault(meant, []).append(words)
        return [(it, own, min(1, sum(chances[w] for w in own))) for it, own in wordings.items()]

    def _meaning(self, words: str) -> Meaning | None:
        """In the midst of talk, what nobody asked for must be a set phrase, and no common word."""
        book, meant = self.book, meaning_of(words, self.book, self.prompt)
        if meant and self.in_talk and not self._is_answer(command_of(meant)):
            is_set = book.match(words, self.prompt.listens) == meant
            return meant if is_set and len(book.sound(words)) > _SHORT else None
        return meant

    def _clues(
        self, reading: Reading, rivals: Iterable[Reading], transcript: str, part: Reading | None
    ) -> Clues:
        book, meant, wording = self.book, reading.meant, reading.wording
        written, in_part = self._meaning(transcript) == meant, bool(part and part.meant == meant)
        deaf = 1 - above_nothing(reading.network) / above_nothing(1)
        others = (it.recogniser for it in rivals if command_of(it.meant) != command_of(meant))
        return Clues(
            network_hears=above_nothing(reading.network),
            network_is_sure=near_certain(reading.network),
            recogniser_hears=above_nothing(reading.recogniser),
            recogniser_is_sure=deaf * near_certain(reading.recogniser),
            written=written * near_certain(reading.recogniser),
            a_clause=in_part and is_urgent(meant, wording, book),
            the_end=in_part,
            learnt=bare(wording) in self.learnt,
            contradicted=near_certain(max(others, default=0)),
            doubtful=not (written or in_part)
            and (is_question(transcript) or bool(book.manners.doubts(transcript))),
            far=near_certain(1 - self.near),
            led_into=near_certain(1 - self.apart[0]),
            goes_on=near_certain(1 - self.apart[1]),
        )

    def _may_be_noise(self, reading: Reading) -> bool:
        """Noise is often written as "yeah" or "go on"."""
        is_short = len(self.book.sound(reading.wording)) <= 2 * _SHORT
        is_set = self.book.match(_stated(reading.wording), self.prompt.listens)
        return is_short and not is_set and reading.network < _TO_ASK

    def _in_part(self, transcript: str) -> Reading | None:
        """A call that is one clause of the turn, or an answer that is its last sentence."""
        if self._meaning(transcript):
            return None
        for clause in _CLAUSE_ENDS.split(transcript):
            command = self.book.match(clause, self.prompt.listens)
            if command and is_urgent(command, clause, self.book):
                return Reading(command, clause)
        *_, last = sentences(transcript) or [""]
        command = self.book.match(last, self.prompt.expects)
        return Reading(command, last) if command else None

    def _is_answer(self, command: Command) -> bool:
        return command.intent in (*self.prompt.expects, *self.prompt.invites)

    def _with(self, readings: Iterable[Reading]) -> Self:
        return replace(self, readings=tuple(sorted(readings, key=self._chance, reverse=True)))


@lru_cache(maxsize=1024)  # It takes milliseconds, and the same phrases come up at every look.
def meaning_of(words: str, book: Phrasebook, prompt: Prompt) -> Meaning | None:
    """A recogniser's question mark may be only a rising voice, so a set phrase outlives it."""
    return book.understand(words, prompt) or book.match(_stated(words), prompt.listens)


def is_shout(verdict: Input) -> TypeGuard[Command]:
    return isinstance(verdict, Command) and stake_of(verdict.intent) is Stake.SHOUT


def is_urgent(verdict: Input, wording: str, book: Phrasebook) -> bool:
    """The taught word for a pause is, but "stop" may go on as "stop kicking my seat"."""
    if verdict == (pause := Command(Intent.PAUSE)):
        return book.sound(book.wordings(pause)[0]) in book.sound(wording)
    return is_shout(verdict)


def _could_be(phrase: str, transcript: str, book: Phrasebook) -> bool:
    """Whether `transcript` is a mishearing of `phrase`, and not a sentence around it."""
    said, words = book.manners.gist(transcript), book.words(phrase)
    adds_words = len(said) > len(words) == in_common(said, words)
    return not adds_words and len("".join(said)) <= 1.3 * len("".join(words)) + 5


def command_of(meant: Meaning) -> Command:
    match meant:
        case NearMiss(command) | Opinion(command) | (Command() as command):
            return command


def _stated(words: str) -> str:
    return words.replace("?", " ").replace("¿", " ")

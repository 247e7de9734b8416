"""One chance for each thing that a turn may mean, and the rule that acts, asks or stays quiet."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from isla_voice.hearing.clues import Clues, above_nothing, near_certain
from isla_voice.hearing.context import place_of
from isla_voice.hearing.meaning import Moment, command_of, is_shout, meaning_of
from isla_voice.intents import KEEP_OR_DISCARD, Stake, stake_of
from isla_voice.language.interpreter import is_for_good
from isla_voice.language.spelling import letters
from isla_voice.messages import Command, Input, Meaning, NearMiss, Opinion, Signal, Topic
from isla_voice.ports.speech import Recognition

# The chance that it takes to act. From _TO_ASK up to that, the Captain asks.
_TO_ACT = {
    Stake.SHOUT: 0.4,  # Asking would cost more than being wrong.
    Stake.QUESTION: 0.65,
    Stake.CHOICE: 0.65,
    Stake.ANSWER: 0.7,
    Stake.DECISION: 0.85,
    Stake.FINAL: 0.85,
}
_TO_ASK = 0.25  # Being ignored is about three times as bad as a needless question.
SURE = 0.9  # With such a chance from the network, a call needs no other witness.
# Synthetic scenes cannot teach these two. One multiplies the odds, and the other the chance.
_UNASKED = 1 / 3
_OBJECTION = 1 / 2
_REWORDED = 2  # Of the network's likeliest meanings.


@dataclass(frozen=True)
class Reading:
    meant: Meaning
    wording: str
    network: float = 0  # Each witness's own chance of it.
    recogniser: float = 0
    clues: Clues | None = None  # Once there is a transcript.
    objections: int = 0


@dataclass(frozen=True)
class Evidence:
    moment: Moment
    learnt: frozenset[str]  # The letters of the network's phrases.
    weights: Mapping[str, float]
    blur: float = 0
    apart: tuple[float, float] = (1, 1)  # The chances that talk before and after is another's.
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
        return best is not None and not self.moment.is_urgent(best.meant, best.wording)

    def of_network(self, phrases: Mapping[str, float], wordings: Mapping[str, str] = {}) -> Self:
        """A phrase stands for many `wordings`, which mean what they would if typed."""
        prompt, found = self.moment.prompt, []
        for rank, (meant, phrase, chance) in enumerate(self._summed(phrases)):
            wording = wordings.get(phrase, phrase) if rank < _REWORDED else phrase
            if wording != phrase:
                command = command_of(meant)
                is_risky = Topic.DESCRIBING in prompt.topics or is_for_good(command.intent, prompt)
                unknown = NearMiss(command, well_heard=True) if is_risky else meant
                meant = self.moment.meaning(wording) or unknown
            found.append(Reading(meant, wording, chance))
        return self._with(_merged(found).values())

    def of_recogniser(self, heard: Recognition) -> Self:
        """A second witness. If it wrote nothing, the network's word stands."""
        moment, transcript = self.moment, heard.transcript
        if not transcript:
            return self
        written, part = moment.meaning(transcript), moment.in_part(transcript)
        readings = _merged(_as_written(it, written, transcript) for it in self.readings)
        if part:
            readings.setdefault(part[0], Reading(*part))
        fits = {it: c for it, c in heard.phrases.items() if moment.could_be(it, transcript)}
        fits[transcript] = heard.confidence + fits.get(transcript, 0)
        for meant, wording, chance in self._summed(fits, readings):
            so_far = readings.get(meant, Reading(meant, wording))
            better = wording if chance > so_far.network or wording == transcript else so_far.wording
            readings[meant] = replace(so_far, wording=better, recogniser=chance)

        def weighed(it: Reading) -> Reading:
            moves = not written and command_of(it.meant).intent in KEEP_OR_DISCARD
            astray = moves and moment.book.names_another(transcript, moment.prompt)
            clues = self._clues(it, readings.values(), part and part[0])
            return replace(it, clues=clues, objections=astray)

        return self._with(map(weighed, readings.values()))

    def vetoed_by(self, transcript: str, two_voices: bool = False) -> Self:
        """The words around a phrase may show that it was only part of a debate."""
        best, book, prompt = self.best, self.moment.book, self.moment.prompt
        if not (best and self.may_be_vetoed):
            return self
        place = place_of(best.wording, transcript, book.manners)
        decides = stake_of(command_of(best.meant).intent) is Stake.DECISION
        objections = best.objections + (place.asks and decides)
        if meaning_of(transcript, book, prompt) != best.meant:
            objections, is_part = objections + place.doubts, place.is_part and not two_voices
            best = replace(best, clues=best.clues and best.clues._replace(partial=is_part))
        return replace(self, readings=(replace(best, objections=objections), *self.readings[1:]))

    def verdict(self, transcript: str = "") -> Input:
        """Failing any reading, the Captain may guess from `transcript`, once there is quiet."""
        meant = self.best.meant if self.best and self.chance >= _TO_ASK else None
        book, prompt = self.moment.book, self.moment.prompt
        if not meant and prompt.topics and Topic.DEBATE not in prompt.topics:
            guess = book.guess(transcript, prompt)
            meant = NearMiss(guess, well_heard=True) if isinstance(guess, Command) else guess
        match meant:
            case NearMiss(guess, well_heard=True) if is_shout(guess) and self.moment.awaits(guess):
                return guess
            case Command(intent):
                stake = Stake.FINAL if is_for_good(intent, prompt) else stake_of(intent)
                return meant if self.chance >= _TO_ACT[stake] else NearMiss(meant)
        return meant or Signal.TALK

    def _chance(self, reading: Reading) -> float:
        chance = reading.clues.chance(self.weights) if reading.clues else reading.network
        # A family chooses its own words for a call because nobody says them by chance.
        is_new = not reading.network and letters(reading.wording) not in self.learnt
        is_own = is_new and is_shout(reading.meant) and self.moment.book.of_sound(reading.wording)
        odds = 1 if is_own or self.moment.awaits(reading.meant) else _UNASKED
        return chance * odds / (chance * odds + 1 - chance)

    def _summed(
        self, chances: Mapping[str, float], so_far: Container[Meaning] = ()
    ) -> list[tuple[Meaning, str, float]]:
        """Each meaning with its likeliest wording, in their order, and its wordings' sum."""
        found: dict[Meaning, list[str]] = {}
        for words in sorted(chances, key=lambda it: -chances[it]):
            meant = self.moment.meaning(words)
            if isinstance(meant, NearMiss) and meant.guess in so_far:
                meant = meant.guess  # The network bears out what was only misspelt.
            if meant:
                found.setdefault(meant, []).append(words)
        return [(it, own[0], min(1, sum(chances[w] for w in own))) for it, own in found.items()]

    def _clues(self, reading: Reading, rivals: Iterable[Reading], part: Command | None) -> Clues:
        moment, meant, in_part = self.moment, reading.meant, part == reading.meant
        deaf = 1 - above_nothing(reading.network) / above_nothing(1)
        others = [it for it in rivals if command_of(it.meant) != command_of(meant)]
        return Clues(
            network_hears=above_nothing(reading.network),
            network_is_sure=near_certain(reading.network),
            recogniser_is_sure=(alone := deaf * near_certain(reading.recogniser)),
            a_clause=in_part and moment.is_urgent(meant, reading.wording),
            the_end=in_part,
            learnt=alone * (letters(reading.wording) in self.learnt),
            contradicted=near_certain(max((it.recogniser for it in others), default=0)),
            outvoted=near_certain(max((it.network for it in others), default=0)),
            blurred=self.blur**2 * above_nothing(reading.network),
            led_into=near_certain(1 - self.apart[0]),
            goes_on=1 - self.apart[1],
            slight=reading.network < _TO_ASK and moment.may_be_noise(reading.wording),
        )

    def _with(self, readings: Iterable[Reading]) -> Self:
        return replace(self, readings=tuple(sorted(readings, key=self._chance, reverse=True)))


def _as_written(reading: Reading, written: Meaning | None, transcript: str) -> Reading:
    """Where the witnesses agree on the command, the transcript says how firmly it was given."""
    match written:
        case Opinion(said) | (Command() as said):
            if command_of(reading.meant) in (said, Command(said.intent)):
                return replace(reading, meant=written, wording=transcript)
    return reading


def _merged(readings: Iterable[Reading]) -> dict[Meaning, Reading]:
    found: dict[Meaning, Reading] = {}
    for it in readings:
        first = found.get(it.meant, replace(it, network=0))
        found[it.meant] = replace(first, network=min(1, first.network + it.network))
    return found

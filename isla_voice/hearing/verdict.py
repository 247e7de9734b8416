"""One chance for each thing that a turn may mean, and the rule that acts, asks or stays quiet."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self, TypeGuard

from isla_voice.hearing.context import place_of
from isla_voice.intents import Intent, Stake, stake_of
from isla_voice.language.interpreter import is_for_good
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.similarity import in_common
from isla_voice.language.spelling import is_question, sentences
from isla_voice.messages import Command, Input, Meaning, NearMiss, Opinion, Prompt, Signal, Topic
from isla_voice.ports.speech import Recognition

# The chance that it takes to act. From _TO_ASK up to that, the Captain asks.
_TO_ACT = {
    Stake.SHOUT: 0.55,  # Asking would cost more than being wrong.
    Stake.QUESTION: 0.65,
    Stake.CHOICE: 0.65,
    Stake.ANSWER: 0.7,
    Stake.DECISION: 0.85,
    Stake.FINAL: 0.85,
}
_TO_ASK = 0.35
_LIKELY = 0.65  # From the network, that the last turn of some talk is a whole one.
SURE = 0.9  # With such a chance from the network, the recogniser can only object.

# Each of these multiplies the odds.
_UNASKED = 1 / 3
_UNHEARD = 1 / 3  # The recogniser found a phrase that the network knows, and it did not.
_UNSPELT = 1 / 3  # The phrase fits the sound, but the transcript has other words.
_SHORT_AND_LOOSE = 1 / 8  # Noise is often written as "yeah" or "go on".
_OBJECTION = 1 / 8
_AGREEING = 2  # Times the recogniser's own odds.

_MOST_SUPPORT = 0.98  # Beside the network, the recogniser is never surer than this.
# The chance of a call that is one clause of its turn, and of an answer that is its last sentence.
_A_CLAUSE, _ONLY_THE_END = 0.9, 0.6

_SHORT = 4  # Letters. Such a word is in any talk.
_CLAUSE_ENDS = re.compile("[.,;!¡]")


@dataclass(frozen=True)
class Reading:
    meant: Meaning
    wording: str
    chance: float
    whole: float = 0  # The network's chance alone, which is also that nothing more was said.


@dataclass(frozen=True)
class Evidence:
    book: Phrasebook
    prompt: Prompt
    trained: frozenset[str]  # How the network's phrases sound.
    in_talk: bool = False  # Another turn comes close before or after.
    followed: bool = False
    near: float = 1.0
    readings: tuple[Reading, ...] = ()  # One for each meaning, the likeliest first.

    @property
    def best(self) -> Reading | None:
        return self.readings[0] if self.readings else None

    @property
    def chance(self) -> float:
        """Of the best reading. A turn meant only one thing, so rivals share out the certainty."""
        if not self.best:
            return 0
        command = _command_of(self.best.meant)
        rivals = sum(it.chance for it in self.readings if _command_of(it.meant) != command)
        chance = self.best.chance / max(1, self.best.chance + rivals)
        return _times(chance, 1 if self._is_answer(command) else _UNASKED)

    @property
    def may_be_vetoed(self) -> bool:
        best = self.best if self.chance >= _TO_ASK else None
        return best is not None and not is_urgent(best.meant, best.wording, self.book)

    def of_network(self, phrases: Mapping[str, float]) -> Self:
        found = (self._reading(phrase, chance) for phrase, chance in phrases.items())
        return self._with(replace(it, whole=it.chance) for it in _summed(found).values())

    def of_recogniser(self, heard: Recognition) -> Self:
        """A second witness. It may be enough alone, and it changes the odds of the first."""
        transcript = heard.transcript
        written = self._reading(transcript, heard.confidence)
        found = [written] + [
            self._reading(phrase, chance)
            for phrase, chance in heard.phrases.items()
            if _could_be(phrase, transcript, self.book)
        ]
        alone = [self._alone(it, transcript) for it in found if it]
        merged = _summed([*alone, None if written else self._in_part(transcript)])
        for reading in self.readings:
            odds = self._support(reading.meant, _summed(found).values())
            both = replace(reading, chance=_times(reading.chance, odds))
            best = max(both, merged.get(reading.meant, both), key=lambda it: it.chance)
            merged[reading.meant] = replace(best, whole=reading.whole)
        return self._with(merged.values())

    def vetoed_by(self, transcript: str) -> Self:
        """The words around a phrase may show that it was only part of a debate.

        However clearly it was said, only the network can then vouch for it.
        """
        count = self._objections(self.best, transcript) if self.best and self.may_be_vetoed else 0
        if not (self.best and count):
            return self
        chance = _times(max(self.best.whole, _TO_ACT[Stake.DECISION]), _OBJECTION**count)
        vetoed = replace(self.best, chance=min(self.best.chance, chance))
        return replace(self, readings=(vetoed, *self.readings[1:]))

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

    def _objections(self, best: Reading, transcript: str) -> int:
        is_plain = meaning_of(transcript, self.book, self.prompt) == best.meant
        if is_plain and not (self.in_talk or is_question(transcript)):
            return 0
        place = place_of(best.wording, transcript, self.book.manners)
        command, count = _command_of(best.meant), 0
        if place:
            count += place.doubts + (place.asks and stake_of(command.intent) is Stake.DECISION)
            count += place.runs_on and not self.in_talk  # It runs on from one person to the next.
        unasked = bool(self.prompt.expects) and not self._is_answer(command)
        if best.whole >= SURE or not (unasked or stake_of(command.intent) >= Stake.DECISION):
            return count
        if not self.in_talk:
            return count + (not place and not _could_be(best.wording, transcript, self.book))
        if best.whole >= (_TO_ACT[Stake.DECISION] if self.followed else _LIKELY):
            return count + bool(place and place.hangs)
        # It must be shown to be a whole turn, above all if the network knows it and doubts it.
        strict = unasked or self.book.sound(best.wording) in self.trained
        return count + (not (place and not place.hangs and (place.stands_apart or not strict)))

    def _reading(self, words: str, chance: float) -> Reading | None:
        """In the midst of talk, what nobody asked for must be a set phrase, and no common word."""
        book, meant = self.book, meaning_of(words, self.book, self.prompt)
        if meant and self.in_talk and not self._is_answer(_command_of(meant)):
            is_set = book.match(words, self.prompt.listens) == meant
            meant = meant if is_set and len(book.sound(words)) > _SHORT else None
        return Reading(meant, words, chance) if meant else None

    def _support(self, meant: Meaning, found: Iterable[Reading]) -> float:
        """The network takes words that it never learnt for the nearest that it did."""
        odds = 1.0
        for reading in found:
            chance = min(reading.chance, _MOST_SUPPORT)
            if reading.meant == meant:
                odds *= 1 + _AGREEING * chance / (1 - chance)
            elif self.book.sound(reading.wording) not in self.trained:
                odds *= 1 - chance
        return odds

    def _alone(self, reading: Reading, transcript: str) -> Reading:
        """What the recogniser's word is worth without the network's."""
        sound = self.book.sound(reading.wording)
        is_set = self.book.match(_stated(reading.wording), self.prompt.listens)
        odds = _UNHEARD if sound in self.trained else 1
        odds *= _SHORT_AND_LOOSE if len(sound) <= 2 * _SHORT and not is_set else 1
        odds *= 1 if reading.wording == transcript else _UNSPELT
        return replace(reading, chance=self.near * _times(reading.chance, odds))

    def _in_part(self, transcript: str) -> Reading | None:
        """As in "Fire! Go on, Ben", or where the network took two people for one."""
        for clause in _CLAUSE_ENDS.split(transcript):
            command = self.book.match(clause, self.prompt.listens)
            if command and is_urgent(command, clause, self.book):
                return Reading(command, clause, _A_CLAUSE)
        *_, last = sentences(transcript) or [""]
        command = self.book.match(last, self.prompt.expects)
        return Reading(command, last, _ONLY_THE_END) if command else None

    def _is_answer(self, command: Command) -> bool:
        return command.intent in (*self.prompt.expects, *self.prompt.invites)

    def _with(self, readings: Iterable[Reading]) -> Self:
        return replace(self, readings=tuple(sorted(readings, key=lambda it: -it.chance)))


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


def _summed(readings: Iterable[Reading | None]) -> dict[Meaning, Reading]:
    """One witness's wordings exclude one another, so the chances of one meaning add up."""
    summed: dict[Meaning, Reading] = {}
    for reading in sorted(filter(None, readings), key=lambda it: -it.chance):
        so_far = summed.get(reading.meant, replace(reading, chance=0))
        summed[reading.meant] = replace(so_far, chance=min(1, so_far.chance + reading.chance))
    return summed


def _could_be(phrase: str, transcript: str, book: Phrasebook) -> bool:
    """Whether `transcript` is a mishearing of `phrase`, and not a sentence around it."""
    said, words = book.manners.gist(transcript), book.words(phrase)
    adds_words = len(said) > len(words) == in_common(said, words)
    return not adds_words and len("".join(said)) <= 1.3 * len("".join(words)) + 5


def _command_of(meant: Meaning) -> Command:
    match meant:
        case NearMiss(command) | Opinion(command) | (Command() as command):
            return command


def _stated(words: str) -> str:
    return words.replace("?", " ").replace("¿", " ")


def _times(chance: float, odds: float) -> float:
    """`chance`, once its odds have been multiplied. Nothing is ever quite certain."""
    chance = min(chance, 0.9999)
    return chance * odds / (chance * odds + 1 - chance)

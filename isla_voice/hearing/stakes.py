"""What it would cost to mishear a command, which sets how strictly it is heard."""

from enum import IntEnum, auto
from typing import TypeGuard

from isla_voice.intents import ABANDONING, Intent, Stake, stake_of
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.similarity import likeness
from isla_voice.messages import Command, Input, NearMiss, Opinion, Prompt

DISTINCTIVE = 8  # Letters. Fewer fit the first syllables of too much other talk.
# These count at once, whatever is said around them.
URGENT = (*(intent for intent in Intent if intent.stake is Stake.SHOUT), Intent.PAUSE)


class Strictness(IntEnum):
    HARMLESS = 0
    COSTLY = auto()  # It may change the voyage, or is short enough to be in any talk.
    MOVE = auto()  # It decides, starts the list or lands.


def strictness(verdict: Input | None, words: str, phrasebook: Phrasebook) -> Strictness:
    if not isinstance(verdict, Command):
        return Strictness.COSTLY
    stake = stake_of(verdict.intent)
    # Leaving the game or the voyage moves nothing before the crew has been asked.
    if stake >= Stake.DECISION and verdict.intent not in (*ABANDONING, Intent.QUIT):
        return Strictness.MOVE
    costly = stake is Stake.ANSWER or is_short(words, phrasebook)
    return Strictness.COSTLY if costly else Strictness.HARMLESS


def is_short(words: str, phrasebook: Phrasebook) -> bool:
    return len(phrasebook.sound(words)) < DISTINCTIVE


def is_decision(verdict: Input | None) -> bool:
    return isinstance(verdict, Command) and stake_of(verdict.intent) is Stake.DECISION


def is_shout(verdict: Input | None) -> TypeGuard[Command]:
    return isinstance(verdict, Command) and stake_of(verdict.intent) is Stake.SHOUT


def guessed(verdict: Input | None) -> Input | None:
    """The command of a near miss, and any other verdict as it is."""
    return verdict.guess if isinstance(verdict, NearMiss) else verdict


def opposes(verdict: Input | None, decision: Command) -> bool:
    other = guessed(verdict)
    return is_decision(other) and is_decision(decision) and other != decision


def is_answer(verdict: Input | None, prompt: Prompt) -> bool:
    match verdict:
        case NearMiss(command) | Opinion(command) | (Command() as command):
            return command.intent in (*prompt.expects, *prompt.invites)
    return False


def is_awaited_shout(meant: Input, prompt: Prompt) -> bool:
    return is_shout(meant) and meant.intent in prompt.expects


def is_urgent(verdict: Input, transcript: str, phrasebook: Phrasebook) -> bool:
    """Whether it counts at once, whatever is said around it."""
    if verdict != (pause := Command(Intent.PAUSE)):
        return is_shout(verdict)
    # The taught word is obeyed at once, but "stop" may go on as "stop kicking my seat".
    wordings, said = phrasebook.wordings(pause), phrasebook.sound(transcript)
    sounds = [phrasebook.sound(wording) for wording in wordings]
    return sounds[0] in said or max(sounds, key=lambda sound: likeness(sound, said)) == sounds[0]

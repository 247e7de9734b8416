"""What it would cost to mishear a command, which sets how strictly it is heard."""

from enum import IntEnum, auto

from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.similarity import likeness
from isla_voice.messages import Command, Input, Intent, NearMiss, Opinion, Prompt, PromptKind

# Nobody debates these, and a false one costs nothing.
CALLS = (Intent.ISLAND_IN_SIGHT, Intent.UNDER_ATTACK, Intent.FIRE)
DISTINCTIVE = 8  # Letters. Fewer fit the first syllables of too much other talk.

_DECISIONS = (Intent.KEEP, Intent.DISCARD, Intent.THROW_BACK)
_MOVES = (*_DECISIONS, Intent.READY, Intent.LAND)
_WEIGHTY = (*_MOVES, Intent.YES, Intent.NO, Intent.UNDO, Intent.WAKE)


class Stake(IntEnum):
    HARMLESS = 0
    COSTLY = auto()  # It may change the voyage, or is short enough to be in any talk.
    MOVE = auto()  # It decides, starts the list or lands.


def stake(verdict: Input | None, words: str, phrasebook: Phrasebook) -> Stake:
    if not isinstance(verdict, Command):
        return Stake.COSTLY
    if verdict.intent in _MOVES:
        return Stake.MOVE
    costly = verdict.intent in _WEIGHTY or is_short(words, phrasebook)
    return Stake.COSTLY if costly else Stake.HARMLESS


def is_short(words: str, phrasebook: Phrasebook) -> bool:
    return len(phrasebook.sound(words)) < DISTINCTIVE


def is_decision(verdict: Input | None) -> bool:
    return isinstance(verdict, Command) and verdict.intent in _DECISIONS


def is_for_good(command: Command, prompt: Prompt) -> bool:
    """The list is read only once, and a landing ends the voyage."""
    starts = command.intent == Intent.YES and prompt.kind == PromptKind.READY
    return starts or command.intent in (Intent.READY, Intent.LAND)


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


def is_awaited_call(meant: Input, prompt: Prompt) -> bool:
    return isinstance(meant, Command) and meant.intent in CALLS and meant.intent in prompt.expects


def is_urgent(verdict: Input, transcript: str, phrasebook: Phrasebook) -> bool:
    """Whether it counts at once, whatever is said around it."""
    if not isinstance(verdict, Command):
        return False
    if verdict.intent != Intent.PAUSE:
        return verdict.intent in CALLS
    # The taught word is obeyed at once, but "stop" may go on as "stop kicking my seat".
    wordings, said = phrasebook.wordings(verdict), phrasebook.sound(transcript)
    sounds = [phrasebook.sound(wording) for wording in wordings]
    return sounds[0] in said or max(sounds, key=lambda sound: likeness(sound, said)) == sounds[0]

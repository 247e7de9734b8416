"""What spoken words mean just now. They are read as typed words are, but for the talk around."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeGuard

from isla_voice.intents import Intent, Stake, stake_of
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.similarity import in_common
from isla_voice.language.spelling import sentences
from isla_voice.messages import Command, Input, Meaning, NearMiss, Opinion, Prompt

_SHORT = 4  # Letters. Such a word is in any talk.
_PAUSE = Command(Intent.PAUSE)
_CLAUSE_ENDS, _ASKING = re.compile("[.,;!¡]"), re.compile("[¿?]")


@dataclass(frozen=True)
class Moment:
    book: Phrasebook
    prompt: Prompt
    in_talk: bool = False  # Another turn comes close before or after.

    def awaits(self, meant: Meaning) -> bool:
        return command_of(meant).intent in (*self.prompt.expects, *self.prompt.invites)

    def meaning(self, words: str) -> Meaning | None:
        """In the midst of talk, what nobody asked for must be a set phrase, and no common word."""
        book, meant = self.book, meaning_of(words, self.book, self.prompt)
        if meant and self.in_talk and not self.awaits(meant):
            is_set = book.match(words, self.prompt.listens) == meant
            return meant if is_set and len(book.sound(words)) > _SHORT else None
        return meant

    def in_part(self, transcript: str) -> tuple[Command, str] | None:
        """A call that is one clause of a turn, or an answer that is its last sentence."""
        if self.meaning(transcript):
            return None
        for clause in _CLAUSE_ENDS.split(transcript):
            command = self.book.match(clause, self.prompt.listens)
            if command and self.is_urgent(command, clause):
                return command, clause
        *_, last = sentences(transcript) or [""]
        command = self.book.match(last, self.prompt.expects)
        return (command, last) if command else None

    def could_be(self, phrase: str, transcript: str) -> bool:
        """Whether it was misheard as `transcript`. Only a call may have a harmless word more."""
        said, words = self.book.manners.gist(transcript), self.book.words(phrase)
        is_call = is_shout(self.meaning(phrase)) and not self.book.manners.doubts(transcript)
        adds_words = not is_call and len(said) > len(words) == in_common(said, words)
        return not adds_words and len("".join(said)) <= 1.3 * len("".join(words)) + 5

    def may_be_noise(self, words: str) -> bool:
        """Noise is often written as "yeah" or "go on"."""
        is_short = len(self.book.sound(words)) <= 2 * _SHORT
        return is_short and not self.book.match(_ASKING.sub(" ", words), self.prompt.listens)

    def is_taught(self, meant: Meaning, words: str) -> bool:
        taught = self.book.wordings(command_of(meant))[:1]
        return any(self.book.sound(it) in self.book.sound(words) for it in taught)

    def is_urgent(self, verdict: Input, words: str) -> bool:
        """The taught word for a pause is, but "stop" may go on as "stop kicking my seat"."""
        return is_shout(verdict) or (verdict == _PAUSE and self.is_taught(_PAUSE, words))


@lru_cache(maxsize=1024)  # It takes milliseconds, and the same phrases come up at every look.
def meaning_of(words: str, book: Phrasebook, prompt: Prompt) -> Meaning | None:
    """A recogniser's question mark may be only a rising voice, so a set phrase outlives it."""
    return book.understand(words, prompt) or book.match(_ASKING.sub(" ", words), prompt.listens)


def is_shout(verdict: Input | None) -> TypeGuard[Command]:
    return isinstance(verdict, Command) and stake_of(verdict.intent) is Stake.SHOUT


def command_of(meant: Meaning) -> Command:
    match meant:
        case NearMiss(command) | Opinion(command) | (Command() as command):
            return command

"""Tells a command that may only be the narrator's own words, come back through the microphone."""

from collections.abc import Iterable

from isla_voice.hearing.decoding import Heard
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.similarity import in_common
from isla_voice.messages import Command, NearMiss, Signal

_MOST_WORDS = 0.75


def quotes(sentences: Iterable[str], heard: Heard, book: Phrasebook) -> bool:
    """Whether the narrator's `sentences` hold the words that were heard, or a phrase for them."""
    verdict, narration = heard.verdict, " ".join(sentences)
    if isinstance(verdict, Signal):
        return False
    # A crew may say "a pirate flag!" as its call, and so may the narrator.
    words = book.words(heard.transcript)
    if words and in_common(words, book.words(narration)) >= _MOST_WORDS * len(words):
        return True
    command = verdict.guess if isinstance(verdict, NearMiss) else verdict
    if not isinstance(command, Command):
        return False
    said, phrases = book.sound(narration), book.phrases([command.intent])
    return any(book.sound(phrase) in said for phrase in phrases if phrases[phrase] == command)

"""Tells a command that may only be the narrator's own words, come back through the microphone."""

from collections.abc import Iterable

from isla_voice.hearing.decoding import Heard
from isla_voice.hearing.meaning import command_of
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.similarity import in_common
from isla_voice.messages import Meaning

_MOST_WORDS = 0.75


def quotes(sentences: Iterable[str], heard: Heard, book: Phrasebook) -> bool:
    """Whether the narrator's `sentences` hold the words that were heard, or a phrase for them."""
    verdict, narration = heard.verdict, " ".join(sentences)
    if not isinstance(verdict, Meaning):
        return False
    # A crew may say "a pirate flag!" as its call, and so may the narrator.
    words, said = book.words(heard.transcript), book.sound(narration)
    is_said = in_common(words, book.words(narration)) >= _MOST_WORDS * len(words) > 0
    return is_said or any(book.sound(it) in said for it in book.wordings(command_of(verdict)))

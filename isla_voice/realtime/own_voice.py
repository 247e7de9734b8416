"""Decides when the microphone can be believed. The game's lines are full of exact commands."""

from collections.abc import Iterable

from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, NearMiss, Signal
from isla_voice.realtime.echo import FRAMES_A_SECOND, Echo
from isla_voice.speech import Samples

_USUAL_DELAY = 0.3  # Seconds, until one has been measured.
_REVERBERATION = 0.25
_LEAKS_TO_DOUBT = 2  # Reviews running. A new echo path leaks once while the canceller learns it.
_REVIEWS_TO_TRUST = 8

# The least that the canceller must have kept of an utterance, in decibels.
_KEPT_OF_A_VOICE = -24.0
# A command that the narrator has just been saying needs better evidence of a person.
_KEPT_OF_A_QUOTE, _LIKENESS_OF_A_QUOTE = -14.0, 13.0


class OwnVoice:
    def __init__(self) -> None:
        self.echo = Echo()
        self._doubt = 0  # The clean reviews still needed before the canceller is trusted again.
        self._narrated = -10 * FRAMES_A_SECOND  # The last frame with narration in it.
        self._since_review = 0

    @property
    def cancelled(self) -> bool:
        """Whether the canceller copes well enough for the crew to be heard over the narrator."""
        return not self._doubt

    @property
    def in_the_air(self) -> bool:
        """Whether narration may still be reaching the microphone."""
        return self.echo.now <= self._fades_at

    def filter(self, mic: Samples, narrating: bool) -> Samples:
        """Between lines the crew is heard untouched, since cancelling costs some of their voice."""
        before = self.echo.now
        raw, clean = self.echo.cancel(mic)
        if narrating:
            self._narrated = self.echo.now
            self._since_review += self.echo.now - before
        if self._since_review >= FRAMES_A_SECOND:
            self._since_review = 0
            self._review()
        return clean if self.in_the_air else raw

    def explains(self, start: int, end: int, quoted: bool) -> bool:
        """Whether what was heard between two frames may have been the game itself."""
        if start > self._fades_at:
            return False
        remains = self.echo.remains(start, end)
        if quoted:
            return remains.kept < _KEPT_OF_A_QUOTE or remains.likeness > _LIKENESS_OF_A_QUOTE
        return remains.kept < _KEPT_OF_A_VOICE or remains.leaked

    @property
    def _fades_at(self) -> int:
        delay = _USUAL_DELAY if self.echo.delay is None else self.echo.delay
        return self._narrated + round((delay + _REVERBERATION) * FRAMES_A_SECOND)

    def _review(self) -> None:
        self.echo.review()
        if self.echo.leaks >= (1 if self._doubt else _LEAKS_TO_DOUBT):
            self._doubt = _REVIEWS_TO_TRUST
        elif self._doubt:
            self._doubt -= 1


def quotes(sentences: Iterable[str], heard: Command | NearMiss | Signal, book: Phrasebook) -> bool:
    """Whether any of the narrator's `sentences` holds a phrase for what was heard."""
    command = heard.guess if isinstance(heard, NearMiss) else heard
    if not isinstance(command, Command):
        return False
    said = book.sound(" ".join(sentences))
    phrases = book.phrases([command.intent])
    return any(book.sound(phrase) in said for phrase in phrases if phrases[phrase] == command)

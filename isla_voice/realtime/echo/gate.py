"""Decides when the microphone can be believed. The game's lines are full of exact commands."""

import numpy as np

from isla_voice.realtime.echo.barge_in import BargeIn
from isla_voice.realtime.echo.canceller import FRAMES_A_SECOND, Canceller
from isla_voice.realtime.echo.reference import ECHO_FRAME
from isla_voice.sound.samples import Samples

_USUAL_DELAY = 0.15  # Seconds, until one has been measured.
_REVERBERATION = 0.2
_CENTRING = FRAMES_A_SECOND  # The frames over which the microphone's DC offset is averaged.
_LEAKS_TO_DOUBT = 2  # Seconds running. A new echo path leaks while the canceller learns it.
_LEAKS_TO_DESPAIR = 6
_REVIEWS_TO_TRUST = 4

# The least that the canceller keeps of a person, in decibels, and the most likeness to the game.
_VOICE = -24.0, 22.0
_QUOTE = -14.0, 13.0  # A command that the narrator has just been saying needs better evidence.


class EchoGate:
    def __init__(self) -> None:
        self.echo = Canceller()
        self._doubt = 0  # The clean reviews still needed before the canceller is trusted again.
        self._leaks = 0  # Since it was last trusted.
        self._narrated = -10 * FRAMES_A_SECOND  # The last frame with narration in it.
        self._narrated_frames = 0
        self._barge_in = BargeIn()
        self._offset = 0.0
        self._unframed = np.zeros(0, np.float32)

    @property
    def cancelled(self) -> bool:
        """Whether the canceller copes well enough for the crew to be heard over the narrator."""
        return not self._doubt

    @property
    def hopeless(self) -> bool:
        """Whether it has failed for long enough that the crew should be told."""
        return self._leaks >= _LEAKS_TO_DESPAIR

    @property
    def in_the_air(self) -> bool:
        """Whether narration may still be reaching the microphone."""
        return self.echo.now <= self._fades_at

    def filter(self, mic: Samples, narrating: bool) -> Samples:
        """The sound to listen to. Between lines, that is the microphone, only centred."""
        sound = np.concatenate((self._unframed, mic))
        framed = ECHO_FRAME * self.echo.reference.admit(len(sound) // ECHO_FRAME)
        self._unframed = sound[framed:]
        passed = [sound[:0]]
        frames = sound[:framed].reshape(-1, ECHO_FRAME)
        for uncentred, mean in zip(frames, frames.mean(axis=1).tolist(), strict=True):
            self._offset += (mean - self._offset) / min(self.echo.now + 1, _CENTRING)
            raw = uncentred - self._offset
            frame = self.echo.cancel(raw, narrating or self.in_the_air)
            if narrating:
                self._note_narration()
            if self.in_the_air:
                passed += self._barge_in.choose(frame, self.echo.noise)
            else:
                passed += [*self._barge_in.release(), raw]
        return np.concatenate(passed)

    def explains(self, start: int, quoted: bool) -> bool:
        """Whether what was heard since frame `start` may have been the game itself."""
        if start > self._fades_at:
            return False
        least_kept, most_alike = _QUOTE if quoted else _VOICE
        return self.echo.kept(start) < least_kept or self.echo.likeness(start) > most_alike

    @property
    def _fades_at(self) -> int:
        delay = _USUAL_DELAY if self.echo.delay is None else self.echo.delay
        return self._narrated + round((delay + _REVERBERATION) * FRAMES_A_SECOND)

    def _note_narration(self) -> None:
        self._narrated = self.echo.now
        self._narrated_frames += 1
        if self._narrated_frames % FRAMES_A_SECOND:
            return
        if self.echo.review():
            self._leaks += 1
            if self._leaks >= _LEAKS_TO_DOUBT:
                self._doubt = _REVIEWS_TO_TRUST * (5 if self.hopeless else 1)
        elif self._doubt:
            self._doubt -= 1
        else:
            self._leaks = 0

"""Subtracts the echo and suppresses nothing, so that a voice over the narrator is left whole.

It is a partitioned-block Kalman filter in the frequency domain, after Enzner and Vary.
"""

import numpy as np

from isla_voice.realtime.echo.reference import ECHO_FRAME
from isla_voice.sound.samples import Samples

_PARTS = 16  # Frames of echo that it follows.
_BINS = ECHO_FRAME + 1
_FADING = 0.75 ** np.arange(_PARTS)[:, None]  # Later reflections are expected to be weaker.
_RESTLESSNESS = 3e-4 + 3e-3 * np.linspace(0, 1, _BINS) ** 2  # High notes feel each move most.
_SMOOTHING = 0.8
_WORSE = 4


class Subtractor:
    def __init__(self) -> None:
        self._path = np.zeros((_PARTS, _BINS), complex)
        self._doubt = np.ones(_BINS) * _FADING
        self._played = np.zeros((_PARTS, _BINS), complex)
        self._previous = np.zeros(ECHO_FRAME, np.float32)
        self._unexplained = np.zeros(_BINS)

    def subtract(self, mic: Samples, sent: Samples) -> Samples:
        """One frame. `sent` must lead its echo by no more than a frame or two."""
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate((self._previous, sent)))
        self._previous = sent
        left = mic - np.fft.irfft((self._path * self._played).sum(axis=0))[ECHO_FRAME:]
        self._learn(np.fft.rfft(np.concatenate((np.zeros(ECHO_FRAME), left))))
        gone_wrong = np.dot(left, left) > _WORSE * np.dot(mic, mic)  # The room has changed.
        return mic if gone_wrong else left.astype(np.float32)

    def _learn(self, error: np.ndarray) -> None:
        """The louder the room is beside the echo, the less is learnt from this frame."""
        power = np.abs(self._played) ** 2
        self._unexplained += (1 - _SMOOTHING) * (np.abs(error) ** 2 - self._unexplained)
        gain = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._unexplained + 1e-9)
        change = np.fft.irfft(gain * self._played.conj() * error)[:, :ECHO_FRAME]
        self._path += np.fft.rfft(change, 2 * ECHO_FRAME)
        self._doubt *= 1 - gain * power / 2
        self._doubt += _RESTLESSNESS * np.abs(self._path) ** 2

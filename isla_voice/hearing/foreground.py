"""Telling the crew's voices from a room full of other people's.

To a voice detector, babble is speech that never pauses. So where even the room's quietest moments
pass for speech, a voice counts only while it stands well above them.
"""

from collections import deque

import numpy as np

from isla_voice.hearing.voice_activity import frames_in
from isla_voice.sound.samples import Samples

_REMEMBERED, _ENOUGH = frames_in(10.0), frames_in(2.0)
_QUIETEST = 5  # One frame in so many.
_BABBLING = 0.6  # The share of those that pass for speech.
_SPEECH_BAND = slice(8, 110)  # 250 to 3400 Hz.
_SYLLABLE = frames_in(0.13)
_TO_BEGIN, _TO_GO_ON = 11.0, 7.0  # Times the power of the quietest.
_HANGOVER = frames_in(0.16)  # A soft ending is lost in the babble.


class Foreground:
    def __init__(self) -> None:
        self._frames: deque[tuple[float, bool]] = deque(maxlen=_REMEMBERED)
        self._powers: deque[float] = deque(maxlen=_SYLLABLE)
        self._left = 0

    def holds(self, frame: Samples, voiced: bool) -> bool:
        """Whether the next frame, in which the detector may have found speech, is a near voice."""
        spectrum = np.fft.rfft(frame * np.hanning(len(frame)))[_SPEECH_BAND]
        self._powers.append(float(np.square(np.abs(spectrum)).sum()))
        self._frames.append((self._powers[-1], voiced))
        self._left = max(0, self._left - 1)
        if not voiced or len(self._frames) < _ENOUGH:
            return voiced
        quietest = sorted(self._frames)[: len(self._frames) // _QUIETEST]
        if sum(spoken for _, spoken in quietest) < _BABBLING * len(quietest):
            return True
        floor, _ = quietest[-1]
        if sum(self._powers) / _SYLLABLE > floor * (_TO_GO_ON if self._left else _TO_BEGIN):
            self._left = _HANGOVER
        return bool(self._left)

"""A clap, a knock or a shout, for a player who cannot be understood."""

from collections import deque

import numpy as np

from isla_voice.messages import Signal
from isla_voice.sound.samples import HEARING_RATE, Samples

_FRAME = HEARING_RATE // 100
_QUIET_FRAMES = 70  # Longer than a pause in talk. It also makes a burst of applause count once.
_RISE_FRAMES = 8  # A shout takes longer than a clap to reach its full loudness.
_RATIO = 5.0  # 14 dB above the loudest moment of the quiet.
_FAINTEST = 0.03  # RMS. In a silent room, a rustle would pass the ratio.


class ClapDetector:
    """Notices a loud sound after quiet."""

    def __init__(self) -> None:
        self._loudness: deque[float] = deque(maxlen=_QUIET_FRAMES + _RISE_FRAMES)
        self._unframed = np.zeros(0, np.float32)

    def feed(self, samples: Samples) -> list[Signal]:
        """Take any amount of sound at HEARING_RATE."""
        sound = np.concatenate([self._unframed, samples])
        framed = len(sound) - len(sound) % _FRAME
        self._unframed = sound[framed:]
        claps = []
        for loudness in sound[:framed].reshape(-1, _FRAME).std(axis=1):
            if self._stands_out(loudness):
                claps.append(Signal.CLAP)
                self._loudness.clear()
            self._loudness.append(loudness)
        return claps

    def _stands_out(self, loudness: float) -> bool:
        may_be = loudness >= _FAINTEST and len(self._loudness) == self._loudness.maxlen
        return may_be and loudness > _RATIO * max(list(self._loudness)[:_QUIET_FRAMES])

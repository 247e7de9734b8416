"""Cheap microphones add a constant to the sound, which can be far larger than a quiet voice."""

from collections import deque

import numpy as np

from isla_voice.sound.samples import Samples

_FRAMES = 15  # A low voice moves the mean of one frame, but not the median of so many.


class OffsetRemover:
    def __init__(self) -> None:
        self._means: deque[float] = deque(maxlen=_FRAMES)

    def remove(self, frame: Samples) -> Samples:
        if frame.min() == frame.max():
            self._means.clear()
            return np.zeros_like(frame)
        self._means.append(float(frame.mean()))
        return frame - np.float32(sorted(self._means)[len(self._means) // 2])

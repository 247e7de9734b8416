"""Whether someone is speaking, a frame at a time."""

from collections import deque

import numpy as np

from isla_voice.ports.speech import VoiceDetector
from isla_voice.sound.filters import high_pass
from isla_voice.sound.samples import Samples

# The detector misses quiet voices, so the sound is turned up until the room's own noise is at
# _FLOOR. Following the voice instead would flatten the very rise that marks a word in noise.
_FLOOR, _FLOOR_FRAMES = 0.03, 60
_MOST_GAIN, _PEAK_DECAY = 100.0, 0.98
_RUMBLE = 20  # Samples. A car's noise lies mostly below 200 Hz, and deafens the detector.
# Even, faint hiss is not worth the detector's time, which is a box's main cost.
_EVEN, _FAINT = 1.5, 0.005
# Keen, because a word missed here is lost, while a noise let through only costs a decode.
_LIKELY = 0.1


class VoiceActivity:
    def __init__(self, detector: VoiceDetector) -> None:
        self._detector = detector
        self._loudness: deque[float] = deque(maxlen=_FLOOR_FRAMES)
        self._peak = 0.0

    async def is_voiced(self, frame: Samples) -> bool:
        """`frame` holds VAD_FRAME samples."""
        frame = high_pass(np.pad(frame, _RUMBLE, "reflect", reflect_type="odd"), _RUMBLE)
        if not (loudness := float(frame.std())):  # Digital silence says nothing about the room.
            self._detector.reset()
            return False
        self._loudness.append(loudness)
        self._peak = max(float(np.abs(frame).max()), self._peak * _PEAK_DECAY)
        floor, is_full = min(self._loudness), len(self._loudness) == _FLOOR_FRAMES
        if is_full and max(self._loudness) < min(_EVEN * floor, _FAINT):
            return False
        gain = min(_FLOOR / floor, _MOST_GAIN, 1 / self._peak)
        return await self._detector.speech_probability(frame * gain) >= _LIKELY

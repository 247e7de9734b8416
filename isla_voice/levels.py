"""How loud speech is, measured the same way by the voices and the mixer."""

import numpy as np

from isla_voice.speech import SPEAKING_RATE, Samples

SPEECH_LEVEL = 0.1  # Root mean square while speaking: 20 dB below full scale.
FRAME = SPEAKING_RATE // 100

_ACTIVE = 0.1  # Of the loudest frame.


def envelope(sound: Samples, frame: int = FRAME) -> Samples:
    """The root mean square of each frame."""
    frames = np.pad(sound, (0, -len(sound) % frame)).reshape(-1, frame)
    levels: Samples = np.sqrt(np.mean(frames**2, axis=1))
    return levels


def active_level(sound: Samples, frame: int = FRAME) -> float:
    """The root mean square, leaving out the pauses."""
    levels = envelope(sound, frame)
    active = levels[levels >= _ACTIVE * levels.max(initial=0)]
    return float(np.sqrt(np.mean(active**2))) if active.size else 0.0

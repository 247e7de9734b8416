"""The loop's time, which is counted in samples and never read from a wall."""

import numpy as np

from isla_voice.sound.samples import SPEAKING_RATE, Samples

TICK_SECONDS = 0.02
TICK = round(TICK_SECONDS * SPEAKING_RATE)  # The samples that each tick gives the speaker.


def silence(seconds: float, rate: int = SPEAKING_RATE) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)


def in_ticks(sound: Samples) -> list[Samples]:
    return list(np.pad(sound, (0, -len(sound) % TICK)).reshape(-1, TICK))

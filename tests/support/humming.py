"""A hummed vowel, which stands in for a voice where no model is needed."""

import numpy as np

from isla_voice.ports.speech import VAD_FRAME
from isla_voice.sound.samples import HEARING_RATE


def hum(hertz, frames=24, gain=0.05, seed=0):
    time = np.arange(frames * VAD_FRAME) / HEARING_RATE
    harmonics = sum(np.sin(2 * np.pi * n * hertz * time) / n for n in range(1, 12))
    breath = np.random.default_rng(seed).normal(0, 0.05, len(time))
    return (gain * (harmonics + breath)).astype(np.float32)

"""Speech mixed with road noise, at a stated ratio."""

import numpy as np

from isla_voice.frontends.room.acoustics import road_noise
from isla_voice.levels import active_level
from isla_voice.speech import HEARING_RATE


def speech_level(samples):
    """The RMS of the speech alone, so that silence around it does not flatter a ratio."""
    return active_level(samples, frame=HEARING_RATE // 50)


def on_the_road(speech, ratio_db, seed=0):
    """`speech` with road noise `ratio_db` below it, turned down if the sum would clip."""
    noise_level = speech_level(speech) / 10 ** (ratio_db / 20)
    mix = speech + noise_level * road_noise(len(speech), seed)
    return (mix / max(1.0, float(np.abs(mix).max()))).astype(np.float32)

"""Speech mixed with road noise, at a stated ratio."""

import numpy as np

from isla_voice.simulator.acoustics import road_noise
from isla_voice.sound.loudness import active_rms
from isla_voice.sound.samples import HEARING_RATE


def speech_rms(samples):
    """The RMS of the speech alone, so that silence around it does not flatter a ratio."""
    return active_rms(samples, frame=HEARING_RATE // 50)


def on_the_road(speech, ratio_db, seed=0):
    """`speech` with road noise `ratio_db` below it, turned down if the sum would clip."""
    noise_level = speech_rms(speech) / 10 ** (ratio_db / 20)
    mix = speech + noise_level * road_noise(len(speech), seed)
    return (mix / max(1.0, float(np.abs(mix).max()))).astype(np.float32)

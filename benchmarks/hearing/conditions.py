"""What happens to a clip on its way to the game. Each takes the samples and a seed."""

import numpy as np
import soxr

from isla_voice.simulator.acoustics import reverberate, room_response
from isla_voice.sound.samples import HEARING_RATE
from tests.support.road import on_the_road

_CABIN_ECHO, _ROOM_ECHO = 0.08, 0.4  # Seconds.
_BLUETOOTH_RATE = 8000


def clean(samples, seed):
    return samples


def car(ratio_db):
    def drive(samples, seed):
        return on_the_road(reverberate(samples, room_response(_CABIN_ECHO, seed)), ratio_db, seed)

    return drive


def room(samples, seed):
    return reverberate(samples, room_response(_ROOM_ECHO, seed))


def quiet(samples, seed):
    """Peaks 40 dB below full scale, in 16 bits."""
    return np.round(_with_peak(samples, 0.01) * 2**15) / 2**15


def offset(samples, seed):
    """Very quiet, from a microphone that adds a constant ten times as large."""
    return quiet(samples, seed) + np.float32(0.1)


def clipped(samples, seed):
    """20 dB too loud."""
    return _with_peak(samples, 10).clip(-1, 1)


def bluetooth(samples, seed):
    narrow = soxr.resample(samples, HEARING_RATE, _BLUETOOTH_RATE)
    return soxr.resample(narrow, _BLUETOOTH_RATE, HEARING_RATE)


def _with_peak(samples, peak):
    return samples * (peak / np.abs(samples).max())

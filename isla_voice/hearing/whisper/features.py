"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np
import numpy.typing as npt

from isla_voice.ports.speech import Features
from isla_voice.sound.samples import HEARING_RATE, Samples

BANDS = 80
FRAMES_A_SECOND = 100

_WINDOW, _HOP = 400, HEARING_RATE // FRAMES_A_SECOND
_PEAK = 0.5
_RANGE = 8.0  # Powers of ten kept below the loudest band.
# Slaney's mel scale is linear up to this knee, and logarithmic above it.
_KNEE_HZ, _KNEE_MEL, _LOG_STEP = 1000.0, 15.0, np.log(6.4) / 27


def log_mel(samples: Samples, seconds: float) -> Features:
    """Bands by frames, for `samples` at a set loudness, padded or cut to last `seconds`."""
    frames = int(seconds * HEARING_RATE) // (2 * _HOP) * 2
    scaled = samples * (_PEAK / max(float(np.abs(samples).max(initial=0)), 1e-5))
    padded = np.pad(scaled, (_WINDOW // 2, _WINDOW))
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP][:frames]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW + 1)[:-1])) ** 2
    bands = np.zeros((BANDS, frames))
    # The filters are nearly all zeros, and a matrix product would wake a pool of spinning threads.
    pitches, weights, firsts = _filters()
    bands[:, : len(windows)] = np.add.reduceat(power[:, pitches] * weights, firsts, 1).T
    logs = np.log10(np.maximum(bands, 1e-10))
    return np.asarray((np.maximum(logs, logs.max() - _RANGE) + 4) / 4, np.float32)


@cache
def _filters() -> tuple[npt.NDArray[np.intp], npt.NDArray[np.float64], npt.NDArray[np.intp]]:
    """The pitches of all bands in a row, their weights, and where each band's begin."""
    top = _KNEE_MEL + np.log(HEARING_RATE / 2 / _KNEE_HZ) / _LOG_STEP
    mels = np.linspace(0, top, BANDS + 2)
    edges = _KNEE_HZ * np.where(
        mels < _KNEE_MEL, mels / _KNEE_MEL, np.exp(_LOG_STEP * (mels - _KNEE_MEL))
    )
    hertz = np.fft.rfftfreq(_WINDOW, 1 / HEARING_RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    filters = np.array([np.interp(hertz, at, (0, 2 / (at[2] - at[0]), 0)) for at in corners])
    bands, pitches = np.nonzero(filters)
    return pitches, filters[bands, pitches], bands.searchsorted(range(BANDS))

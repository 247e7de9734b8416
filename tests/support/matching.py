"""Finds a known sound in a recording."""

import numpy as np
from scipy.ndimage import binary_opening
from scipy.signal import correlate, stft

_DROPOUT = 16  # Samples of digital silence. No voice crosses zero for so long.


def best_match(sound, recording):
    """The most that their spectrograms correlate, at any offset. A true copy gives about 1.

    A busy machine is late with its sound, and the server fills the wait with silence. That is taken
    out, and with it the sound's own pauses, unless the sea was playing through them.
    """
    recording = _without_silence(recording)
    return max(_correlation(it, recording) for it in (sound, _without_silence(sound)))


def _without_silence(sound):
    return sound[~binary_opening(np.abs(sound) < 1e-4, np.ones(_DROPOUT))]


def _correlation(sound, recording):
    recording = np.pad(recording, len(sound))  # Little may be left of it.
    wanted, whole = (
        np.abs(stft(each, nperseg=256, noverlap=192)[2]) for each in (sound, recording)
    )
    wanted -= wanted.mean()
    products = correlate(whole, wanted, "valid")[0]
    sums, squares = (
        np.convolve((whole**power).sum(0), np.ones(wanted.shape[1]), "valid") for power in (1, 2)
    )
    spread = np.sqrt(np.maximum(squares - sums**2 / wanted.size, 1e-6))
    return float(np.max(products / spread) / np.linalg.norm(wanted))

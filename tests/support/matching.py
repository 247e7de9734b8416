"""Finds a known sound in a recording."""

import numpy as np
from scipy.signal import correlate, stft


def best_match(sound, recording):
    """The most that their spectrograms correlate, at any offset. A true copy gives about 1."""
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

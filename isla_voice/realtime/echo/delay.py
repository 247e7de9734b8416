"""Measures for finding one sound inside another."""

import numpy as np

from isla_voice.realtime.echo.reference import ECHO_FRAME
from isla_voice.sound.samples import HEARING_RATE, Samples

SURELY_THERE = 14.0  # The likeness of unrelated sounds is about 6.

_FADE_IN = np.hanning(4 * ECHO_FRAME)[: 2 * ECHO_FRAME].astype(np.float32)


def find(sent: Samples, heard: Samples) -> tuple[float, float]:
    """How clearly `sent` is in `heard`, and how many seconds late. Both end at the same moment.

    This is the peak of their cross-correlation, with every frequency weighed alike (GCC-PHAT).
    """
    size = 1 << len(sent).bit_length()
    cross = np.fft.rfft(_tapered(sent), size) * np.conj(np.fft.rfft(_tapered(heard), size))
    hertz = np.fft.rfftfreq(size, 1 / HEARING_RATE)
    cross *= ((hertz > 200) & (hertz < 4000)) / (np.abs(cross) + 1e-9)
    by_delay = np.abs(np.fft.irfft(cross, size)[len(sent) - len(heard) :: -1])
    likeness = by_delay.max() / (np.sqrt(np.mean(by_delay**2)) + 1e-12)
    peak = int(by_delay[1:-1].argmax()) + 1
    before, top, after = by_delay[peak - 1 : peak + 2].tolist()
    between = (after - before) / (2 * (2 * top - before - after) + 1e-12)  # A parabola's top.
    return float(likeness), (peak + min(max(between, -0.5), 0.5)) / HEARING_RATE


def power(frame: Samples) -> float:
    """With any rumble played down."""
    steps = frame[1:] - frame[:-1]
    return float(np.dot(steps, steps)) / ECHO_FRAME


def _tapered(sound: Samples) -> Samples:
    """Or the click at the cut end of one sound would be found in the other."""
    tapered = sound.copy()
    tapered[: len(_FADE_IN)] *= _FADE_IN
    tapered[-len(_FADE_IN) :] *= _FADE_IN[::-1]
    return tapered

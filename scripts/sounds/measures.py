"""Measures of a finished sound, shared by the build, the report and the tests."""

import numpy as np
import pyloudnorm

from scripts.sounds.signals import RATE, Wave, count


def loudness(wave: Wave) -> float:
    """Integrated loudness in LUFS (ITU-R BS.1770). A brief sound is padded to one 0.4 s block."""
    padded = np.pad(wave, (0, max(0, count(0.4) + 1 - len(wave))))
    return float(pyloudnorm.Meter(RATE).integrated_loudness(padded))

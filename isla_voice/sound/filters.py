"""Filters that need only numpy, so that a browser can run them too."""

from functools import cache

import numpy as np

from isla_voice.sound.samples import Samples


def high_pass(sound: Samples, reach: int) -> Samples:
    """Each sample less the mean of those within `reach`, so that many are lost at either end.

    It works on the steps between samples, so a constant gives exact silence.
    """
    return np.convolve(np.diff(sound), _weights(reach), "valid").astype("f4")


@cache
def _weights(reach: int) -> Samples:
    return np.array(np.r_[-1 : -reach - 1 : -1, reach:0:-1] / (2 * reach + 1), np.float32)

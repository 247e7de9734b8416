"""Several channels as one, even where a cable has inverted one of them."""

import numpy as np
import numpy.typing as npt

from isla_voice.sound.samples import Samples

_MEMORY = 10.0  # Seconds.
_CLEAR = 0.4  # A correlation that two channels of mere hiss do not reach.


class Downmix:
    """The channels' mean, after turning over any that would cancel the loudest."""

    def __init__(self, rate: int, channels: int) -> None:
        self._memory = _MEMORY * rate
        self._covariance = np.zeros((channels, channels))
        self._weights = np.full(channels, 1 / channels, np.float32)

    def mono(self, block: npt.NDArray[np.float32]) -> Samples:
        """Take the next frames, one to a row. Samples that are no sound at all are made safe."""
        if not np.abs(block).max(initial=0) <= 1:
            block = np.nan_to_num(block).clip(-1, 1)
        if len(block) and len(self._weights) > 1:
            self._learn(block - block.mean(axis=0))
        return block @ self._weights

    def _learn(self, block: npt.NDArray[np.float32]) -> None:
        self._covariance *= np.exp(-len(block) / self._memory)
        self._covariance += block.T @ block
        powers = self._covariance.diagonal()
        loudest = powers.argmax()
        agreement = self._covariance[loudest] * np.sign(self._weights * self._weights[loudest])
        self._weights[agreement < -_CLEAR * np.sqrt(powers * powers[loudest])] *= -1

"""Silero's voice detector, in numpy.

It is small enough for the game's own worker, where no frame has to wait behind Whisper.
"""

from collections.abc import Mapping

import numpy as np
import numpy.typing as npt
from numpy.lib.stride_tricks import sliding_window_view

from isla_voice.sound.samples import Samples

Floats = npt.NDArray[np.float32]

_CONTEXT, _WINDOW, _HOP, _MEMORY = 64, 256, 128, 128
_STRIDES = (1, 2, 2, 1)  # Of its convolutions.
_HANN = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)


class Silero:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        """They come from `web/build/tables.py`."""
        self._weights = weights
        self.reset()

    def reset(self) -> None:
        self._context: Samples = np.zeros(_CONTEXT, np.float32)
        self._hidden: Floats = np.zeros(_MEMORY, np.float32)
        self._cell: Floats = np.zeros(_MEMORY, np.float32)

    async def speech_probability(self, frame: Samples) -> float:
        mirrored = frame[-2 : -2 - _CONTEXT : -1]
        sound = np.concatenate([self._context, frame, mirrored], dtype=np.float32)
        self._context = frame[-_CONTEXT:]
        signal = np.abs(np.fft.rfft(sliding_window_view(sound, _WINDOW)[::_HOP] * _HANN))
        for number, stride in enumerate(_STRIDES):
            edge = np.zeros_like(signal[:1])
            padded = np.concatenate([edge, signal, edge])
            threes = np.hstack([padded[:-2], padded[1:-1], padded[2:]])[::stride]
            signal = np.maximum(self._linear(f"convolution{number}", threes), 0)
        gates = self._linear("lstm", np.append(signal, self._hidden)).reshape(4, -1)
        admit, keep, _, emit = _sigmoid(gates)
        self._cell = keep * self._cell + admit * np.tanh(gates[2])
        self._hidden = emit * np.tanh(self._cell)
        return float(_sigmoid(self._linear("output", np.maximum(self._hidden, 0)))[0])

    def _linear(self, name: str, signal: Floats) -> Floats:
        # With no BLAS, as in a browser, this is quicker than a matrix product.
        product: Floats = np.einsum("...i,oi->...o", signal, self._weights[name])
        return product + self._weights[f"{name}_bias"]


def _sigmoid(values: Floats) -> Floats:
    squashed: Floats = (1 + np.tanh(values / 2)) / 2
    return squashed

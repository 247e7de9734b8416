"""Notices a microphone that is muted, or that the system will not let the game hear."""

import numpy as np

from isla_voice.sound.samples import HEARING_RATE, Samples

_FLAT = 1e-5  # The quietest real room is far above this.
_PATIENCE = 10 * HEARING_RATE


class MuteWatch:
    def __init__(self) -> None:
        self._flat = 0.0  # Samples of nothing at all, while an answer was awaited.
        self._patience = _PATIENCE

    def muted(self, mic: Samples, awaited: bool) -> bool:
        """True once for each stretch of dead silence."""
        self._flat = 0 if mic.size and np.ptp(mic) > _FLAT else self._flat + awaited * len(mic)
        if is_muted := self._flat >= self._patience:
            self._flat = -np.inf
            self._patience *= 4  # Some speakerphones send dead silence whenever nobody speaks.
        return is_muted

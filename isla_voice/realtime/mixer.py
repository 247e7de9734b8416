"""The one way out to the speaker and the earbud: voice, effects and the sea."""

import numpy as np

from isla_voice.realtime.clock import TICK, silence
from isla_voice.sound.loudness import limited
from isla_voice.sound.samples import Samples

_DUCKING, _SWELLING = 0.02, 0.002  # The most that the sea's gain moves in a tick.
_ROOM, _EARBUD = 0, 1
_SILENT = np.zeros(TICK, np.float32)
_PLACES = np.arange(TICK)
_FADE_OUT = np.linspace(1, 0, TICK // 2, dtype=np.float32)


class Mixer:
    def __init__(self, sea: Samples) -> None:
        self.position = 0  # The samples mixed so far.
        self.for_earbud = _SILENT  # The latest tick of it.
        self._sea = sea
        self._sea_gain = 0.0
        self._narration = np.zeros((2, 0), np.float32)  # One timeline keeps the two in order.
        self.private = False  # Whether what was added last is for the earbud.
        self.chime = silence(0)  # It is played beside the narration, so the crew need not wait.

    @property
    def queued(self) -> int:
        """The samples of narration that are still to be mixed."""
        return int(self._narration.shape[1])

    @property
    def in_the_room(self) -> bool:
        """Whether there is narration, other than for the earbud."""
        return self.queued > 0 and not self.private

    def add(self, sound: Samples, private: bool = False) -> None:
        both = np.zeros((2, len(sound)), np.float32)
        both[_EARBUD if private else _ROOM] = sound
        self._narration = np.concatenate((self._narration, both), axis=1)
        self.private = private

    def cut(self) -> None:
        """Stop the narration without a click. The sea goes on."""
        last = self._narration[:, : len(_FADE_OUT)]
        self._narration = last * _FADE_OUT[: last.shape[1]]

    def mix(self, sea: float = 0.0) -> Samples:
        """The next tick of sound for the room. The sea moves towards the gain given."""
        block = self._sea_block(sea)
        self.position += TICK
        self.for_earbud = _SILENT
        if not (self._narration.size or self.chime.size):
            return block
        for part in (self._narration[_ROOM, :TICK], self.chime[:TICK]):
            block[: len(part)] += part
        if (private := self._narration[_EARBUD, :TICK]).any():
            self.for_earbud = limited(np.pad(private, (0, TICK - len(private))))
        self._narration, self.chime = self._narration[:, TICK:], self.chime[TICK:]
        return limited(block)

    def _sea_block(self, wanted: float) -> Samples:
        before = self._sea_gain
        self._sea_gain = min(max(wanted, before - _DUCKING), before + _SWELLING)
        if not (self._sea.size and (before or self._sea_gain)):
            return np.zeros(TICK, np.float32)
        start = self.position % len(self._sea)
        waves = self._sea.take(_PLACES + start, mode="wrap")
        steady = before == self._sea_gain
        ramp = before if steady else np.linspace(before, self._sea_gain, TICK)
        return (waves * ramp).astype(np.float32)

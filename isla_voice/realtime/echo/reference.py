"""The cancellers' copy of what is being played, kept in step with the microphone.

The two devices' clocks drift apart. Even 50 parts in a million stop an echo from being subtracted,
so the copy is read at the microphone's own rate, between samples if need be.
"""

import numpy as np

from isla_voice.realtime.clock import TICK
from isla_voice.sound.samples import HEARING_RATE, Samples

ECHO_FRAME = HEARING_RATE // 100  # The cancellers work on 10 ms at a time.

_MOST_KEPT = 2 * HEARING_RATE
_WINDOW = 100  # Frames over which the spare samples are counted.
_SPARE, _TOO_MANY_SPARE = ECHO_FRAME // 2, 8 * ECHO_FRAME
_MOST_WAITS = 8  # Ticks running.
_MOST_DRIFT = 600e-6  # A delay that moves faster has jumped, or is another wall's.
_STEADIEST = 8  # The measurements that the drift is averaged over.

# From SPEAKING_RATE to two thirds of it. soxr would hold back 40 ms, and a canceller must have
# each sound before its echo.
_UP, _DOWN = 2, 3
_TAPS = np.arange(-48, 49)
_LOW_PASS = (np.sinc(_TAPS * 0.32) * np.blackman(len(_TAPS)) * 0.32 * _UP).astype(np.float32)
_NOTHING = np.zeros(TICK * _UP // _DOWN, np.float32)
_NEIGHBOURS = np.arange(-11, 13)  # The samples that a place between two samples is read from.
_DISTANCES = _NEIGHBOURS - np.arange(256)[:, None] / 256
_WEIGHTS = (np.sinc(_DISTANCES) * np.cos(np.pi * _DISTANCES / len(_NEIGHBOURS)) ** 2).astype("f")


class Reference:
    def __init__(self) -> None:
        self._spread = np.zeros(len(_TAPS) - 1 + _UP * TICK, np.float32)
        self._queue = np.zeros(len(_NEIGHBOURS), np.float32)
        self._fraction = self._drift = 0.0
        self._frames = self._waits = 0
        self._least_spare = _MOST_KEPT
        self._last_delay: tuple[int, float] | None = None
        self._measurements = 0

    def add(self, block: Samples) -> None:
        """Take one tick of sound on its way to the speaker."""
        self._spread[: len(_TAPS) - 1] = self._spread[1 - len(_TAPS) :]
        self._spread[len(_TAPS) - 1 :: _UP] = block
        resampled = _NOTHING
        if self._spread.any():
            resampled = np.convolve(self._spread, _LOW_PASS, "valid")[::_DOWN]
        self._queue = np.concatenate((self._queue, resampled))[-_MOST_KEPT:]

    def admit(self, frames: int) -> int:
        """How many of the microphone's waiting frames to take now.

        After a hiccup the speaker is about to catch up, and waiting for it keeps the delay steady.
        """
        ready = max(len(self._queue) - len(_NEIGHBOURS), 0) // ECHO_FRAME
        self._waits = self._waits + 1 if ready < frames else 0
        return min(frames, ready) if self._waits <= _MOST_WAITS else frames

    def next_frame(self) -> Samples:
        """The sound that goes with the microphone's next frame."""
        needed = ECHO_FRAME + len(_NEIGHBOURS) - 1
        if (short := needed - len(self._queue)) > 0:  # The speaker ran dry too.
            self._queue = np.pad(self._queue, (0, short + _SPARE))
        frame = np.correlate(self._queue[:needed], _WEIGHTS[int(self._fraction * len(_WEIGHTS))])
        step, self._fraction = divmod(self._fraction + ECHO_FRAME * (1 - self._drift), 1)
        self._queue = self._queue[int(step) :]
        self._drop_surplus()
        return frame

    def note_delay(self, seconds: float) -> None:
        """Learn the drift from how the echo's delay creeps."""
        last, self._last_delay = self._last_delay, (self._frames, seconds)
        if last is None or last[0] == self._frames:
            return
        creep = (seconds - last[1]) * HEARING_RATE / ((self._frames - last[0]) * ECHO_FRAME)
        if abs(creep) < _MOST_DRIFT:
            self._measurements = min(self._measurements + 1, _STEADIEST)
            # A correction shows only in part by the next measurement, so it must not be hasty.
            drift = self._drift + creep / (self._measurements + 0.5)
            self._drift = min(max(drift, -_MOST_DRIFT), _MOST_DRIFT)

    def _drop_surplus(self) -> None:
        """Catch up with a microphone that started late, or lost some sound."""
        self._frames += 1
        self._least_spare = min(self._least_spare, len(self._queue))
        if self._frames % _WINDOW == 0:
            if self._least_spare > _TOO_MANY_SPARE:
                self._queue = self._queue[self._least_spare - 2 * ECHO_FRAME :]
            self._least_spare = _MOST_KEPT

"""Takes the game's own sound out of the microphone, and judges how well that is going."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import soxr
from pywebrtc_audio import EchoCanceller

from isla_voice.realtime.clock import silence
from isla_voice.realtime.loudness import decibels
from isla_voice.speech import HEARING_RATE, SPEAKING_RATE, Samples

FRAMES_A_SECOND = 100  # The canceller works on 10 ms at a time.
LONGEST_DELAY = 1.5  # Seconds from the mixer to the microphone. Bluetooth in a car can near this.
FOUND = 14.0  # The likeness at which a sound is surely there. Unrelated sounds score about 6.

_FRAME = HEARING_RATE // FRAMES_A_SECOND
_REACH = round(LONGEST_DELAY * FRAMES_A_SECOND)
_LONGEST_SPAN = 3 * FRAMES_A_SECOND
_REVIEW = FRAMES_A_SECOND
_FOLLOWED = 0.4  # The longest delay that the canceller finds for itself.
_HEAD_START = 0.15  # How much of a longer delay it is left to find.
_SLACK = 6 * _FRAME
_LOUDEST_FRAMES = 30


class _Frame(NamedTuple):
    sent: Samples
    raw: Samples
    clean: Samples


@dataclass(frozen=True)
class Remains:
    """What the canceller left of a stretch of sound."""

    kept: float  # In decibels. A person in the room keeps most; an echo keeps very little.
    likeness: float  # How much it still resembles what the game played.

    @property
    def leaked(self) -> bool:
        return self.kept > -20 and self.likeness > 22


def find(sent: Samples, heard: Samples) -> tuple[float, float]:
    """How clearly `sent` is in `heard`, and how many seconds late. Both end at the same moment.

    This is the peak of their cross-correlation, with every frequency weighed alike (GCC-PHAT).
    """
    size = 1 << len(sent).bit_length()
    cross = np.fft.rfft(sent, size) * np.conj(np.fft.rfft(heard, size))
    hertz = np.fft.rfftfreq(size, 1 / HEARING_RATE)
    cross *= ((hertz > 200) & (hertz < 4000)) / (np.abs(cross) + 1e-9)
    by_delay = np.abs(np.fft.irfft(cross, size)[len(sent) - len(heard) :: -1])
    likeness = by_delay.max() / (np.sqrt(np.mean(by_delay**2)) + 1e-12)
    return float(likeness), int(by_delay.argmax()) / HEARING_RATE


class Echo:
    def __init__(self) -> None:
        self.now = 0  # The frames heard so far.
        self.delay: float | None = None  # In seconds, once an echo has been found.
        self.leaks = 0  # Reviews running in which the game's voice got through.
        self._canceller = EchoCanceller(HEARING_RATE)
        # The finer qualities hold sound back, and the canceller must have it before its echo.
        self._resampler = soxr.ResampleStream(SPEAKING_RATE, HEARING_RATE, 1, quality="QQ")
        self._sent = self._raw = silence(0)
        nothing = silence(1 / FRAMES_A_SECOND, HEARING_RATE)
        kept = _REACH + 3 * _LONGEST_SPAN
        self._history = deque([_Frame(nothing, nothing, nothing)] * kept, kept)
        self._held_back = 0  # Frames by which the canceller's copy of the sound is delayed.
        self._last_sent = -kept
        self._surplus = _SLACK

    def sent(self, block: Samples) -> None:
        """Note what is going to the speaker."""
        both = np.concatenate((self._sent, self._resampler.resample_chunk(block)))
        self._sent = both[-_REACH * _FRAME :]

    def cancel(self, mic: Samples) -> tuple[Samples, Samples]:
        """The microphone's next whole frames: as they came, and without the game's sound."""
        waiting = np.concatenate((self._raw, mic))
        whole = len(waiting) - len(waiting) % _FRAME
        raw, self._raw = waiting[:whole], waiting[whole:]
        cleaned = [self._cancel(frame) for frame in raw.reshape(-1, _FRAME)]
        return raw, np.concatenate(cleaned) if cleaned else raw

    def remains(self, start: int, end: int) -> Remains:
        """What was left of the sound between two frames."""
        sent, raw, clean = self._recall(start, end)
        powers = [np.sum(sound.reshape(-1, _FRAME) ** 2, axis=1) for sound in (raw, clean)]
        loudest = np.argsort(powers[1])[-_LOUDEST_FRAMES:]
        before, after = (float(power[loudest].sum()) + 1e-12 for power in powers)
        return Remains(float(10 * np.log10(after / before)), find(sent, clean)[0])

    def review(self) -> None:
        """Measure the delay, and see whether the latest narration got through."""
        sent, raw, _ = self._recall(self.now - _REVIEW, self.now)
        if decibels(sent[-_REVIEW * _FRAME :]) < -60:
            return
        likeness, delay = find(sent, raw)
        if likeness < FOUND:
            self.leaks = 0
            return
        self.delay = delay
        self.leaks = self.leaks + 1 if self.remains(self.now - _REVIEW, self.now).leaked else 0
        if not 0 <= delay - self._held_back / FRAMES_A_SECOND <= _FOLLOWED:
            self._held_back = max(0, round((delay - _HEAD_START) * FRAMES_A_SECOND))
            self._canceller.reset()

    def _cancel(self, raw: Samples) -> Samples:
        sent = self._next_sent()
        self.now += 1
        if sent.any():
            self._last_sent = self.now
        clean = raw
        if self.now - self._last_sent <= _REACH:  # In a silent game there is nothing to cancel.
            far = self._history[-self._held_back].sent if self._held_back else sent
            clean = self._canceller.process(raw, far)
        self._history.append(_Frame(sent, raw, clean))
        return clean

    def _next_sent(self) -> Samples:
        """Keep in step with the microphone, though the two devices' clocks drift apart."""
        if len(self._sent) < _FRAME:
            self._surplus = 0
            return np.zeros(_FRAME, np.float32)
        sent, self._sent = self._sent[:_FRAME], self._sent[_FRAME:]
        self._surplus = min(self._surplus, len(self._sent))
        if self.now % (2 * FRAMES_A_SECOND) == 0:
            if self._surplus > _SLACK:
                self._sent = self._sent[self._surplus :]
            self._surplus = _REACH * _FRAME
        return sent

    def _recall(self, start: int, end: int) -> tuple[Samples, Samples, Samples]:
        """The frames from `start` to `end`. What was sent begins earlier, by the longest delay."""
        last = max(len(self._history) - (self.now - end), _REACH + _LONGEST_SPAN)
        span = min(max(end - start, _LOUDEST_FRAMES), _LONGEST_SPAN)
        sent, raw, clean = zip(*list(self._history)[last - span - _REACH : last], strict=True)
        return np.concatenate(sent), np.concatenate(raw[_REACH:]), np.concatenate(clean[_REACH:])

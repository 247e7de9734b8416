"""Takes the game's own sound out of the microphone, and judges how well that is going.

WebRTC's canceller leaves almost nothing of an echo, but it mangles a voice that speaks over one.
Plain subtraction spares the voice, but leaves a murmur. So each frame is made both ways.
"""

from collections import deque
from typing import NamedTuple

import numpy as np
from pywebrtc_audio import EchoCanceller

from isla_voice.realtime.echo.delay import SURELY_THERE, find, power
from isla_voice.realtime.echo.reference import ECHO_FRAME, Reference
from isla_voice.realtime.echo.subtractor import Subtractor
from isla_voice.sound.loudness import decibels
from isla_voice.sound.samples import HEARING_RATE, Samples

FRAMES_A_SECOND = HEARING_RATE // ECHO_FRAME

_REACH = 150  # Frames from the mixer to the microphone. Bluetooth in a car can come near this.
_LONGEST_SPAN = 3 * FRAMES_A_SECOND
_LOUDEST_FRAMES = 30
_LEAK_KEPT, _LEAK_LIKENESS = -15.0, 22.0
_FOLLOWED = 0.4  # Seconds. The longest delay that the canceller finds for itself.
_HEAD_START = 0.15  # How much of a longer delay it is left to find.
_SAME_DELAY, _MARGIN = 0.002, 0.004
# Against exact zeros, WebRTC's filters decay into denormal numbers, which cost ten times as much.
_DITHER = np.random.default_rng(0).normal(0, 1e-4, (_REACH + 1, ECHO_FRAME)).astype(np.float32)


class Frame(NamedTuple):
    sent: Samples
    raw: Samples
    subtracted: Samples
    cancelled: Samples


class Canceller:
    def __init__(self) -> None:
        self.reference = Reference()
        self.now = 0  # The frames heard so far.
        self.delay: float | None = None  # In seconds, once an echo has been found.
        self.noise = 0.0  # The power that no canceller can remove, such as a road's.
        self._canceller = EchoCanceller(HEARING_RATE)
        self._held_back = 0.0  # Seconds by which the canceller's copy of the sound is delayed.
        self._subtractor = Subtractor()
        self._measured = -1.0  # The delay as last measured, rightly or not.
        nothing, kept = np.zeros(ECHO_FRAME, np.float32), _REACH + _LONGEST_SPAN
        self._history = deque([Frame(nothing, nothing, nothing, nothing)] * kept, kept)

    def cancel(self, raw: Samples, narrated: bool) -> Frame:
        """Take one frame from the microphone."""
        sent = self.reference.next_frame()
        self.now += 1
        subtracted = cancelled = raw
        if narrated:  # The sea alone is only a soft noise, and not worth the processor's time.
            if self.delay is not None:
                aligned = self._earlier(sent, self.delay - _MARGIN)
                subtracted = self._subtractor.subtract(raw, aligned)
            played = self._earlier(sent, self._held_back) + _DITHER[self.now % len(_DITHER)]
            cancelled = self._canceller.process(subtracted, played)
        self._history.append(Frame(sent, raw, subtracted, cancelled))
        return self._history[-1]

    def kept(self, start: int) -> float:
        """What is left since frame `start`, in decibels: most of a person, little of an echo."""
        frames = self._recall(start)[_REACH:]
        powers = sorted((power(frame.cancelled), power(frame.raw)) for frame in frames)
        after, before = np.mean(powers[-_LOUDEST_FRAMES:], axis=0)
        return float(10 * np.log10(max(after - 2 * self.noise, 1e-15) / max(before, 1e-12)))

    def likeness(self, start: int) -> float:
        """How much the sound since frame `start` still resembles what the game played."""
        sent, _, subtracted, _ = self._sounds(start)
        return find(sent, subtracted)[0]

    def review(self) -> bool:
        """Follow the delay and the noise. True if the last second's narration got through."""
        start = self.now - FRAMES_A_SECOND
        recent = list(self._history)[-min(self.now, _LONGEST_SPAN) :]
        self.noise = float(np.percentile([power(frame.cancelled) for frame in recent], 25))
        sent, raw, _, _ = self._sounds(start)
        likeness, delay = find(sent, raw)
        if likeness < SURELY_THERE or decibels(sent) < -60:
            return False
        self._follow(delay, unmistakable=likeness > 2 * SURELY_THERE)
        return self.kept(start) > _LEAK_KEPT and self.likeness(start) > _LEAK_LIKENESS

    def _follow(self, delay: float, unmistakable: bool) -> None:
        """One odd measurement may be a reflection or a coincidence. Two alike are a new delay."""
        self.reference.note_delay(delay)
        repeated, self._measured = abs(delay - self._measured) < _SAME_DELAY, delay
        if self.delay is None:
            moved = repeated or unmistakable
        else:
            moved = repeated and abs(delay - self.delay) > _SAME_DELAY
        if moved:
            self.delay, self._subtractor = delay, Subtractor()
            if not 0 <= delay - self._held_back <= _FOLLOWED:
                self._held_back = max(0, delay - _HEAD_START)
                self._canceller.reset()

    def _earlier(self, sent: Samples, seconds: float) -> Samples:
        frames = int(seconds * FRAMES_A_SECOND)
        return self._history[-frames].sent if frames > 0 else sent

    def _recall(self, start: int) -> list[Frame]:
        """The frames since `start`, after the _REACH frames that could echo in them."""
        span = min(max(self.now - start, _LOUDEST_FRAMES), _LONGEST_SPAN)
        return list(self._history)[-span - _REACH :]

    def _sounds(self, start: int) -> Frame:
        sent, *heard = zip(*self._recall(start), strict=True)
        return Frame(np.concatenate(sent), *(np.concatenate(part[_REACH:]) for part in heard))

"""Lets a voice through whole when it speaks over the narrator."""

from collections import deque

from isla_voice.realtime.echo.canceller import Frame
from isla_voice.realtime.echo.delay import power
from isla_voice.sound.samples import Samples

_HELD = 15  # Frames. The canceller lets a voice through late, so this many wait for its word.
_LINGERING = 25  # Frames for which a voice is taken to go on, through its soft consonants.
_SHARE_OF_SUBTRACTED, _SHARE_OF_RAW, _TIMES_THE_NOISE = 0.4, 0.05, 8


class BargeIn:
    """Passes on cancelled sound, but subtracted sound wherever the canceller shows a voice."""

    def __init__(self) -> None:
        self._held: deque[Frame] = deque()
        self._lingering = 0
        self._voiced = False

    def choose(self, frame: Frame, noise: float) -> list[Samples]:
        left = power(frame.cancelled)
        voiced = left > max(
            _SHARE_OF_SUBTRACTED * power(frame.subtracted),
            _SHARE_OF_RAW * power(frame.raw),
            _TIMES_THE_NOISE * noise,
        )
        self._lingering = _LINGERING if voiced and self._voiced else max(self._lingering - 1, 0)
        self._voiced = voiced
        self._held.append(frame)
        if self._lingering:
            return [self._held.popleft().subtracted for _ in range(len(self._held))]
        return [self._held.popleft().cancelled] if len(self._held) > _HELD else []

    def release(self) -> list[Samples]:
        """The narration has faded, so nothing more need wait."""
        self._lingering = 0
        return [self._held.popleft().subtracted for _ in range(len(self._held))]

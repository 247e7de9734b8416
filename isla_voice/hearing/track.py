"""The last few seconds of the room: its sound, and the loudness, pitch and timbre of each frame."""

from collections import deque
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np
import numpy.typing as npt

from isla_voice.hearing.voice_activity import frames_in
from isla_voice.ports.speech import VAD_FRAME
from isla_voice.sound.samples import HEARING_RATE, Samples

Numbers = npt.NDArray[np.floating]

_KEPT = frames_in(10.0)
_FFT = 2 * VAD_FRAME
_HERTZ = np.fft.rfftfreq(_FFT, 1 / HEARING_RATE)
_TAPER = np.hanning(VAD_FRAME + 2)[1:-1] ** 0.6  # Wide enough for two periods of a low voice.
_ABOVE_RUMBLE = _HERTZ > 150
_HARMONICS = (_HERTZ > 60) & (_HERTZ < 1200)
_PERIODS = np.arange(HEARING_RATE // 500, HEARING_RATE // 70)
_OCTAVE_COST = 0.08  # Twice the period fits almost as well as the period.
_BANDS = 40
_FLOOR = 1e-9


@dataclass(frozen=True)
class Span:
    """Frames, counted from the start of the stream."""

    start: int
    end: int

    def overlaps(self, other: "Span", margin: int = 0) -> bool:
        return self.start < other.end + margin and other.start < self.end + margin

    def holds_most_of(self, other: "Span") -> bool:
        shared = min(self.end, other.end) - max(self.start, other.start)
        return 2 * shared > other.end - other.start


@dataclass(frozen=True)
class Analysis:
    """One row for each frame."""

    rows: Numbers

    def __getitem__(self, frames: slice | npt.NDArray[np.bool_]) -> "Analysis":
        return Analysis(self.rows[frames])

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def power(self) -> Numbers:
        return self.rows[:, 0]

    @property
    def pitch(self) -> Numbers:
        """In semitones."""
        return self.rows[:, 1]

    @property
    def periodicity(self) -> Numbers:
        """About 1 for a vowel. Far below that, the pitch means nothing."""
        return self.rows[:, 2]

    @property
    def timbre(self) -> Numbers:
        """Each mel band, in decibels above their mean."""
        return self.rows[:, 3:]


def analyse(sound: Samples) -> Analysis:
    """`sound` holds whole frames."""
    spectra = np.abs(np.fft.rfft(sound.reshape(-1, VAD_FRAME) * _TAPER, _FFT)) ** 2 + _FLOOR
    # Flattening the spectrum a little keeps one strong formant from passing for the pitch.
    fits = _autocorrelation(spectra**0.67 * _HARMONICS) / _taper_autocorrelation()
    best = (fits - _OCTAVE_COST * np.log2(_PERIODS)).argmax(axis=1)
    bands = decibels(np.einsum("tf,bf->tb", spectra, _filters()))
    columns = (
        spectra[:, _ABOVE_RUMBLE].sum(axis=1),
        -12 * np.log2(_PERIODS[best]),
        fits[np.arange(len(best)), best],
        bands - bands.mean(axis=1, keepdims=True),
    )
    return Analysis(np.column_stack(columns))


def decibels(power: Numbers) -> Numbers:
    return 10 * np.log10(np.maximum(power, _FLOOR))


class Track:
    """It starts full of silence. Frames are analysed only when asked for, so quiet is free."""

    def __init__(self) -> None:
        self.now = 0
        self._frames = deque([np.zeros(VAD_FRAME, np.float32)] * _KEPT, _KEPT)
        self._voiced = deque([False] * _KEPT, _KEPT)
        self._rows: deque[Numbers] = deque([analyse(self._frames[0]).rows[0]] * _KEPT, _KEPT)
        self._analysed = 0

    def add(self, frame: Samples, voiced: bool) -> None:
        self._frames.append(frame)
        self._voiced.append(voiced)
        self.now += 1

    def holds(self, span: Span) -> bool:
        return self.now - _KEPT <= span.start

    def sound(self, span: Span) -> Samples:
        return np.concatenate(list(islice(self._frames, *self._places(span))))

    def voiced(self, span: Span) -> npt.NDArray[np.bool_]:
        return np.fromiter(islice(self._voiced, *self._places(span)), bool)

    def analysis(self, span: Span) -> Analysis:
        if self._analysed < self.now:
            self._rows.extend(analyse(self.sound(Span(self._analysed, self.now))).rows)
            self._analysed = self.now
        rows = list(islice(self._rows, *self._places(span)))
        return Analysis(np.array(rows).reshape(-1, self._rows[0].size))

    def _places(self, span: Span) -> tuple[int, int]:
        return max(0, span.start - self.now + _KEPT), max(0, span.end - self.now + _KEPT)


def _autocorrelation(spectra: Numbers) -> Numbers:
    lags: Numbers = np.fft.irfft(spectra)
    return lags[..., _PERIODS] / lags[..., :1]


@cache
def _taper_autocorrelation() -> Numbers:
    return _autocorrelation(np.abs(np.fft.rfft(_TAPER, _FFT)) ** 2)


@cache
def _filters() -> Numbers:
    edges = np.geomspace(700 + 50, 700 + 7600, _BANDS + 2) - 700  # Evenly spaced in mels.
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(_HERTZ, at, (0, 1, 0)) for at in corners])

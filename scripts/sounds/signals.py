"""Curves, noises, filters and the mixing of layers. Times are in seconds and pitches in hertz."""

from collections.abc import Sequence

import numpy as np
import numpy.typing as npt
from scipy import interpolate, signal

from isla_voice.sound.samples import SPEAKING_RATE as RATE

Wave = npt.NDArray[np.float64]
Chance = np.random.Generator
Layer = tuple[float, float, Wave]  # When it starts, how high it peaks, and the sound.

CEILING = 0.45 * RATE  # Partials above this would fold back as they wobble.


def count(seconds: float) -> int:
    return round(seconds * RATE)


def length(wave: Wave) -> float:
    return len(wave) / RATE


def clock(seconds: float) -> Wave:
    return np.arange(count(seconds)) / RATE


def curve(seconds: float, *values: float) -> Wave:
    """A smooth line through evenly spaced values, which never overshoots them."""
    return interpolate.pchip_interpolate(
        np.linspace(0, seconds, len(values)), values, clock(seconds)
    )


def wander(chance: Chance, seconds: float, pace: float) -> Wave:
    """A random drift between -1 and 1 that turns `pace` times a second."""
    return curve(seconds, *chance.uniform(-1, 1, int(seconds * pace) + 2))


def decay(seconds: float, ring: float, attack: float = 0.001) -> Wave:
    """An envelope that falls by 9 dB every `ring`, and ends in silence."""
    time = clock(seconds)
    return cut((1 - np.exp(-time / attack)) * np.exp(-time / ring), seconds)


def cut(wave: Wave, seconds: float) -> Wave:
    """Pad or trim to a length, fading out over its last fifth."""
    padded = np.pad(wave, (0, count(seconds)))[: count(seconds)]
    return padded * np.sin(np.pi / 2 * np.minimum(1, 5 * (1 - clock(seconds) / seconds))) ** 2


def phase(pitch: Wave) -> Wave:
    return 2 * np.pi * np.cumsum(pitch) / RATE


def band(wave: Wave, low: float, high: float, order: int = 2) -> Wave:
    return signal.sosfilt(
        signal.butter(order, [low, min(high, CEILING)], "bandpass", fs=RATE, output="sos"), wave
    )


def noise(chance: Chance, seconds: float, low: float, high: float) -> Wave:
    return band(chance.standard_normal(count(seconds)), low, high)


def burst(chance: Chance, ring: float, low: float, high: float, attack: float = 0.0005) -> Wave:
    seconds = 6 * ring
    return noise(chance, seconds, low, high) * decay(seconds, ring, attack)


def whoosh(chance: Chance, centre: Wave, octaves: float = 0.6) -> Wave:
    """Rushing air: a band of noise that follows `centre`."""
    transform = signal.ShortTimeFFT(signal.windows.hann(512, sym=False), 128, RATE)
    spectrum = transform.stft(chance.standard_normal(len(centre)))
    centres = np.interp(transform.t(len(centre)), clock(length(centre)), centre)
    away = np.log2((transform.f[:, None] + 1) / centres) / octaves
    return transform.istft(spectrum * np.exp(-(away**2) / 2) / np.sqrt(centres), k1=len(centre))


def unit(wave: Wave) -> Wave:
    return wave / np.abs(wave).max()


def overdrive(wave: Wave, drive: float) -> Wave:
    """Saturate, which gives a deep sound overtones that a small speaker can play."""
    return np.tanh(drive * unit(wave))


def mix(*layers: Layer) -> Wave:
    mixed = np.zeros(max(count(start) + len(wave) for start, _, wave in layers))
    for start, peak, wave in layers:
        mixed[count(start) :][: len(wave)] += peak * unit(wave)
    return mixed


def moments(chance: Chance, density: Wave, number: int) -> Sequence[float]:
    """Random times, most likely where `density` is highest."""
    return list(chance.choice(len(density), number, p=density / density.sum()) / RATE)

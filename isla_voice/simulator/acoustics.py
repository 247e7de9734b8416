"""What a car or a room does to a voice, by synthesis."""

from collections.abc import Callable

import numpy as np
import numpy.typing as npt

from isla_voice.sound.samples import HEARING_RATE, Samples

Curve = npt.NDArray[np.float64]


def road_noise(length: int, seed: int = 0, rate: int = HEARING_RATE) -> Samples:
    """`length` samples of engine, tyres and gusting wind inside a car, at an RMS of 1."""
    chance = np.random.default_rng(seed)
    time = np.arange(length) / rate

    def sway(hertz: float) -> Curve:
        return np.sin(2 * np.pi * (hertz * time + chance.random()))

    def hiss(shape: Callable[[Curve], Curve]) -> Curve:
        size = _fast_size(length)
        spectrum = np.fft.rfft(chance.standard_normal(size))
        hertz = np.fft.rfftfreq(size, 1 / rate).astype(np.float64)
        return _unit(np.fft.irfft(spectrum * shape(hertz))[:length])

    firing = chance.uniform(60, 100) * (1 + 0.04 * sway(0.1))  # Four cylinders, in hertz.
    turns = 2 * np.pi * np.cumsum(firing) / rate
    engine = np.sum([np.sin(n * turns + chance.uniform(0, 7)) / n**1.3 for n in range(1, 9)], 0)
    rumble = hiss(lambda hertz: hertz / (30 + hertz) / (1 + (hertz / 200) ** 2))
    tread = hiss(lambda hertz: 1 / (1 + ((hertz - 900) / 400) ** 2))
    wind = hiss(lambda hertz: hertz / (300 + hertz) / (1 + hertz / 1000)) * (1 + 0.4 * sway(0.3))
    return _unit(0.6 * _unit(engine) + rumble + 0.35 * tread + 0.25 * wind).astype(np.float32)


def room_response(seconds: float = 0.3, seed: int = 0, rate: int = HEARING_RATE) -> Samples:
    """The direct sound, then reflections with half its energy that fade 60 dB in `seconds`."""
    time = np.arange(round(seconds * rate)) / rate
    reflections = np.random.default_rng(seed).standard_normal(len(time)) * 1000 ** (-time / seconds)
    reflections[time < 0.003] = 0  # The nearest wall is half a metre away.
    response: Curve = reflections / (np.sqrt(2) * np.linalg.norm(reflections))
    response[0] = 1
    return (response / np.linalg.norm(response)).astype(np.float32)


def reverberate(samples: Samples, response: Samples) -> Samples:
    """`samples` as heard in the room, longer by the time that its echo takes to fade."""
    length = len(samples) + len(response) - 1
    size = _fast_size(length)
    heard = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))
    return heard[:length].astype(np.float32)


def _unit(sound: Curve) -> Curve:
    return sound / float(np.sqrt(np.mean(sound**2)))


def _fast_size(length: int) -> int:
    return 1 << max(length - 1, 1).bit_length()

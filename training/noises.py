"""What goes on behind the speech: cars, crowds, music, animals and the game itself."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import cast

import numpy as np
import soxr
from scipy import signal

from isla_voice import shipped
from isla_voice.engines.audio_file import read_recording
from isla_voice.simulator.acoustics import reverberate, road_noise, room_response
from isla_voice.sound.samples import HEARING_RATE, Samples

_LENGTH = 10 * HEARING_RATE
_SCALE = (0, 2, 4, 5, 7, 9, 11)


class Noises:
    def __init__(
        self, recordings: Sequence[Path], talk: Sequence[Samples], variety: int = 32
    ) -> None:
        """The second half of each recording is left for the benchmark."""
        chance = Random(0)

        def many(make: Callable[[], Samples]) -> list[Samples]:
            return [make() for _ in range(variety)]

        effects = [_read(file) for file in sorted(shipped.AUDIO.glob("*.flac"))]
        halves = [sound[: len(sound) // 2] for sound in map(_read, recordings)]
        kinds = [
            (4, many(lambda: road_noise(_LENGTH, chance.randrange(1000, 10**6)))),
            (2, many(lambda: _hiss(chance))),
            (9, [_babble(talk, chance) for _ in range(3 * variety)]),
            (3, many(lambda: _music(chance))),
            (2, effects),
            (6, [half for half in halves if half.std() > 1e-3]),
        ]
        self._shares, self._kinds = zip(*(kind for kind in kinds if kind[1]), strict=True)

    def any(self, length: int, chance: Random) -> Samples:
        """At an RMS of about 1, or lower in a quiet stretch. A room may have two at once."""
        sound = self._one(length, chance)
        if chance.random() < 0.25:
            sound += self._one(length, chance) / 2
        return sound

    def _one(self, length: int, chance: Random) -> Samples:
        sound: Samples = chance.choice(chance.choices(self._kinds, self._shares)[0])
        rate = 2 ** chance.uniform(-0.4, 0.4)
        start = chance.randrange(len(sound))
        piece = sound.take(np.arange(start, start + round(length * rate) + 64), mode="wrap")
        moved: Samples = soxr.resample(piece, rate, 1, "QQ")[:length]
        return moved / max(moved.std(), sound[::16].std() / 2, 1e-6)


def _read(file: Path) -> Samples:
    return np.concatenate(list(read_recording(file)))


def _hiss(chance: Random) -> Samples:
    white = np.random.default_rng(chance.getrandbits(32)).standard_normal(_LENGTH)
    hertz = np.fft.rfftfreq(_LENGTH, 1 / HEARING_RATE) + 40
    return np.fft.irfft(np.fft.rfft(white) * hertz ** chance.uniform(-1.1, 0.1)).astype("f4")


def _babble(talk: Sequence[Samples], chance: Random) -> Samples:
    """A crowd across a room, from which one voice or another stands out for a moment."""
    sound, spread = np.zeros(_LENGTH, "f4"), chance.uniform(0.1, 0.5)
    for _ in range(chance.randint(5, 24)):
        lines = chance.choices(talk, k=5)
        voice = np.concatenate([it * chance.lognormvariate(0, spread) for it in lines])
        voice = np.resize(soxr.resample(voice, chance.uniform(0.9, 1.25), 1, "QQ"), _LENGTH)
        sound += np.roll(voice, chance.randrange(_LENGTH)) * chance.lognormvariate(0, spread)
    response = room_response(chance.uniform(0.2, 1.1), chance.randrange(999))
    response[0] *= chance.random()
    muffled = signal.lfilter([1], [1, -chance.uniform(0, 0.8)], reverberate(sound, response))
    return cast(Samples, muffled[:_LENGTH].astype("f4"))


def _music(chance: Random) -> Samples:
    """A few instruments in one key, some with a singer's vibrato, and perhaps a drum."""
    sound, beat = np.zeros(2 * _LENGTH), round(chance.uniform(0.2, 0.5) * HEARING_RATE)
    key, dice = chance.uniform(55, 110), np.random.default_rng(chance.getrandbits(32))
    for _ in range(chance.randint(2, 5)):
        time = np.arange(beat * chance.choice((1, 1, 2, 4))) / HEARING_RATE
        octave, vibrato = chance.randint(0, 3), chance.choice((0, 0, 0.0006))
        partials = np.arange(1, 9)
        timbre = dice.random(8) / partials ** chance.uniform(0.3, 1.5)
        cycle = timbre @ np.sin(np.outer(partials, np.linspace(0, 2 * np.pi, 1024, False)))
        shape = np.minimum(time / chance.uniform(0.003, 0.08), 1) * np.exp(
            -time * chance.uniform(0, 8)
        )
        for at in range(0, _LENGTH, len(time)):
            turns = (
                key
                * 2 ** (octave + chance.choice(_SCALE) / 12)
                * (time + vibrato * np.sin(35 * time))
            )
            sound[at : at + len(time)] += shape * cycle[(turns * 1024).astype(int) % 1024]
    for at in range(0, _LENGTH * chance.randint(0, 1), beat):
        fade = np.exp(-np.arange(beat) / chance.uniform(200, 1200))
        sound[at : at + beat] += dice.standard_normal(beat) * fade * chance.random()
    return sound[:_LENGTH].astype("f4")

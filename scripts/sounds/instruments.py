"""The ship's band, and the things in the box that make music. Notes are MIDI numbers."""

from collections.abc import Callable, Iterable

import numpy as np
from scipy import signal

from scripts.sounds.physics import PLANK, SKIN, TUBE, crackle, knock, reverb, ringing
from scripts.sounds.signals import Chance, Wave, burst, cut, decay, mix, overdrive

Instrument = Callable[[Chance, float], Wave]


def hertz(note: float) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def play(
    chance: Chance, instrument: Instrument, beat: float, tune: Iterable[tuple[float, int]]
) -> Wave:
    """Play (beat, note) pairs, with a player's slight unevenness of time and touch."""
    return mix(
        *(
            (
                when * beat + chance.uniform(0, 0.006),
                chance.uniform(0.8, 1),
                instrument(chance, hertz(note)),
            )
            for when, note in tune
        )
    )


def pan(chance: Chance, pitch: float) -> Wave:
    """A steel pan's note. Its octave and twelfth bloom a moment after the stick lands."""
    bloom = [(2, 1, 1), (2.008, 0.4, 1.2), (3.005, 0.55, 0.7), (4.02, 0.25, 0.5), (5.1, 0.1, 0.4)]
    return mix(
        (0, 1, ringing(pitch, [(1, 1, 1), (1.5, 0.05, 0.8)], 0.17, 0.002)),
        (0, 1, ringing(pitch, bloom, 0.16, 0.018)),
        (0, 0.15, burst(chance, 0.008, 300, 3000)),
    )


def marimba(chance: Chance, pitch: float) -> Wave:
    bar = [(1, 1, 1), (3.99, 0.45, 0.35), (9.9, 0.12, 0.12)]
    return mix((0, 1, ringing(pitch, bar, 0.13, 0.001)), (0, 0.15, burst(chance, 0.005, 400, 2500)))


def kalimba(chance: Chance, pitch: float) -> Wave:
    tine = [(1, 1, 1), (2, 0.15, 0.7), (6.27, 0.22, 0.15)]
    return mix((0, 1, ringing(pitch, tine, 0.26, 0.002)), (0, 0.1, knock(chance, 310, PLANK, 0.02)))


def string(chance: Chance, pitch: float) -> Wave:
    """A plucked string, heard through a wooden box. Where it is plucked decides its partials."""
    spot = chance.uniform(0.11, 0.16)
    partials = [
        (n * (1 + 3e-5 * n**2), np.sin(np.pi * n * spot) / n**0.9, 1 / (0.85 + 0.15 * n))
        for n in range(1, 28)
    ]
    wire = ringing(pitch, partials, 0.6, 0.001)
    box = signal.fftconvolve(wire, burst(chance, 0.012, 150, 3000))
    return mix((0, 1, wire), (0, 0.5, box), (0, 0.15, burst(chance, 0.004, 1500, 6000)))


def strum(chance: Chance, chord: Iterable[int], gap: float) -> Wave:
    return play(chance, string, gap, enumerate(chord))


def drum(chance: Chance, pitch: float) -> Wave:
    skin = overdrive(knock(chance, pitch, SKIN, 0.085), 1.8)
    return mix((0, 1, skin), (0, 0.5, burst(chance, 0.025, 350, 2200)))


def shaker(chance: Chance) -> Wave:
    envelope = decay(0.12, 0.03, 0.01)
    return crackle(chance, envelope, 120, 3500, 9000)


def steel_drum(chance: Chance) -> Wave:
    calypso = [(0, 67), (1, 72), (2, 76), (3.5, 72), (5, 74), (6, 71), (7, 72), (7, 64)]
    return reverb(chance, play(chance, pan, 0.14, calypso), 0.12, 0.25)


def guitar(chance: Chance) -> Wave:
    """Two off-beat chops, stopped with the palm, and then a chord left to ring."""
    e_major, a_major = [59, 64, 68, 71], [45, 52, 57, 61, 64, 69]
    strums = mix(
        (0, 1, cut(strum(chance, e_major, 0.014), 0.17)),
        (0.3, 0.9, cut(strum(chance, e_major[::-1], 0.01), 0.15)),
        (0.62, 1, strum(chance, a_major, 0.045)),
    )
    return reverb(chance, strums, 0.05, 0.15)


def bell_tower(chance: Chance) -> Wave:
    # Hum, prime, minor third, fifth and nominal, then the clang. Split pairs make it throb.
    bronze = [
        (0.5, 0.35, 1.6), (1, 0.6, 1.1), (1.007, 0.3, 1.1), (1.19, 0.8, 0.9), (1.5, 0.25, 0.6),
        (2, 1, 0.8), (2.009, 0.4, 0.8), (2.51, 0.35, 0.4), (2.66, 0.3, 0.35), (3.01, 0.7, 0.45),
        (4.17, 0.55, 0.3), (5.43, 0.4, 0.2), (6.8, 0.3, 0.14), (8.2, 0.2, 0.1), (9.7, 0.12, 0.07),
    ]  # fmt: skip
    tolls = mix(*((start, 1, knock(chance, 311, bronze, 0.6)) for start in (0, 0.72)))
    return reverb(chance, tolls, 0.22, 0.35)


def wind_chimes(chance: Chance) -> Wave:
    tubes = [hertz(note) for note in (93, 98, 91, 100, 95, 103, 93, 98, 100, 95, 91)]
    starts = np.cumsum(chance.uniform(0.03, 0.17, len(tubes)))
    tinkles = [
        (start - starts[0], chance.uniform(0.4, 1), knock(chance, pitch, TUBE, 0.35))
        for start, pitch in zip(starts, tubes, strict=True)
    ]
    return reverb(chance, mix(*tinkles), 0.15, 0.3)

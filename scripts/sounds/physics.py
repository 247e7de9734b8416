"""Small models of how things make sound: ringing, bubbling, rubbing, calling and echoing."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import signal

from scripts.sounds.signals import (
    CEILING,
    RATE,
    Chance,
    Wave,
    band,
    burst,
    clock,
    count,
    curve,
    decay,
    length,
    mix,
    moments,
    noise,
    phase,
    unit,
    wander,
    whoosh,
)

Mode = tuple[float, float, float]  # Its ratio to the pitch, its strength, and how long it rings.
Formant = tuple[float | Wave, float, float]  # Its centre, its width, and its strength.

PLANK = [(1, 1, 1), (1.62, 0.7, 0.8), (2.57, 0.6, 0.6), (3.9, 0.45, 0.45), (5.3, 0.3, 0.3)]
SHELL = [(1, 1, 1), (1.47, 0.3, 0.5), (2.32, 0.35, 0.35), (3.6, 0.15, 0.2)]
TUBE = [(1, 1, 1), (2.76, 0.55, 0.5), (5.4, 0.3, 0.25), (8.93, 0.15, 0.12)]
PLATE = [(1, 0.7, 1), (1.73, 1, 0.9), (2.33, 0.8, 0.8), (3.91, 0.7, 0.6), (4.11, 0.6, 0.5)]
SKIN = [(1, 1, 1), (1.59, 0.8, 0.7), (2.14, 0.7, 0.6), (2.65, 0.6, 0.5), (3.5, 0.5, 0.4)]


def ringing(pitch: float, modes: Iterable[Mode], ring: float, attack: float = 0.0003) -> Wave:
    """Modal synthesis: a struck body is a sum of partials, each dying at its own pace."""
    seconds = 6 * ring
    turns = 2 * np.pi * pitch * clock(seconds)
    partials = [
        strength * np.sin(ratio * turns) * decay(seconds, ring * lasts, attack)
        for ratio, strength, lasts in modes
        if ratio * pitch < CEILING
    ]
    return np.sum(partials, axis=0)


def knock(chance: Chance, pitch: float, body: Sequence[Mode], ring: float) -> Wave:
    """A blow on a body. No two land on the same spot, so no two sound quite the same."""
    modes = [(ratio, strength * chance.uniform(0.6, 1.2), lasts) for ratio, strength, lasts in body]
    return mix((0, 1, ringing(pitch, modes, ring)), (0, 0.4, burst(chance, 0.004, pitch, 7000)))


def bubble(pitch: float, rise: float = 0.1) -> Wave:
    """Van den Doel's bubble: small ones are high and brief, and all rise as they surface."""
    damping = 0.043 * pitch + 0.0014 * pitch**1.5
    seconds = 6 / damping
    glide = pitch * (1 + rise * damping * clock(seconds))
    return np.sin(phase(np.minimum(glide, CEILING))) * decay(seconds, 1 / damping, 0.0004)


def bubbles(
    chance: Chance, density: Wave, number: int, low: float, high: float, rise: float = 0.1
) -> Wave:
    """Moving water, which is heard almost wholly through the bubbles that it traps."""
    pitches = np.exp(chance.uniform(np.log(low), np.log(high), number))
    return mix(
        *(
            (start, chance.uniform(0.3, 1) ** 3, bubble(pitch, rise * chance.uniform(0.3, 1.5)))
            for start, pitch in zip(moments(chance, density, number), pitches, strict=True)
        )
    )


def plunge(chance: Chance, seconds: float, depth: float) -> Wave:
    """Something enters water: a slap, a hollow closing at the pitch `depth`, and falling spray."""
    spray = whoosh(chance, curve(seconds, 1400, 3200, 3000, 2400), 1.0)
    spray *= decay(seconds, seconds / 3.5, 0.03) * (1 + 0.6 * wander(chance, seconds, 70))
    return mix(
        (0, 0.7, burst(chance, 0.015, 400, 5000)),
        (0.03, 0.8, bubble(depth, 0.2)),
        (0.04, 0.8, spray),
        (0.05, 0.6, bubbles(chance, decay(seconds, seconds / 2), int(220 * seconds), 600, 4500)),
    )


def crackle(chance: Chance, density: Wave, number: int, low: float, high: float) -> Wave:
    """Many tiny breaks or collisions: embers, splinters, seeds, threads."""
    clicks = np.zeros(len(density))
    for start in moments(chance, density, number):
        clicks[count(start)] += chance.normal()
    return band(signal.fftconvolve(clicks, burst(chance, 0.0008, 200, 10_000)), low, high)


def friction(chance: Chance, slips: Wave, body: Wave, jitter: float = 0.1) -> Wave:
    """Stick and slip: a joint lets go `slips` times a second, and each jerk rings `body`."""
    seconds = length(slips)
    turns = phase(slips * (1 + jitter * wander(chance, seconds, 60))) // (2 * np.pi)
    jerks = np.diff(turns, prepend=0) * (1 + 0.4 * wander(chance, seconds, 90))
    return signal.fftconvolve(jerks * curve(seconds, 0.1, 0.8, 1, 0.9, 0.1), body)


def throat(
    chance: Chance, pitch: Wave, formants: Sequence[Formant], rasp: float = 0, breath: float = 0.02
) -> Wave:
    """An animal's call: the harmonics of `pitch`, shaped by the resonances of a throat.

    `rasp` makes the folds beat unevenly, which turns a note into a squawk or a grunt.
    """
    seconds = length(pitch)
    pitch = pitch * (1 + (0.004 + 0.06 * rasp) * wander(chance, seconds, 40 + 400 * rasp))
    turns = phase(pitch)
    call = np.zeros(len(pitch))
    for harmonic in range(1, int(CEILING / pitch.max()) + 1):
        gain = sum(
            strength / (1 + ((harmonic * pitch - centre) / width) ** 2)
            for centre, width, strength in formants
        )
        call += gain * np.sin(harmonic * turns + chance.uniform(0, 1.5))
    call *= 1 + rasp * (0.5 * np.sin(turns / 2) + 0.5 * wander(chance, seconds, 250))
    air = np.sum(
        [
            strength * unit(whoosh(chance, centre * np.ones(len(pitch)), 0.25))
            for centre, _, strength in formants
        ],
        axis=0,
    )
    return unit(call) + breath * unit(air)


def reverb(chance: Chance, dry: Wave, ring: float, wet: float) -> Wave:
    """Set a sound in a space. The air takes the highs first, so the tail darkens."""
    seconds = 6 * ring
    space = sum(
        noise(chance, seconds, low, high) * decay(seconds, ring * lasts, 0.012)
        for low, high, lasts in [(100, 900, 1), (900, 3000, 0.8), (3000, 9000, 0.45)]
    )
    tail = signal.fftconvolve(dry, space)
    tail *= wet * np.linalg.norm(dry) / np.linalg.norm(tail)
    tail[: len(dry)] += dry
    return tail


def blast(chance: Chance, seconds: float) -> Wave:
    """An explosion: a crack, a thump of pressure, and a roar that darkens as it rolls away."""
    roar = whoosh(chance, curve(seconds, 1100, 480, 360, 300, 260, 220), 1.3)
    roar *= decay(seconds, seconds / 3.5, 0.003) * (1 + 0.5 * wander(chance, seconds, 25))
    thump = np.sin(phase(curve(0.4, 170, 80, 60, 50))) * decay(0.4, 0.1)
    return mix((0, 0.7, burst(chance, 0.02, 400, 6000)), (0, 0.3, thump), (0, 1, roar))


def echoes(dry: Wave, delay: float, fall: float, number: int) -> Wave:
    """Distinct repeats from a far wall, each duller and `fall` times as loud as the last."""
    dull = signal.butter(1, 3000, fs=RATE)
    layers = []
    for bounce in range(number + 1):
        layers.append((bounce * delay, fall**bounce, dry))
        dry = signal.lfilter(*dull, dry)
    return mix(*layers)

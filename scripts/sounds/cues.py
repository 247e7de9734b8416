"""The sounds that tell the crew what is happening. Good news rises, and bad news falls."""

from scripts.sounds.creatures import gull
from scripts.sounds.instruments import drum, kalimba, marimba, pan, play, shaker, string, strum
from scripts.sounds.physics import (
    PLANK,
    PLATE,
    SHELL,
    blast,
    bubble,
    bubbles,
    crackle,
    echoes,
    friction,
    knock,
    plunge,
    reverb,
    ringing,
)
from scripts.sounds.places import breaker
from scripts.sounds.signals import (
    Chance,
    Wave,
    burst,
    curve,
    decay,
    mix,
    moments,
    overdrive,
    whoosh,
)


def glimpse_island(chance: Chance) -> Wave:
    gulls = mix(
        (0, 1, gull(chance, 0.3, 1150)),
        (0.38, 0.8, gull(chance, 0.16, 1080)),
        (0.59, 0.7, gull(chance, 0.18, 1020)),
    )
    return mix((0, 0.6, breaker(chance, 1)), (0.03, 1, reverb(chance, gulls, 0.09, 0.3)))


def glimpse_flag(chance: Chance) -> Wave:
    beats = play(chance, drum, 0.11, [(0, 55), (2, 55), (3, 55), (4, 50), (5.5, 46)])
    return reverb(chance, mix((0, 1, beats), (0.6, 0.4, strum(chance, [40, 46], 0.01))), 0.1, 0.3)


def cannon(chance: Chance) -> Wave:
    fuse = crackle(chance, curve(0.12, 0.5, 1), 150, 3000, 8000)
    boom = echoes(overdrive(blast(chance, 0.7), 3), 0.23, 0.22, 2)
    return mix((0, 0.15, fuse), (0.12, 1, boom))


def hit(chance: Chance) -> Wave:
    planks = [
        (start, 0.7 - start, knock(chance, chance.uniform(450, 1300), PLANK, 0.018))
        for start in chance.uniform(0.1, 0.55, 10)
    ]
    crash = mix(
        (0, 1, knock(chance, 240, PLANK, 0.06)),
        (0, 1, burst(chance, 0.04, 500, 6000)),
        (0.02, 0.9, crackle(chance, decay(0.5, 0.12), 260, 900, 5500)),
        *planks,
    )
    return reverb(chance, overdrive(crash, 2.5), 0.06, 0.25)


def miss(chance: Chance) -> Wave:
    flight = whoosh(chance, curve(0.5, 2900, 2400, 1300), 0.06) * curve(0.5, 0, 0.8, 1, 0.5, 0)
    return mix((0, 0.8, flight), (0.55, 1, bubble(430, 0.3)), (0.54, 0.3, plunge(chance, 0.3, 700)))


def torn_sail(chance: Chance) -> Wave:
    def rip(seconds: float, *threads: float) -> Wave:
        snapping = friction(chance, curve(seconds, *threads), burst(chance, 0.001, 900, 6000), 0.6)
        return mix(
            (0, 1, snapping), (0, 0.6, crackle(chance, curve(seconds, 1, 1), 200, 900, 7000))
        )

    flaps = [(0.72 + 0.11 * n, 0.7**n, burst(chance, 0.02, 200, 1300, 0.008)) for n in range(3)]
    return mix((0, 0.8, rip(0.16, 90, 220)), (0.2, 1, rip(0.48, 110, 260, 520)), *flaps)


def splash(chance: Chance) -> Wave:
    return plunge(chance, 0.75, 330)


def progress(chance: Chance) -> Wave:
    notes = play(chance, marimba, 0.085, [(0, 79), (1, 84), (2, 88), (2, 91)])
    return reverb(chance, mix((0, 1, notes), (0.16, 0.15, shaker(chance))), 0.08, 0.25)


def listening(chance: Chance) -> Wave:
    """A fingertip on a shell. It is too brief and too high to pass for a syllable."""
    return mix(
        (0, 1, ringing(1560, SHELL, 0.018, 0.001)), (0, 0.1, burst(chance, 0.003, 900, 4000))
    )


def victory(chance: Chance) -> Wave:
    beat = 0.125
    tune = [(0, 72), (1, 76), (2, 79), (3.5, 81), (5, 77), (6, 81), (7.5, 83), (9, 79), (10, 86)]
    roll = [(12 + n / 2, (84, 76, 79)[n % 3]) for n in range(9)]
    chords = {0: [48, 55, 64], 3.5: [53, 57, 65], 7.5: [55, 59, 67], 12: [48, 55, 60, 64, 67]}
    coins = [
        (1.5 + start, 0.12, knock(chance, chance.uniform(2600, 4200), PLATE, 0.06))
        for start in moments(chance, decay(0.9, 0.5), 22)
    ]
    carnival = mix(
        (0, 1, play(chance, pan, beat, tune + roll)),
        *((when * beat, 0.4, strum(chance, chord, 0.012)) for when, chord in chords.items()),
        *((when * beat, 0.3, drum(chance, 190)) for when in chords),
        *((n * beat, 0.12 + 0.08 * (n % 2), shaker(chance)) for n in range(13)),
        *coins,
    )
    return reverb(chance, carnival, 0.14, 0.25)


def defeat(chance: Chance) -> Wave:
    """A shrug and a gurgle. The crew may be five years old."""
    tune = [(0, 67), (1, 66), (2, 65), (3.3, 64)]
    sinking = mix(
        (0, 1, play(chance, string, 0.3, [(when, note - 12) for when, note in tune])),
        (0, 0.6, play(chance, marimba, 0.3, tune)),
        (1, 0.6, strum(chance, [45, 52, 57, 60], 0.05)),
        (1.3, 0.4, bubbles(chance, curve(0.8, 1, 0.6, 0.1), 14, 250, 600, 0.25)),
    )
    return reverb(chance, sinking, 0.14, 0.3)


def wake(chance: Chance) -> Wave:
    notes = play(chance, kalimba, 0.11, [(0, 69), (1, 74), (2, 78), (3, 81)])
    return reverb(chance, notes, 0.1, 0.25)


def sleep(chance: Chance) -> Wave:
    notes = play(chance, kalimba, 0.33, [(0, 74), (1, 69), (2.2, 66), (2.25, 62)])
    return mix((0, 1, reverb(chance, notes, 0.2, 0.4)), (0.2, 0.08, breaker(chance, 1.4)))

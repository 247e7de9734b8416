"""Things that float, fall, simmer and swing."""

import numpy as np

from scripts.sounds.physics import (
    PLANK,
    PLATE,
    SHELL,
    TUBE,
    bubbles,
    crackle,
    friction,
    knock,
    reverb,
    ringing,
    throat,
)
from scripts.sounds.signals import Chance, Wave, burst, curve, decay, mix, wander, whoosh


def raft(chance: Chance) -> Wave:
    def jostle() -> Wave:
        poles = chance.permutation([370, 440, 520, 640])
        starts = np.cumsum(chance.uniform(0.05, 0.11, len(poles)))
        return mix(
            *(
                (start, chance.uniform(0.6, 1), knock(chance, pole, TUBE, 0.035))
                for start, pole in zip(starts, poles, strict=True)
            )
        )

    rocking = curve(1.5, 0.4, 1, 0.1, 0.5, 1, 0.3, 0)
    return mix(
        (0, 1, jostle()),
        (0.72, 0.9, jostle()),
        (0, 0.45, bubbles(chance, rocking, 170, 400, 2400)),
        (0, 0.25, whoosh(chance, 600 + 700 * rocking, 0.9) * rocking),
    )


def canoe(chance: Chance) -> Wave:
    def stroke() -> Wave:
        pull = curve(0.42, 0, 1, 0.7, 0.25, 0)
        return mix(
            (0, 0.7, whoosh(chance, curve(0.42, 1900, 900, 600), 0.7) * pull),
            (0.03, 1, bubbles(chance, pull, 60, 350, 1300, 0.15)),
            (0.42, 0.4, bubbles(chance, curve(0.3, 1, 0.4), 7, 1500, 3000, 0.25)),
        )

    return mix((0, 1, stroke()), (0.66, 0.3, knock(chance, 230, PLANK, 0.03)), (0.8, 1, stroke()))


def coconut(chance: Chance) -> Wave:
    # Each bounce keeps the same share of the last one's speed, and so of its time in the air.
    speeds = 0.68 ** np.arange(7)
    starts = 0.38 * (np.cumsum(speeds) - speeds)
    bounces = [
        (start, speed**0.5, knock(chance, 610 * chance.uniform(0.95, 1.05), SHELL, 0.03))
        for start, speed in zip(starts, speeds, strict=True)
    ]
    fall = mix(
        *bounces,
        (0, 0.4, burst(chance, 0.03, 120, 500)),
        (1.05, 0.12, bubbles(chance, curve(0.25, 1, 0.3), 10, 450, 900)),
    )
    return reverb(chance, fall, 0.05, 0.2)


def pineapple(chance: Chance) -> Wave:
    def chop(seconds: float) -> Wave:
        fibres = crackle(chance, curve(seconds, 0.3, 1, 0.8), int(900 * seconds), 1200, 5500)
        return mix(
            (0, 0.7, fibres),
            (seconds, 1, knock(chance, 330, PLANK, 0.018)),
            (seconds, 0.4, bubbles(chance, decay(0.15, 0.06), 30, 1200, 4000, 0.3)),
        )

    slurp = whoosh(chance, curve(0.35, 1100, 1600, 3000), 0.25) * curve(0.35, 0, 1, 0.8, 0)
    slurp *= (1 + wander(chance, 0.35, 90)) ** 2
    return mix((0, 1, chop(0.2)), (0.4, 1, chop(0.12)), (0.7, 1, chop(0.12)), (1.05, 0.7, slurp))


def cooking_pot(chance: Chance) -> Wave:
    def clatter(taps: int) -> Wave:
        starts = np.cumsum(chance.uniform(0.04, 0.07, taps))
        return mix(
            *((start, chance.uniform(0.4, 1), knock(chance, 1240, PLATE, 0.04)) for start in starts)
        )

    simmer = curve(1.45, 1, 1)
    pot = mix(
        (0, 1, bubbles(chance, simmer, 42, 220, 520, 0.22)),
        (0, 0.25, bubbles(chance, simmer, 90, 600, 1500)),
        (0.35, 0.4, clatter(4)),
        (0.95, 0.5, clatter(6)),
    )
    return reverb(chance, pot, 0.03, 0.3)


def hammock(chance: Chance) -> Wave:
    def rope(*slips: float) -> Wave:
        return friction(chance, curve(0.36, *slips), ringing(720, PLANK, 0.005), 0.2)

    nose = [(curve(0.6, 420, 560, 620), 130, 1), (1150, 220, 0.5), (2500, 300, 0.15)]
    snore = throat(chance, curve(0.6, 30, 42, 36), nose, rasp=0.3, breath=0.25)
    sigh = whoosh(chance, curve(0.5, 2300, 1900, 1300), 0.12) * curve(0.5, 0, 1, 0.6, 0)
    return mix(
        (0, 0.7, rope(25, 70, 110)),
        (0.36, 1, snore * curve(0.6, 0, 0.6, 1, 1, 0)),
        (1, 0.35, sigh),
        (1.25, 0.6, rope(95, 55, 20)),
    )

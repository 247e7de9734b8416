"""Land and water: the places on an island, and the sea around it."""

import numpy as np

from scripts.sounds.physics import (
    PLANK,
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
from scripts.sounds.signals import (
    Chance,
    Wave,
    curve,
    decay,
    length,
    mix,
    noise,
    overdrive,
    wander,
    whoosh,
)


def volcano(chance: Chance) -> Wave:
    tremor = noise(chance, 1.8, 70, 420) * (1 + 0.8 * wander(chance, 1.8, 22))
    rumble = overdrive(tremor, 3) * curve(1.8, 0.1, 0.8, 1, 1, 0.8, 0.5, 0)
    rocks = [
        (start, 0.25, knock(chance, chance.uniform(250, 600), PLANK, 0.015))
        for start in chance.uniform(0.9, 1.55, 7)
    ]
    return mix(
        (0, 0.35, rumble),
        (0.45, 1, overdrive(blast(chance, 1.35), 1.5)),
        (0.55, 0.4, crackle(chance, curve(1.2, 1, 1, 0.2), 70, 1500, 6000)),
        (0, 0.35, bubbles(chance, curve(0.5, 1, 1), 7, 140, 300, 0.2)),
        *rocks,
    )


def waterfall(chance: Chance) -> Wave:
    """A roar alone would pass for static, so gouts of water land in the pool close by."""
    surges = 1 + 0.6 * wander(chance, 1.7, 8)
    torrent = mix(
        (0, 0.8, bubbles(chance, surges**2, 2200, 600, 5000)),
        (0, 0.4, noise(chance, 1.7, 160, 800) * surges),
        (0, 0.2, noise(chance, 1.7, 1500, 6000) * (1 + 0.6 * wander(chance, 1.7, 45))),
        (0, 0.7, bubbles(chance, surges, 90, 330, 1100, 0.15)),
        *((start, 0.9, plunge(chance, 0.45, chance.uniform(300, 520))) for start in (0.1, 0.62, 1)),
    )
    return reverb(chance, torrent * decay(length(torrent), 30, 0.06), 0.1, 0.3)


def fountain(chance: Chance) -> Wave:
    spurts = (1.2 + wander(chance, 1.4, 9)) ** 2
    trickle = mix(
        (0, 1, bubbles(chance, spurts, 150, 900, 2800, 0.14)),
        (0, 0.35, bubbles(chance, spurts, 350, 3000, 7000)),
    )
    return reverb(chance, trickle, 0.05, 0.25)


def geyser(chance: Chance) -> Wave:
    jet = whoosh(chance, curve(1.15, 900, 3000, 3600, 3300, 2600), 0.55)
    jet *= decay(1.15, 0.6, 0.03) * (1 + 0.35 * wander(chance, 1.15, 30))
    return mix(
        (0, 0.8, bubbles(chance, curve(0.5, 0.3, 0.6, 1), 40, 250, 750, 0.15)),
        (0.48, 1, jet),
        (1.1, 0.3, bubbles(chance, curve(0.55, 0.6, 1, 0.2), 70, 1800, 5500)),
    )


def cave(chance: Chance) -> Wave:
    drips = mix(
        (0, 1, bubble(950, 0.28)), (0.5, 0.8, bubble(1350, 0.28)), (0.86, 1, bubble(760, 0.3))
    )
    draught = whoosh(chance, curve(1.8, 280, 350, 270), 0.15) * curve(1.8, 0, 1, 0.8, 0)
    return mix((0, 1, reverb(chance, echoes(drips, 0.17, 0.5, 5), 0.4, 0.5)), (0, 0.035, draught))


def windmill(chance: Chance) -> Wave:
    def turn() -> Wave:
        arm = whoosh(chance, curve(0.5, 400, 1100, 450), 0.5) * curve(0.5, 0, 0.3, 1, 0.3, 0)
        axle = friction(chance, curve(0.26, 190, 330, 410, 300), ringing(980, PLANK, 0.004), 0.06)
        return mix((0, 1, arm), (0.27, 0.55, axle), (0.5, 0.6, knock(chance, 260, PLANK, 0.025)))

    return reverb(chance, mix(*((0.52 * n, 1, turn()) for n in range(3))), 0.06, 0.2)


def breaker(chance: Chance, seconds: float) -> Wave:
    """One wave: it gathers, tumbles, and fizzes away up the sand."""
    tumble = whoosh(chance, curve(seconds, 300, 500, 900, 1100, 1300, 1500, 1600), 1.2)
    tumble *= curve(seconds, 0, 0.45, 1, 0.6, 0.3, 0.12, 0)
    tumble *= 1 + 0.2 * wander(chance, seconds, 12)
    foam = bubbles(chance, curve(seconds, 0, 0, 0.6, 1, 0.5, 0), int(350 * seconds), 1200, 7000)
    return mix((0, 1, tumble), (0, 0.2, foam))


def sea(chance: Chance) -> Wave:
    """Uneven swell against a hull, with nothing in it to tire of."""
    seconds = 30
    starts = np.arange(0, seconds - 4, 3.7) + chance.uniform(0, 1.2, 8)
    waves = [
        (start, chance.uniform(0.6, 1), breaker(chance, chance.uniform(5, 6.5))) for start in starts
    ]
    lapping = bubbles(chance, (1 + wander(chance, seconds, 1.5)) ** 4, 900, 300, 1300)
    return mix((0, 0.3, noise(chance, seconds, 120, 900)), (0, 0.18, lapping), *waves)

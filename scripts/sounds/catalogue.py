"""Every shipped sound, with its length and loudness."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scripts.sounds import creatures, cues, instruments, mastering, objects, places
from scripts.sounds.measures import SPEECH_LUFS
from scripts.sounds.signals import Chance, Wave


@dataclass(frozen=True)
class Recipe:
    synthesise: Callable[[Chance], Wave]
    seconds: float
    lufs: float = SPEECH_LUFS
    finish: Callable[[Wave, float, float], Wave] = mastering.one_shot

    @property
    def name(self) -> str:
        return self.synthesise.__name__

    def render(self, take: int = 0) -> Wave:
        """Take 0 is shipped. The name is in the seed, so that one change disturbs no other."""
        chance = np.random.default_rng(zlib.crc32(self.name.encode()) + take)
        return self.finish(self.synthesise(chance), self.seconds, self.lufs)


RECIPES = (
    Recipe(places.volcano, 1.8),
    Recipe(places.waterfall, 1.6),
    Recipe(objects.raft, 1.5),
    Recipe(creatures.parrot, 1.5),
    Recipe(creatures.beehive, 1.6),
    Recipe(objects.coconut, 1.4),
    Recipe(instruments.bell_tower, 1.8),
    Recipe(creatures.dolphin, 1.6),
    Recipe(creatures.rattlesnake, 1.5),
    Recipe(places.windmill, 1.75),
    Recipe(places.cave, 1.8),
    Recipe(creatures.frog, 1.55),
    Recipe(instruments.steel_drum, 1.6),
    Recipe(creatures.owl, 1.55),
    Recipe(objects.cooking_pot, 1.6),
    Recipe(objects.canoe, 1.6),
    Recipe(places.geyser, 1.7),
    Recipe(places.fountain, 1.45),
    Recipe(creatures.pelican, 1.6),
    Recipe(creatures.mosquito, 1.4),
    Recipe(objects.pineapple, 1.5),
    Recipe(instruments.wind_chimes, 1.7),
    Recipe(creatures.whale, 1.8),
    Recipe(instruments.guitar, 1.7),
    Recipe(creatures.cricket, 1.4),
    Recipe(objects.hammock, 1.75),
    Recipe(creatures.woodpecker, 1.5),
    Recipe(cues.glimpse_island, 1.0),
    Recipe(cues.glimpse_flag, 1.0),
    Recipe(cues.cannon, 1.0),
    Recipe(cues.hit, 0.75),
    Recipe(cues.miss, 0.9),
    Recipe(cues.torn_sail, 1.1),
    Recipe(cues.splash, 0.8),
    Recipe(cues.progress, 0.65),
    Recipe(cues.listening, 0.09, lufs=-35),
    Recipe(cues.victory, 2.8),
    Recipe(cues.defeat, 2.3),
    Recipe(cues.wake, 0.9),
    Recipe(cues.sleep, 1.6),
    Recipe(places.sea, 26, finish=mastering.loop),
)

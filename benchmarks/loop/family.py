"""How a family talks: close on each other's heels, over each other, and in their own words."""

from dataclasses import dataclass

import numpy as np
import soxr

from isla_voice.engines.tts.postprocess import deliver
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE

PITCHES = (0.95, 1.03, 1.18, 1.3)  # Two adults and two children. The formants move too.
LOUDNESS = (-4, 4)  # Decibels, for each person.
PACE = (0.9, 1.1)
GAP, OVERLAP = (0, 0.4), (-0.3, 0)  # Seconds from one person to the next.
SOFTER = (-9, -3)  # Whoever talks through a command is not talking to the microphone.

# How often each thing happens.
OVERLAPS = 0.15
LINES_OF_DEBATE = (0, 1, 2, 3)
LINES_OF_CHATTER = (0, 0, 0, 0, 1, 2)
TALKS_THROUGH = 0.1
TALKS_AFTER = 0.2


@dataclass(frozen=True)
class Remark:
    text: str
    who: str
    sound: np.ndarray

    @property
    def seconds(self):
        return len(self.sound) / HEARING_RATE


class Family:
    def __init__(self, lines, bank, chance):
        self._lines, self._bank, self._chance = lines, bank, chance
        self._people = [(pitch, chance.uniform(*LOUDNESS)) for pitch in PITCHES]
        self._person = self._line = None

    def remark(self, kind, decibels=0):
        """A line of that kind, from anyone but the last to speak."""
        chance, lines = self._chance, self._lines[kind]
        self._line = line = chance.choice([each for each in lines if each != self._line] or lines)
        self._person = chance.choice([each for each in self._people if each != self._person])
        pitch, loudness = self._person
        slowed = deliver(line.render(self._bank), SPEAKING_RATE, chance.uniform(*PACE) / pitch)
        sound = soxr.resample(slowed, SPEAKING_RATE * pitch, HEARING_RATE)
        decibels += loudness
        who = f"{line.voice.stem} x{pitch} {decibels:+.0f} dB"
        return Remark(line.text, who, sound * np.float32(10 ** (decibels / 20)))

    def gap(self):
        return self._chance.uniform(*(OVERLAP if self._chance.random() < OVERLAPS else GAP))

    def reaction(self):
        return self._chance.uniform(*GAP)

    def lead_up(self, aim):
        """The kinds of line that come before a command."""
        if aim not in ("keep", "discard"):
            return ["chatter"] * self._chance.choice(LINES_OF_CHATTER)
        views = ("for_keeping", "for_discarding")[:: 1 if aim == "keep" else -1]
        count = self._chance.choice(LINES_OF_DEBATE)
        return self._chance.choices([*views, "debate", "chatter"], [3, 1, 4, 1], k=count)

    def command(self, kind):
        """A command and the talk around it, by role, each with the seconds until it starts."""
        command, luck = self.remark(kind), self._chance.random()
        if luck < TALKS_THROUGH:
            chatter = self.remark("chatter", self._chance.uniform(*SOFTER))
            return {"through": (0, chatter), "command": (self.reaction(), command)}
        if luck < TALKS_THROUGH + TALKS_AFTER:
            after = max(0, command.seconds + self.gap())
            return {"command": (0, command), "after": (after, self.remark("chatter"))}
        return {"command": (0, command)}

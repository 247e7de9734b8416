"""The simulated room, with real recordings of noise in it."""

from dataclasses import replace

import numpy as np
import soundfile

from isla_voice.simulator.room import CAR, PLAYER_RMS, Conditions, Room

# Each scene's acoustics, and its files in the folder of recordings.
SCENES = {
    "car": (replace(CAR, road=None), "road/**/*.flac"),
    "babble": (Conditions(), "home/babble/*.flac"),
    "music": (Conditions(), "home/music/*.flac"),
}
NOISE = (-15, -5)  # Decibels over a player's voice.


class NoisyRoom(Room):
    def __init__(self, conditions, recording, chance):
        super().__init__(conditions)
        whole = soundfile.read(recording, dtype="float32")[0]
        noise = whole[len(whole) // 2 :]  # Training heard the first half.
        self.decibels = chance.uniform(*NOISE)
        self._recording = noise * np.float32(PLAYER_RMS * 10 ** (self.decibels / 20) / noise.std())
        self._place = chance.randrange(len(noise))

    def carry(self, block):
        mic = super().carry(block)
        noise = self._recording.take(np.arange(len(mic)) + self._place, mode="wrap")
        self._place = (self._place + len(mic)) % len(self._recording)
        return (mic + noise).clip(-1, 1)

"""The air between a speaker, a crew and a microphone, a tick at a time."""

from dataclasses import dataclass

import numpy as np
import soxr

from isla_voice.realtime.clock import silence
from isla_voice.simulator.acoustics import reverberate, road_noise, room_response
from isla_voice.sound.loudness import SPEECH_RMS
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE, Samples

PLAYER_RMS = 0.05  # A player's voice at the microphone, which leaves room for a louder echo.

_HISS = 0.0002
_NOISE_LOOP = 16 * HEARING_RATE


@dataclass(frozen=True)
class Conditions:
    """The defaults are a laptop in a living room. Loudness is in decibels over a player's voice."""

    echo: float = 0.0  # The narrator at the usual volume, as the microphone gets it.
    delay: float = 0.08  # Seconds from the mixer to the microphone.
    reverberation: float = 0.2  # Seconds.
    distortion: float = 1.5  # How hard the speaker is driven. At 3, speech's peaks are halved.
    drift: float = 50.0  # Between the two devices' clocks, in parts a million.
    road: float | None = None
    seed: int = 0


CAR = Conditions(delay=0.2, reverberation=0.08, distortion=2, drift=100, road=-10)


class Room:
    def __init__(self, conditions: Conditions) -> None:
        self._drive = conditions.distortion
        self._gain = PLAYER_RMS / SPEECH_RMS * 10 ** (conditions.echo / 20)
        mic_rate = HEARING_RATE * (1 + conditions.drift / 1e6)
        self._clock = soxr.ResampleStream(SPEAKING_RATE, mic_rate, 1)
        self._from_speaker = room_response(conditions.reverberation, conditions.seed)
        self._from_crew = room_response(conditions.reverberation, conditions.seed + 1)
        self._delay = round(conditions.delay * HEARING_RATE)
        self._coming = silence(0)  # Everything that is on its way to the microphone.
        self._position = 0
        hiss = _HISS * np.random.default_rng(conditions.seed).standard_normal(_NOISE_LOOP)
        self._noise = hiss.astype(np.float32)
        if conditions.road is not None:
            rms = PLAYER_RMS * 10 ** (conditions.road / 20)
            self._noise += rms * road_noise(_NOISE_LOOP, conditions.seed)

    def speak(self, speech: Samples) -> None:
        """A player says something, at HEARING_RATE and as loud as a voice delivers it."""
        heard = reverberate(speech, self._from_crew) * np.float32(PLAYER_RMS / SPEECH_RMS)
        self._add(heard, 0)

    def carry(self, block: Samples) -> Samples:
        """Play a block through the speaker, and return what the microphone records meanwhile."""
        played = self._clock.resample_chunk(np.tanh(block * self._drive) / self._drive)
        if played.any():
            self._add(reverberate(played * self._gain, self._from_speaker), self._delay)
        length = len(played)
        mic = self._noise.take(np.arange(length) + self._position, mode="wrap")
        self._position = (self._position + length) % _NOISE_LOOP
        arrived, self._coming = self._coming[:length], self._coming[length:]
        mic[: len(arrived)] += arrived
        return mic.clip(-1, 1)

    def _add(self, sound: Samples, offset: int) -> None:
        missing = offset + len(sound) - len(self._coming)
        if missing > 0:
            self._coming = np.concatenate((self._coming, np.zeros(missing, np.float32)))
        self._coming[offset : offset + len(sound)] += sound

"""Synthetic speakers: Piper's and espeak-ng's voices, shifted in pitch and pace."""

import io
import subprocess
from dataclasses import dataclass
from functools import cache

import numpy as np
import soundfile
import soxr

from isla_voice.engines.tts.piper import PiperVoice
from isla_voice.engines.tts.postprocess import deliver, plain, trim
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE
from tests.support.models import model
from tests.support.road import speech_rms

LEVEL = 0.08  # The RMS of everyone's speech.
ESPEAK_WORDS_A_MINUTE = 150


@dataclass(frozen=True)
class Talker:
    voice: str  # A Piper voice such as "en_US-john-medium", or espeak-ng's, such as "fr+f3".
    pitch: float = 1.0  # Moves the formants too, so that 1.3 sounds like a child.
    pace: float = 1.0

    def say(self, text):
        """`text` at HEARING_RATE, with no silence around it."""
        render = _piper if "_" in self.voice else _espeak
        samples, rate = render(self.voice, text, self.pace / self.pitch)
        shifted = trim(soxr.resample(samples, rate * self.pitch, HEARING_RATE))
        return shifted * np.float32(LEVEL / speech_rms(shifted))


class Espeak:
    """What the system's voice sounds like on Linux, without a new Python for every line."""

    def __init__(self, language):
        self._language = language

    def render(self, text, speed=1.0):
        words = plain(text, self._language)
        return deliver(*_espeak(self._language, words, 1.1), speed) if words else silence(0)

    def close(self):
        pass


class Memoised:
    """Renders a line once, whatever its speed: rendering is most of what a voyage costs."""

    def __init__(self, voice):
        self._render = cache(voice.render)

    def render(self, text, speed=1.0):
        line = self._render(text)
        return line if speed == 1 or not line.size else deliver(line, SPEAKING_RATE, speed)

    def close(self):
        """It lasts as long as the process."""


def silence(seconds):
    return np.zeros(round(seconds * HEARING_RATE), np.float32)


def _piper(voice, text, speed):
    return _open_piper(voice).render(text, speed), SPEAKING_RATE


@cache
def _open_piper(voice):
    return PiperVoice(model(voice))


def _espeak(voice, text, speed):
    rate = str(round(ESPEAK_WORDS_A_MINUTE * speed))
    command = ["espeak-ng", "--stdout", "-v", voice, "-s", rate]
    wave = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    return soundfile.read(io.BytesIO(wave), dtype="float32")

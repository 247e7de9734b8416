"""Measuring loudness, evening it out, and making speech carry over a road."""

import numpy as np

from isla_voice.sound.samples import SPEAKING_RATE, Samples

SPEECH_RMS = 0.1  # Root mean square while speaking: 20 dB below full scale.
ENVELOPE_FRAME = SPEAKING_RATE // 100

_ACTIVE = 0.1  # Of the loudest frame.
_KNEE, _CEILING = 0.7, 0.98
_PRESENCE = 0.85  # Tilts speech towards the consonants, which tyres and engine leave free.
_MOST_LIFT = 3.0


def envelope(sound: Samples, frame: int = ENVELOPE_FRAME) -> Samples:
    """The root mean square of each frame."""
    frames = np.pad(sound, (0, -len(sound) % frame)).reshape(-1, frame)
    rms: Samples = np.sqrt(np.mean(frames**2, axis=1))
    return rms


def active_rms(sound: Samples, frame: int = ENVELOPE_FRAME) -> float:
    """The root mean square, leaving out the pauses."""
    rms = envelope(sound, frame)
    active = rms[rms >= _ACTIVE * rms.max(initial=0)]
    return float(np.sqrt(np.mean(active**2))) if active.size else 0.0


def decibels(sound: Samples) -> float:
    """The mean power, where 0 is full scale."""
    return float(10 * np.log10(np.dot(sound, sound) / max(len(sound), 1) + 1e-12))


def normalised(sound: Samples) -> Samples:
    """Bring a sound to the loudness of speech. Silence stays silent."""
    rms = active_rms(sound)
    return sound * np.float32(SPEECH_RMS / rms) if rms > 1e-4 else sound


def for_the_road(speech: Samples) -> Samples:
    """Brighten speech and lift its soft syllables, at the same loudness."""
    if not speech.any():
        return speech
    bright = normalised(speech - np.float32(_PRESENCE) * np.pad(speech, (1, 0))[:-1])
    rms = np.convolve(np.pad(envelope(bright), 2), np.hanning(7)[1:-1] / 3, "valid")
    lift = np.minimum(np.sqrt(SPEECH_RMS / (rms + 1e-6)), _MOST_LIFT)
    smooth = np.interp(np.arange(len(bright)) / ENVELOPE_FRAME - 0.5, np.arange(len(lift)), lift)
    return normalised(bright * smooth.astype(np.float32))


def limited(sound: Samples) -> Samples:
    """Round off the peaks that would clip, and leave all else as it is."""
    size = np.abs(sound)
    if size.max(initial=0) <= _KNEE:
        return sound
    room = _CEILING - _KNEE
    rounded = np.sign(sound) * (_KNEE + room * np.tanh((size - _KNEE) / room))
    return np.where(size > _KNEE, rounded, sound).astype(np.float32)

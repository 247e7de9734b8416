"""What every voice does to a line: plain words in; prompt, even and well-paced sound out."""

import unicodedata

import numpy as np
import soxr

from isla_voice.language.pronunciation import as_spoken
from isla_voice.sound.loudness import ENVELOPE_FRAME, SPEECH_RMS, active_rms, envelope
from isla_voice.sound.samples import SPEAKING_RATE, Samples

CEILING = 0.95

_SILENT = 0.01  # Of the loudest frame.
_HOP = SPEAKING_RATE // 80
_REACH = SPEAKING_RATE // 140  # Each way, so that one period of a 70 Hz voice fits.


def plain(text: str, language: str) -> str:
    """Blank out what engines obey: `[[phonemes]]`, `<xml>` and control codes. Then respell."""
    kept = (
        " " if sign in "[]<>" or unicodedata.category(sign) in ("Cc", "Cs") else sign
        for sign in unicodedata.normalize("NFC", text)
    )
    return as_spoken(" ".join("".join(kept).split()), language)


def deliver(sound: Samples, rate: int, speed: float) -> Samples:
    """Bring an engine's sound to SPEAKING_RATE, to `speed`, and to the loudness of all lines."""
    sound = trim(soxr.resample(sound, rate, SPEAKING_RATE))
    if not sound.size:
        return sound
    return _normalise(sound if speed == 1 else _stretch(sound, speed))


def trim(sound: Samples) -> Samples:
    """Drop the silence at both ends, but for a frame, so that soft consonants survive."""
    loudness = envelope(sound)
    (audible,) = np.nonzero(loudness > _SILENT * loudness.max(initial=0))
    if not audible.size:
        return sound[:0]
    return sound[max(audible[0] - 1, 0) * ENVELOPE_FRAME : (audible[-1] + 2) * ENVELOPE_FRAME]


def _normalise(sound: Samples) -> Samples:
    return sound * np.float32(min(SPEECH_RMS / active_rms(sound), CEILING / np.abs(sound).max()))


def _stretch(sound: Samples, speed: float) -> Samples:
    """Change the length and keep the pitch, by waveform-similarity overlap-add (WSOLA).

    The engines' own rate settings cannot be trusted with this: they leave pauses alone, and
    level off well short of three times.
    """
    length = round(len(sound) / speed)
    window = np.hanning(2 * _HOP + 1)[:-1].astype(np.float32)
    source = np.pad(sound, (_HOP + _REACH, _REACH + round((4 + 2 * speed) * _HOP)))
    stretched = np.zeros(length + 3 * _HOP, np.float32)
    start = _REACH
    for place in range(0, length + _HOP, _HOP):
        stretched[place : place + 2 * _HOP] += window * source[start : start + 2 * _HOP]
        # Near where the next piece is due, take the one most like what would have followed.
        sequel = source[start + _HOP : start + 3 * _HOP]
        earliest = round((place + _HOP) * speed)
        nearby = source[earliest : earliest + 2 * _REACH + 2 * _HOP]
        start = earliest + int(np.correlate(nearby, sequel).argmax())
    return stretched[_HOP : _HOP + length]

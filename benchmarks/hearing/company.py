"""Commands said in company: next to other people's talk, or over it.

Each condition takes a function that gives the other sounds, so that they load only when needed.
"""

import random

import numpy as np

from isla_voice.sound.loudness import envelope
from isla_voice.sound.samples import HEARING_RATE
from tests.support.road import speech_rms
from tests.support.talkers import LEVEL

_STEP = HEARING_RATE // 100
_EDGE = 0.03  # Of the loudest moment: speech begins and ends 30 dB below it.
_APART = 30  # Steps.
_HISS = 3e-4


def between(talk, before=None, after=None, lengths=(1.5, 4)):
    """Other people, as loud, stop and start within these ranges of seconds. Below 0 is overlap."""

    def mix(speech, chance):
        parts, start = [], 0
        if before:
            parts.append((stretch(talk(), chance.uniform(*lengths), chance), 0))
            start = _seconds(parts[0][0]) + chance.uniform(*before)
        if after:
            resumes = start + _seconds(speech) + chance.uniform(*after)
            parts.append((stretch(talk(), chance.uniform(1.5, 3), chance), resumes))
        return [(speech, start), *parts]

    return _mixer(mix)


def over(sounds, ratio_db):
    """One of `sounds` begins 1 to 3 seconds earlier, and goes on for 1.5 seconds more."""

    def mix(speech, chance):
        lead = chance.uniform(1, 3)
        under = stretch(sounds(), lead + _seconds(speech) + 1.5, chance)
        return [(speech, lead), (under * 10 ** (-ratio_db / 20), 0)]

    return _mixer(mix)


def stretch(clips, seconds, chance):
    """From anywhere in one of the clips, so that talk often breaks off in mid-sentence."""
    sound, length = _trimmed(chance.choice(clips).samples), round(seconds * HEARING_RATE)
    start = chance.randrange(max(1, len(sound) - length))
    part = _trimmed(np.resize(sound[start:], length))
    return part * np.float32(LEVEL / speech_rms(part))


def evened(sound):
    """At everyone's loudness, without the silence or the click of a button at either end."""
    loud = _loud_steps(sound)
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > _APART) + 1)
    spoken = [run for run in runs if len(run) >= min(_APART // 2, max(map(len, runs)))]
    speech = sound[spoken[0][0] * _STEP : (spoken[-1][-1] + 1) * _STEP]
    return speech * np.float32(LEVEL / speech_rms(speech))


def laid(*parts):
    """The sum of sounds that each start at their own second, and half a second of quiet."""
    placed = [np.pad(sound, (round(start * HEARING_RATE), 0)) for sound, start in parts]
    length = max(map(len, placed)) + HEARING_RATE // 2
    return sum(np.pad(sound, (0, length - len(sound))) for sound in placed).astype(np.float32)


def _mixer(mix):
    def condition(samples, seed):
        parts = mix(evened(samples), random.Random(seed))
        mixed = laid(*((sound, start + 0.3) for sound, start in parts))
        return mixed + np.random.default_rng(seed).normal(0, _HISS, len(mixed)).astype(np.float32)

    return condition


def _trimmed(sound):
    loud = _loud_steps(sound)
    return sound[loud[0] * _STEP : (loud[-1] + 1) * _STEP]


def _loud_steps(sound):
    levels = envelope(sound, _STEP)
    return np.flatnonzero(levels >= _EDGE * levels.max())


def _seconds(sound):
    return len(sound) / HEARING_RATE

"""Fit the spotter's network: python -m benchmarks.hearing.fit FOLDER MORE

It sees only the speakers kept for tuning, and none of the meetings, babble or music.
"""

import argparse
import random
from pathlib import Path

import numpy as np

from benchmarks.hearing import company, conditions
from benchmarks.hearing.clips import CALLS, Half
from isla_voice.hearing import spotting_weights
from isla_voice.hearing.spotting import (
    AFTER,
    BEFORE,
    LENGTHS,
    STRIDE,
    describe,
    weigh,
    windows_ending,
)
from isla_voice.hearing.track import analyse
from isla_voice.hearing.voice_activity import FRAME_SECONDS
from isla_voice.ports.speech import VAD_FRAME
from isla_voice.simulator.acoustics import road_noise
from isla_voice.sound.samples import HEARING_RATE

SCENES, UNITS, EPOCHS = 1800, 16, 8
EARLY, LATE = 0.16, 0.12  # Seconds by which a window may outreach a command, or cut into it.
RATE, DECAY = 0.01, 1e-3

MODULE = '''"""Written by `python -m benchmarks.hearing.fit`."""

import numpy as np

_HUNDREDTHS = """
{}
"""
_NUMBERS = np.array(_HUNDREDTHS.split(), float) / 100
HIDDEN, OUTPUT = _NUMBERS[:-{outputs}].reshape(-1, {units}), _NUMBERS[-{outputs}:]
'''


def scenes(half, more):
    """Sounds, with the start and end of the command in each. One in five has none."""
    commands = [more.phrases(), half.words(), half.commands(CALLS, half.neural_speakers())]
    talk = [half.talk("talk/"), half.talk("children/", "fr/", "es/"), half.debate()]
    for seed in range(SCENES):
        chance = random.Random(seed)

        def other(seconds, decibels=0, chance=chance):
            (sounds,) = chance.choices(talk, (3, 1, 1))
            return company.stretch(sounds, seconds, chance) * 10 ** (decibels / 20)

        speech = company.evened(chance.choice(chance.choices(commands, (3, 1, 2))[0]).samples)
        start = chance.uniform(0.4, 2.5)
        end = start + len(speech) / HEARING_RATE
        total = end + chance.uniform(0.3, 1.5)
        parts = [(speech, start)] if seed % 5 else [(other(total), 0)]
        if seed % 5 and chance.random() < 0.45:
            stops = start - chance.uniform(-0.25, 0.5)
            earlier = other(max(stops, 0.3), chance.gauss(0, 2.5))
            parts.append((earlier, max(0, stops - len(earlier) / HEARING_RATE)))
        if seed % 5 and chance.random() < 0.3:
            parts.append((other(1.5, chance.gauss(0, 2.5)), end + chance.uniform(-0.15, 0.5)))
        voices = chance.choice((0, 0, 0, 1, 8) if len(parts) > 1 else (0, 1, 1, 1, 3, 6, 12))
        below = chance.uniform(3, 9) + (6 if len(parts) > 1 else 0)
        parts += [(other(total, -below - 10 * np.log10(voices)), 0) for _ in range(voices)]
        sound = company.laid(*parts)
        if chance.random() < 0.3:
            sound = conditions.room(sound, seed)
        noise = road_noise(len(sound), seed) * company.LEVEL * 10 ** (-chance.uniform(3, 60) / 20)
        yield sound + noise, (start, end) if seed % 5 else None


def example(sound, command):
    """Every window of `sound`, and which of them fit the command."""
    lead = BEFORE + LENGTHS[-1]
    padded = np.pad(sound, (lead * VAD_FRAME, -len(sound) % VAD_FRAME + AFTER * VAD_FRAME))
    frames = analyse(padded)
    starts, ends = windows_ending(np.arange(lead + LENGTHS[0], len(frames) - AFTER, STRIDE))
    kept = starts > lead - AFTER
    starts, ends = starts[kept], ends[kept]
    start, end = command or (np.inf, np.inf)
    cuts = (starts - lead) * FRAME_SECONDS - start, end - (ends - lead) * FRAME_SECONDS
    fits = np.all([(cut > -EARLY) & (cut < LATE) for cut in cuts], axis=0)
    return describe(frames, starts, ends).astype(np.float32), fits


def fit(examples):
    """By Adam. In each scene the network picks a window, or none, which has log odds of 0."""
    chance = np.random.default_rng(0)
    middle = np.mean([described.mean(axis=0) for described, _ in examples], axis=0)
    layers = [chance.normal(0, 0.2, (len(middle) + 1, UNITS)), chance.normal(0, 0.2, UNITS + 1)]
    layers[1][-1] = -6
    speeds, sizes = [0 * layer for layer in layers], [1e-3 + 0 * layer for layer in layers]
    order = np.concatenate([chance.permutation(len(examples)) for _ in range(EPOCHS)])
    for step, number in enumerate(order):
        described, fits = examples[number]
        slopes = _slopes(described - middle, fits, *layers)
        for layer, speed, size, slope in zip(layers, speeds, sizes, slopes, strict=True):
            slope[:-1] -= DECAY * layer[:-1]
            speed += 0.1 * (slope - speed)
            size += 0.01 * (slope**2 - size)
            layer += RATE * (1 - step / len(order)) * speed / np.sqrt(size + 1e-8)
    hidden, output = layers
    hidden[-1] -= middle @ hidden[:-1]
    return hidden, output


def _slopes(described, fits, hidden, output):
    odds = np.exp(np.clip(weigh(described, hidden, output), -60, 60))
    error = odds * fits / (odds @ fits or 1) - odds / (1 + odds.sum())
    units = np.maximum(described @ hidden[:-1] + hidden[-1], 0)
    blame = (units > 0) * error[:, None] * output[:-1]
    return np.vstack([described.T @ blame, blame.sum(axis=0)]), np.append(
        error @ units, error.sum()
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs=2, help="as for benchmarks.hearing")
    halves = [Half(folder, tuning=True) for folder in parser.parse_args().folders]
    hidden, output = fit([example(*scene) for scene in scenes(*halves)])
    rows = "\n".join("".join(f"{100 * n:5.0f}" for n in row) for row in (*hidden, output))
    module = MODULE.format(rows, units=UNITS, outputs=UNITS + 1)
    Path(spotting_weights.__file__).write_text(module, encoding="utf-8")


if __name__ == "__main__":
    main()

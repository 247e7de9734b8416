"""Every clip of speech that scenes are made of: rendered once, or recorded, and kept on disk."""

import csv
import io
import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import soundfile
import soxr

from isla_voice.engines.listening import open_network
from isla_voice.sound.samples import HEARING_RATE, Samples
from training.alignment import Word, words_in
from training.script import LANGUAGES, Kind, any_line
from training.voices import Engine, spelt, spelt_words

_SHARES = (0.44, 0.28, 0.28)  # Of LANGUAGES.
_SHARD = 50
_STEP = HEARING_RATE // 100


@dataclass(frozen=True)
class Clip:
    kind: Kind
    language: str
    voice: str
    text: str
    phrase: str
    phonemes: str
    sound: Samples  # With no silence around it.
    words: tuple[Word, ...] = ()  # Of a recorded sentence.


def render(engine: Engine, count: int, folder: Path, unseen: bool = False) -> None:
    """Add to `folder` until it holds `count` of the engine's clips."""
    folder.mkdir(parents=True, exist_ok=True)
    for shard in range(count // _SHARD):
        name = f"{type(engine).__name__.lower()}-{shard:04}"
        if not (folder / f"{name}.clips").exists():
            chance = Random(f"{name} {unseen}")
            _save(
                [_rendered(engine, chance, unseen) for _ in range(_SHARD)], folder / f"{name}.part"
            )


def add_recordings(recordings: Path, folder: Path) -> None:
    if not (folder / "real.clips").exists():
        _save(list(_recorded(recordings)), folder / "real.part")


def load(file: Path) -> list[Clip]:
    clips: list[Clip] = pickle.loads(file.read_bytes())
    return clips


def _save(clips: list[Clip], part: Path) -> None:
    part.write_bytes(pickle.dumps([clip for clip in clips if clip.sound.size]))
    part.rename(part.with_suffix(".clips"))


def _rendered(engine: Engine, chance: Random, unseen: bool) -> Clip:
    (language,) = chance.choices(LANGUAGES, _SHARES)
    line = any_line(language, chance, unseen)
    speech = engine.say(line.text, language, chance)
    sound = _trimmed(soxr.resample(speech.sound, speech.rate, HEARING_RATE))
    if sound.size and chance.random() < 0.4:  # Or the codec would give the recordings away.
        sound = _through_opus(sound)
    phonemes = spelt(line.text, language)
    return Clip(line.kind, language, speech.voice, line.text, line.phrase, phonemes, sound)


def _recorded(folder: Path) -> Iterator[Clip]:
    network = open_network()
    with (folder / "manifest.csv").open(encoding="utf-8", newline="") as manifest:
        for row in csv.DictReader(manifest):
            sound = _trimmed(soundfile.read(folder / row["path"], dtype="float32")[0])
            text, language = row["text"], row["language"]
            is_talk = not row["path"].startswith("words/")
            kind = Kind.REAL if is_talk else Kind.WORD
            words = words_in(sound, spelt_words(text, language), network) if is_talk else ()
            yield Clip(
                kind, language, row["speaker"], text, "", spelt(text, language), sound, words
            )


def _trimmed(sound: Samples) -> Samples:
    """From the first sound that stands out from the room's to the last, at a peak of a half."""
    loudness = sound[: len(sound) // _STEP * _STEP].reshape(-1, _STEP).std(axis=1)
    if len(loudness) < 5 or not loudness.any():
        return sound[:0]
    loudness = np.convolve(loudness, np.ones(3) / 3, "same")
    floor = min(3 * float(np.percentile(loudness, 10)), 0.15 * loudness.max())
    (loud,) = np.nonzero(loudness > max(floor if len(loudness) > 90 else 0, 0.03 * loudness.max()))
    sound = sound[max(0, loud[0] - 3) * _STEP : (loud[-1] + 4) * _STEP]
    return sound * np.float32(0.5 / np.abs(sound).max())


def _through_opus(sound: Samples) -> Samples:
    file = io.BytesIO()
    soundfile.write(file, sound, HEARING_RATE, format="OGG", subtype="OPUS")
    decoded: Samples = soundfile.read(io.BytesIO(file.getvalue()), dtype="float32")[0]
    return decoded

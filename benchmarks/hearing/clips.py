"""The sounds that the benchmark plays, each with the answer that it should get."""

import csv
import hashlib
import random
import tempfile
import zlib
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path

import numpy as np

from isla_voice.engines.audio_file import read_recording
from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack
from isla_voice.sound.samples import HEARING_RATE
from tests.support.talkers import Talker, silence

WORDS = {"yes": "yes", "no": "no", "stop": "pause"}
CALLS = ("island_in_sight", "under_attack", "keep", "discard", "fire")
DECISIONS = ("keep", "discard")
SET_SIZE = 10
DEBATE = (Path(__file__).parent / "debate.txt").read_text(encoding="utf-8").splitlines()

_JOHN, _LINDA, _CORI = "en_US-john-medium", "en_US-ljspeech-medium", "en_GB-cori-high"
_RENDERED = Path(tempfile.gettempdir()) / "isla-hearing-benchmark"


@dataclass(frozen=True)
class Clip:
    name: str
    samples: np.ndarray
    intent: str | None  # None if nothing should be heard.
    language: str = "en"
    expect: tuple[str, ...] = ()  # As `--expect`. With no phrases either, every intent is live.
    phrases: tuple[str, ...] = ()  # As `--phrases`.
    decides: bool = False  # The first two phrases are a family's own words for keep and discard.


@dataclass(frozen=True)
class Half:
    """The speakers that the rules were tuned on, or the others, on whom they are reported."""

    folder: Path
    tuning: bool

    def words(self):
        rows = [row for row in self._rows("words/") if row["text"] in WORDS]
        return [self._clip(row, WORDS[row["text"]], expect=(*WORDS.values(),)) for row in rows]

    def other_words(self):
        rows = [row for row in self._rows("words/") if row["text"] not in WORDS]
        return [self._clip(row, None, expect=(*WORDS.values(),)) for row in rows]

    def phrases(self):
        """Two words from each of many people, which stand in for "keep it"."""
        rows = self._rows(("commands/smart_mirror/", "commands/view_glass/"))
        listed = (*sorted({row["text"] for row in rows}), "keep it", "throw it back")
        return [self._clip(row, row["text"], phrases=listed) for row in rows]

    def decisions(self):
        """The same clips, with their phrases as the words for keep and discard."""
        return [
            replace(
                clip,
                intent=DECISIONS[clip.phrases.index(clip.intent)],
                expect=DECISIONS,
                decides=True,
            )
            for clip in self.phrases()
        ]

    def talk(self, *folders):
        return [self._clip(row, None) for row in self._rows(folders)]

    def unasked(self, *folders):
        """Whole folders, whoever speaks, in which the game should find nothing."""
        return [self._clip(row, None) for row in self._rows(folders, everyone=True)]

    def noise(self, folder):
        """The second half of each recording, since training may have heard the first."""
        return [
            replace(it, samples=it.samples[len(it.samples) // 2 :]) for it in self.unasked(folder)
        ]

    def sentences(self, folder, inside):
        """Real sentences as commands, each heard `inside` its own set of ten or in another."""
        rows = self._rows(folder)
        texts = list(dict.fromkeys(row["text"] for row in rows))
        random.Random(0).shuffle(texts)
        clips = []
        for row in rows:
            first = texts.index(row["text"]) + (0 if inside else 1)
            phrases = tuple(sorted((texts * 2)[first : first + min(SET_SIZE, len(texts) - 1)]))
            intent = row["text"] if inside else None
            clips.append(self._clip(row, intent, language=row["language"], phrases=phrases))
        return clips

    def commands(self, intents, speakers, language="en"):
        """The phrase that the game teaches for each intent, from each speaker."""
        phrases = load_pack(language).phrases
        margin = silence(0.2)
        return [
            Clip(
                f"{speaker} {text}",
                np.concatenate([margin, _say(speaker, text), margin]),
                intent,
                language,
            )
            for number, speaker in enumerate(speakers)
            for intent in intents
            for text in [phrases[Command(intent)][0].capitalize() + "!."[number % 2]]
        ]

    def debate(self):
        """Each line has a pause of 200 to 600 ms inside it. Another voice overlaps one in three."""
        chance = random.Random(self.tuning)
        speakers = self.neural_speakers()
        lines = DEBATE[::2] if self.tuning else DEBATE
        spoken = [_hesitate(who, line, chance) for line, who in zip(lines, cycle(speakers))]
        for number in range(0, len(lines) - 1, 3):
            spoken[number] = _overlap(spoken[number], spoken[number + 1], chance)
        return [Clip(line, sound, None) for line, sound in zip(lines, spoken, strict=True)]

    def neural_speakers(self):
        if self.tuning:
            voices, shifts = (_JOHN, _LINDA), ((0.9, 1), (1, 1), (1.1, 0.85), (1.2, 1.15), (1.3, 1))
        else:
            voices = (_JOHN, _LINDA, _CORI)
            shifts = [(pitch, pace) for pitch in (0.92, 1.03, 1.14, 1.25) for pace in (0.9, 1.1)]
        return [Talker(voice, pitch, pace) for pitch, pace in shifts for voice in voices]

    def robotic_speakers(self, language):
        accent = "en-us" if language == "en" else language
        variants = ("m1", "m3", "f2", "f4") if self.tuning else ("m2", "m4", "m7", "f1", "f3", "f5")
        return [
            Talker(f"{accent}+{variant}", pitch, pace)
            for variant in variants
            for pitch, pace in ((1, 1), (1.1, 0.9))
        ]

    def _rows(self, folders, everyone=False):
        with (self.folder / "manifest.csv").open(encoding="utf-8", newline="") as manifest:
            rows = [row for row in csv.DictReader(manifest) if row["path"].startswith(folders)]
        return [
            row
            for row in rows
            if everyone or (_hash(row["speaker"] or row["path"]) % 2 == 0) == self.tuning
        ]

    def _clip(self, row, intent, **listening):
        samples = np.concatenate(list(read_recording(self.folder / row["path"])))
        return Clip(row["path"], samples, intent, **listening)


def listening_for(expect, clips):
    return [replace(clip, expect=expect) for clip in clips]


def _hash(text):
    return zlib.crc32(text.encode())


def _say(speaker, text):
    """Rendering takes longer than hearing, so it is kept for the next run."""
    _RENDERED.mkdir(exist_ok=True)
    path = _RENDERED / f"{hashlib.sha256(f'{speaker}{text}'.encode()).hexdigest()}.npy"
    if not path.exists():
        np.save(path, speaker.say(text))
    return np.load(path)


def _hesitate(speaker, line, chance):
    """Pause at a comma if there is one, which is the likeliest place to leave a command alone."""
    words = line.split()
    commas = [place for place, word in enumerate(words, start=1) if word.endswith(",")]
    cut = chance.choice(commas or range(1, len(words)))
    before, after = " ".join(words[:cut]).rstrip(",") + ",", " ".join(words[cut:])
    pause = silence(chance.uniform(0.2, 0.6))
    return np.concatenate([_say(speaker, before), pause, _say(speaker, after)])


def _overlap(first, second, chance):
    late = np.pad(second, (round(chance.uniform(0.2, 1) * HEARING_RATE), 0))
    length = max(len(first), len(late))
    first, late = (np.pad(voice, (0, length - len(voice))) for voice in (first, late))
    return first + np.float32(chance.uniform(0.5, 1)) * late

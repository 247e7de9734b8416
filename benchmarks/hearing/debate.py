"""Whether debate moves the boat: python -m benchmarks.hearing.debate VOICES

Each line holds the words of a decision, in a synthetic voice that training never heard.
"""

import argparse
import random
import tempfile
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np
import soxr

from benchmarks.hearing.__main__ import print_table
from benchmarks.hearing.clips import Clip
from benchmarks.hearing.overhearing import MOVES, overhear, prompts
from benchmarks.loop import bank
from benchmarks.loop.family import PITCHES
from isla_voice.engines.asr.whisper import WhisperRecogniser
from isla_voice.engines.listening import open_listener
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.packs.loading import load_pack
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE
from tests.support.models import WHISPER, model

LINES = Path(__file__).with_name("spoken_debate.tsv")


def clips(voices, folder):
    chance, speakers = random.Random(0), cache(lambda language: cycle(bank.dealt(language, voices)))
    for row in LINES.read_text("utf-8").splitlines():
        language, text = row.split("\t")
        sound = bank.Line(text, next(next(speakers(language))), language).render(folder)
        sound = soxr.resample(sound, SPEAKING_RATE * chance.choice(PITCHES), HEARING_RATE)
        yield Clip(text, sound, None, language)


@cache
def listener(language):
    book = Phrasebook.of(load_pack(language))
    return open_listener(WhisperRecogniser(model(WHISPER), language), book)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", type=Path, help="Kokoro's voice files, as in npm's kokoro-js")
    spare = Path(tempfile.gettempdir(), "isla-family")
    parser.add_argument("--cache", type=Path, default=spare, help="for the rendered lines")
    flags, deciding, counts = parser.parse_args(), prompts()[1]["decide"], {}
    for clip in clips(flags.voices, flags.cache):
        padded = replace(clip, samples=np.pad(clip.samples, (HEARING_RATE // 4, 0)))
        commands, questions = overhear(listener(clip.language), deciding, padded)
        moves = bool(MOVES.intersection(commands))
        tally = {"Lines": 1, "Moves": moves, "Other commands": bool(commands) and not moves}
        counts.setdefault(clip.language, Counter()).update(tally, Questions=bool(questions))
        if commands:
            print(f"{clip.name}: {', '.join(commands)}")
    headings = ("Lines", "Moves", "Other commands", "Questions")
    rows = ((name, *(str(int(own[it])) for it in headings)) for name, own in counts.items())
    print_table(("Language", *headings), rows)


if __name__ == "__main__":
    main()

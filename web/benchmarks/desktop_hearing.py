"""Writes the hearing benchmark's real clips at a microphone's rate, with the desktop's answers.

Arguments: two folders of recordings, one to write in, a pattern for the rows, and the clips a row.
"""

import json
import re
import sys
from pathlib import Path

import soxr

from benchmarks.hearing.clips import Half
from benchmarks.hearing.listeners import Game
from benchmarks.hearing.trials import trials
from isla_voice.sound.samples import HEARING_RATE

recordings, more, folder, rows, most = sys.argv[1:]
game, answers = Game(), []
for trial in trials(*(Half(Path(each), tuning=False) for each in (recordings, more))):
    if re.search(rows, trial.name):
        for clip in trial.played(int(most)):
            file = Path(folder, str(len(answers)))
            soxr.resample(clip.samples, HEARING_RATE, 48_000).astype("<f4").tofile(file)
            facts = {name: value for name, value in vars(clip).items() if name != "samples"}
            answers.append(facts | {"row": trial.name, "file": str(file), "heard": game.hear(clip)})
print(json.dumps(answers))

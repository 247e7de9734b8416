"""The long runs of the rules, the dialogue and the saves.

python -m benchmarks.game.soak wins     40,000 voyages for each crew and level
python -m benchmarks.game.soak rowdy    20,000 typed voyages with random, rude input
python -m benchmarks.game.soak kills    200 kills of the real program
"""

import argparse
import os
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from isla_voice.dialogue.state import Venue
from tests.support.crews import EXPECTED, win_rate
from tests.support.kills import kill_and_resume
from tests.support.rowdy import rowdy_voyage


def wins(voyages=40_000):
    for crew, levels in EXPECTED.items():
        for level, expected in levels.items():
            print(f"{crew}, {level}: {win_rate(crew, level, voyages):.1%}, against {expected:.1%}")


def rowdy(voyages=20_000, venue=Venue.TYPED):
    endings, inputs = Counter(), 0
    for seed in range(voyages):
        sitting = rowdy_voyage(seed, venue, inputs=60)  # Raises at the first broken promise.
        endings[str(sitting.game.result)] += 1
        inputs += sum(line.startswith("> ") for line in sitting.transcript)
    print(
        f"{voyages} voyages and {inputs} inputs, with no crash, dead end or leak: {dict(endings)}"
    )


def kills(count=200):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ISLA_HOME"] = str(Path(folder) / "home")
        moves = kill_and_resume(Path(folder), Random(1), count)
    print(f"{count} kills after {moves} announced moves, with none lost")


if __name__ == "__main__":
    runs = {run.__name__: run for run in (wins, rowdy, kills)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=runs)
    runs[parser.parse_args().run]()

"""Measure how well the game hears, beside its peers: python -m benchmarks.hearing FOLDER MORE"""

import argparse
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from pathlib import Path

from benchmarks.hearing.clips import Half
from benchmarks.hearing.listeners import Game, peers
from benchmarks.hearing.trials import trials


@dataclass(frozen=True)
class Result:
    row: tuple[str, ...]
    comparison: tuple[str, ...] | None


def main():
    flags = parse()
    names = [name for name in _trials(*flags.folders, flags.tuning) if flags.only in name]
    with ProcessPoolExecutor(flags.jobs) as pool:
        results = list(pool.map(partial(measure, flags), names))

    print_table(("Clips", "Result", "Wrong command", "Target"), [result.row for result in results])
    if comparisons := [result.comparison for result in results if result.comparison]:
        print_table(("Clips", Game.name, *(peer.name for peer in peers())), comparisons)


def parse():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hearing", description=__doc__)
    parser.add_argument("folders", type=Path, nargs=2, help="recordings, with a manifest.csv")
    parser.add_argument("--most", type=int, metavar="N", help="clips a row, picked at random")
    parser.add_argument("--tuning", action="store_true", help="use the speakers kept for tuning")
    parser.add_argument("--only", default="", metavar="TEXT", help="the rows with this in the name")
    parser.add_argument("--sample", type=int, default=24, help="clips a row that the peers hear")
    parser.add_argument("--jobs", type=int, default=2, help="processes")
    flags = parser.parse_args()
    for folder in flags.folders:
        if not (folder / "manifest.csv").is_file():
            parser.error(f"{folder} has no manifest.csv. See docs/measurements.md.")
    return flags


def measure(flags, name):
    """One row. Progress, and each clip that gave a wrong command, go to standard error."""
    trial = _trials(*flags.folders, flags.tuning)[name]
    clips, game = trial.played(flags.most), _listener(Game)
    answers = [(clip, game.hear(clip)) for clip in clips]
    wrong = [(clip, heard) for clip, heard in answers if set(heard) - {clip.intent}]
    wrong_cell = _share(len(wrong), len(clips)) if clips[0].intent else "n/a"
    row = (name, _outcome(answers), wrong_cell, trial.target)
    report = [" | ".join(row), *(f"    {clip.name}: {heard}" for clip, heard in wrong)]
    print(*report, sep="\n", file=sys.stderr, flush=True)

    comparison = None
    if trial.with_peers and flags.sample:
        sample = random.Random(0).sample(clips, min(flags.sample, len(clips)))
        heard = ([(c, _listener(kind).hear(c)) for c in sample] for kind in (Game, *peers()))
        comparison = (name, *map(_outcome, heard))
    return Result(row, comparison)


def print_table(headings, rows):
    for cells in chain((headings, ["---"] * len(headings)), rows):
        print("|", " | ".join(cells), "|", flush=True)
    print()


def _outcome(answers):
    """A clip is right when it gives exactly its one intent. One with none should give nothing."""
    if answers[0][0].intent:
        right = sum(heard == [clip.intent] for clip, heard in answers)
        return f"{_share(right, len(answers))} right"
    return f"{_share(sum(bool(heard) for _, heard in answers), len(answers))} taken"


def _share(count, total):
    return f"{count} of {total} ({count / total:.1%})" if count else f"0 of {total}"


@cache
def _trials(folder, more, tuning):
    return {trial.name: trial for trial in trials(Half(folder, tuning), Half(more, tuning))}


@cache
def _listener(kind):
    return kind()


if __name__ == "__main__":
    main()

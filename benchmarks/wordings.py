"""How many of a crew's own wordings typed play understands, and whether talk moves the boat.

    python -m benchmarks.wordings [FILE...] [--baseline CHECKOUT] [--misses]

Each line of a file has five columns, parted by tabs: a language; a moment; "crew", "solo" or
"family" (Poppy, Sam and Nora); the words;
and "talk" or what they mean, such as `fire`, `players.3`, `opinion.keep` or `yes|surprise`.
tests/language/wordings holds examples, where a closing "?" means that the Captain asks first.
For a fair figure, write a new set, and never fit the wordings to it.
"""

import json
import os
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

from tests.support import wordings

GOOD = ("at once", "asked", "ignored")


def outcomes(checkout, files):
    command = [sys.executable, "-P", wordings.__file__, *map(str, files)]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return json.loads(subprocess.check_output(command, env=environment))


def report(name, rows, results):
    for language in dict.fromkeys(row[0] for row in rows):
        pairs = [
            (row, result) for row, result in zip(rows, results, strict=True) if row[0] == language
        ]
        meant = Counter(result for row, result in pairs if not row[4].startswith("talk"))
        talk = Counter(result for row, result in pairs if row[4].startswith("talk"))
        understood = meant["at once"] + meant["asked"]
        print(
            f"{name}, {language}: {understood} of {meant.total()} commands understood "
            f"({meant['asked']} after a question). {meant['misread']} were taken for another, "
            f"and {meant['wrong']} made a wrong move. "
            f"Of {talk.total()} lines of talk, {talk['moved']} moved the boat, "
            f"{talk['called']} made a call or a shot, {talk['answered']} were taken for another "
            f"command, and {talk['asked']} brought a question."
        )


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=[Path(__file__).with_suffix(".tsv")])
    parser.add_argument("--baseline", type=Path, help="a checkout of the code to compare with")
    parser.add_argument("--misses", action="store_true", help="list each line that went wrong")
    flags = parser.parse_args()
    rows = [row for path in flags.files for row in wordings.rows(path)]
    results = outcomes(Path(__file__).parents[1], flags.files)
    for row, result in zip(rows, results, strict=True):
        if flags.misses and result not in GOOD:
            print(result, *row, sep="\t")
    report("now", rows, results)
    if flags.baseline:
        report("baseline", rows, outcomes(flags.baseline, flags.files))


if __name__ == "__main__":
    main()

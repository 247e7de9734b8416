"""How soon a large home is ready to play, beside an empty one.

Run with `python -m benchmarks.game.large_home`. With a file's name, it only writes that home's
export there, for the web app's benchmark.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from isla_voice.dialogue.state import Moment
from isla_voice.records.logbook import Entry, Logbook
from isla_voice.records.players import Player
from isla_voice.records.voyage import Save
from isla_voice.rules.components import Level
from isla_voice.rules.game import Result
from tests.support.family import Computer
from tests.support.program import ISLA
from tests.support.sitting import Sitting

VOYAGES, PLAYERS, SAVES = 10_000, 200, 150
RUNS = 9


def fill(home):
    luck, sitting = Random(1), Sitting(crew=3).play_until(Moment.DECIDE)
    stories, lessons = [*sitting.pack.stories], sitting.state.crew[0].lessons

    def key():
        return f"{luck.getrandbits(63):016x}"

    def entry():
        crew = tuple(player.id for player in luck.sample(players, luck.randint(1, 5)))
        result, stars = luck.choice([(Result.WON, 3), (Result.WON, 2), (Result.SUNK, 0)])
        return Entry(key(), crew, result, stars, Level.NORMAL, luck.choice(stories), 7, None)

    players = [Player(ids=(key(),), name=f"Ana {n}", lessons=lessons) for n in range(PLAYERS)]
    for number in range(1, SAVES + 1):
        crew, now = tuple(luck.sample(players, 3)), time.time()
        voyage = sitting.state.voyage.but(id=key(), crew=crew, seeded=False)
        save = Save(voyage=voyage, language="en", saved_at=now, order=now)
        (home / f"voyage-{number}.json").write_text(save.model_dump_json(indent=2))
    book = Logbook(players=players, voyages=[entry() for _ in range(VOYAGES)])
    (home / "logbook.json").write_text(book.with_aboard("", crew).model_dump_json())
    (home / "settings.toml").write_text(f'players = "{",".join(it.name for it in crew)}"\n')


def seconds(home, *lines):
    """From the start of the program, through these answers, to its end."""
    typed, started = "".join(f"{line}\n" for line in lines).encode(), time.perf_counter()
    where = os.environ | {"ISLA_HOME": str(home)}
    subprocess.run(
        [*ISLA, "play", "--text"], input=typed, env=where, check=True, stdout=subprocess.DEVNULL
    )
    return time.perf_counter() - started


def main():
    with tempfile.TemporaryDirectory() as scratch:
        (large := Path(scratch, "large")).mkdir()
        fill(large)
        if sys.argv[1:]:
            Path(sys.argv[1]).write_bytes(Computer(large).export())
            return
        print(f"{VOYAGES} voyages, {PLAYERS} players and {SAVES} saves. Medians of {RUNS}.")
        for what, lines in {"First question": (), "Under way": ("just play",)}.items():
            homes = ((Path(scratch, f"{what} {run}"), large) for run in range(RUNS))
            times = [[seconds(home, *lines) for home in pair] for pair in homes]
            empty, full = map(statistics.median, zip(*times, strict=True))
            print(f"{what}: {full:.2f} s, and {empty:.2f} s when empty: {full / empty:.2f} times.")


if __name__ == "__main__":
    main()

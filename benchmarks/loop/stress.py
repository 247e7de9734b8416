"""Whether the loop keeps real time through freezes and slow disks, and what it costs when idle.

    python -m benchmarks.loop.stress [--baseline CHECKOUT] [freeze] [server] [disk] [idle]

The real `isla` runs on a private PulseAudio server, whose microphone hisses. The baseline is
another checkout, such as the last release. Child processes count, and the server does not.
"""

import argparse
import os
import sys
import tempfile
import time
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import psutil

from isla_voice.language.wording import word
from isla_voice.packs.loading import load_pack
from isla_voice.sound.loudness import decibels
from tests.support.rig import Program, Rig, wait_for

QUICK = ("--seed", "1", "--level", "easy", "--narration", "brief")
BACK = word(load_pack(), "sound_came_back")
PATIENCE = 30  # Seconds, after which the game counts as mute.
SLOW_DISK = """
import os, sys, time
from isla_voice.cli.main import main
os.fsync = lambda file, fsync=os.fsync: (time.sleep(0.3), fsync(file))
sys.exit(main())
"""


def start(rig, checkout, *words, program=("-m", "isla_voice")):
    environment = {"ISLA_HOME": tempfile.mkdtemp(dir=rig.folder), "PYTHONPATH": str(checkout)}
    return Program(rig, *words, launcher=("-P", *program), environment=environment)


def family(game):
    root = psutil.Process(game.process.pid)
    return [root, *root.children(recursive=True)]


def in_the_list(rig, checkout):
    game = start(rig, checkout, "play", *QUICK)
    game.until("said")
    game.type("ready")
    game.until("card")
    game.until("said")
    time.sleep(4)
    return game


def load_cores(rig):
    for _ in os.sched_getaffinity(0):
        rig.spawn(sys.executable, "-c", "while True: pass")


def recovery(rig, game):
    """The time until the speaker says that the sound is back."""
    began, speaker = time.monotonic(), rig.tap("speaker")
    with suppress(AssertionError):
        while (event := game.until(patience=began + PATIENCE - time.monotonic())).get(
            "text"
        ) != BACK:
            if event.get("kind") == "call":
                return "Sailed on the cut list"
        said = time.monotonic()
        heard = wait_for(
            lambda: [when for when, it in speaker if when > said and decibels(it) > -35]
        )
        return f"{heard[0] - began:.1f} s"
    return f"Not within {PATIENCE} s"


def freeze(rig, checkout, flags, busy):
    game = in_the_list(rig, checkout)
    frozen = family(game)
    for process in frozen:
        process.suspend()
    time.sleep(flags.freeze)
    if busy:
        load_cores(rig)
    for process in frozen:
        process.resume()
    return [recovery(rig, game)]


def server(rig, checkout, flags, busy):
    game = in_the_list(rig, checkout)
    if busy:
        load_cores(rig)
    rig.stop()
    time.sleep(flags.outage)
    rig.start()
    return [recovery(rig, game)]


def disk(rig, checkout, flags, busy):
    """The sea never falls silent, so each silence is a dropout."""
    game = start(rig, checkout, "play", *QUICK, "--speed", "3", program=("-c", SLOW_DISK))
    game.until("said")
    game.type("ready")
    game.until("prompt", kind="call")
    speaker = rig.tap("speaker")
    for move in ("island in sight", "throw it back", "undo", "slower", "faster"):
        game.type(move)
        game.until("prompt")
    silent = [not block.any() for _, block in speaker[10:]]
    return [f"{sum(gap for gap, _ in groupby(silent))} dropouts, {sum(silent) / 100:.2f} s"]


def share_of_a_core(game, seconds):
    time.sleep(5)  # The next answers are being rendered.
    members = family(game)

    def used():
        return sum(sum(member.cpu_times()[:2]) for member in members)

    before = used()
    time.sleep(seconds)
    return f"{(used() - before) / seconds:.1%}"


def idle(rig, checkout, flags, busy):
    game = start(rig, checkout, "play", *QUICK, "--speed", "3")
    game.until("said")
    for move, kind in (("ready", "call"), ("pause", "paused")):
        game.type(move)
        game.until("prompt", kind=kind)
        yield share_of_a_core(game, 12)
    game.process.terminate()
    box = start(rig, checkout, "box")
    box.until_shown("Asleep")
    yield share_of_a_core(box, 12)


TRIALS = (
    (freeze, False, ["Speaking again after a freeze"]),
    (freeze, True, ["After a freeze, with every core busy"]),
    (server, False, ["Speaking again after the server's return"]),
    (server, True, ["After the server's return, with every core busy"]),
    (disk, False, ["Five moves, when each disk write takes 300 ms"]),
    (idle, False, [f"Share of a core, {state}" for state in ("waiting", "paused", "asleep")]),
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", help="by default, all")
    parser.add_argument("--baseline", type=Path, help="a checkout to compare with")
    parser.add_argument("--freeze", type=float, default=60, help="seconds")
    parser.add_argument("--outage", type=float, default=10, help="seconds without a server")
    flags = parser.parse_args()
    checkouts = [Path(__file__).parents[2], *filter(None, [flags.baseline])]
    print("| Measure | The game |" + " Baseline |" * bool(flags.baseline))
    print("|---|" + "--:|" * len(checkouts))
    for trial, busy, names in TRIALS:
        if trial.__name__ in (flags.trials or [trial.__name__]):
            columns = []
            for checkout in checkouts:
                with Rig() as rig:
                    columns.append(list(trial(rig, checkout.resolve(), flags, busy)))
            for cells in zip(names, *columns, strict=True):
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

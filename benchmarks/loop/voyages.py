"""Whether a family that talks as people do is understood, through whole voyages in real noise.

Run with `python -m benchmarks.loop.voyages RECORDINGS VOICES JUDGE`. The family's speech is
synthetic. The baseline is the same commands, typed.
"""

import argparse
import random
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from benchmarks.loop import bank
from benchmarks.loop.family import Family
from benchmarks.loop.players import AT_ONCE, OUTCOMES, Players
from benchmarks.loop.scenes import SCENES, NoisyRoom
from benchmarks.loop.timed import in_real_time
from tests.support.voyages import in_a_room

LANGUAGES = ("en", "en", "fr", "en", "es")
SETTINGS = {"narration": "brief", "speed": 3.0, "voice": "system"}


def sail(seed, flags):
    """Play one voyage. Returns its players, and the names of the rows that it counts in."""
    chance = random.Random(seed)
    language, scene = LANGUAGES[seed % len(LANGUAGES)], list(SCENES)[seed % len(SCENES)]
    conditions, pattern = SCENES[scene]
    conditions = replace(conditions, seed=seed)
    recording = chance.choice(sorted(flags.recordings.glob(pattern)))
    lines = bank.clear_lines(language, flags.voices, flags.cache, flags.judge)
    family = Family(lines, flags.cache, chance)
    profile = {"profile": "car"} if scene == "car" else {}
    with (
        patch("secrets.randbits", return_value=seed),  # A seed given openly skips the set-up.
        in_real_time(),
        in_a_room(conditions, None, language=language, **SETTINGS, **profile) as sitting,
    ):
        sitting.room.air = air = NoisyRoom(conditions, recording, chance)
        players = Players(sitting, family, flags.tries)
        try:
            sitting.room.sail(players, sitting.events)
        finally:
            if flags.transcripts:
                flags.transcripts.mkdir(parents=True, exist_ok=True)
                file = flags.transcripts / f"{seed}.txt"
                file.write_text("\n".join(sitting.transcript), "utf-8")
    players.counts["Voyages that ended"] = int(players.done)
    print(f"Voyage {seed}: {language}, {recording.stem} at {air.decibels:.0f} dB")
    return players, (f"Language: {language}", f"Noise: {scene}")


def report(rows, counts):
    columns = (*OUTCOMES, "At once, if typed")
    print(f"| Commands | Count | {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) + 1)}")
    for name, attempts in sorted(rows.items()):
        tally = Counter(attempt.outcome for attempt in attempts)
        figures = [*(tally[outcome] for outcome in OUTCOMES), sum(each.typed for each in attempts)]
        shares = " | ".join(f"{figure / len(attempts):.0%}" for figure in figures)
        print(f"| {name} | {len(attempts)} | {shares} |")
    print("\n| Measure | Count |\n|---|--:|")
    for name, count in counts.items():
        print(f"| {name} | {count} |")


def parse_flags():
    parser = argparse.ArgumentParser(description=__doc__)
    patterns = [pattern for _, pattern in SCENES.values()]
    parser.add_argument("recordings", type=Path, help=f"16 kHz noise: {', '.join(patterns)}")
    parser.add_argument("voices", type=Path, help="Kokoro's voice files, as in npm's kokoro-js")
    parser.add_argument("judge", type=Path, help="whisper-base, converted as `isla models` does")
    parser.add_argument("--voyages", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0, help="of the first voyage")
    parser.add_argument("--tries", type=int, default=4, help="at a command, before using the keys")
    parser.add_argument("--transcripts", type=Path, help="a folder to write them to")
    spare = Path(tempfile.gettempdir(), "isla-family")
    parser.add_argument("--cache", type=Path, default=spare, help="for the rendered lines")
    flags = parser.parse_args()
    wanted = [(flags.recordings, each) for each in patterns] + [(flags.voices, "ff_siwis.bin")]
    for folder, pattern in wanted:
        if not any(folder.glob(pattern)):
            parser.error(f"there is no {pattern} in {folder}")
    return flags


def main():
    flags, rows = parse_flags(), defaultdict(list)
    counts = Counter({"Voyages that ended": 0, "Moves that nobody meant": 0})
    try:
        for seed in range(flags.seed, flags.seed + flags.voyages):
            players, names = sail(seed, flags)
            counts.update(players.counts)
            for attempt in players.attempts:
                kind = (f"Said: {attempt.setting}", f"Intent: {attempt.aim.intent}")
                if attempt.typed:
                    decides = attempt.aim.intent in ("keep", "discard")
                    groups = ["commands", *["decisions"] * decides]
                    kind += tuple(
                        f"Work typed: {it}, {at}" for it in groups for at in ("all", names[0])
                    )
                for name in ("All", *names, *kind):
                    rows[name].append(attempt)
                if attempt.outcome != AT_ONCE:
                    print(f"  {attempt.outcome}: {attempt.story}")
                if attempt.aim.intent in ("keep", "discard") and attempt.typed:
                    counts["Decisions that work typed, with no reaction"] += attempt.ignored
            at_once = sum(attempt.outcome == AT_ONCE for attempt in rows["All"])
            print(f"So far, {at_once} of {len(rows['All'])} at once. {dict(counts)}", flush=True)
    finally:  # An interrupted run still reports the voyages that it finished.
        report(rows, counts)


if __name__ == "__main__":
    main()

"""The processor that the real `isla box` uses while it sleeps, on a private PulseAudio server.

    python -m benchmarks.box.processor TALK_FOLDER

It counts child processes, but not the sound server. The baseline only keeps the same speaker and
microphone open, as any program that listens must.
"""

import argparse
import os
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import soundfile

from isla_voice.simulator.room import PLAYER_RMS
from isla_voice.sound.samples import HEARING_RATE
from tests.support.rig import Program, Rig

SETTLING = 15  # Seconds for the engines to load, and the sleeping sound to die away.
BASELINE = """
from isla_voice.engines.sound_card import Microphone, Speaker
from isla_voice.realtime.clock import TICK_SECONDS, silence
with Speaker() as speaker, Microphone() as microphone:
    while True:
        microphone.read()
        if speaker.backlog(1, TICK_SECONDS) <= 1:
            speaker.write(silence(TICK_SECONDS))
"""


def share_of_a_core(rig, process, sound):
    root = psutil.Process(process.pid)
    family = [root, *root.children(recursive=True)]

    def used():
        return sum(sum(member.cpu_times()[:2]) for member in family)

    before, seconds = used(), rig.say(sound)
    time.sleep(seconds)
    return (used() - before) / seconds


def constant_talk(folder, seconds):
    """An equal stretch of up to eight recordings, each as loud as a player."""
    files = sorted(folder.glob("*.flac"))
    if not files:
        sys.exit(f"There is no FLAC file in {folder}")
    clips = [soundfile.read(file)[0] for file in files[:: -(-len(files) // 8)]]
    length = seconds * HEARING_RATE // len(clips)
    return np.concatenate([np.resize(clip, length) * PLAYER_RMS / clip.std() for clip in clips])


def start_box(rig):
    box = Program(rig, "box", environment={"ISLA_HOME": str(rig.folder / "home")})
    box.until_shown("Asleep")
    return box.process


def start_baseline(rig):
    return rig.spawn(sys.executable, "-c", BASELINE)


def measure(start, cores, sounds):
    everywhere = os.sched_getaffinity(0)
    with Rig() as rig:
        os.sched_setaffinity(0, sorted(everywhere)[:cores])  # Children inherit it.
        process = start(rig)
        os.sched_setaffinity(0, everywhere)
        time.sleep(SETTLING)
        return [share_of_a_core(rig, process, sound) for sound in sounds]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("talk", type=Path, help="a folder of FLAC recordings of talk, at 16 kHz")
    parser.add_argument("--seconds", type=int, default=40, help="of talk; quiet gets half")
    flags = parser.parse_args()
    hiss = 0.001 * np.random.default_rng(0).standard_normal(flags.seconds * HEARING_RATE // 2)
    sounds = hiss, constant_talk(flags.talk, flags.seconds)
    cores = len(os.sched_getaffinity(0))
    print("| Share of one core | Quiet room | Constant talk |\n|---|---|---|")
    for name, start, allowed in (
        ("Baseline: the two streams alone", start_baseline, cores),
        (f"Asleep, with {cores} cores", start_box, cores),
        ("Asleep, pinned to one core", start_box, 1),
    ):
        quiet, talk = measure(start, allowed, sounds)
        print(f"| {name} | {quiet:.1%} | {talk:.1%} |", flush=True)


if __name__ == "__main__":
    main()

"""How soon the game starts, and the processor and memory that it takes.

    python -m benchmarks.loop.footprint TALK_FOLDER [--only starts idle talk memory]

Run it on an idle machine. The real `isla play` runs on a private PulseAudio server. Child
processes count, and the server does not.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread

import numpy as np
import psutil

from benchmarks.box.processor import constant_talk, share_of_a_core, start_baseline
from benchmarks.loop.latency import PACK, sounds
from isla_voice.simulator.crew import Crew
from isla_voice.simulator.voices import utter
from isla_voice.sound.samples import HEARING_RATE
from tests.support.rig import Program, Rig, wait_for
from tests.support.voyages import shipmate

PARTS = ("starts", "idle", "talk", "memory")
STARTS = 5
QUIET_ROOM = 0.001 * np.random.default_rng(0).standard_normal(20 * HEARING_RATE)
BARE_SOUND = """
import sounddevice
with sounddevice.RawOutputStream(channels=1, dtype="int16") as stream:
    stream.write(bytes(range(256)) * 100)
"""
BARE_ENGINES = """
import numpy, time
from isla_voice.engines import factory
from isla_voice.settings import Settings
voice, ears = factory.voice_for(Settings(), "en"), factory.recogniser_for(Settings(), "en")
voice.render("A volcano, spitting sparks at the sky!")
from isla_voice.awaiting import run_blocking
run_blocking(ears.recognise(numpy.zeros(16000, "float32"), ["keep it"]))
time.sleep(1)
"""


def play(rig, *flags):
    home = tempfile.mkdtemp(dir=rig.folder)
    return Program(rig, "play", "--level", "easy", *flags, environment={"ISLA_HOME": home})


def median_seconds(start):
    """`start` returns once the thing awaited has happened, with the process to end."""
    times = []
    for _ in range(STARTS):
        began = time.monotonic()
        process = start(began)
        times.append(time.monotonic() - began)
        process.terminate()
        process.wait()
        time.sleep(0.5)
    return f"{statistics.median(times):.2f} s"


def starts(rig):
    speaker = rig.tap("speaker")

    def until(event, *flags):
        game = play(rig, *flags)
        game.until(event)
        return game.process

    def until_sound(process, began):
        wait_for(lambda: sounds(speaker, began))
        return process

    def python(code):
        return rig.spawn(sys.executable, "-c", code, stderr=subprocess.DEVNULL)

    def bare_python(_):
        process = python("pass")
        process.wait()
        return process

    typed = median_seconds(lambda _: until("prompt", "--text"))
    yield "Typed play is ready", typed, f"{median_seconds(bare_python)}, to start Python"
    sound = median_seconds(lambda began: until_sound(play(rig).process, began))
    bare = median_seconds(lambda began: until_sound(python(BARE_SOUND), began))
    yield "First sound", sound, f"{bare}, for a bare stream"
    yield "First word", median_seconds(lambda _: until("said")), "None"


def idle(rig):
    bare = start_baseline(rig)
    time.sleep(2)
    streams = f"{share_of_a_core(rig, bare, QUIET_ROOM):.1%}, for the two streams alone"
    bare.kill()
    game = play(rig, "--seed", "1", "--narration", "brief", "--speed", "3")
    for place, kind in (("in the harbour", "ready"), ("at sea", "call")):
        game.until("prompt", kind=kind)
        rig.say(QUIET_ROOM[: 10 * HEARING_RATE])
        time.sleep(10)  # The next answers are being rendered.
        share = share_of_a_core(rig, game.process, QUIET_ROOM)
        yield f"Processor, waiting {place}", f"{share:.1%}", streams
        game.type("ready")
    game.process.terminate()


def peak_megabytes(process, work):
    root, peak, over = psutil.Process(process.pid), [0], Event()

    def watch():
        while not over.wait(0.05):
            with suppress(psutil.Error):
                family = (root, *root.children(recursive=True))
                peak.append(sum(member.memory_info().rss for member in family))

    Thread(target=watch, daemon=True).start()
    work()
    over.set()
    return f"{max(peak) / 1e6:.0f} MB"


def talk(sound, rig):
    bare = start_baseline(rig)
    time.sleep(2)
    streams = f"{share_of_a_core(rig, bare, sound[: 10 * HEARING_RATE]):.1%}, for the two streams"
    bare.kill()
    game = play(rig, "--seed", "1", "--crew", "2", "--narration", "brief", "--speed", "3")
    game.until("prompt", kind="ready")
    game.type("ready")
    shares = []
    for place, kind in (("a call", "call"), ("a crew's decision", "decide")):
        while game.until("prompt")["kind"] != kind:
            game.type("")  # The obvious answer.
        time.sleep(10)
        peak = peak_megabytes(
            game.process, lambda: shares.append(share_of_a_core(rig, game.process, sound))
        )
        heard = [event["intent"] for event in game.take_events() if event["event"] == "heard"]
        moves = f" (it acted on {', '.join(heard)})" if heard else ""
        yield f"Processor, in constant talk at {place}", f"{shares[-1]:.1%}{moves}", streams
        yield "Most memory meanwhile", peak, "None"
        game.type("say that again")
    game.process.terminate()


def memory(rig):
    game = play(rig, "--seed", "1", "--speed", "2")
    crew = Crew(PACK, lambda text, speaker: rig.say(utter(shipmate(), text, speaker)))
    voyage = peak_megabytes(game.process, lambda: game.sail(crew))
    game.process.terminate()
    bare = rig.spawn(sys.executable, "-c", BARE_ENGINES)
    engines = f"{peak_megabytes(bare, bare.wait)}, for Piper and Whisper alone"
    yield "Most memory in a spoken voyage", voyage, engines


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("talk", type=Path, help="a folder of FLAC recordings of talk, at 16 kHz")
    parser.add_argument("--seconds", type=int, default=40, help="of talk, at each question")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    flags = parser.parse_args()
    beside_talk = partial(talk, constant_talk(flags.talk, flags.seconds))
    parts = dict(zip(PARTS, (starts, idle, beside_talk, memory), strict=True))
    print("| Measure | The game | Baseline |\n|---|--:|---|")
    for name in flags.only:
        with Rig() as rig:
            for cells in parts[name](rig):
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

"""How soon the game answers a call, and how soon it stops when it is interrupted.

Run with `python -m benchmarks.loop.latency` on an idle machine. Times are by the wall clock,
between taps on a private PulseAudio server's microphone and speaker.
"""

import argparse
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

import numpy as np

from isla_voice.conduct.effects import Acknowledge
from isla_voice.engines.sound_card import Speaker
from isla_voice.frontends import voice
from isla_voice.intents import Intent
from isla_voice.messages import Command, Say
from isla_voice.packs.loading import load_pack
from isla_voice.realtime.audio_driver import play_and_record
from isla_voice.realtime.clock import in_ticks, silence
from isla_voice.simulator.crew import Crew
from isla_voice.simulator.voices import utter
from isla_voice.sound.loudness import decibels
from tests.support.rig import Program, Rig, wait_for
from tests.support.stage import HUSH, Hum, ScriptedGame, reply
from tests.support.voyages import shipmate

PACK = load_pack()
CALLS = [PACK.phrases[Command(call)][0] for call in (Intent.ISLAND_IN_SIGHT, Intent.UNDER_ATTACK)]
AUDIBLE = -45  # Decibels.


class Taps:
    def __init__(self, rig):
        self._rig = rig
        self._mic, self._speaker = rig.tap("mic"), rig.tap("speaker")

    def time_answer(self, text, speaker, patience=3.0):
        """Seconds from the call's last sound to the speaker's first. None if there is no answer.

        A call that was not understood gets help just after the usual `patience`.
        """
        speech = utter(shipmate(), text, speaker)
        began = time.monotonic()
        time.sleep(self._rig.say(speech))
        with suppress(AssertionError):
            answered = wait_for(lambda: sounds(self._speaker, began), patience=patience)[0]
            return answered - sounds(self._mic, began)[-1]
        return None

    def last_sound(self):
        return sounds(self._speaker, 0)[-1]


def sounds(tap, since):
    return [when for when, block in tap[-600:] if when > since and decibels(block) > AUDIBLE]


def game_answers(rig, taps, calls, checkout):
    """Effects are off, so the first sound is a word of the answer. Other moves are typed."""
    times = []
    while len(times) < calls:
        seed = len(times)
        flags = ("--seed", str(seed), "--narration", "brief", "--effects", "0", "--speed", "2")
        home = tempfile.mkdtemp(dir=rig.folder)
        game = Program(
            rig,
            "play",
            *flags,
            launcher=("-P", "-m", "isla_voice"),
            environment={"ISLA_HOME": home, "PYTHONPATH": str(checkout.resolve())},
        )

        def speak(text, speaker, game=game):
            if text in CALLS and len(times) < calls:
                times.append(taps.time_answer(text, speaker))
            else:
                game.type(text)
            return 0

        crew = Crew(PACK, speak)
        game.sail(crew, until=lambda: len(times) >= calls)
        game.process.terminate()
        game.process.wait()
    return times


def game_stops(rig, taps, calls):
    """From the loop's acting on a spoken command to the speaker's last sound."""
    story = reply(*[Say("Ah, the wide and wonderful and rolling old ocean")] * 50)
    call, taken = Command(Intent.ISLAND_IN_SIGHT), []
    game = ScriptedGame(story, {call: HUSH, "again": story, "quit": HUSH | {"last": True}})
    times = []

    def screen(effect):
        if isinstance(effect, Acknowledge):
            taken.append(time.monotonic())

    with Speaker() as speaker:
        speaker.require()
        loop = Thread(target=voice.run, args=(game, screen, game.poll, speaker), daemon=True)
        loop.start()
        wait_for(lambda: game.said)
        for turn in range(calls):
            taken.clear()
            time.sleep(1 + rig.say(utter(shipmate(), CALLS[0], turn)) + 0.7)
            # A command that lands in a breath of the narrator's has nothing to stop.
            if taken and (stopped := taps.last_sound() - taken[0]) > 0:
                times.append(stopped)
            game.keys.append("again")
        game.keys.append("quit")
        loop.join()
    return times


def stream_stops(taps, calls):
    """The floor: from the device's taking a last block to the speaker's last sound."""
    times = []
    with Speaker() as speaker:
        speaker.require()
        for _ in range(calls):
            speaker.write(*in_ticks(Hum().render("hum")))
            while speaker.backlog(0, 0.02):
                pass
            written = time.monotonic()
            play_and_record(speaker, silence(0.4))
            times.append(taps.last_sound() - written)
    return times


def row(name, times):
    timed = [1000 * seconds for seconds in times if seconds is not None]
    median, slow = np.percentile(timed or [np.nan], (50, 95))
    print(
        f"| {name} | {median:.0f} ms | {slow:.0f} ms | {len(timed)} of {len(times)} |", flush=True
    )
    print(sorted(map(round, timed)), file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=20)
    parser.add_argument("--baseline", type=Path, help="a checkout to compare with")
    parser.add_argument("--answers-only", action="store_true")
    flags = parser.parse_args()
    calls = flags.calls
    print("| Measure | Median | 95th percentile | Timed |\n|---|--:|--:|--:|")
    with Rig() as rig:
        os.environ.update(rig.environment)
        taps = Taps(rig)
        row(
            "End of a call to the answer", game_answers(rig, taps, calls, Path(__file__).parents[2])
        )
        if flags.baseline:
            row("The same, for the baseline", game_answers(rig, taps, calls, flags.baseline))
        if flags.answers_only:
            return
        row("Command heard to silence", game_stops(rig, taps, calls // 2))
        row("The same, for the bare stream", stream_stops(taps, calls // 2))


if __name__ == "__main__":
    main()

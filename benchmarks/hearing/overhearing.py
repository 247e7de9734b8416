"""What the game makes of sound not meant for it: python -m benchmarks.hearing.overhearing

Real meetings, talk and home sounds are played at the prompts of a real voyage for three.
"""

import argparse
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.hearing.__main__ import print_table
from benchmarks.hearing.clips import Half
from isla_voice.conduct.timers import SHORT_LULL
from isla_voice.engines.asr.whisper import WhisperRecogniser
from isla_voice.engines.listening import open_listener
from isla_voice.messages import Command, NearMiss, Opinion, PromptKind
from isla_voice.sound.samples import HEARING_RATE
from tests.support.models import WHISPER, model
from tests.support.tables import seat

BLOCK = HEARING_RATE // 4
MOVES = {"keep", "discard"}


def prompts():
    """The phrasebook, and each kind of prompt that a voyage comes to."""
    found = {}
    with tempfile.TemporaryDirectory() as home, closing(seat(Path(home), seed=1)) as table:
        table.open()
        turn = ("we are under attack", "fire", "island in sight", "throw it back")
        for line in ("three players", "just play", "ready", "ready", *turn * 8):
            prompt = table.read(line).prompt
            found.setdefault(prompt.kind, prompt)
            table.waiting()
        return table.phrasebook, found


def overhear(listener, prompt, clip):
    """The commands taken, and the guesses that the Captain would have asked about."""
    commands, questions, pending, quiet = [], [], None, 0
    sound = np.pad(clip.samples, (0, 5 * HEARING_RATE))
    listener.reset()
    listener.expect(prompt)
    for start in range(0, len(sound), BLOCK):
        for verdict in listener.feed(sound[start : start + BLOCK]):
            pending = None
            match verdict:
                case Opinion() | NearMiss(well_heard=True) | Command("yes" | "no"):
                    pending = verdict  # It is asked about only if a lull follows.
                case NearMiss(guess) if guess.intent in prompt.expects:
                    questions.append(verdict)
                case Command():
                    commands.append(verdict.intent)
        quiet = 0 if listener.speaking else quiet + BLOCK
        if pending and quiet >= SHORT_LULL * HEARING_RATE:
            questions.append(pending)
            pending = None
    return commands, questions


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs=2, help="as for benchmarks.hearing")
    parser.add_argument("--prompts", nargs="+", type=PromptKind, default=["decide", "call", "fire"])
    parser.add_argument("--most", type=int, metavar="N", help="recordings of talk")
    flags = parser.parse_args()
    half, more = (Half(folder, tuning=False) for folder in flags.folders)
    sounds = {
        "Meetings": more.unasked("conversation/"),
        "Talk": half.talk("talk/")[::-1][: flags.most],
        "Home sounds": more.unasked("home/"),
    }
    phrasebook, live = prompts()
    listener = open_listener(WhisperRecogniser(model(WHISPER), "en"), phrasebook)

    def row(kind, name):
        began = time.process_time()
        heard = [overhear(listener, live[kind], clip) for clip in sounds[name]]
        seconds = sum(len(clip.samples) for clip in sounds[name]) / HEARING_RATE
        commands = [intent for intents, _ in heard for intent in intents]
        return (
            f"{name}, at {kind}",
            f"{seconds / 60:.1f}",
            str(sum(intent in MOVES for intent in commands)),
            ", ".join(intent for intent in commands if intent not in MOVES) or "none",
            str(sum(len(questions) for _, questions in heard)),
            f"{(time.process_time() - began) / seconds:.0%}",
        )

    headings = ("Sound", "Minutes", "Keep or discard", "Other commands", "Questions", "Of a core")
    print_table(headings, (row(kind, name) for kind in flags.prompts for name in sounds))


if __name__ == "__main__":
    main()

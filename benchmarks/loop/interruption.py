"""How often a command is heard when it is spoken over the narrator.

Run with `python -m benchmarks.loop.interruption`. The narrator tells stories without a break, and
synthetic speakers give commands at random moments. Every command of a decision is live.
The baseline is WebRTC's canceller alone. `--parts` also takes out each part that the game adds.
"""

import argparse
import random
from dataclasses import replace
from itertools import cycle, islice
from unittest.mock import patch

import numpy as np

from benchmarks.loop.bare import WebRtcAlone
from isla_voice.intents import KEEP_OR_DISCARD, YES_OR_NO, Heard, Intent, heard
from isla_voice.language.wording import addressed
from isla_voice.messages import Command, Say
from isla_voice.packs.loading import load_pack
from isla_voice.realtime.echo.barge_in import BargeIn
from isla_voice.realtime.echo.reference import Reference
from isla_voice.realtime.echo.subtractor import Subtractor
from isla_voice.simulator.room import CAR, Conditions
from isla_voice.sound.loudness import SPEECH_RMS
from tests.support.stage import DECIDE, HEADPHONES, ScriptedGame, reply, staged
from tests.support.talkers import LEVEL, Talker
from tests.support.voyages import ENGINES

ROOMS = {
    "No echo, as with headphones": replace(HEADPHONES, reverberation=0.2),
    "Narrator 10 dB softer": Conditions(echo=-10),
    "Equal loudness": Conditions(),
    "Equal loudness, road noise at 10 dB": CAR,
    "Narrator 10 dB louder": Conditions(echo=10),
}
WITHOUT = {
    "No subtractor": patch.object(Subtractor, "subtract", lambda _, mic, sent: mic),
    "No drift tracking": patch.object(Reference, "note_delay", lambda *_: None),
    "No barge-in choice": patch.object(
        BargeIn, "choose", lambda _, frame, noise: [frame.cancelled]
    ),
}
INTENTS = (*KEEP_OR_DISCARD, Intent.PAUSE, Intent.REPEAT, Intent.STATUS, Intent.SKIP, Intent.UNDO)
EVERY_COMMAND = replace(
    DECIDE, listens=(*KEEP_OR_DISCARD, *YES_OR_NO, *heard(Heard.ANYWHERE | Heard.SETTING))
)
SPEAKERS = [
    Talker(voice, pitch, pace)
    for pitch, pace in ((1.0, 0.9), (1.2, 1.0), (0.9, 1.0))
    for voice in ("en_US-john-medium", "en_US-ljspeech-medium")
    if (voice, pitch) != ("en_US-ljspeech-medium", 1.0)  # That is the narrator.
]


def shouts(count):
    phrases = load_pack().phrases
    pairs = islice(zip(cycle(map(Command, INTENTS)), cycle(SPEAKERS)), count)
    return [(it, who.say(f"{phrases[it][0]}!") * (SPEECH_RMS / LEVEL)) for it, who in pairs]


def trial(conditions, commands, baseline=False):
    """How many commands were heard, and how many times another was."""
    stories = [Say(addressed(it.opening)) for it in islice(load_pack().stories.values(), 3)]
    game = ScriptedGame(reply(*stories * len(commands), at_sea=True))
    game.prompt = EVERY_COMMAND
    bare, chance = WebRtcAlone(game.phrasebook), random.Random(0)
    listeners = [game, bare] if baseline else [game]
    counts = np.zeros((len(listeners), 2), int)
    with staged(game, ENGINES, conditions) as room:

        def wait(seconds):
            until = room.now + seconds
            while room.now < until:
                room.tick()
                if baseline:
                    bare.follow(room, game.prompt)

        wait(4)
        for command, speech in commands:
            game.taken.clear()
            bare.commands.clear()
            wait(room.say(speech) + chance.uniform(2, 3))
            counts += [
                (command in it.commands, bool({*it.commands} - {command})) for it in listeners
            ]
    return [f"{right} ({wrong})" for right, wrong in counts]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", type=int, default=56, help="in each room")
    parser.add_argument("--parts", action="store_true", help="also take out each part in turn")
    parser.add_argument("--rooms", default="", help="only those whose names hold this")
    flags = parser.parse_args()
    commands, without = shouts(flags.commands), WITHOUT if flags.parts else {}
    print(f"Heard, of {len(commands)}. In brackets, taken as another command.\n")
    print(f"| Room | {' | '.join(['The game', 'WebRTC alone', *without])} |")
    print("|---|" + "--:|" * (2 + len(without)))
    for name in filter(lambda name: flags.rooms in name, ROOMS):
        cells = trial(ROOMS[name], commands, baseline=True)
        for part_removed in without.values():
            with part_removed:
                cells += trial(ROOMS[name], commands)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

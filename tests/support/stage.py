"""Stand-ins for trying the speech loop by itself: a scripted game, and a voice that only hums."""

from collections import deque
from contextlib import contextmanager

import numpy as np

from isla_voice.conduct.effects import Acknowledge, Show
from isla_voice.intents import Intent
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, Gap, Prompt, PromptKind, Signal, Spoken, Typed
from isla_voice.packs.loading import load_pack
from isla_voice.ports.speech import Recognition
from isla_voice.realtime.ports import Engines
from isla_voice.realtime.worker import Worker
from isla_voice.settings import Settings
from isla_voice.simulator.room import Conditions
from isla_voice.simulator.simulation import Simulation
from isla_voice.sound.samples import SPEAKING_RATE
from isla_voice.table import Reply

DECIDE = Prompt(PromptKind.DECIDE, (Intent.KEEP, Intent.DISCARD), tuple(Intent))
HEADPHONES = Conditions(echo=-200, reverberation=0.02)


def reply(*cues, **options):
    return {"cues": cues, **options}


HUSH = reply(Gap(0))  # An answer that only cuts off the last one.


class ScriptedGame:
    """Opens with `opening`, and answers whatever is in `answers`. It is its own screen and keys."""

    def __init__(self, opening, answers=(), **settings):
        self.pack = load_pack("en")
        self.phrasebook = Phrasebook.of(self.pack)
        self.settings = Settings(**settings)
        self.prompt = DECIDE
        self.answers = dict(answers)
        self.ahead, self.peek = [], ()
        self.keys = deque()
        self.taken, self.said, self.shown, self.echoed = [], [], [], []
        self.waits = 0
        self._opening = opening

    @property
    def commands(self):
        return [given for given in self.taken if isinstance(given, Command)]

    async def open(self):
        return self._reply(self._opening)

    async def take(self, given):
        if isinstance(given, Spoken):
            self.said.append(given.text)
        elif given is Signal.PLAYED:
            self.waits += 1
        else:
            self.taken.append(given := given.text if isinstance(given, Typed) else given)
        return self._reply(self.answers.get(given, reply()))

    def _reply(self, script):
        known = {name: getattr(self, name) for name in ("prompt", "settings", "pack", "phrasebook")}
        paused = self.prompt.kind is PromptKind.PAUSED
        return Reply(**known, likely=self.ahead, peek=self.peek, paused=paused, **script)

    def screen(self, effect):
        if isinstance(effect, Show):
            self.shown.append(effect.cue)
        elif isinstance(effect, Acknowledge):
            self.echoed.append(effect.text)

    def poll(self):
        return self.keys.popleft() if self.keys else None


class Hum:
    """Takes half a second a word."""

    def __init__(self):
        self.rendered = []
        self.closed = False

    def render(self, text, speed=1.0):
        self.rendered.append((text, speed))
        time = np.arange(round(len(text.split()) * 0.5 / speed * SPEAKING_RATE)) / SPEAKING_RATE
        return (0.14 * np.sin(2 * np.pi * 220 * time)).astype(np.float32)

    def close(self):
        self.closed = True


class Uncomprehending:
    async def recognise(self, utterance, phrases, matters):
        return Recognition("and so the long day wore on", {})


def equipment(voice=None, recogniser=None, worker=Worker, **options):
    voice, recogniser = voice or Hum(), recogniser or Uncomprehending()
    return Engines(lambda *_: voice, lambda *_: recogniser, worker, **options)


@contextmanager
def staged(game, engines=None, conditions=HEADPHONES, earbud=False):
    with Simulation(
        game, game.screen, conditions, engines or equipment(), game.poll, earbud
    ) as room:
        yield room


def run(room, seconds):
    """What the speaker plays in the next so many seconds."""
    until, played = room.now + seconds - 1e-6, []
    while room.now < until:
        room.tick()
        played.append(room.played)
    return np.concatenate(played)


def run_until(room, condition, most=120):
    deadline = room.now + most
    while not condition():
        assert room.now < deadline, "It never happened"
        room.tick()
    return room.now

"""Whole voyages at a real table, with real engines, in the simulated room."""

import tempfile
from collections import deque
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from isla_voice.conduct.effects import Acknowledge, Show
from isla_voice.engines import factory
from isla_voice.frontends.hosting import lay_table
from isla_voice.realtime.ports import Engines
from isla_voice.realtime.worker import Worker
from isla_voice.rules.components import Level
from isla_voice.settings import Settings
from isla_voice.simulator.crew import Crew, follow
from isla_voice.simulator.simulation import Simulation
from isla_voice.simulator.voices import crew_voice, utter
from isla_voice.table import Request, Venue
from tests.support.talkers import Espeak, Memoised

QUICK = {"level": Level.EASY, "narration": "brief", "speed": 2.0}
MOST_REPEATS_A_VOYAGE = 3  # Of about twenty commands, from a synthetic crew.


def as_sentence(words):
    """Piper swallows the end of a line that has no full stop."""
    return words if words[-1] in ".!?" else f"{words.capitalize()}."


@cache
def narrator(language="en", name=""):
    return Memoised(factory.voice_for(Settings(voice=name), language))


@cache
def shipmate(language="en"):
    return Memoised(crew_voice(Settings(), language))


@cache
def recogniser(language="en"):
    return factory.recogniser_for(Settings(recogniser="whisper"), language)


ENGINES = Engines(
    voice=lambda settings, language: narrator(language, settings.voice),
    recogniser=lambda _, language: recogniser(language),
    worker=Worker,
    renders_ahead=False,
)
# For whole voyages, in which Piper would take longer than all the rest.
WITH_ESPEAK = replace(ENGINES, voice=lambda _, language: Espeak(language))


class RoomSitting:
    """A table in a room. It is its own screen and keyboard."""

    def __init__(self, table, events, conditions, engines):
        self.table, self.events = table, events
        self.transcript, self.commands = [], []
        self.keys = deque()
        self.room = Simulation(table, self.perform, conditions, engines, self.poll)

    def sail(self, speak=None, **options):
        crew = Crew(self.table.pack, speak or self.speak, **options)
        self.room.sail(crew, self.events)
        return crew

    def speak(self, text, speaker):
        self.transcript.append(f"Crew: {text}")
        return self.room.say(utter(shipmate(self.table.pack.language), text, speaker))

    def type(self, text, _speaker):
        self.keys.append(text)
        return 0

    def perform(self, effect):
        if isinstance(effect, Show):
            self.transcript.append(getattr(effect.cue, "text", None) or f"({effect.cue.name})")
        elif isinstance(effect, Acknowledge):
            self.commands.append(effect.text)

    def poll(self):
        return self.keys.popleft() if self.keys else None


@contextmanager
def in_a_room(conditions, seed=1, engines=ENGINES, **settings):
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "events")
        request = Request(Venue.ALOUD, settings, seed)
        with (
            closing(lay_table(request, Path(folder), log)) as table,
            closing(follow(log)) as events,
        ):
            made = RoomSitting(table, events, conditions, engines)
            with made.room:
                yield made

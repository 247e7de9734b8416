"""The real speech loop in a simulated room, as fast as the processor allows."""

from collections.abc import Callable, Iterator
from typing import Self

from isla_voice.engines import factory
from isla_voice.realtime.clock import TICK, silence
from isla_voice.realtime.loop import Loop
from isla_voice.realtime.ports import Conversation, Engines, Keys, Screen
from isla_voice.realtime.worker import Worker
from isla_voice.simulator.crew import Crew, Event
from isla_voice.simulator.room import Conditions, Room
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE, Samples

REAL_ENGINES = Engines(factory.voice_for, factory.recogniser_for, Worker, renders_ahead=False)


class Simulation:
    def __init__(
        self,
        game: Conversation,
        screen: Screen,
        conditions: Conditions,
        engines: Engines = REAL_ENGINES,
        keys: Keys | None = None,
        earbud: bool = False,
        peeks: bool = False,
    ) -> None:
        self.loop = Loop(game, engines, screen, keys, earbud, peeks)
        self.air = Room(conditions)
        self.played = self.recorded = silence(0)  # In the latest tick.
        self._delay = round(conditions.delay * SPEAKING_RATE)
        self._sent = 0

    def __enter__(self) -> Self:
        self.loop.conductor.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.loop.close()

    @property
    def now(self) -> float:
        return self._sent / SPEAKING_RATE

    def tick(self) -> None:
        self.played = self.loop.tick(self.recorded, max(0, self._sent - self._delay))
        self._sent += TICK
        self.recorded = self.air.carry(self.played)

    def say(self, speech: Samples) -> float:
        """A player speaks. Returns the seconds that it will take."""
        self.air.speak(speech)
        return len(speech) / HEARING_RATE

    def sail(
        self,
        crew: Crew,
        events: Iterator[list[Event]],
        record: Callable[[Samples], None] = lambda _: None,
    ) -> None:
        """Run until the crew has had its voyages, or the game closes."""
        while not (crew.done or self.loop.conductor.over):
            self.tick()
            record(self.recorded)
            for event in next(events):
                crew.notice(event, self.now)
            crew.act(self.now)

"""A player's way from launch onwards, in the simulated room."""

import io
import tempfile
import warnings
from collections import deque
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from unittest.mock import patch

from isla_voice.cli import options
from isla_voice.cli.main import parse
from isla_voice.frontends.terminal.screen import Screen
from isla_voice.simulator.crew import follow
from isla_voice.table import Venue
from tests.support.stage import run, run_until
from tests.support.voyages import MOST_REPEATS_A_VOYAGE, WITH_ESPEAK, RoomSitting, as_sentence

_LONGEST_JOURNEY = 900  # Seconds in the room.


class Journey(RoomSitting):
    """`isla play` with its own flags, files and screen, and a room in place of the devices."""

    def __init__(self, table, events, conditions):
        self.repeats = 0
        self._unread, self._log, self._speakers = deque(), events, count()
        self._shown = io.StringIO()
        screen = Screen(table.settings, aloud=True, out=self._shown)
        self.perform = screen.perform
        super().__init__(table, self._news(), conditions, WITH_ESPEAK)

    @property
    def screen(self):
        return self._shown.getvalue()

    def until(self, event=None, **fields):
        """Run until the next such event, passing over those before it. By default, any will do."""
        wanted = ({"event": event, **fields} if event else fields).items()
        while True:
            run_until(self.room, self._has_news)
            if (latest := self._unread.popleft()).items() >= wanted:
                return latest
            assert self.room.now < _LONGEST_JOURNEY, self.screen

    def speak(self, text, speaker):
        return super().speak(as_sentence(text), speaker)

    def say(self, text):
        """Returns the intents that the game acted on."""
        next(self.events)
        run(self.room, self.speak(text, next(self._speakers)) + 1.5)
        times = sum(event["event"] == "heard" for event in self._has_news())
        return [self.until("heard")["intent"] for _ in range(times)]

    def command(self, text):
        """Like `say`, but a shipmate has a go if the game has not heard."""
        while not (intents := self.say(text)):
            self._count_repeats(1)
        return intents

    def sail(self, **options):
        crew = super().sail(**options)
        assert crew.mistaken == [], self.screen
        self._count_repeats(crew.repeats)
        return crew

    def _count_repeats(self, repeats):
        self.repeats += repeats
        if repeats:
            warnings.warn(f"The game has missed {self.repeats} of the commands", stacklevel=3)
        assert self.repeats <= MOST_REPEATS_A_VOYAGE, f"{self.transcript}\n{self.screen}"

    def _has_news(self):
        self._unread += next(self._log)
        return self._unread

    def _news(self):
        while True:
            news, self._unread = list(self._has_news()), deque()
            yield news


@contextmanager
def journey(conditions, *flags, luck=0):
    """`luck` fixes the maps of a sitting that has no `--seed`, which would skip the set-up."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "events")
        with patch("isla_voice.table.start.secrets.randbits", return_value=luck):
            table = options.open_table(parse(["play", "--events", str(log), *flags]), Venue.ALOUD)
        with closing(table), closing(follow(log)) as events:
            made = Journey(table, events, conditions)
            with made.room:
                yield made

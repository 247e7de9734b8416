import io
import threading
from contextlib import closing

import pytest

from isla_voice.frontends.terminal.screen import READER_WIDTH, Screen
from isla_voice.messages import Signal
from isla_voice.settings import Settings
from isla_voice.table import Venue
from tests.support.tables import seat

OPEN, CLOSE = "\x1b[?1049h", "\x1b[?1049l"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def _capable_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")


def shown(home, out, *inputs, venue=Venue.TYPED, **settings):
    """What was written, and the names on the list."""
    with closing(seat(home, venue, overrides=settings, seed=1)) as table:
        screen = Screen(table.table.settings, venue is Venue.ALOUD, out)
        replies = [
            table.open(),
            *(table.read(i) if type(i) is str else table.take(i) for i in inputs),
        ]
        for cue in (cue for reply in replies for cue in reply.cues):
            screen.show(cue)
        screen.wait(table.reply)
        screen.close()
        card = table.game_at_sea.card.elements
        return out.getvalue(), [table.pack.things[element].name for element in card]


@pytest.mark.parametrize(
    ("venue", "end"), [(Venue.TYPED, "ready"), (Venue.ALOUD, Signal.LIST_READ)]
)
def test_a_terminal_shows_the_list_and_then_erases_it(isla_home, venue, end):
    text, names = shown(isla_home, Terminal(), "ready", end, venue=venue)
    before, _, rest = text.partition(OPEN)
    spare_page, _, after = rest.partition(CLOSE)
    assert all(name in spare_page.lower() for name in names)
    assert not any(name in (before + after).lower() for name in names)
    assert "Kept 0 of 5" in after


def test_voice_play_does_not_write_the_list_where_it_cannot_be_erased(isla_home):
    text, names = shown(isla_home, io.StringIO(), "ready", Signal.LIST_READ, venue=Venue.ALOUD)
    assert not any(name in text.lower() for name in names)
    assert "\x1b" not in text


def test_no_color_leaves_only_the_erasing(isla_home, monkeypatch):
    assert "\x1b[1m" in shown(isla_home, Terminal(), "ready", "ready")[0]
    monkeypatch.setenv("NO_COLOR", "1")
    assert shown(isla_home, Terminal(), "ready", "ready")[0].count("\x1b") == 5


def test_a_screen_reader_gets_short_plain_lines_and_captions(isla_home):
    text, _ = shown(isla_home, Terminal(), "r", "r", screen_reader=True)
    after = text.partition(CLOSE)[2]
    assert "\x1b" not in text.partition(OPEN)[0] + after
    assert max(map(len, text.splitlines())) <= READER_WIDTH
    assert any(line.startswith("(") for line in after.splitlines())


def test_a_terminal_that_is_stopped_does_not_stop_voice_play():
    flowing, out = threading.Event(), Terminal()
    out.flush = lambda: flowing.wait(10)
    with closing(Screen(Settings(), aloud=True, out=out)) as screen:
        screen.tell("One.")
        screen.tell("Two.")
        assert "Two." not in out.getvalue()
        flowing.set()
    assert out.getvalue() == "One.\nTwo.\n"

"""The secret spyglass on a terminal, and on a pipe."""

import io
import json
import re
from contextlib import closing

import pytest

from isla_voice.frontends.hosting import lay_table
from isla_voice.frontends.terminal.screen import Screen
from isla_voice.frontends.terminal.typed import play_typed
from isla_voice.language.wording import word
from isla_voice.messages import Say
from isla_voice.packs.loading import load_pack
from isla_voice.settings import Settings
from isla_voice.table import Request, Venue

PACK = load_pack()
SPARE_PAGE = re.compile(r"\x1b\[\?1049h(.*?)\x1b\[2J\x1b\[H\x1b\[\?1049l", re.DOTALL | re.I)
SECRET = Say("A whale.", private=True)
TO_THE_FIRST_THING = ("ready", "ready", "we are under attack", "fire")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def _capable_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "500")


@pytest.fixture
def typed(isla_home, monkeypatch):
    def typed(out, *lines, logged=False):
        """What was written, the events, and the name of the first thing in the spyglass."""
        monkeypatch.setattr("isla_voice.frontends.terminal.typed.typed_lines", lambda: iter(lines))
        settings = {"spyglass": "secret", "level": "easy", "crew": 2}
        table = lay_table(Request(Venue.TYPED, settings, 23), isla_home, isla_home / "events")
        with closing(table), closing(Screen(table.settings, False, out)) as screen:
            play_typed(table, screen, logged)
        events = list(map(json.loads, (isla_home / "events").read_text("utf-8").splitlines()))
        thing = next(event["element"] for event in events if "element" in event)
        return out.getvalue().lower(), events, PACK.things[thing].name

    return typed


def test_the_secret_shows_only_on_enter_as_often_as_wanted_and_leaves_no_trace(typed):
    lines = (*TO_THE_FIRST_THING, "", "", "", "island in sight", "what's that", "help", "")
    text, events, name = typed(Terminal(), *lines)
    _, *looks = SPARE_PAGE.findall(text)  # The first is the list.
    assert [name in page for page in looks] == [True] * 3
    assert name not in SPARE_PAGE.sub("", text)
    assert word(PACK, "peek_first").lower() in text
    assert sum(event["event"] == "prompt" for event in events) == 1 + len(lines)


def test_a_pipe_gets_no_secret_and_the_events_do(typed):
    text, events, name = typed(io.StringIO(), *TO_THE_FIRST_THING, "", logged=True)
    assert name not in text
    assert word(PACK, "peek_in_events").lower() in text
    assert any(name in event["text"].lower() for event in events if "audience" in event)


def test_a_pipe_with_no_events_is_no_private_channel(typed):
    text, events, _ = typed(io.StringIO(), *TO_THE_FIRST_THING)
    assert word(PACK, "no_private_channel").lower() in text
    assert not any("audience" in event for event in events)


def test_captions_wait_while_the_secret_is_shown():
    with closing(Screen(Settings(), False, out := Terminal())) as screen:
        screen.peek([SECRET], PACK)
        screen.show(Say("What is the call?"))
    assert "What is the call?" in SPARE_PAGE.sub("", out.getvalue())

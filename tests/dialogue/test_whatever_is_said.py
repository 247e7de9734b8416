"""No sequence of inputs crashes the game, leaves it stuck, or gives the list away."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isla_voice.dialogue import commands, landing
from isla_voice.dialogue.state import Moment, Venue
from tests.support.rowdy import Watch, rowdy_voyage
from tests.support.sitting import Sitting


@pytest.mark.parametrize("venue", Venue)
@pytest.mark.parametrize("seed", range(9))  # Each language at each level.
def test_a_rowdy_crew_always_reaches_an_ending(venue, seed):
    assert rowdy_voyage(seed, venue).logged("end")


@settings(max_examples=60)
@given(st.text(min_size=12), st.sampled_from([Moment.SAIL, Moment.DECIDE, Moment.LAND]))
def test_any_text_is_answered_and_changes_nothing(text, moment):
    sitting = Sitting(level="easy").play_until(moment)
    before = sitting.state.voyage
    assert sitting.give(text)
    assert (sitting.state.voyage, sitting.state.main_moment) == (before, moment)


def test_the_watch_notices_a_leak(monkeypatch):
    monkeypatch.setitem(commands._PLAIN, "help", landing.read_map)
    with pytest.raises(AssertionError, match="leaked"):
        Watch(Sitting().play_until(Moment.ISLAND)).give("help")

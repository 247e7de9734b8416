import pytest

from isla_voice.dialogue.state import Moment, Venue
from isla_voice.messages import Command, NearMiss, Signal
from tests.support.sitting import Sitting

ON_A_VOYAGE = [Moment.READY, Moment.SAIL, Moment.ISLAND, Moment.DECIDE, Moment.FIRE, Moment.LAND]


@pytest.mark.parametrize("moment", [*ON_A_VOYAGE, Moment.AGAIN])
def test_pause_holds_the_game_and_carry_on_returns_to_it(moment):
    sitting = Sitting().play_until(moment)
    before, move = sitting.state.voyage, sitting.right_move()
    assert "carry on" in sitting.give("stop")
    sitting.give(move, "help", "where are we")
    assert sitting.prompt.kind == "paused"
    sitting.give("carry on")
    assert (sitting.moment, sitting.state.voyage) == (moment, before)


def test_nothing_in_the_room_wakes_a_pause():
    sitting = Sitting(venue=Venue.ALOUD, clap=True).play_until(Moment.ISLAND)
    sitting.give("pause")
    assert sitting.prompt.listens == ("resume", "help", "quit")
    for noise in {*Signal, NearMiss(Command("resume"))} - {Signal.PRESS, Signal.NONSENSE}:
        assert not sitting.give(noise), noise
    sitting.give(Signal.PRESS)
    assert sitting.moment is Moment.ISLAND


@pytest.mark.parametrize("drastic", ["new map", "new voyage", "I missed the list"])
def test_giving_up_a_voyage_is_confirmed_first(drastic):
    sitting = Sitting().play_until(Moment.DECIDE)
    before = sitting.state.voyage
    sitting.give(drastic)
    assert sitting.prompt.kind == "confirm"
    sitting.give("no")
    assert (sitting.moment, sitting.state.voyage) == (Moment.DECIDE, before)
    sitting.give(drastic, "yes")
    assert sitting.state.voyage != before


def test_an_abandoned_voyage_ends_and_offers_another():
    sitting = Sitting().play_until(Moment.DECIDE)
    sitting.give("new voyage", "yes")
    assert sitting.logged("end") == [{"event": "end", "result": "abandoned"}]
    assert sitting.prompt.kind == "again"


@pytest.mark.parametrize("moment", ON_A_VOYAGE)
def test_a_typed_quit_leaves_at_once_with_the_voyage_as_it_was(moment):
    sitting = Sitting().play_until(moment)
    before = sitting.state.voyage
    assert "saved" in sitting.give("quit the game")
    assert (sitting.reply.last, sitting.state.voyage) == (True, before)


@pytest.mark.parametrize("venue", Venue)
def test_the_taught_words_quit_and_looser_ones_are_confirmed(venue):
    taught, loose = (Sitting(venue=venue).play_until(Moment.DECIDE) for _ in range(2))
    taught.give("quit the game")
    loose.give("Bye.")
    assert (taught.reply.last, loose.reply.last) == (True, False)
    loose.give("yes")
    assert loose.reply.last


def test_when_the_sound_returns_the_crew_is_told_where_it_was():
    sitting = Sitting(venue=Venue.ALOUD, players=["Ana", "Ben"]).play_until(Moment.DECIDE)
    sitting.give(Signal.SOUND_LOST)
    assert sitting.prompt.kind == "paused"
    recap = sitting.give(Signal.SOUND_BACK)
    assert sitting.state.holder in recap
    assert sitting.pack.things[sitting.game.token].name in recap
    assert sitting.moment is Moment.DECIDE


def test_deciding_not_to_quit_returns_to_the_pause():
    sitting = Sitting(venue=Venue.ALOUD).play_until(Moment.DECIDE)
    sitting.give("pause", "I want to stop playing", "no")
    assert sitting.moment is Moment.PAUSED

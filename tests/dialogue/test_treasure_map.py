import pytest

from isla_voice.dialogue.state import Moment, Venue
from isla_voice.messages import Gap, Mark, Say, Signal, Sound
from tests.support.sitting import Sitting


def reading(**options):
    sitting = Sitting(**options)
    sitting.give("ready")
    return sitting


def times_named(sitting):
    card = sitting.game.card
    names = [sitting.pack.things[thing].name for thing in card.elements + card.distractions]
    return [sitting.said.lower().count(name) for name in names]


def cues(sitting, kind):
    return [cue for cue in sitting.reply.cues if isinstance(cue, kind)]


def test_each_element_has_its_name_its_sound_and_a_gap():
    sitting = reading(level="expert")
    card = sitting.game.card
    assert times_named(sitting) == [1] * 10
    assert {cue.name for cue in cues(sitting, Sound)} == {*card.elements, *card.distractions}
    assert len(cues(sitting, Gap)) == 10
    assert sitting.logged("card") == [{"event": "card", "elements": list(card.elements)}]


def test_sea_wolves_hear_bare_names_briskly():
    sitting = reading(variant="sea_wolves")
    names = [say.text.lower() for say in cues(sitting, Say) if say.pace > 1]
    things = sitting.pack.things
    assert sorted(names) == sorted(f"{things[e].name}." for e in sitting.game.card.elements)
    assert not cues(sitting, Sound)


def test_a_beginner_may_have_it_twice_or_slowly():
    assert times_named(reading(reading="twice")) == [2] * 7
    assert sum(say.pace < 1 for say in cues(reading(reading="slow"), Say)) == 7


@pytest.mark.parametrize("asked", ["say that again", "help", "where are we", "read it twice"])
def test_the_list_is_not_given_again(asked):
    sitting = reading()
    sitting.give(asked)
    assert times_named(sitting) == [0] * 7
    assert sitting.moment is Moment.SAIL


def test_aloud_the_boat_sails_only_when_the_list_has_been_played():
    sitting = reading(venue=Venue.ALOUD)
    assert sitting.reply.cues[-1] == Mark(Signal.LIST_READ)
    for chatter in (Signal.TALK, "help", "ready", "blah", Signal.PRESS, Signal.SILENCE):
        assert not sitting.give(chatter)
    assert not sitting.logged("token")
    sitting.give(Signal.LIST_READ)
    assert sitting.prompt.kind == "call"


@pytest.mark.parametrize("cut", [("pause", "carry on"), (Signal.SOUND_LOST, Signal.SOUND_BACK)])
def test_a_list_that_was_cut_is_replaced(cut):
    sitting = reading(venue=Venue.ALOUD)
    old = sitting.state.voyage
    sitting.give(*cut, Signal.LIST_READ)
    assert sitting.moment is Moment.READY
    assert sitting.game.card != old.game.card
    assert sitting.state.voyage.story == old.story


def test_a_crew_that_missed_the_list_gets_a_new_map_free():
    sitting = reading()
    old = sitting.game.card
    sitting.give("I didn't hear!")
    assert (sitting.moment, sitting.logged("end")) == (Moment.READY, [])
    assert sitting.game.card != old


def test_a_screen_reader_finishes_the_list_with_ready():
    assert reading(venue=Venue.ALOUD, screen_reader=True).moment is Moment.SAIL

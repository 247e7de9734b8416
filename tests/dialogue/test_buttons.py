import pytest

from isla_voice.dialogue import buttons
from isla_voice.dialogue.state import Moment, Venue
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command, NearMiss, Signal
from tests.support.sitting import Sitting


def choose(sitting, phrase):
    for _ in range(30):
        if sitting.give(Signal.LULL).lower().rstrip("? \xa0").endswith(phrase.lower()):
            return sitting.give(Signal.PRESS)
    raise AssertionError(f"{phrase} was never offered")


def test_one_switch_plays_from_set_up_to_a_second_voyage():
    sitting = Sitting(3, Venue.ALOUD, {"seeded": False}, switch=True)
    for phrase in ("two players", "easy", "surprise me"):
        choose(sitting, phrase)
    while sitting.moment is not Moment.AGAIN:
        move = sitting.right_move()
        sitting.give(move) if move is Signal.LIST_READ else choose(sitting, move)
    assert (sitting.game.result, sitting.game.players) == ("won", 2)
    choose(sitting, "yes")
    assert sitting.moment is Moment.READY


def test_the_choices_go_round_with_no_time_limit():
    sitting = Sitting(venue=Venue.ALOUD, switch=True).play_until(Moment.DECIDE)
    before = sitting.game
    offers = [sitting.give(Signal.SILENCE, Signal.TALK, Signal.LULL) for _ in range(40)]
    assert offers.count("Throw it back?") >= 4
    assert sitting.game == before


def test_a_switch_can_undo_and_pause():
    sitting = Sitting(venue=Venue.ALOUD, switch=True).play_until(Moment.DECIDE)
    for phrase in ("keep it", "undo that", "pause"):
        choose(sitting, phrase)
    assert not sitting.give(Signal.LULL)
    sitting.give(Signal.PRESS)
    assert (sitting.moment, sitting.game.kept) == (Moment.DECIDE, ())


@pytest.mark.parametrize("moment", [Moment.READY, Moment.DECIDE])
def test_a_switch_changes_settings_and_returns_to_its_question(moment):
    sitting = Sitting(venue=Venue.ALOUD, switch=True).play_until(moment)
    before = sitting.game
    for phrase in ("settings", "faster", "faster", "speak French"):
        choose(sitting, phrase)
    assert sitting.remembered == {"speed": 1.5, "language": "fr"}
    choose(sitting, sitting.pack.phrases[Command("resume")][0])
    assert (sitting.moment, sitting.game) == (moment, before)
    assert choose(sitting, sitting.right_move())
    assert sitting.moment is not moment


@pytest.mark.parametrize(
    "interruption", [["help"], ["pause", "carry on"], [Signal.SOUND_LOST, Signal.SOUND_BACK]]
)
def test_a_switch_leaves_the_settings_when_the_game_goes_on(interruption):
    sitting = Sitting(venue=Venue.ALOUD, switch=True).play_until(Moment.DECIDE)
    choose(sitting, "settings")
    sitting.give(*interruption)
    assert sitting.give(Signal.LULL) == "Keep it?"


@pytest.mark.parametrize("moment", [Moment.ISLAND, Moment.FLAG, Moment.FIRE])
def test_a_clap_makes_the_call_only_for_those_who_opt_in(moment):
    sitting = Sitting(venue=Venue.ALOUD).play_until(moment)
    before = sitting.game
    sitting.give(Signal.CLAP)
    assert sitting.game == before
    sitting.give("listen for claps", Signal.CLAP)
    assert sitting.game != before


@pytest.mark.parametrize("signal", [Signal.CLAP, Signal.PRESS])
def test_no_button_decides_for_the_crew(signal):
    sitting = Sitting(venue=Venue.ALOUD, clap=True).play_until(Moment.DECIDE)
    sitting.give(signal)
    assert sitting.moment is Moment.DECIDE


def test_talk_that_lapses_a_question_takes_its_choices_with_it():
    sitting = Sitting(venue=Venue.ALOUD, switch=True).play_until(Moment.DECIDE)
    sitting.give(NearMiss(Command("discard")), Signal.LULL, Signal.TALK, Signal.PRESS)
    assert sitting.moment is Moment.DECIDE


def test_a_switch_can_change_the_level_between_voyages():
    sitting = Sitting(level="easy").play_until(Moment.AGAIN)
    offered = buttons.choices(Turn(sitting.library, sitting.state))
    assert {it.slot for it in offered if it.intent == "level"} == {"easy", "normal", "expert"}

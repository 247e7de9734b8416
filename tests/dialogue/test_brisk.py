"""The brisk pace: the Captain calls and fires, and the crew only decides."""

from dataclasses import replace

import pytest

from isla_voice.dialogue.state import Moment, Venue
from isla_voice.dialogue.step import step
from isla_voice.messages import Command, Signal
from isla_voice.records.voyage import Voyage
from tests.support.sitting import LIBRARY, Sitting


def course(sitting):
    return [it for it in sitting.events if it["event"] in ("card", "token", "battle", "end")]


def sail(sitting, discards):
    """Throws back the first few things, so that the spyglass may be refilled."""
    inputs = []
    while sitting.moment is not Moment.AGAIN:
        throws = sitting.moment is Moment.DECIDE and len(sitting.game.thrown_back) < discards
        inputs += [sitting.moment] if sitting.game.sailed else []
        sitting.give("throw it back" if throws else sitting.right_move())
    return inputs


@pytest.mark.parametrize("discards", [0, 9])
@pytest.mark.parametrize("seed", range(6))
def test_the_tokens_and_dice_are_those_of_the_full_pace(seed, discards):
    full, brisk = (Sitting(seed, level="easy", pace=pace) for pace in ("full", "brisk"))
    sail(full, discards)
    inputs = sail(brisk, discards)
    assert (course(brisk), brisk.game) == (course(full), full.game)
    assert set(inputs) <= {Moment.DECIDE, Moment.LAND}
    assert inputs.count(Moment.DECIDE) >= 0.7 * len(inputs)


def test_a_decision_can_be_undone_after_a_battle_and_a_save():
    sitting = Sitting(3, pace="brisk").play_until(Moment.DECIDE)
    while isinstance(sitting.game.spyglass[1], str):
        sitting.give("throw it back")
    thing = sitting.game.token
    sitting.give("keep it")
    after = sitting.game
    assert Voyage.model_validate_json(sitting.state.voyage.model_dump_json()).game == after
    sitting.give("undo that")
    assert (sitting.game.token, sitting.game.kept) == (thing, ())
    sitting.give("keep it")
    assert sitting.game == after != replace(after, battles=())


@pytest.mark.parametrize("spyglass", ["open", "ear", "secret"])
def test_a_second_shout_is_not_taken_for_a_decision_on_the_next_thing(spyglass):
    sitting = Sitting(1, Venue.ALOUD, {"private": True}, pace="brisk", spyglass=spyglass, crew=2)
    thing = sitting.play_until(Moment.DECIDE).game.token
    speaking = step(LIBRARY, sitting.state, Command("keep")).state

    echo = step(LIBRARY, speaking, Command("keep"))
    assert (echo.state, echo.cues) == (speaking, [])
    contested = step(LIBRARY, speaking, Command("discard")).state.voyage.game
    assert (contested.token, contested.kept, contested.discarded) == (thing, (), ())
    named = step(LIBRARY, speaking, Signal.PLAYED).state
    assert len(step(LIBRARY, named, Command("keep")).state.voyage.game.kept) == 2


@pytest.mark.parametrize("moment", [Moment.ISLAND, Moment.FLAG, Moment.FIRE])
def test_the_pace_can_change_at_sea(moment):
    sitting = Sitting(3).play_until(moment)
    sitting.give("fast game")
    assert sitting.moment is Moment.DECIDE
    sitting.give("full game", "throw it back")
    assert sitting.prompt.kind == "call"


def test_a_missed_list_is_still_offered_again_at_the_first_thing():
    sitting = Sitting(venue=Venue.ALOUD, pace="brisk").play_until(Moment.DECIDE)
    sitting.give("I didn't hear")
    assert sitting.state.aside.command == Command("missed_list")


def test_every_brisk_line_stands_in_for_another():
    lines = Sitting().pack.lines
    assert {it.removeprefix("brisk_") for it in lines if it.startswith("brisk_")} < lines.keys()

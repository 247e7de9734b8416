from dataclasses import replace

import pytest

from isla_voice.dialogue.saved import LONG_BREAK
from isla_voice.dialogue.state import Moment, Venue
from isla_voice.messages import Command, Signal
from isla_voice.records.voyage import Save
from tests.support.sitting import Sitting


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_a_clue_tells_the_truth_once_and_costs_a_star(seed):
    sitting = Sitting(seed).play_until(Moment.DECIDE)
    listed = sitting.game.token in sitting.game.card.elements
    assert '"give me a clue"' in sitting.give("I don't remember")
    assert ("was on the map" in sitting.give("give us a clue")) == listed
    sitting.give(sitting.right_move())
    assert "our one clue" in sitting.play_until(Moment.DECIDE).give("give us a clue")
    assert sitting.play_until(Moment.AGAIN).game.stars == 2 * (sitting.game.result == "won")


@pytest.mark.parametrize("variant", ["daily", "challenge", "endless"])
def test_there_is_no_clue_where_a_record_is_at_stake(variant):
    sitting = Sitting(variant=variant).play_until(Moment.DECIDE)
    assert "clue" not in sitting.give("I don't remember")
    assert "no clues" in sitting.give("give us a clue")
    assert sitting.game.clue is None


def test_a_crew_is_answered_only_once_nobody_else_has_remembered():
    sitting = Sitting(venue=Venue.ALOUD, crew=2).play_until(Moment.DECIDE)
    assert not sitting.give(Command("forgot"), Signal.TALK, Signal.LULL)
    assert "a clue" in sitting.give(Command("forgot"), Signal.LULL)


def test_with_a_secret_the_crew_may_be_asking_its_holder_so_he_asks_first():
    sitting = Sitting(state={"private": True}, spyglass="secret", crew=2).play_until(Moment.DECIDE)
    sitting.give("give us a clue")
    assert (sitting.moment, sitting.game.clue) == (Moment.CLARIFY, None)
    sitting.give("yes")
    assert sitting.game.clue


@pytest.mark.parametrize(("seconds", "offered"), [(LONG_BREAK - 1, False), (LONG_BREAK + 1, True)])
def test_a_new_map_is_offered_once_after_a_long_pause(seconds, offered):
    sitting = Sitting(state={"seeded": False}, crew=1, level="easy").play_until(Moment.DECIDE)
    game, save = sitting.game, Save(voyage=sitting.state.voyage, language="en", saved_at=0, order=0)
    sitting.give("pause")
    sitting.state = replace(sitting.state, saves=(save,), now=seconds)
    sitting.give("carry on")
    assert (sitting.moment is Moment.OLD_MAP) == offered
    sitting.give(*["no"] * offered, "keep it")
    assert sitting.game.kept == (game.token,)

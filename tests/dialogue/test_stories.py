"""A story comes back during its voyage."""

import pytest

from isla_voice.dialogue.moments import Moment
from isla_voice.records import Voyage
from tests.support.sitting import Sitting


def told(sitting):
    lines = sitting.pack.stories[sitting.state.voyage.story].at_sea
    return [lines.index(line) for line in sitting.transcript if line in lines]


def until_told():
    sitting = Sitting()
    while not told(sitting):
        sitting.give(sitting.right_move())
    return sitting


@pytest.mark.parametrize(
    ("settings", "times"),
    [({}, 2), ({"level": "easy"}, 1), ({"narration": "brief"}, 0), ({"pace": "brisk"}, 0)],
)
def test_how_often(settings, times):
    sitting = Sitting(**settings).play_until(Moment.LAND)
    assert len(told(sitting)) == len(set(told(sitting))) == times


@pytest.mark.parametrize("lines", [["undo that"], ["new map", "yes"]])
def test_no_line_comes_twice_when_the_crew_goes_back(lines):
    sitting = until_told()
    sitting.give(*lines)
    assert len(sitting.game.kept) < 2
    assert told(sitting.play_until(Moment.LAND)) == [0, 1]


def test_no_line_comes_twice_after_a_resume():
    voyage = Voyage.model_validate_json(until_told().state.voyage.model_dump_json())
    resumed = Sitting(state={"voyage": voyage, "seeded": False}, resume=True)
    assert told(resumed.play_until(Moment.LAND)) == [1]

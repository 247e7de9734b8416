"""A story is told to whoever is aboard, and comes back during its voyage."""

import pytest

from isla_voice.dialogue.state import Moment
from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack
from isla_voice.records.voyage import Voyage
from tests.support.packs import MANIFEST, make_pack, story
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
    resumed = Sitting(state={"voyage": voyage, "seeded": False})
    assert told(resumed.play_until(Moment.LAND)) == [1]


@pytest.mark.parametrize(("crew", "words"), [(1, "de la tienne."), (3, "de la vôtre.")])
def test_a_story_addresses_one_player_or_a_crew(crew, words):
    assert words in Sitting(language="fr", crew=crew).give(Command("story", "biscuit_tin"))


def test_a_familys_story_needs_no_line_at_sea_and_may_have_one(tmp_path):
    stories = story() + story("hat", title="My Hat", at_sea="Cold ears!")
    told = load_pack("en", make_pack(tmp_path, {"en/stories.toml": stories})).stories
    assert (told["sock"].at_sea, told["hat"].at_sea) == ((), ("Cold ears!",))


def test_a_line_that_names_a_familys_thing_is_left_out_and_its_story_stays(tmp_path):
    things = "".join(
        f'[{name}]\nname = "a {name}"\ndescriptions = "so big"\nexplanation = "It is big."\n'
        for name in ("taxi", "banjo", "bugle", "tadpole")
    )
    manifest = MANIFEST + 'replaces = "theme"'
    pack = load_pack("en", make_pack(tmp_path, {"pack.toml": manifest, "en/things.toml": things}))
    flying, taxi = load_pack().stories["carnival_wings"].at_sea
    assert ("taxi" in taxi, pack.stories["carnival_wings"].at_sea) == (True, (flying,))

import pytest

from isla_voice.dialogue.state import Moment
from isla_voice.records.logbook import Logbook
from isla_voice.rules.shares import sizes
from tests.support.sitting import Sitting, voyage_ending

PAIR = {"players": ["Poppy", "Sam"], "shares": True}


def shares(sitting):
    return sitting.play_until(Moment.SAIL).logged("card")[-1]["shares"]


def counts(sitting):
    return [len(share) for share in shares(sitting).values()]


@pytest.mark.parametrize(
    ("length", "reaches", "given"),
    [(7, [2, 2], [3, 4]), (7, [1, 9], [1, 6]), (4, [2] * 6, [1, 1, 1, 1, 0, 0])],
)
def test_each_has_one_at_least_and_the_youngest_is_never_left_out(length, reaches, given):
    assert sizes(length, reaches) == given


@pytest.mark.parametrize("seed", range(4))
def test_the_same_card_is_read_once_with_each_thing_after_its_players_name(seed):
    sitting = Sitting(seed, level="expert", **PAIR)
    given, said = shares(sitting), sitting.said.lower()
    assert sitting.game == Sitting(seed, level="expert", players=PAIR["players"]).game
    assert sorted(given["Poppy"] + given["Sam"]) == sorted(sitting.game.card.elements)
    poppys, _, sams = said.partition("sam")
    for share, words in zip(given.values(), (poppys, sams), strict=True):
        assert share
        assert all(words.count(sitting.pack.things[thing].name) == 1 for thing in share)


def test_a_share_shrinks_after_trouble_and_the_landing_blames_nobody():
    sitting = Sitting(1, **PAIR)
    poppys = shares(sitting)["Poppy"]
    while sitting.moment is not Moment.AGAIN:
        slips = sitting.moment is Moment.DECIDE and sitting.game.token in poppys
        sitting.give(
            "throw it back" if slips and not sitting.game.missed[1:] else sitting.right_move()
        )
    lost = sitting.pack.things[sitting.game.missed[0]].the
    thanks = [line for cue in sitting.reply.cues if "Poppy" in (line := getattr(cue, "text", ""))]
    assert thanks
    assert all(lost not in line.lower() for line in thanks)
    assert (len(poppys), counts(sitting)) == (3, [2, 5])


def test_both_are_thanked_on_the_wrong_island_too():
    said = voyage_ending("wrong_island", **PAIR).said
    assert "Poppy" in said
    assert "Sam" in said


def test_a_share_that_was_asked_for_outlasts_the_sitting():
    first = Sitting(state={"seeded": False}, level="normal", **PAIR)
    first.give("give Poppy fewer", "give Poppy fewer")
    assert "at least one" in first.give("give Poppy fewer")
    book = Logbook.model_validate_json(first.state.logbook.model_dump_json())
    assert book.standing().voyages == 0
    assert counts(Sitting(2, state={"logbook": book}, **PAIR)) == [1, 6]


def test_the_next_level_is_offered_once_the_shares_have_outgrown_this_one():
    sitting = Sitting(level="easy", **PAIR)
    endings = [sitting.play_until(Moment.SAIL).play_until(Moment.AGAIN).said for _ in range(4)]
    assert ['"normal"' in said for said in endings] == [False, False, True, False]


@pytest.mark.parametrize(("crew", "offers"), [(1, 0), (2, 1)])
def test_a_crew_is_offered_shares_once(crew, offers):
    sitting = Sitting(state={"seeded": False}, level="easy", crew=crew)
    sitting.play_until(Moment.AGAIN).play_until(Moment.READY)
    assert " ".join(sitting.transcript).count('"share the map"') == offers
    sitting.give("share the map")
    assert sitting.remembered["shares"]

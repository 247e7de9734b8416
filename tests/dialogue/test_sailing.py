import pytest

from isla_voice.dialogue.state import Moment, Venue
from isla_voice.messages import Signal
from tests.support.sitting import Sitting, voyage_ending

CREW = {"players": ["Ana", "Ben"]}


@pytest.mark.parametrize(
    ("moment", "wrong", "right"),
    [
        (Moment.ISLAND, "we are under attack", "island in sight"),
        (Moment.FLAG, "island in sight", "we are under attack"),
    ],
)
def test_the_wrong_call_gets_a_nudge_and_no_penalty(moment, wrong, right):
    sitting = Sitting().play_until(moment)
    before = sitting.game
    assert right in sitting.give(wrong)
    assert sitting.game == before


def test_the_call_earns_the_name_and_each_decision_is_said_back():
    sitting = Sitting().play_until(Moment.ISLAND)
    thing = sitting.pack.things[sitting.game.token]
    assert thing.name not in sitting.said.lower()
    assert thing.name in sitting.give("island in sight").lower()
    assert thing.the in sitting.give("keep it").lower()


def test_a_bare_yes_decides_for_one_player_but_not_for_a_crew():
    solo, crew = Sitting().play_until(Moment.DECIDE), Sitting(**CREW).play_until(Moment.DECIDE)
    solo.give("yes")
    crew.give("yes", "no")
    assert len(solo.game.kept) == 1
    assert (crew.moment, crew.prompt.expects) == (Moment.DECIDE, ("keep", "discard"))


def test_an_opposite_shout_at_once_hands_the_decision_to_the_holder():
    sitting = Sitting(**CREW).play_until(Moment.DECIDE)
    before, holder = sitting.game, sitting.state.holder
    assert holder in sitting.give("keep it", "throw it back")
    assert sitting.game == before


def test_after_a_lull_the_decision_stands():
    sitting = Sitting(venue=Venue.ALOUD, **CREW).play_until(Moment.DECIDE)
    sitting.give("keep it", "keep it", Signal.LULL, "throw it back")
    assert len(sitting.game.kept) == 1


def test_undo_works_until_the_next_call():
    sitting = Sitting().play_until(Moment.DECIDE)
    before = sitting.game
    sitting.give("keep it", "where are we", "undo that")
    assert sitting.game == before
    sitting.give("keep it")
    sitting.give(sitting.right_move(), "undo that")
    assert len(sitting.game.kept) == 1


def test_kept_tokens_are_named_and_one_can_be_thrown_back_before_landing():
    sitting = Sitting().play_until(Moment.LAND, memory=False)
    things, wrong = sitting.pack.things, sitting.game.mistakes[0]
    assert all(things[element].name in sitting.said for element in sitting.game.kept)
    sitting.give(f"throw back {things[wrong].the}")
    assert wrong not in sitting.game.kept
    assert sitting.prompt.kind == "call"


def test_a_new_map_is_offered_from_the_second_empty_spyglass():
    sitting, offers = Sitting(level="easy"), []
    while sitting.game.refills < 2:
        refills = sitting.game.refills
        sitting.play_until(Moment.DECIDE).give("throw it back")
        if sitting.game.refills > refills:
            offers.append("new map" in sitting.said)
    assert offers == [False, True]


def test_whats_that_explains_the_element_just_seen():
    sitting = Sitting().play_until(Moment.DECIDE)
    explanation = sitting.pack.things[sitting.game.token].explanation
    assert explanation in sitting.give("what's that?")
    assert explanation in sitting.give("keep it", "what's that?")


def test_repeat_says_the_same_words_and_moves_nothing():
    sitting = Sitting().play_until(Moment.DECIDE)
    said, events = sitting.said, len(sitting.logged("token"))
    assert sitting.give("say that again") == sitting.give("say that again") == said
    assert len(sitting.logged("token")) == events


def test_no_wording_comes_twice_running():
    sitting = Sitting().play_until(Moment.DECIDE)
    questions = []
    for _ in range(12):
        sitting.give("where are we")
        questions.append(sitting.reply.cues[-1].text)
    assert len(set(questions)) >= 5
    assert all(map(str.__ne__, questions, questions[1:]))


def test_the_whole_map_can_be_read_only_after_the_ending():
    sitting = voyage_ending("sunk")
    answer = sitting.give("read the map")
    assert all(sitting.pack.things[e].name in answer for e in sitting.game.card.elements)


def test_a_near_miss_that_fooled_the_crew_is_named():
    sitting = voyage_ending("wrong_island", level="expert")
    while not (fooled := _fooled_by(sitting)):
        sitting.give("yes")
        sitting.play_until(Moment.AGAIN, memory=False)
    assert sitting.pack.things[fooled[0]].name in sitting.said.lower()


def _fooled_by(sitting):
    game, nearly = sitting.game, sitting.pack.components.distractions
    landed = game.result == "wrong_island"
    return [name for name in game.card.distractions if landed and nearly[name] in game.mistakes]


def test_a_solo_yes_followed_at_once_by_no_is_asked_again():
    sitting = Sitting().play_until(Moment.DECIDE)
    sitting.give("yes", "no")
    assert (sitting.moment, sitting.game.kept) == (Moment.DECIDE, ())

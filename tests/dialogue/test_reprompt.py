import re

from isla_voice.dialogue.state import Moment, Venue
from isla_voice.messages import Command, NearMiss, Opinion, Signal
from tests.support.sitting import Sitting


def aloud(moment, **settings):
    return Sitting(venue=Venue.ALOUD, crew=3, **settings).play_until(moment)


def test_the_captain_stays_quiet_through_debate():
    sitting = aloud(Moment.DECIDE)
    for _ in range(10):
        for heard in (
            Signal.TALK,
            Command("yes"),
            Opinion(Command("keep")),
            Signal.TALK,
            Signal.LULL,
        ):
            assert not sitting.give(heard)
    assert sitting.moment is Moment.DECIDE


def test_a_bare_no_followed_by_silence_is_checked():
    sitting = aloud(Moment.DECIDE)
    element = sitting.game.token
    assert not sitting.give(Command("no"))
    assert sitting.give(Signal.LULL) == f"Throw back {sitting.pack.things[element].the}?"
    sitting.give("yes")
    assert element in sitting.game.discarded


def test_a_near_miss_is_checked_and_the_question_lapses_after_other_talk():
    sitting = aloud(Moment.DECIDE)
    assert sitting.give(NearMiss(Command("keep"))).startswith("Keep the")
    assert sitting.prompt.kind == "clarify"
    sitting.give(Signal.TALK, Command("yes"))
    assert (sitting.moment, sitting.game.kept) == (Moment.DECIDE, ())


def test_a_player_who_is_never_understood_still_takes_their_turn():
    sitting = aloud(Moment.ISLAND)
    first, second, question = (sitting.give(Signal.TALK, Signal.LULL) for _ in range(3))
    assert '"island in sight"' in first
    assert '"island in sight"' in second
    assert '"yes"' in question
    sitting.give("yes")
    assert sitting.moment is Moment.DECIDE


def test_after_that_the_offer_comes_back_now_and_then_but_not_after_every_remark():
    sitting = aloud(Moment.FIRE)
    answers = [sitting.give(Signal.TALK, Signal.LULL) for _ in range(20)]
    assert ['"yes"' in answer for answer in answers[2:8]] == [True, False, False] * 2
    assert not any(answers[3:5])


def test_silence_brings_a_reminder_but_never_in_a_car():
    assert aloud(Moment.FIRE).give(Signal.SILENCE)
    assert not aloud(Moment.FIRE, profile="car").give(Signal.SILENCE)


def test_typed_nonsense_brings_the_exact_words():
    sitting = Sitting().play_until(Moment.FIRE)
    assert '"fire"' in sitting.give("flibble")
    assert sitting.moment is Moment.FIRE


def test_help_keeps_to_the_moment_and_says_where_the_rest_is():
    sitting = Sitting().play_until(Moment.FIRE)
    answers = [sitting.give(line) for line in ("flibble", "flibble", "flibble", "help")]
    assert {*re.findall('"(.*?)"', " ".join(answers))} == {"fire", "more help"}
    assert 'F for "fire"' in answers[-1]
    assert "quit the game" in sitting.give("more help")

import pytest

from isla_voice.dialogue.bookmark import Bookmark
from isla_voice.dialogue.state import Moment, Venue
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command, NearMiss, Signal
from tests.support.sitting import Sitting


def newcomers(**settings):
    return Sitting(state={"seeded": False}, **settings)


def test_names_are_said_back_and_remembered_only_after_a_yes():
    sitting = newcomers()
    assert "names" in sitting.said
    assert "Mia and Ben" in sitting.give("we're mia and ben")
    assert Bookmark.of(sitting.state).restore(Turn(sitting.library, newcomers().state))
    assert "pirate name" in sitting.give("no")
    assert not sitting.remembered
    sitting.give("We're Mia and Will", "yes")
    assert (sitting.remembered["players"], sitting.moment) == (("Mia", "Will"), Moment.LEVEL)


def test_names_come_one_by_one_and_pirates_fill_the_rest():
    sitting = newcomers()
    sitting.give("my name is Mia", "yes", "I'm Bem", "no, my name is Ben", "yes", "three of us")
    sitting.play_until(Moment.READY)
    assert sitting.names == ["Mia", "Ben", sitting.pack.pirates[0]]


@pytest.mark.parametrize("name", ["{crew}", "[[a]]", "\x1b[2Jx", "<b>Mia</b>", "Mia" * 20])
def test_a_name_holds_no_markup_and_fits_the_settings(name):
    sitting = newcomers()
    sitting.give(f"my name is {name}", "yes")
    for player in sitting.state.settings.players:
        assert len(player) <= 40
        assert player.replace(" ", "").isalnum()


def test_a_word_is_explained_alike_whether_or_not_it_is_on_the_card():
    sittings = [Sitting(seed).play_until(Moment.ISLAND) for seed in range(6)]
    assert {"raft" in sitting.game.card.elements for sitting in sittings} == {True, False}
    for sitting in sittings:
        sitting.give("what's a raft?")
    assert len({tuple(sitting.reply.cues[:2]) for sitting in sittings}) == 1
    assert sitting.pack.things["raft"].explanation in sitting.said
    assert "tube" in sitting.give("what is a spyglass")
    assert "do not know" in sitting.give("what does flibbertigibbet mean?")


def test_not_hearing_offers_a_map_only_just_after_the_list():
    sitting = Sitting(venue=Venue.ALOUD).play_until(Moment.LISTENING)
    sitting.give(sitting.right_move(), "I didn't hear")
    assert sitting.moment is Moment.CONFIRM
    line = sitting.play_until(Moment.LAND).said
    assert sitting.give("I didn't hear") == line


def test_an_opinion_decides_at_once_only_for_a_solo_player():
    solo, crew = (Sitting(crew=size).play_until(Moment.DECIDE) for size in (1, 3))
    solo.give("yeah that was on it")
    assert solo.game.kept
    assert crew.give("yeah that was on it", "I think so", "it was on the map").startswith("Keep ")
    assert not crew.game.kept


def test_the_thing_in_view_is_kept_by_name_with_no_question():
    sitting = Sitting(crew=3).play_until(Moment.DECIDE)
    element = sitting.game.token
    sitting.give(f"okay Captain, keep {sitting.pack.things[element].the}!")
    assert sitting.game.kept == (element,)


@pytest.mark.parametrize(
    ("moment", "line"),
    [
        (Moment.READY, "okay"),
        (Moment.READY, "got it"),
        (Moment.LAND, "let's go"),
        (Moment.FIRE, "we're done for today"),
    ],
)
def test_a_doubtful_wording_of_what_cannot_be_taken_back_is_confirmed(moment, line):
    sitting = Sitting().play_until(moment)
    before = sitting.state.voyage
    sitting.give(line)
    assert sitting.prompt.kind in ("clarify", "confirm")
    sitting.give("no")
    assert (sitting.moment, sitting.state.voyage) == (moment, before)


@pytest.mark.parametrize(
    ("language", "line"),
    [("en", "we're Mia and Ben"), ("fr", "on est Mia et Ben"), ("es", "somos Mia y Ben")],
)
def test_names_can_be_given_between_voyages(language, line):
    sitting = Sitting(language=language).play_until(Moment.AGAIN)
    sitting.give(line, sitting.pack.phrases[Command("yes")][0])
    assert sitting.remembered["players"] == ("Mia", "Ben")


@pytest.mark.parametrize(
    ("language", "first", "last"),
    [
        ("en", "my name is Mia", "that's all"),
        ("fr", "je m'appelle Mia", "c'est tout"),
        ("es", "me llamo Mia", "nadie más"),
    ],
)
def test_who_else_takes_a_bare_name_and_then_leads_on_to_the_level(language, first, last):
    sitting = newcomers(language=language)
    sitting.give(first, Command("yes"), "Hugo", Command("yes"), last)
    assert (sitting.remembered["players"], sitting.moment) == (("Mia", "Hugo"), Moment.LEVEL)


def test_what_is_known_to_be_talk_earns_no_guess():
    sitting = newcomers()
    sitting.give("I'm five")
    assert sitting.moment is Moment.CREW


def test_the_opening_of_a_sentence_is_no_opinion():
    sitting = Sitting(crew=3).play_until(Moment.DECIDE)
    sitting.give("no that was the other one")
    assert not sitting.said.startswith("Keep ")


@pytest.mark.parametrize(
    "lines",
    [("not yet",), ("okay", "not yet"), (NearMiss(Command("no"), well_heard=True), Signal.LULL)],
)
def test_not_being_ready_only_waits(lines):
    assert Sitting().give(*lines) == 'No hurry. Say "ready" when you are.'


def test_asking_for_the_list_again_is_told_why_not():
    sitting = Sitting().play_until(Moment.DECIDE)
    assert "only once" in sitting.give("can you tell me the list again")

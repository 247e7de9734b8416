from dataclasses import replace

import pytest

from isla_voice.dialogue import buttons
from isla_voice.dialogue.state import Moment, Venue
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import PERSONAL, Intent
from isla_voice.language.wording import phrase
from isla_voice.messages import Command
from tests.support.sitting import Sitting
from tests.support.tables import sit

FAMILY = ["Poppy", "Sam", "Nora"]


def at_sea(players=FAMILY, **options):
    return Sitting(players=players, **options).play_until(Moment.DECIDE)


def holders(sitting, turns):
    names = []
    for _ in range(turns):
        names.append(sitting.state.holder)
        while sitting.state.holder == names[-1]:
            sitting.give(sitting.right_move())
    return names


def test_turns_pass_over_a_sleeper_who_comes_back_to_her_place_and_a_newcomer_goes_last():
    sitting = Sitting(players=FAMILY).play_until(Moment.SAIL)
    game = sitting.game
    sitting.give("Poppy's asleep")
    assert sitting.game == replace(game, players=2)
    assert holders(sitting, 3) == ["Sam", "Nora", "Sam"]
    sitting.give("Bea wants to play", "yes", "Poppy is back")
    assert holders(sitting, 4) == ["Nora", "Bea", "Poppy", "Sam"]


def test_everyone_who_was_aboard_gets_the_stars_and_the_next_voyage_has_those_who_stayed():
    sitting = at_sea()
    sitting.give("Mum's playing instead of Sam", "yes", "Poppy is out")
    totals = sitting.play_until(Moment.AGAIN).logged("stars")[0]["players"]
    assert totals == dict.fromkeys([*FAMILY, "Mum"], 3)
    assert sitting.play_until(Moment.READY).names == ["Nora", "Mum"]


def test_the_last_player_cannot_leave_but_can_be_replaced():
    sitting = at_sea(["Amir"])
    assert "one sailor at least" in sitting.give("Amir is out")
    sitting.give("Bea's playing instead", "yes")
    assert (sitting.state.holder, sitting.state.is_solo) == ("Bea", True)


def test_a_ninth_player_waits():
    sitting = at_sea([], crew=8)
    assert "full" in sitting.give(Command(Intent.JOIN, "Bea"))
    assert len(sitting.names) == 8


@pytest.mark.parametrize("line", ["Sam has gone to the toilet", "Sam's asleep?", "Sammy is asleep"])
def test_he_asks_first_when_unsure(line):
    sitting = at_sea()
    assert "without Sam?" in sitting.give(line)
    sitting.give("no")
    assert not sitting.state.voyage.away


def test_a_new_holder_is_given_the_secret():
    sitting = at_sea(venue=Venue.TYPED, state={"private": True}, spyglass="secret")
    sitting.give(f"{sitting.state.holder} is out")
    assert sitting.pack.things[sitting.game.token].name in sitting.whispered.lower()


def test_the_game_is_handed_on_between_voyages_and_the_new_player_is_greeted_once():
    sitting = Sitting(players=["Amir"], state={"seeded": False}, level="easy")
    sitting.play_until(Moment.AGAIN).give("now it's Bea's turn", "yes", "yes")
    assert sitting.names == ["Bea"]
    assert sitting.transcript.count("Good to have you, Bea.") == 1
    assert "3 stars for Amir" in sitting.give("how is Amir doing?")


def test_a_switch_can_send_a_player_ashore_and_bring_them_back():
    sitting = at_sea(switch=True)
    turn = Turn(sitting.library, replace(sitting.state, adjusting=True))
    assert Command(Intent.LEAVE, "Sam") in buttons.choices(turn)
    sitting.give(Command(Intent.LEAVE, "Sam"))
    assert Command(Intent.JOIN, "Sam") in buttons.choices(Turn(sitting.library, sitting.state))


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_the_words_on_each_players_button_can_be_said(language):
    for intent in {*PERSONAL} - {Intent.RECORD}:
        sitting = Sitting(players=FAMILY, language=language)
        sitting.give(phrase(sitting.pack, Command(intent, "Sam")))
        assert sitting.logged("heard") == [{"event": "heard", "intent": intent}]


def test_a_lone_player_is_asked_about_being_replaced():
    assert at_sea(["Amir"]).give("Bea's playing instead") == "Is Bea playing instead of Amir?"


def test_a_sleeper_is_aboard_for_a_new_map_in_a_later_sitting_only(isla_home):
    sit(isla_home, "we're Poppy and Sam", "yes", "just play", "ready", "ready", "Poppy is out")
    _, later = sit(isla_home, "new map", "yes")
    assert later.progress.crew == (("Poppy", True), ("Sam", True))
    sitting = at_sea()
    sitting.give("Poppy is out", "new map", "yes")
    assert sitting.names == ["Sam", "Nora"]

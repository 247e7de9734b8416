"""Every player's stars are their own, on every host."""

import pytest

from isla_voice.dialogue.state import Moment
from tests.support.family import Box, Computer


def win_as(home, *lines, times=1):
    with home.sitting() as crew:
        for line in lines:
            crew.tell(line)
        return crew.win(times)


def test_guests_who_give_their_names_at_the_first_question_sail_as_themselves(home):
    win_as(home, "we're Mia and Ben")
    win_as(home, "we're Zoe and Tom", times=2)
    assert home.stars() == [("Ben", 3), ("Mia", 3), ("Tom", 6), ("Zoe", 6)]


def test_a_new_crew_of_the_same_size_is_two_newcomers_who_are_taught(home):
    win_as(home, "we're Mia and Ben")
    crew = win_as(home, "new crew", "two players")
    assert home.stars() == [("Ben", 3), ("Mango", 3), ("Mia", 3), ("Pickles", 3)]
    assert "I read the map only once" in " ".join(crew.transcript)


def test_those_who_know_the_game_are_not_taught_it_until_a_newcomer_joins(home):
    lesson = "I read the map only once"
    win_as(home, "we're Mia and Ben")
    assert lesson not in " ".join(win_as(home, "we're Ben and Mia").transcript)
    assert lesson in " ".join(win_as(home, "we're Mia, Ben and Zoe").transcript)


@pytest.mark.parametrize(("answer", "amir"), [("yes", 6), ("no", 3)])
def test_one_new_name_is_asked_whether_it_joins_or_takes_over(home, answer, amir):
    win_as(home, "my name is Amir")
    with home.sitting() as crew:
        if isinstance(home, Box):  # She is a visitor, until she says who else is there.
            assert "Who else is playing?" in crew.tell("my name is Bea")
            crew.say(*(("and Amir", "yes", "that's all", "yes") if answer == "yes" else ("no",)))
        else:
            assert "Is Amir playing too?" in crew.tell("my name is Bea")
            crew.say(answer)
        crew.win()
    assert home.stars() == [("Amir", amir), ("Bea", 3)]


def test_guests_never_get_the_stars_of_a_family_that_gave_no_names(home):
    win_as(home, "two players", times=2)
    with home.sitting() as guests:
        guests.say("no")
        assert "as Mango and Pickles?" in guests.tell("we're Zoe and Tom")
        guests.say("no")
        guests.win()
    with home.sitting() as family:
        family.say("it's us again" if isinstance(home, Box) else "two players")
        while family.moment is Moment.EARLIER_CREW:
            family.say("yes" if "Mango" in family.said else "no")
        family.win()
    assert home.stars() == [("Mango", 9), ("Pickles", 9), ("Tom", 3), ("Zoe", 3)]
    assert "before, as" not in " ".join(win_as(home, "we're Zoe and Tom").transcript)  # Asked once.


def test_pirates_who_give_their_real_names_keep_their_stars(home):
    win_as(home, "two players")
    win_as(home, "we're Mia and Ben", "yes")
    assert home.stars() == [("Ben", 6), ("Mia", 6)]


def test_a_lone_pirate_keeps_his_stars_whichever_of_the_new_names_is_his(home):
    win_as(home, "one player")
    crew = win_as(home, "we're Poppy and Sam", "no", "yes")
    assert "Sam, have you sailed with me before, as Mango?" in crew.transcript
    assert home.stars() == [("Poppy", 3), ("Sam", 6)]


def test_nobody_loses_a_star_as_a_crew_grows(home):
    for names in ("Mia and Ben", "Mia, Ben and Zoe", "Mia, Ben, Zoe and Tom"):
        win_as(home, f"we're {names}")
    assert home.stars() == [("Ben", 9), ("Mia", 9), ("Tom", 3), ("Zoe", 6)]


def test_each_child_who_sails_with_a_parent_has_their_own_stars(home):
    for names in ("Mum, Mia and Ben", "Mum and Mia", "Mum and Mia", "Mum and Ben"):
        win_as(home, f"we're {names}")
    assert home.stars() == [("Ben", 6), ("Mia", 9), ("Mum", 12)]


@pytest.mark.parametrize(("first", "second"), [("राम", "रीमा"), ("Mia", "Mya"), ("李明", "李红")])
def test_names_that_look_alike_are_different_players(tmp_path, first, second):
    home = Computer(tmp_path)
    for name, times in ((first, 2), (second, 1)):
        with home.sitting(overrides={"players": (name,)}) as crew:
            crew.win(times)
    assert home.stars() == sorted([(first, 6), (second, 3)])


def test_a_child_called_ginger_is_not_the_pirate_of_that_name(home):
    pirates = win_as(home, "eight players").names
    assert "Ginger" in pirates
    win_as(home, "new crew", "my name is Ginger", "that's everyone", "no")
    assert [stars for name, stars in home.stars() if name == "Ginger"] == [3, 3]


def test_two_players_may_share_a_name(home):
    win_as(home, "we're Ben and Ben")
    with home.sitting() as crew:
        crew.say("yes")
        crew.win()
    assert home.stars() == [("Ben", 6), ("Ben", 6)]


def test_namesakes_in_different_crews_are_told_apart_and_asked_about_once(home):
    win_as(home, "we're Mia and Ben")
    crew = win_as(home, "new crew", "we're Mia and Zed", "no", times=2)
    assert "Their last voyage was with Ben. Is that you, Mia?" in " ".join(crew.transcript)
    for names in ("Ben and Mia", "Mia and Zed"):
        win_as(home, f"we're {names}")
    assert home.stars() == [("Ben", 6), ("Mia", 6), ("Mia", 9), ("Zed", 9)]


@pytest.mark.parametrize("first", ["my name is Amir", "one player"])
def test_a_guest_who_says_that_they_are_somebody_else_takes_no_stars(home, first):
    (name,) = win_as(home, first).names
    with home.sitting() as crew:
        assert f"before, as {name}?" in crew.say(f"I'm not {name}, I'm Bea")
        crew.say("no")
        crew.win(2)
    assert home.stars() == sorted([(name, 3), ("Bea", 6)])


def test_pirates_are_asked_about_their_stars_though_other_pirates_sailed_since(home):
    win_as(home, "two players", times=2)
    win_as(home, "new crew", "two players")
    win_as(home, "we're Mia and Ben", "no", "yes")
    assert {("Ben", 9), ("Mia", 9)} <= set(home.stars())


def test_a_lone_pirate_who_says_no_and_just_play_is_asked_who_they_are(home):
    win_as(home, "just play")
    win_as(home, "no", "just play", "yes")
    visitor = [("Mango", 3), ("Pickles", 3)]  # A box asks who they are first, and they said no.
    assert home.stars() == (visitor if isinstance(home, Box) else [("Mango", 6)])


def test_a_flag_with_a_name_from_before_still_finds_its_player(tmp_path):
    home, flags = Computer(tmp_path), {"overrides": {"players": ("Mia", "Ben")}}
    with home.sitting(**flags) as crew:
        crew.win().tell("it's Benji, not Ben")
        crew.tell("we're Zoe and Tom")
    with home.sitting(**flags) as crew:
        crew.win()
    assert home.stars() == [("Benji", 6), ("Mia", 6)]


@pytest.mark.parametrize("when", [Moment.STORY, Moment.READY, Moment.AGAIN])
def test_a_corrected_name_keeps_its_stars(home, when):
    win_as(home, "we're Mia and Ben")
    with home.sitting() as crew:
        crew.say("yes")
        while crew.moment is not when:
            crew.move()
        won = crew.state.voyage is not None and crew.game.result == "won"
        crew.tell("don't call me Ben, I'm Benji")
        crew.win()
    assert home.stars() == [("Benji", 6 + 3 * won), ("Mia", 6 + 3 * won)]
    with home.sitting() as crew:
        assert "Mia and Benji" in crew.said


def test_a_pirate_name_can_be_corrected(home):
    win_as(home, "one player")
    win_as(home, "don't call me Mango, I'm Dev", "yes")
    assert [name for name, _ in home.stars()] == ["Dev"]


@pytest.mark.parametrize(
    ("language", "line", "names"),
    [
        ("en", "we're Ben and D'Arcy", ["Ben", "D'Arcy"]),
        ("en", "Poppy who's five and Sam who's nine", ["Poppy", "Sam"]),
        ("es", "somos José María y Ana", ["José María", "Ana"]),
        ("es", "no me llamo Churro, me llamo Ximena", ["Ximena"]),
    ],
)
def test_names_are_taken_as_people_say_them(tmp_path, language, line, names):
    with Computer(tmp_path).sitting(overrides={"language": language}) as crew:
        crew.say(line, {"en": "yes", "es": "sí"}[language])
        assert crew.names == names


@pytest.mark.parametrize("when", [Moment.LEVEL, Moment.STORY, Moment.READY, Moment.AGAIN])
def test_names_are_taken_at_every_question_ashore(home, when):
    with home.sitting() as crew:
        crew.tell("we're Mia and Ben")
        while crew.moment is not when:
            crew.move()
        crew.tell("we're Zoe and Tom")
        crew.win()
    assert {("Tom", 3), ("Zoe", 3)} <= set(home.stars())

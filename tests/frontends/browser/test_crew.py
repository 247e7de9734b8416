from datetime import date

import pytest

from isla_voice.packs.loading import load_pack


@pytest.fixture
def family(open_tab):
    """At sea."""
    tab = open_tab().send("add_player", name="Poppy").send("add_player", name="Sam")
    tab.send("set", settings={"shares": True, "level": "easy", "narration": "brief"})
    return tab.send("play").choose("just_play").listen().choose("ready").listen()


def aboard(tab):
    return [it["name"] for it in tab.view["logbook"]["players"] if it["aboard"]]


def board(tab, name, aboard):
    (key,) = (it["id"] for it in tab.view["logbook"]["players"] if it["name"] == name)
    return tab.send("board", player=key, aboard=aboard)


def press(tab, label):
    (button,) = (it for it in tab.now["extras"] if it["label"] == label)
    return tab.choose(button["intent"], button["slot"]).listen()


def test_buttons_let_a_player_leave_come_back_and_have_fewer(family):
    game = family.game
    assert aboard(press(family, "Poppy is out")) == ["Sam"]
    assert (family.now["voyage"]["holder"], family.now["voyage"]["away"]) == ("Sam", ["Poppy"])
    assert not [it for it in family.now["extras"] if it["intent"] in ("leave", "fewer")]
    assert {*aboard(press(family, "Poppy is back"))} == {"Poppy", "Sam"}
    assert "Poppy" in press(family, "give Poppy fewer").captions
    assert family.game["card"] == game["card"]


def test_the_settings_change_the_crew_at_sea_for_this_voyage_alone(family, open_tab):
    card, answers = family.game["card"], family.answers
    family.send("cover", covered=True).send("add_player", name="Mum")
    assert aboard(family) == ["Poppy", "Sam", "Mum"]
    assert "Mum" in family.view["notice"]["text"]
    assert family.now["paused"]
    assert aboard(board(board(family, "Poppy", False), "Sam", False)) == ["Mum"]
    assert aboard(board(family, "Mum", False)) == ["Mum"]
    assert family.view["notice"]["text"]
    assert {*aboard(board(family, "Sam", True))} == {"Sam", "Mum"}
    family.send("cover", covered=False).listen()
    assert (family.game["card"], family.answers, family.now["paused"]) == (card, answers, False)
    assert aboard(open_tab(family.database)) == ["Poppy", "Sam"]


def test_a_player_who_joins_during_the_list_hears_a_whole_one(tab):
    tab.choose("ready").wait(3).send("cover", covered=True).send("add_player", name="Mum")
    tab.send("cover", covered=False).listen()
    assert (tab.game["phase"], tab.answers, aboard(tab)[-1]) == ("study", ["ready"], "Mum")
    assert tab.choose("ready").listen().game["phase"] == "call"


def test_a_clue_has_a_button_until_it_is_spent(family):
    while "keep" not in family.answers:
        family.move().listen()
    assert "clue" in [it["intent"] for it in family.now["extras"]]
    family.choose("clue").listen()
    assert "clue" not in [it["intent"] for it in family.now["extras"]]


def test_the_map_of_the_day_leaves_a_line_to_share_once_its_ending_is_told(open_tab):
    tab = open_tab().send("add_player", name="Mia").send("set", settings={"level": "easy"})
    tab.send("play", seconds=0).choose("variant", "daily").listen()
    tab.choose("surprise")
    while tab.game["phase"] != "over":
        tab.listen().move()
    assert tab.view["result"] is None
    line = tab.listen().view["result"]["text"]
    assert str(date.today().year) in line
    assert not [thing for thing in load_pack().things.values() if thing.bare in line]
    assert tab.view["logbook"]["days"] == tab.view["logbook"]["players"][0]["days"] == 1
    assert tab.choose("yes").listen().view["result"] is None

"""What the page is sent to draw, and when."""

import json
from base64 import b64decode, b64encode
from io import BytesIO
from itertools import groupby

import pytest
from matplotlib.image import imsave

from isla_voice.packs import starter
from isla_voice.packs.loading import load_pack

THINGS = load_pack().things
SEED = 91  # With a battle, and a thing to throw back.


@pytest.fixture
def start(open_tab):
    """At "Ready?"."""
    return lambda **settings: (
        open_tab(seed=SEED).send("set", settings=settings).send("play").listen()
    )


def history(tab, part):
    """Each value that a part of the play has had since `tab.shown` was emptied."""
    plays = (json.loads(change).get("play") for change in tab.shown)
    return [value for value, _ in groupby(play[part] for play in plays if play)]


def sent(tab):
    """Each set of pictures since then."""
    changes = map(json.loads, tab.shown)
    return [list(it["pictures"] or ()) for it in changes if "pictures" in it]


def sail_to(tab, intent):
    while intent not in tab.answers:
        tab.move().listen()
    tab.shown = []
    return tab


def lose(tab):
    """Keeps all that comes, and lands."""
    while "land" not in tab.answers:
        (tab.choose("keep") if "keep" in tab.answers else tab.move()).listen()
    tab.shown = []
    return tab.choose("land")


def test_a_spoken_list_shows_one_picture_at_a_time_and_leaves_none(start):
    tab = start().choose("ready").listen()
    card = tab.game["card"]
    named = [thing for things in sent(tab) for thing in things]
    assert sorted(named) == sorted(card["elements"] + card["distractions"])
    assert max(map(len, sent(tab))) == 1
    assert tab.view["pictures"] == {}


def test_a_written_list_has_its_pictures_until_the_boat_sails(start):
    tab = start(screen_reader=True).choose("ready").wait(30)
    assert tab.view["pictures"].keys() >= set(tab.game["card"]["elements"])
    assert tab.choose("ready").view["pictures"] == {}


@pytest.mark.parametrize("pace", ["full", "brisk"])
def test_the_spyglass_shows_each_thing_for_as_long_as_the_crew_thinks(start, open_tab, pace):
    tab = sail_to(start(pace=pace), "keep")
    thing = tab.game["spyglass"][0]
    for aside in ([], ["repeat"], ["explain"], ["pause", "resume"], ["keep", "undo"]):
        for intent in aside:
            tab.choose(intent).listen()
        assert (tab.now["picture"], tab.now["thing"]) == (thing, THINGS[thing].name), aside
    kind, content = tab.view["pictures"][thing]["image"].split(",")
    assert kind == "data:image/svg+xml;base64"
    assert b64decode(content) == THINGS[thing].picture.read_bytes()
    assert open_tab(tab.database).send("play").choose("yes").listen().now["picture"] == thing
    assert thing not in tab.choose("keep").view["pictures"]


def test_a_flag_shows_its_skulls_from_the_call_to_the_last_shot(start):
    tab = sail_to(start(), "fire")
    flag = f"flag_{tab.game['spyglass'][0]}"
    assert tab.now["picture"] == tab.choose("fire").now["picture"] == flag
    assert tab.listen().now["picture"] == ""


@pytest.mark.parametrize("settings", [{"pictures": False}, {"variant": "sea_wolves"}])
def test_a_voyage_can_have_no_pictures(open_tab, settings):
    tab = open_tab().send("set", settings=settings).send("play").choose("just_play").listen()
    while "yes" not in tab.answers:
        tab.move().listen()
    assert sent(tab) == [[]]
    assert tab.view["pictures"] is None


def test_pictures_go_and_come_back_at_sea(start):
    tab = sail_to(start(), "keep")
    assert tab.send("set", settings={"pictures": False}).view["pictures"] is None
    assert [*tab.send("set", settings={"pictures": True}).view["pictures"]] == [tab.now["picture"]]


def test_the_cards_turn_and_are_judged_one_by_one_and_the_wrong_ones_stay(start):
    tab = lose(start()).listen()
    game, steps = tab.game, []
    for cards in filter(None, history(tab, "landed")):
        faces = [card for card in cards if card]
        assert len(cards) == len(game["kept"])
        steps.append(len(faces) + sum(card["right"] is not None for card in faces))
    assert steps == list(range(2 * len(game["kept"]) + 1))
    wrong = {card["thing"] for card in tab.now["landed"] if not card["right"]}
    assert wrong == set(game["kept"]) - set(game["card"]["elements"]) != set()
    assert (tab.now["scene"], tab.view["pictures"].keys()) == ("lost", set(game["kept"]))


def test_a_pause_in_the_landing_holds_back_the_result(start):
    tab = sail_to(start(), "land").choose("land")
    while not tab.now["landed"][0]:
        tab.wait(0.1)
    tab.choose("pause").wait(60)
    assert (tab.now["scene"], tab.now["voyage"]["stars"], tab.now["promoted"]) == (
        "landing",
        0,
        None,
    )
    assert tab.now["landed"][-1] is None
    assert tab.choose("resume").listen().now["scene"] == "won"


def test_a_new_rank_is_shown_as_it_is_announced(open_tab):
    tab = open_tab().send("add_player", name="Mia").send("set", settings={"level": "easy"})
    while "ready" not in tab.send("play").listen().answers:
        tab.choose(tab.answers[0])
    tab = sail_to(tab, "land").choose("land")
    while not tab.now["promoted"]:
        assert tab.wait(0.1).now["speaking"]
    assert tab.now["promoted"]["players"] == ["Mia"]
    assert tab.now["promoted"]["rank"] in tab.now["captions"][-1]["text"]
    assert sail_to(tab.listen().choose("yes").listen(), "ready").now["promoted"] is None


@pytest.mark.parametrize("drawn", [False, True])
def test_a_pack_brings_a_picture_or_an_emoji(open_tab, tmp_path, drawn):
    starter.write(starter.theme(), farm := tmp_path / "farm")
    things = farm / "en/things.toml"
    things.write_text(
        things.read_text("utf-8").replace("\nname =", '\nemoji = "🚜"\nname ='), "utf-8"
    )
    files = [(f"farm/{it.relative_to(farm)}", it.read_bytes()) for it in farm.rglob("*.toml")]
    imsave(photo := BytesIO(), [[0, 1], [1, 0]], format="jpeg")
    for thing in load_pack("en", farm).things if drawn else ():
        files.append((f"farm/pictures/{thing}.JPG", photo.getvalue()))
    tab = open_tab().send("add_pack", files).send("set", settings={"screen_reader": True})
    tab.send("play").choose("just_play").choose("ready")
    image = f"data:image/jpeg;base64,{b64encode(photo.getvalue()).decode()}"
    for thing in tab.game["card"]["elements"]:
        assert tab.view["pictures"][thing] == ({"image": image} if drawn else {"emoji": "🚜"})

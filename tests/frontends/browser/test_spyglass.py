import json
from base64 import b64encode

import pytest

from isla_voice.packs.loading import load_pack

THINGS = load_pack().things
SEED = 91  # With a battle, and a thing to throw back.


@pytest.fixture
def sail(open_tab):
    def sail(**settings):
        tab = open_tab(seed=SEED).send("play").send("set", settings=settings)
        tab.listen().choose("ready").listen()
        return tab.choose("ready") if settings.get("screen_reader") else tab

    return sail


def token(tab):
    return tab.game["spyglass"][0]


def find_a_thing(tab):
    while tab.game["phase"] != "call" or token(tab) not in THINGS:
        tab.move().listen()
    return THINGS[token(tab)]


def drawing(thing):
    return b64encode(thing.picture.read_bytes()).decode()


def is_given_away(tab, thing):
    """By its name, its id or its picture."""
    public = json.dumps([tab.shown, tab.said, tab.now, tab.view["pictures"]]).lower()
    return any(it.lower() in public for it in (thing.bare, thing.picture.stem, drawing(thing)))


@pytest.mark.parametrize("settings", [{}, {"screen_reader": True}, {"pace": "brisk"}])
def test_a_secret_reaches_the_page_and_the_room_only_in_a_peek(sail, settings):
    tab, calls = sail(spyglass="secret", **settings), []
    tab.shown, tab.said = [], []
    while "land" not in tab.answers:
        now, thing = tab.now, THINGS.get(token(tab))
        if tab.game["phase"] == "call":
            parts = ("scene", "answers", "secret", "peek", "thing", "picture")
            calls.append([*map(now.get, parts), tab.view["pictures"]])
        if thing:
            for intent in ("repeat", "help", "status", "explain", "pause", "resume"):
                tab.choose(intent).listen()
            assert not is_given_away(tab, thing)
            assert thing.name[2:] in tab.send("peek", how="hold").now["peek"]["lines"][0]
            assert drawing(thing) in tab.view["pictures"][tab.now["peek"]["shows"]]["image"]
            tab.send("peek", how="stop").shown = []
            assert not is_given_away(tab, thing)
        tab.shown, tab.said = [], []
        tab.move().listen()
    assert all(call == calls[0] for call in calls), "a flag looks like an island"
    assert tab.move().listen().now["scene"] == "won"


def test_a_finger_that_stays_down_is_not_shown_the_next_players_secret(sail):
    find_a_thing(tab := sail(spyglass="secret"))
    assert tab.send("peek", how="hold").move().wait(60).now["peek"]
    assert (tab.move().now["peek"], tab.now["secret"]) == (None, {"whispers": True})


@pytest.mark.parametrize(
    "end",
    [
        lambda tab: tab.wait(11),
        lambda tab: tab.send("peek", how="glance"),
        lambda tab: tab.devices(away=True).devices(away=False),
        lambda tab: tab.send("cover", covered=True),
    ],
)
def test_a_glance_does_not_stay(sail, end):
    tab = sail(spyglass="secret")
    assert tab.send("peek", how="glance").now["peek"]
    assert end(tab).now["peek"] is None


@pytest.mark.parametrize("screen_reader", [False, True])
def test_a_whisper_is_quiet_and_has_no_caption(sail, screen_reader):
    thing = find_a_thing(tab := sail(spyglass="secret", screen_reader=screen_reader))
    usual, tab.gains, tab.shown = max(tab.gains.values()), {}, []
    tab.send("peek", how="whisper").wait(8)
    assert thing.bare in " ".join(tab.gains)
    assert max(tab.gains.values()) < usual / 5
    assert thing.bare not in " ".join(tab.shown)


def test_nothing_is_whispered_to_a_cars_speakers(sail):
    thing = find_a_thing(tab := sail(spyglass="secret", profile="car"))
    tab.shown, tab.said = [], []
    assert tab.send("peek", how="whisper").wait(8).now["secret"] == {"whispers": False}
    assert not is_given_away(tab, thing)


def test_by_ear_the_chart_shows_neither_pirates_nor_a_name_before_the_captain(sail):
    tab = sail(spyglass="ear")
    while tab.game["phase"] != "fire":
        assert (tab.now["scene"], tab.now["thing"], tab.now["picture"]) == ("sea", "", "")
        tab.move().listen()
    thing = find_a_thing(tab)
    tab.move().listen()
    assert (tab.now["thing"], tab.now["picture"], tab.view["pictures"]) == ("", "", {})
    assert any(tab.wait(1).now["thing"] == thing.name for _ in range(15))
    assert [*tab.view["pictures"]] == [token(tab)]


def test_at_a_brisk_pace_the_chart_shows_each_battle_as_it_is_told(sail):
    tab = sail(pace="brisk")
    while "land" not in tab.answers:
        assert (tab.now["scene"], tab.now["thing"]) == ("sea", THINGS[token(tab)].name)
        tab.move().listen()
    assert any('"scene": "battle"' in change for change in tab.shown)

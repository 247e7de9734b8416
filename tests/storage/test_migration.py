"""Homes and browser stores, exactly as earlier releases wrote them, open whole."""

import json
import shutil
from pathlib import Path

import pytest

from isla_voice.dialogue.state import Moment
from isla_voice.frontends.assist.satellites import Satellites
from isla_voice.records import migration
from isla_voice.table import Request, Venue
from tests.support.family import Box, Computer, Phone, uploads

STORED = Path(__file__).parent
SECOND = [("Ben", 6), ("Ivy", 3), ("Mia", 9), ("Mum", 3), ("Sam", 3), ("Zoe", 3)]


def opened(name, folder, host=Computer):
    return host(shutil.copytree(STORED / name, folder, dirs_exist_ok=True))


def is_as_stored(game, path):
    stored = json.loads((STORED / path).read_text())["voyage"]["game"]
    now = {"kept": [*game.kept], "spyglass": [*game.spyglass], "sails": game.sails}
    return now.items() <= stored.items()


def carry_on(crew):
    """The Captain offers a new map for so old a voyage."""
    return crew.say("no" if crew.moment is Moment.OLD_MAP else "yes")


@pytest.mark.parametrize(
    ("name", "names", "stars", "best_challenge"),
    [
        # Logbook format 1, with three wins. One thing of the map is in the sea.
        ("challenge", ["Ana", "Ben"], 3 * 2 + 2, 7),
        # Logbook format 2, with four wins. The whole map is back in the spyglass.
        ("refilled", ["Mango", "Pickles"], 4 * 2 + 1, 0),
    ],
)
def test_a_voyage_from_before_stars_finishes_and_its_crew_has_the_old_wins(
    tmp_path, name, names, stars, best_challenge
):
    home = opened(f"before_stars/{name}", tmp_path)
    with home.sitting(resume=True) as crew:
        assert "Lookout" in crew.play_until(Moment.AGAIN).said + crew.say("read the logbook")
        assert crew.state.logbook.standing(crew.state.crew[0]).best_challenge == best_challenge
    assert home.stars() == [(it, stars) for it in names]
    with home.sitting(overrides={"players": ("Cy",)}) as guest:
        assert "no stars yet" in guest.say("read the logbook")


def test_the_first_releases_stars_go_to_the_crew_of_its_saved_voyage_and_never_to_a_guest(tmp_path):
    home = opened("first_release", tmp_path)
    with home.sitting(overrides={"players": ("Guest",)}) as guest:
        while guest.moment is Moment.SAME_PLAYER:
            guest.say("no")  # The kitchen speaker's pirate has some too.
        guest.win()
    with home.sitting(overrides={"players": ("Ana", "Ben")}) as family:
        carry_on(family)
        assert is_as_stored(family.game, "first_release/voyage-1.json")
    assert home.stars() == [("Ana", 4), ("Ben", 4), ("Guest", 3)]


def test_stars_with_no_name_and_no_voyage_wait_for_the_family_that_won_them(tmp_path):
    shutil.copy(STORED / "first_release/logbook.json", tmp_path)
    home = Computer(tmp_path)
    for names, answer in (("Zoe and Tom", "no"), ("Ana and Ben", "yes")):
        with home.sitting() as crew:
            assert "4 stars with no name" in crew.tell(f"we're {names}")
            crew.say(answer)
            crew.win()
    assert home.stars() == [("Ana", 7), ("Ben", 7), ("Tom", 3), ("Zoe", 3)]


@pytest.mark.parametrize(
    ("logbook", "settings", "flags", "total"),
    [
        ("logbook.json", 'crew = 2\nlevel = "easy"', {}, 6),
        ("logbook.json", "", {"crew": 2}, 6),
        (next(STORED.glob("second_release/speakers/*/logbook.json")), "", {}, 3),
    ],
    ids=["settings", "flag", "alone"],
)
def test_a_crew_that_has_always_sailed_as_pirates_goes_on_from_its_total(
    tmp_path, logbook, settings, flags, total
):
    shutil.copy(STORED / "second_release" / logbook, tmp_path)
    (tmp_path / "settings.toml").write_text(settings)
    home = Computer(tmp_path)
    with home.sitting(overrides=flags) as crew:
        assert crew.moment is not Moment.SAME_PLAYER
        crew.say("just play")
        crew.win()
    assert ("Mango", total + 3) in home.stars()


def test_each_named_player_starts_with_the_stars_of_the_pages_that_named_them(tmp_path):
    home = opened("second_release", tmp_path)
    for _ in range(2):
        with home.sitting() as crew:
            carry_on(crew)
            assert is_as_stored(crew.game, "second_release/voyage-1.json")
            assert crew.state.voyage.theme.pack.name == "our_stories"
            assert crew.state.logbook.standing().wins == 5 + 1 + 1
            crew.say("faster")
        assert home.stars() == SECOND


def test_pirates_of_the_second_release_claim_their_stars(tmp_path):
    home = opened("second_release", tmp_path)
    with home.sitting() as crew:
        crew.tell("we're Ana and Leo")
        while "as Mango" in crew.said:
            crew.say("no")  # The kitchen speaker's.
        assert "6 stars with no name" in crew.said
        crew.say("yes")
    assert home.stars() == sorted([*SECOND, ("Ana", 6), ("Leo", 6)])


def test_a_boxs_visitors_find_their_voyage(tmp_path):
    with opened("second_release", tmp_path, Box).sitting() as crew:
        crew.say("no")
        crew.tell("we're Sam and Ivy")
        carry_on(crew)
        assert is_as_stored(crew.game, "second_release/visitors/voyage-1.json")


@pytest.mark.parametrize("name", ["first_release", "second_release"])
def test_a_speaker_goes_on_from_its_open_question(tmp_path, name):
    home = opened(name, tmp_path).folder
    (save,) = (STORED / name).glob("speakers/*/voyage-1.json")
    token = json.loads(save.read_text())["voyage"]["game"]["spyglass"][0]
    house = Satellites(Request(Venue.REMOTE), home)
    house.answer("kitchen", "keep it", "en").result()
    house.close()
    saves = [json.loads(path.read_text()) for path in home.glob("voyage-*.json")]
    kept = [it["voyage"]["game"]["kept"] for it in saves if it.get("place") == save.parent.name]
    assert kept == [[token]]


def test_the_second_releases_browser_store_and_its_export_hold_the_same_stars(tmp_path):
    phone, store = Phone(tmp_path), STORED / "second_release_browser"
    phone.files = {name.partition("/")[2]: bytes(content) for name, content in uploads(store)}
    for _ in range(2):
        with phone.sitting() as crew:
            carry_on(crew)
            assert is_as_stored(crew.game, "second_release_browser/voyage-1.json")
            assert crew.state.settings.speed == 1.2
        assert phone.stars() == [("Ali", 3), ("Noor", 3)]
        phone.take_in((STORED / "second_release_export.zip").read_bytes())


OF_TOTALS = sorted({*STORED.rglob("logbook.json")} - {STORED / "third_release/logbook.json"})


@pytest.mark.parametrize("path", OF_TOTALS, ids=lambda it: it.parent.name)
def test_no_total_is_lost_and_nothing_migrates_twice(path):
    old = json.loads(path.read_text(encoding="utf-8"))
    book = migration.logbook(old)
    home = book.standing().model_dump(mode="json") | book.model_dump(
        mode="json", exclude={"voyages"}
    )
    moved = {"format", "lessons", "crews", "last_voyage", "earlier_voyages"}
    assert {key: it for key, it in old.items() if key not in moved}.items() <= home.items()
    assert migration.logbook(json.loads(book.model_dump_json())) == book
    assert book.merged(book).standing() == book.standing()


def test_the_third_releases_challenge_goes_on_though_a_map_was_once_given_up(tmp_path):
    with opened("third_release", tmp_path).sitting(resume=True) as crew:
        assert is_as_stored(crew.game, "third_release/voyage-1.json")
        standings = map(crew.state.logbook.standing, crew.state.crew)
        assert [(it.stars, it.challenge_wins) for it in standings] == [(6, 2), (6, 2)]

"""Homes from before there were stars, as earlier releases wrote them."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from isla_voice.records.logbook import Logbook
from isla_voice.records.voyage import Save
from tests.support.tables import seat, sit, words

STORED = Path(__file__).with_name("before_stars")
_MOVES = {"call": ("we are under attack", "island in sight"), "fire": ("fire",)}


def win(table):
    while (game := table.game_at_sea) and table.prompt.kind != "land":
        decision = "keep it" if game.token in game.card.elements else "throw it back"
        for line in _MOVES.get(table.prompt.kind, (decision,)):
            table.read(line)
    return words(table.read("land ho"))


@pytest.mark.parametrize(
    ("name", "crew", "stars", "best_challenge"),
    [
        # Logbook format 1, with three wins. One thing of the map is in the sea.
        ("challenge", {"names": ["Ana", "Ben"], "pirates": 0}, 3 * 2 + 2, 7),
        # Logbook format 2, with four wins. The whole map is back in the spyglass.
        ("refilled", {"names": [], "pirates": 2}, 4 * 2 + 1, 0),
    ],
)
def test_an_old_voyage_finishes_and_its_crew_has_the_old_wins(
    isla_home, name, crew, stars, best_challenge
):
    shutil.copytree(STORED / name, isla_home, dirs_exist_ok=True)
    with closing(seat(isla_home, resume=True)) as table:
        table.open()
        assert "Lookout" in win(table) + words(table.read("read the logbook"))
        table.waiting()
    (page,) = json.loads((isla_home / "logbook.json").read_text())["crews"]
    assert (page["crew"], page["stars"], page["best_challenge"]) == (crew, stars, best_challenge)
    assert json.loads((isla_home / "voyage-1.json").read_text())["format"] == 2
    assert "no stars yet" in sit(isla_home, "read the logbook", overrides={"players": ("Cy",)})[0]


@pytest.mark.parametrize("name", ["challenge", "refilled"])
def test_nothing_is_lost_and_nothing_migrates_twice(name):
    old = json.loads(text := (STORED / name / "logbook.json").read_text())
    book = Logbook.model_validate_json(text)
    assert json.loads(book.as_file()).items() >= {**old, "format": 3}.items()
    save = Save.model_validate_json((STORED / name / "voyage-1.json").read_text())
    assert [type(it).model_validate_json(it.as_file()) for it in (book, save)] == [book, save]

import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isla_voice.packs import loading
from isla_voice.rules.game import Phase, Result
from isla_voice.table import Venue
from tests.support.packs import make_theme
from tests.support.tables import ONE_TURN, SAILING, seat, sit, words

STORED = Path(__file__).with_name("format_1")


def test_each_stored_file_of_format_1_opens_whole(isla_home):
    shutil.copytree(STORED, isla_home, dirs_exist_ok=True)
    said, table = sit(isla_home, "no", venue=Venue.TYPED)
    assert "long while" in said
    game = table.game_at_sea
    stored = json.loads((STORED / "voyage-1.json").read_text(encoding="utf-8"))["voyage"]["game"]
    assert (list(game.kept), list(game.spyglass)) == (stored["kept"], stored["spyglass"])
    assert (game.sails, game.holder) == (stored["sails"], stored["holder"])
    assert (table.settings.speed, table.settings.players) == (1.2, ("Zoë", "Ben"))
    assert table.phrasebook.match("teep", ["keep"])
    assert "one win" in sit(isla_home, "no", "new voyage", "yes", "read the logbook")[0]
    assert not list(isla_home.glob("*damaged*"))


def test_a_voyage_is_saved_at_each_move_and_resumed(isla_home):
    _, left = sit(isla_home, *SAILING)
    _, resumed = sit(isla_home, resume=True)
    assert resumed.game_at_sea == left.game_at_sea
    assert resumed.prompt.kind == "call"


def test_a_voyage_follows_its_pack_to_another_folder(isla_home, tmp_path):
    make_theme(tmp_path / "farm")
    _, left = sit(isla_home, *SAILING, pack=tmp_path / "farm")
    moved = (tmp_path / "farm").rename(tmp_path / "moved")
    loading._source.cache_clear()  # As in a new process.
    assert left.game_at_sea
    assert sit(isla_home, resume=True, pack=moved)[1].game_at_sea == left.game_at_sea


def test_restarting_cannot_reroll_a_die(isla_home, tmp_path):
    sit(isla_home, "ready", "ready", seed=5)
    shutil.copytree(isla_home, tmp_path / "copy")
    games = [
        sit(h, *ONE_TURN * 3, resume=True)[1].game_at_sea for h in (isla_home, tmp_path / "copy")
    ]
    assert games[0].battles
    assert games[0] == games[1]


def test_a_list_that_was_left_open_is_replaced_and_never_shown_again(isla_home):
    sit(isla_home, "ready", seed=1)
    old = json.loads((isla_home / "voyage-1.json").read_text())["voyage"]["game"]["card"]
    said, table = sit(isla_home, resume=True)
    new = json.loads((isla_home / "voyage-1.json").read_text())["voyage"]["game"]["card"]
    assert new != old
    assert not any(table.pack.things[element].name in said.lower() for element in old["elements"])


def test_a_seeded_voyage_never_replaces_an_unfinished_one(isla_home):
    sit(isla_home, *SAILING)
    family = (isla_home / "voyage-1.json").read_bytes()
    for seed in (1, 2):
        _, latest = sit(isla_home, "ready", "ready", seed=seed)
    assert (isla_home / "voyage-1.json").read_bytes() == family
    assert len(list(isla_home.glob("voyage-*"))) == 2
    assert sit(isla_home, resume=True)[1].game_at_sea == latest.game_at_sea


def test_a_seed_gives_the_same_voyage_whatever_was_remembered(isla_home):
    first, _ = sit(isla_home, "ready", "ready", *ONE_TURN, seed=4)
    sit(isla_home, "no", "three", "expert", "speak French")
    assert sit(isla_home, "ready", "ready", *ONE_TURN, seed=4)[0] == first


def test_an_ending_that_nobody_heard_is_told_at_the_next_launch(isla_home):
    table = seat(isla_home, seed=1)
    table.open()
    for line in ("ready", "ready", *(*ONE_TURN, "land ho") * 20):
        if table.prompt.kind != "again":
            table.read(line)
    table.close()
    assert "how our last voyage ended" in sit(isla_home)[0]
    assert "how our last voyage ended" not in sit(isla_home)[0]


def test_two_games_at_once_keep_to_their_own_voyages_and_share_the_rest(isla_home):
    tables = [seat(isla_home) for _ in range(2)]
    for table in tables:
        table.open()
    for line in SAILING:
        for table in tables:
            table.read(line)
    tables[0].read("faster")
    tables[1].read("louder")
    third = seat(isla_home, resume=True)
    third.open()
    assert third.game_at_sea is None
    assert (third.settings.speed, third.settings.volume) == (1.2, 9)
    for table in (*tables, third):
        table.close()
    saved = [json.loads(path.read_text()) for path in sorted(isla_home.glob("voyage-*"))]
    assert [save["voyage"]["game"]["seed"] for save in saved] == [
        t.game_at_sea.seed for t in tables
    ]


@pytest.mark.parametrize("name", ["voyage-1.json", "logbook.json", "settings.toml"])
@pytest.mark.parametrize("damage", [b'{"format": 1, "voy', b"\0" * 64, b"[" * 100_000, b"[]"])
def test_a_damaged_file_is_set_aside_and_the_game_says_so(isla_home, name, damage):
    for _ in range(2):
        (isla_home / name).write_bytes(damage)
        said, _ = sit(isla_home, "just play")
        assert "aside" in said
    assert [path.read_bytes() for path in isla_home.glob("*damaged*")] == [damage] * 2


def test_files_from_a_newer_release_are_left_untouched(isla_home):
    newer = {"voyage-1.json": '{"format": 5}', "logbook.json": '{"format": 6}'}
    newer["settings.toml"] = "format = 2\nspeed = 2\n"
    for name, text in newer.items():
        (isla_home / name).write_text(text)
    said, table = sit(isla_home, "faster", *SAILING)
    assert said.count("newer version") == 3
    assert {name: (isla_home / name).read_text() for name in newer} == newer
    assert sit(isla_home, resume=True)[1].game_at_sea == table.game_at_sea


def test_a_full_disk_gets_one_warning_and_keeps_the_last_good_save(isla_home, monkeypatch):
    _, saved = sit(isla_home, *SAILING)

    def no_space(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_space)
        said, table = sit(isla_home, "faster", *ONE_TURN, resume=True)
    assert said.count("nothing will be saved") == 1
    assert table.game_at_sea != saved.game_at_sea
    assert sit(isla_home, resume=True)[1].game_at_sea == saved.game_at_sea


def test_a_home_that_cannot_be_made_gets_one_warning(tmp_path):
    (tmp_path / "file").touch()
    said, table = sit(tmp_path / "file" / "home", "faster", *SAILING)
    assert said.count("nothing will be saved") == 1
    assert table.game_at_sea


def _places(value, path=()):
    inside = enumerate(value) if isinstance(value, list) else ()
    for key, item in value.items() if isinstance(value, dict) else inside:
        yield (*path, key)
        yield from _places(item, (*path, key))


_ODD_VALUES = st.sampled_from(
    [None, -1, 0, 1, 2, 7, 10**30, 1e308, True, "", "owl", "whale", "no such", "\0", [], [1], {}]
) | st.sampled_from([*Phase, *Result])


@pytest.mark.slow
@settings(max_examples=120)
@given(st.data(), st.sampled_from(["voyage-1.json", "logbook.json"]), _ODD_VALUES)
def test_no_value_in_a_stored_file_can_crash_the_game(tmp_path_factory, data, name, odd):
    home = tmp_path_factory.mktemp("odd")
    record = holder = json.loads((STORED / name).read_text(encoding="utf-8"))
    *parents, key = data.draw(st.sampled_from(list(_places(record))))
    for parent in parents:
        holder = holder[parent]
    holder[key] = odd
    (home / name).write_text(json.dumps(record))
    table = seat(home, resume=True)
    table.open()
    for line in ("undo that", "where are we", *SAILING, *ONE_TURN, "land ho", "read the logbook"):
        assert words(table.read(line))
    table.close()


def test_a_familys_voyage_is_offered_before_a_later_seeded_one(isla_home):
    _, family = sit(isla_home, *SAILING)
    sit(isla_home, "ready", "ready", seed=1)
    assert sit(isla_home, "yes")[1].game_at_sea == family.game_at_sea


def test_any_number_of_crews_can_leave_a_voyage_unfinished(isla_home):
    for crew in range(52):
        said, _ = sit(isla_home, "just play", "quit", overrides={"players": (f"Ana {crew}",)})
        assert "saved" in said
        assert "cannot" not in said
    assert "only Ana 0 aboard" in sit(isla_home, overrides={"players": ("Ana 0",)})[0]

"""Nothing that was won is lost or counted twice, and no save is claimed that failed."""

import json
import os
import shutil
from contextlib import closing

import pytest

from isla_voice.storage import disk
from tests.support.tables import ONE_TURN, SAILING, seat, sit, words


def finish(table):
    for line in (*ONE_TURN, "land ho") * 20:
        if table.read(line).prompt.kind == "again":
            return
    raise AssertionError("The voyage never ended")


def logbook(home):
    return json.loads((home / "logbook.json").read_text())


def no_space(_):
    raise OSError(28, "No space left on device")


@pytest.mark.parametrize("parting", ["quit", "pause"])
def test_no_save_is_claimed_after_a_write_has_failed(isla_home, monkeypatch, parting):
    with closing(seat(isla_home)) as table:
        table.open()
        table.read("just play")
        monkeypatch.setattr(os, "fsync", no_space)
        table.read("ready")
        said = words(table.read(parting))
    assert "saved" not in said
    assert ("could not save" in said) == (parting == "quit")


def test_what_could_not_be_written_is_written_once_the_disk_has_room(isla_home, monkeypatch):
    with closing(seat(isla_home)) as table:
        table.open()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", no_space)
            for line in ("faster", "just play", "ready", "ready"):
                table.read(line)
        assert "saved" in words(table.read("quit"))
    _, resumed = sit(isla_home, resume=True)
    assert (resumed.game_at_sea, resumed.settings.speed) == (table.game_at_sea, 1.2)
    assert "goal" in logbook(isla_home)["players"][0]["lessons"]


def test_a_file_that_another_program_holds_is_written_only_when_it_is_free(isla_home, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_PATIENCE", 0)
    settings = isla_home / "settings.toml"
    with closing(seat(isla_home)) as table:
        table.open()
        with disk.Disk(isla_home).lock_for(settings):
            assert "holding settings.toml" in words(table.read("faster"))
            assert not settings.exists()
        table.read("help")
    assert "speed = 1.2" in settings.read_text()


def test_an_earlier_copy_of_a_finished_voyage_is_not_played_again(isla_home, tmp_path):
    sit(isla_home, "just play", "ready", "ready")
    before_the_ending = shutil.copy(isla_home / "voyage-1.json", tmp_path)
    with closing(seat(isla_home, resume=True)) as table:
        table.open()
        finish(table)
        table.waiting()
    shutil.copy(before_the_ending, isla_home)
    assert "no saved voyage" in sit(isla_home, resume=True)[0]
    assert len(logbook(isla_home)["voyages"]) == 1


def test_a_seeded_voyage_stays_out_of_the_logbook_even_when_it_is_resumed(isla_home):
    sit(isla_home, "ready", "ready", seed=1)
    with closing(seat(isla_home, resume=True)) as table:
        table.open()
        finish(table)
        table.waiting()
    assert not (isla_home / "logbook.json").exists()
    assert "I read the map only once" in sit(isla_home, *SAILING)[0]


def test_a_resumed_seeded_voyage_promises_no_rank(isla_home):
    sit(isla_home, "ready", "ready", seed=1, overrides={"pace": "brisk"})
    with closing(seat(isla_home, resume=True)) as table:
        table.open()
        while table.prompt.kind == "decide":
            game = table.game_at_sea
            table.waiting()
            table.read("keep it" if game.token in game.card.elements else "throw it back")
        said = words(table.read("land ho"))
        assert all(part in said for part in ("Three stars", "stays out of the logbook"))
        assert "rank" not in said + words(table.read("read the logbook"))

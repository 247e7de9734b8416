import os
from pathlib import Path

import pytest

from isla_voice.storage.renaming import move_into_place


@pytest.fixture
def refusals(monkeypatch):
    """As Windows refuses while a virus scanner reads a file: once for each item in the list."""
    left, replace = [], Path.replace

    def unless_held(draft, place):
        if left:
            raise left.pop()
        return replace(draft, place)

    monkeypatch.setattr(Path, "replace", unless_held)
    return left


def test_a_file_that_is_held_for_a_moment_still_lands(tmp_path, refusals):
    (tmp_path / "draft").write_text("new")
    refusals += [PermissionError()] * 2
    move_into_place(tmp_path / "draft", tmp_path / "save")
    assert (tmp_path / "save").read_text() == "new"


def test_all_of_a_draft_is_on_the_disk_before_it_is_moved(tmp_path, monkeypatch):
    (weights := tmp_path / "draft/am/final.mdl").parent.mkdir(parents=True)
    weights.touch()
    wanted, flushed = [(weights.stat().st_ino, False), (tmp_path.stat().st_ino, True)], []
    place = tmp_path / "model"
    monkeypatch.setattr(
        os, "fsync", lambda it: flushed.append((os.fstat(it).st_ino, place.exists()))
    )
    move_into_place(tmp_path / "draft", place)
    assert flushed == wanted


def test_a_file_that_is_held_for_good_is_given_up(tmp_path, refusals):
    refusals += [PermissionError()] * 100
    with pytest.raises(PermissionError):
        move_into_place(tmp_path / "draft", tmp_path / "save")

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


def test_a_file_that_is_held_for_good_is_given_up(tmp_path, refusals):
    refusals += [PermissionError()] * 100
    with pytest.raises(PermissionError):
        move_into_place(tmp_path / "draft", tmp_path / "save")

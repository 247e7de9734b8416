import shutil
from itertools import count
from pathlib import Path

import pytest

from isla_voice.packs import starter
from isla_voice.packs.installed import identity, install, installed, plan, remove
from isla_voice.packs.loading import load_pack
from tests.support.packs import make_pack, story

GRANDMA = {"en/stories.toml": story(title="Grandma's Teeth")}
HOLIDAY = {"en/stories.toml": story(title="The Lost Bucket")}


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def new(folder):
    starter.write(starter.story(), folder)
    return folder


def edit(file, old, new):
    assert old in file.read_text("utf-8")
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def titles(home):
    return {it.name: load_pack("en", it.path).stories["sock"].title for it in installed(home)}


def test_new_packs_are_named_after_their_folders_and_keep_their_identity(tmp_path, home):
    grandma, holiday = new(tmp_path / "grandma"), new(tmp_path / "holiday")
    packs = [install(grandma, home), install(holiday, home)]
    assert installed(home) == packs
    assert [pack.name for pack in packs] == ["Grandma", "Holiday"]
    assert identity(grandma.rename(tmp_path / "moved")) == packs[0].identity != packs[1].identity


@pytest.mark.parametrize("name", ["ours", "the very long tale of all our summer holidays"])
def test_a_different_pack_with_the_same_name_is_kept_beside(tmp_path, home, name):
    paths = [new(tmp_path / parent / name) for parent in "abc"]
    packs = [install(path, home) for path in paths]
    assert {*installed(home)} == {*packs}
    assert len({pack.name for pack in packs}) == 3
    assert packs[1].name.endswith(" 2")
    remove(packs[0])
    assert install(paths[1], home) == packs[1]


def test_a_renamed_pack_is_updated_in_its_folder_and_takes_no_other_packs_name(tmp_path, home):
    first = install(path := new(tmp_path / "grandma"), home)
    install(new(tmp_path / "holiday"), home)
    edit(path / "pack.toml", "Grandma", "Holiday")
    assert (plan(path, home).replaces, plan(path, home).doubtful) == (first, False)
    assert install(path, home) == installed(home)[0]
    assert [(it.id, it.name) for it in installed(home)] == [
        ("grandma", "Holiday 2"),
        ("holiday", "Holiday"),
    ]


def test_a_copied_folder_with_another_name_and_other_stories_is_doubtful(tmp_path, home):
    install(new(tmp_path / "grandma"), home)
    holiday = shutil.copytree(tmp_path / "grandma", tmp_path / "holiday")
    (holiday / "en/stories.toml").write_text(story())
    assert not plan(holiday, home).doubtful
    edit(holiday / "pack.toml", "Grandma", "Holiday")
    assert plan(holiday, home).doubtful
    install(holiday, home, keep_both=True)
    assert [pack.name for pack in installed(home)] == ["Grandma", "Holiday"]


def test_two_packs_with_no_id_can_both_be_kept_and_each_updated(tmp_path, home):
    grandma, holiday = make_pack(tmp_path / "a", GRANDMA), make_pack(tmp_path / "b", HOLIDAY)
    first = install(grandma, home)
    assert first.identity == first.id == "ours"
    assert (plan(holiday, home).replaces, plan(holiday, home).doubtful) == (first, True)
    second = install(holiday, home, keep_both=True)
    assert identity(second.path) == second.identity != first.identity
    for path, pack in ((grandma, first), (holiday, second)):
        edit(path / "en/stories.toml", "Warm feet", "Hot feet")
        assert not plan(path, home).doubtful
        assert install(path, home, keep_both=True) == pack
    assert titles(home) == {"Ours": "Grandma's Teeth", "Ours 2": "The Lost Bucket"}


class Killed(BaseException):
    pass


def test_a_kill_at_any_step_of_an_install_leaves_one_whole_copy(tmp_path, monkeypatch):
    old, newer = make_pack(tmp_path / "a", GRANDMA), make_pack(tmp_path / "b", HOLIDAY)
    found = []
    for last in count():
        install(old, home := tmp_path / f"home{last}")
        steps = count()

        def fatal(real, last=last, steps=steps):
            def step(*given, **named):
                if next(steps) == last:
                    raise Killed
                return real(*given, **named)

            return step

        with monkeypatch.context() as patch:
            for owner, name in ((Path, "rename"), (Path, "mkdir"), (shutil, "rmtree")):
                patch.setattr(owner, name, fatal(getattr(owner, name)))
            try:
                install(newer, home)
                break
            except Killed:
                pass
        found.append(titles(home)["Ours"])
        remove(*installed(home))
        assert installed(home) == []
    assert {*found} == {"Grandma's Teeth", "The Lost Bucket"}

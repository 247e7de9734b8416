"""Packs, saves and logbooks name built-in things by id. One that names a lost id is refused.

Lines are not listed: a pack that rewords one that has gone still opens.
"""

from pathlib import Path

from isla_voice.packs.loading import load_pack
from tests.support.packs import every_set

RELEASED = Path(__file__).with_name("released_ids.txt")


def built_in_ids():
    yield from (f"command {each.intent} {each.slot}".strip() for each in load_pack().phrases)
    for kind in ("things", "islands", "stories", "sounds"):
        yield from (f"{kind} {name}" for each in every_set() for name in getattr(each, kind))


def test_no_released_id_has_gone():
    assert set(RELEASED.read_text("utf-8").splitlines()) - set(built_in_ids()) == set()


def test_each_new_id_is_listed_for_release():
    assert set(built_in_ids()) - set(RELEASED.read_text("utf-8").splitlines()) == set()

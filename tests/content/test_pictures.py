"""The built-in pictures: one for each thing, made of plain shapes."""

from itertools import product
from xml.etree import ElementTree

import pytest

from isla_voice.packs.loading import load_pack

SETS = load_pack().sets
SHAPES = {"svg", "g", "path", "circle", "ellipse", "rect"}


@pytest.mark.parametrize(("language", "islands"), list(product(["en", "fr", "es"], SETS)))
def test_every_thing_has_a_picture_of_its_own(language, islands):
    things = load_pack(language, None, islands).things
    assert [key for key, thing in things.items() if not thing.picture] == []
    assert len({thing.picture.read_bytes() for thing in things.values()}) == len(things)


@pytest.mark.parametrize("islands", SETS)
def test_a_picture_has_no_words_so_it_suits_every_language(islands):
    for key, thing in load_pack("en", None, islands).things.items():
        drawn = {it.tag for it in ElementTree.parse(thing.picture).iter()}
        assert drawn <= {f"{{http://www.w3.org/2000/svg}}{shape}" for shape in SHAPES}, key

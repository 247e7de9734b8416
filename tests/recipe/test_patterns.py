from random import Random

import pytest

from training.patterns import any_reading, readings

WORDS = {"it": ["it", "that [one]"]}


def test_a_pattern_gives_every_line_its_share():
    assert readings(["[okay,] keep <it> | (bin|toss) it"], WORDS, whole=16) == pytest.approx(
        {"keep it": 2, "keep that": 1, "keep that one": 1, "bin it": 4, "toss it": 4}
        | {"okay, keep it": 2, "okay, keep that": 1, "okay, keep that one": 1}
    )


def test_a_drawn_line_is_one_of_them():
    pattern, chance = "[(yes|yeah [then]) ,] keep <it>", Random(0)
    drawn = {any_reading(pattern, WORDS, chance) for _ in range(500)}
    assert drawn == set(readings(pattern, WORDS))
    assert "yeah then, keep that one" in drawn

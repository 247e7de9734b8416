"""Chance that comes from a seed, so that restarting cannot reroll anything."""

from collections.abc import Container, Iterable
from random import Random
from typing import TypeVar

T = TypeVar("T")
FAVOUR = 3  # A favoured item falls in the first third.


def chance(seed: int, *purpose: object) -> Random:
    """A stream of its own for each purpose, so that one draw never disturbs another."""
    return Random(":".join(map(str, (seed, *purpose))))


def shuffled(items: Iterable[T], luck: Random, favoured: Container[T] = ()) -> tuple[T, ...]:
    # Only random() is promised to give the same numbers in every Python.
    return tuple(sorted(items, key=lambda it: luck.random() / (FAVOUR if it in favoured else 1)))


def pick(items: Iterable[T], luck: Random) -> T:
    return shuffled(items, luck)[0]


def next_seed(seed: int) -> int:
    return int(chance(seed, "next").random() * 2**48)

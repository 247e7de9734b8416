"""What comes in the box: levels, tokens, cards and the cannon's die."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

MOST_PLAYERS = 8


class Level(StrEnum):
    EASY = auto()
    NORMAL = auto()
    EXPERT = auto()

    def step(self, by: int) -> "Level | None":
        return dict(enumerate(Level)).get([*Level].index(self) + by)


@dataclass(frozen=True)
class Card:
    """A treasure card. A generated island has no id."""

    id: str
    elements: tuple[str, ...]
    distractions: tuple[str, ...] = ()

    @property
    def length(self) -> int:
        """Of the list, as the crew hears it."""
        return len(self.elements + self.distractions)


@dataclass(frozen=True)
class LevelRules:
    keep: int  # Tokens to keep before the boat can land.
    listed: int  # Elements on a card.
    distractions: int  # Distractions on a card.
    elements: tuple[str, ...]  # The elements in the spyglass.
    flags: tuple[int, ...]  # The flags in the spyglass, by their skulls.
    cards: tuple[Card, ...]
    favoured: tuple[str, ...] = ()  # Elements that come round more often.

    @property
    def length(self) -> int:
        return self.listed + self.distractions


@dataclass(frozen=True)
class Components:
    sails: int
    die: tuple[bool, ...]  # One entry a face: whether it is an explosion.
    levels: Mapping[Level, LevelRules]
    distractions: Mapping[str, str | None]  # Each one, and the element that it nearly is.

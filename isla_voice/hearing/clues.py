"""The chance that a turn gave a command: a logistic model of what speaks for and against it.

Its weights are fitted by `training/calibration.py`, and kept beside the network.
"""

from collections.abc import Mapping
from math import exp, log
from typing import NamedTuple

_FLOOR = 0.01  # No witness is trusted to be nearer than this to certainty, either way.


class Clues(NamedTuple):
    """Each is 0 where it says nothing, and its weight gives its sign."""

    base: float = 1
    # For it.
    network_hears: float = 0
    network_is_sure: float = 0
    recogniser_is_sure: float = 0  # As far as the network is deaf to it.
    a_clause: float = 0  # As in "Fire! Go on, Ben".
    the_end: float = 0  # Of a turn in which the network may have taken two people for one.
    # Against it.
    learnt: float = 0  # The recogniser alone is sure of a phrase that the network knows well.
    contradicted: float = 0  # The recogniser hears another command.
    outvoted: float = 0  # The network does.
    blurred: float = 0  # In noise, the network spells what it has heard most often.
    led_into: float = 0  # It may be the same person who speaks just before.
    goes_on: float = 0  # Or just after.
    slight: float = 0  # Noise is often written as "yeah" or "go on".
    partial: float = 0  # The transcript has other words beside it, which may only be misspelt.

    def chance(self, weights: Mapping[str, float]) -> float:
        return 1 / (1 + exp(-sum(weights[name] * it for name, it in self._asdict().items())))


def above_nothing(chance: float) -> float:
    """It grows fastest among small chances."""
    return log(1 + chance / _FLOOR)


def near_certain(chance: float) -> float:
    """It grows fastest among large ones."""
    return log(1 + _FLOOR) - log(1 + _FLOOR - chance)

"""Lines of phonemes in a prefix tree, and a beam search that follows them through a sound."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

import numpy as np
import numpy.typing as npt

Chances = npt.NDArray[np.float64]
Indices = npt.NDArray[np.integer]

_GAIN = 20.0  # The network gives a phoneme about one chance in so many, before it hears anything.
_BEAM, _WIDEST = 1e-7, 300


class Step(NamedTuple):
    """Where the search is after a frame, and which nodes it entered in that frame."""

    nodes: Indices
    chances: Chances
    entered: Indices
    entering: Chances


class PrefixTree(NamedTuple):
    """Its nodes are in order of depth, from the root."""

    sounds: Indices
    children: Indices  # Those of a node run from its own entry to the next node's.
    weights: Chances  # Of the line that ends at each node, if one does.
    labels: Indices

    @classmethod
    def of(cls, stored: Mapping[str, Any], name: str) -> Self:
        parts = ("sounds", "branches", "weights", "labels")
        sounds, branches, weights, labels = (stored[f"{name}.{it}"] for it in parts)
        return cls(sounds, np.concatenate([[1], branches]).cumsum(dtype="i4"), weights, labels)

    def follow(self, frames: Chances, starts: Chances) -> Iterator[Step]:
        """A frame has the chance of each phoneme, and then of none. A line may start at any."""
        nodes, chances = np.zeros(0, int), np.zeros(0)
        for frame, start in zip(frames, starts, strict=False):
            parents = np.concatenate([nodes, [0]])
            ends = self.children[parents + 1]
            counts = ends - self.children[parents]
            entered = (ends - counts.cumsum()).repeat(counts) + np.arange(counts.sum())
            entering = _GAIN * frame[self.sounds[entered]]
            entering *= np.append(chances, start).repeat(counts)
            chances = np.append(chances * (frame[self.sounds[nodes]] + frame[-1]), entering)
            kept = np.argsort(-chances)[: min(_WIDEST, np.count_nonzero(chances > _BEAM))]
            nodes, places = np.unique(np.append(nodes, entered)[kept], return_inverse=True)
            chances = np.bincount(places, chances[kept]).astype(float)
            yield Step(nodes, chances, entered, entering)

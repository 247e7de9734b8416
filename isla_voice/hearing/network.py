"""What the trained network finds in the last few seconds: turns, and the phrase that each may be.

`training/README.md` says how it was made.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from isla_voice.hearing.whisper.features import log_mel
from isla_voice.ports.speech import Features, Logs, RunNetwork
from isla_voice.sound.samples import HEARING_RATE, Samples

FRAME = HEARING_RATE // 25  # Samples.
WINDOW = 80 * FRAME
QUIET, TALK, PHRASES = range(3)  # The labels. Each phrase has one, from there on.
SOUNDS = 127  # The phonemes that it can spell with.

_SHORTEST, _LONGEST_SOUND = 4, 15  # Frames: of a turn, and of a phoneme.
_AN_EDGE, _IN_COMMON, _A_SOUND, _WORTH_KEEPING = 0.4, 0.15, 0.4, 0.005  # Chances.


@dataclass(frozen=True)
class Network:
    run: RunNetwork
    phrases: Sequence[str]
    weights: Mapping[str, float]  # Of `hearing.clues`.
    trees: Mapping[str, Any]  # Of `hearing.lexicon`.

    @classmethod
    def of(cls, run: RunNetwork, description: bytes, trees: bytes) -> Self:
        """From the contents of `models/listener.toml` and `models/listener.npz`."""
        known = tomllib.loads(description.decode())
        return cls(run, known["phrases"], known["weights"], dict(np.load(BytesIO(trees))))


class Spelling(NamedTuple):
    """For each frame of a window, the chances of an edge and of each phoneme."""

    edges: Logs
    sounds: Logs
    own: range  # The turn's frames.


@dataclass(frozen=True)
class Turn:
    """One person's words. It begins and ends at samples of the stream."""

    start: int
    end: int
    phrases: Mapping[str, float]  # The chance that it is each of these. The rest is talk.
    edges: tuple[float, float] = (0, 0)  # The chances that it really begins and ends there.
    blur: float = 0  # The share of its sound that is not its likeliest phonemes.
    spelling: Spelling | None = field(default=None, repr=False, compare=False)


def features(sound: Samples) -> Features:
    """They are the same however loud the sound is."""
    return log_mel(sound - sound.mean(), WINDOW / HEARING_RATE)


async def find_turns(network: Network, sound: Samples, now: int) -> list[Turn]:
    """`sound` is the WINDOW that ends `now`. A turn that is still going on ends now too."""
    frames = await network.run(features(sound))
    edge, labels, sounds = frames[:, 0], frames[:, 1:-SOUNDS], frames[:, -SOUNDS:]
    near_edge = sliding_window_view(np.pad(edge, (1, 2)), 3).max(axis=1).tolist()
    is_voice = _softmax(labels)[:, QUIET] < 0.5
    # A dog or a car may be taken for a voice, but spells nothing. One that has just begun may yet.
    is_spelt = is_voice & (sounds.max(axis=1) > _A_SOUND)
    is_spelt[-1] |= is_voice[-1] and not is_voice[-_LONGEST_SOUND:].all()
    turns: list[Turn] = []
    for first, last in pairwise([0, *_cuts(edge, labels), len(labels)]):
        voice, spelt = (np.flatnonzero(it[first:last]) + first for it in (is_voice, is_spelt))
        if spelt.size:
            start = int(max(voice[0], spelt[0] - _LONGEST_SOUND))
            end = int(min(voice[-1] + 1, spelt[-1] + _LONGEST_SOUND))
            chances, own = _softmax(labels[start:end].mean(axis=0)), sounds[start:end]
            each = zip(network.phrases, chances[PHRASES:].tolist(), strict=True)
            phrases = {phrase: chance for phrase, chance in each if chance > _WORTH_KEEPING}
            span = (now - WINDOW + start * FRAME, now - WINDOW + end * FRAME)
            blur = 1 - float(own.max(axis=1).sum() / (own.sum() + 0.1))
            spelling = Spelling(edge, sounds, range(start, end))
            turns.append(Turn(*span, phrases, (near_edge[first], near_edge[last]), blur, spelling))
    return turns


def _cuts(edge: Logs, labels: Logs) -> list[int]:
    """The frames at which the network says that a turn changes, or changes its own mind."""
    around = np.pad(_softmax(labels)[:, :PHRASES], ((2, 1), (0, 0)), "edge")
    shifts = around[3:] - around[:-3]
    shift = np.maximum(np.abs(shifts).max(axis=1), np.abs(shifts.sum(axis=1)))
    strength = np.convolve(np.maximum(edge, shift) + edge * shift, (0.3, 0.4, 0.3), "same")
    strongest = sliding_window_view(np.pad(strength, _SHORTEST), 2 * _SHORTEST + 1).argmax(axis=1)
    cuts = np.flatnonzero((strongest == _SHORTEST) & (strength > _AN_EDGE)).tolist()
    cuts = [at for at in cuts if at >= _SHORTEST]
    # A pause between its words does not cut a phrase in two.
    pieces = [_softmax(piece.mean(axis=0))[PHRASES:] for piece in np.split(labels, cuts)]
    shared = (np.minimum(*sides).sum() for sides in pairwise(pieces))
    return [at for at, share in zip(cuts, shared, strict=True) if share < _IN_COMMON]


def _softmax(logits: Logs) -> Logs:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))

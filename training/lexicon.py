"""Writes the lines of `lines/` as the prefix trees that `hearing/lexicon.py` reads."""

from collections import Counter
from collections.abc import Iterable
from math import log2
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from isla_voice import shipped
from isla_voice.hearing.network import PHRASES, QUIET, TALK
from training import script
from training.voices import spelt

_EVENING_OUT = 0.7  # People say rare lines more often than the patterns do.
_OPENER = PHRASES  # Any label but talk.


class _Entry(NamedTuple):
    sounds: tuple[int, ...]
    weight: float
    label: int
    text: str


def write(alphabet: str, file: Path) -> None:
    """`alphabet` has the network's phonemes, in the order of its outputs."""
    arrays: dict[str, Any] = {"alphabet": np.array(alphabet)}
    for language in script.LANGUAGES:
        trees = {name: _nodes(own) for name, own in _entries(language, alphabet).items()}
        for name, nodes in trees.items():
            arrays |= {f"{language}.{name}.{part}": it for part, it in _packed(nodes).items()}
        wordings = "\n".join(it.text for it in trees["lines"] if it.label > TALK)
        arrays[f"{language}.wordings"] = np.frombuffer(wordings.encode(), "u1")
    np.savez_compressed(file, **arrays)


def _entries(language: str, alphabet: str) -> dict[str, list[_Entry]]:
    labels = {phrase: at for at, phrase in enumerate(script.phrases(), PHRASES)}

    def entry(text: str, weight: float, label: int, way: int = 1) -> _Entry:
        sounds = [alphabet.index(it) for it in spelt(text, language) if it in alphabet]
        return _Entry(tuple(sounds[::way]), weight**_EVENING_OUT, label, text)

    def talk(key: str, share: float, label: int = TALK, way: int = 1) -> list[_Entry]:
        lines = script.talk(language, key).items()
        return [entry(it, share * own, label, way) for it, own in lines]

    commands = script.commands(language).items()
    agreeing = (*talk("before_keeping", 0.03, _OPENER), *talk("before_discarding", 0.03, _OPENER))
    return {
        "lines": [
            *(entry(text, own, labels[phrase]) for (text, phrase), own in commands),
            *talk("debate", 0.6),
            *talk("chatter", 0.5),
            *talk("leads", 0.1),
            *talk("trails", 0.1),
        ],
        "before": [*talk("openers", 0.1, _OPENER), *agreeing, *talk("leads", 0.1)],
        "after": [*talk("closers", 0.07, _OPENER, -1), *talk("trails", 0.1, TALK, -1)],
    }


def _nodes(entries: Iterable[_Entry]) -> list[_Entry]:
    """Where lines sound the same, the first counts. So "keep it?" is left to its tune."""
    ends: dict[tuple[int, ...], _Entry] = {}
    for entry in entries:
        ends.setdefault(entry.sounds, entry)
    prefixes = {sounds[:at] for sounds in ends for at in range(len(sounds) + 1)}
    in_order = sorted(prefixes, key=lambda it: (len(it), it))
    return [ends.get(it) or _Entry(it, 0, QUIET, "") for it in in_order]


def _packed(nodes: list[_Entry]) -> dict[str, np.ndarray]:
    branches = Counter(node.sounds[:-1] for node in nodes[1:])
    # Powers of two take little room.
    weights = [it.weight and 2 ** round(log2(it.weight)) for it in nodes]
    return {
        "sounds": np.array([0, *(it.sounds[-1] for it in nodes[1:])], "u1"),
        "branches": np.array([branches[it.sounds] for it in nodes], "u1"),
        "weights": np.array(weights, "f2"),
        "labels": np.array([it.label for it in nodes], "u2"),
    }


if __name__ == "__main__":
    write(str(np.load(shipped.LEXICON)["alphabet"]), shipped.LEXICON)

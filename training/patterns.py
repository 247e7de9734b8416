"""The lines that a pattern such as "(a|b) [c] <word> | d" stands for."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from random import Random

Patterns = str | list[str]  # Each entry of a list is as likely as the next.

_GROUP_BEGINS = re.compile(r"[(\[]|<(\w+)>")
_RAREST = 2e-6


def any_reading(patterns: Patterns, words: Mapping[str, Patterns], chance: Random) -> str:
    text = _as_group(patterns)
    while options := _options(text, words):
        text = chance.choice(options)
    return _tidied(text)


def readings(
    patterns: Patterns, words: Mapping[str, Patterns], whole: float = 1
) -> dict[str, float]:
    """All but the rarest, each with its share of `whole`."""
    found, unfinished = defaultdict[str, float](float), [(_as_group(patterns), whole)]
    while unfinished:
        text, share = unfinished.pop()
        if not (options := _options(text, words)):
            found[_tidied(text)] += share
        elif share / len(options) > _RAREST:
            unfinished += ((it, share / len(options)) for it in reversed(options))
    return found


def _as_group(patterns: Patterns) -> str:
    return f"({patterns if isinstance(patterns, str) else '|'.join(map(_as_group, patterns))})"


def _options(text: str, words: Mapping[str, Patterns]) -> list[str]:
    """`text` with its first choice made in each way. They are equally likely."""
    if not (group := _GROUP_BEGINS.search(text)):
        return []
    before = text[: group.start()]
    if group[1]:
        return [before + _as_group(words[group[1]]) + text[group.end() :]]
    depth, cuts = 0, [group.start()]
    for at in range(group.start(), len(text)):
        depth += (text[at] in "([") - (text[at] in ")]")
        if not depth or (depth == 1 and text[at] == "|"):
            cuts.append(at)
        if not depth:
            break
    else:
        raise ValueError(f"A bracket is never closed in {text!r}.")
    after = text[cuts[-1] + 1 :]
    if group[0] == "[":
        return [before + after, f"{before}({text[cuts[0] + 1 : cuts[-1]]}){after}"]
    return [before + text[start + 1 : end] + after for start, end in pairwise(cuts)]


def _tidied(text: str) -> str:
    return re.sub(r"[ ,]+(?=[.,])", "", " ".join(text.split()))

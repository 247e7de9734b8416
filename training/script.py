"""The phrases that the network learns, and the talk that it learns to tell from them."""

import re
import tomllib
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from isla_voice.language.spelling import letters

LANGUAGES = ("en", "fr", "es")
# Real people can be made to say these, from single words. Without them, a real voice that said
# two words would always be talk.
DECOYS = ("go", "go on", "go left", "go right", "go up", "go down", "left off", "right on")
# Recordings of these exist, and none of the game's own calls. So they let a benchmark measure the
# network on real people. They get no more clips than "keep it", and all of those are synthetic.
STAND_INS = ("smart mirror", "view glass")

_WEIGHTS = {"often": 10.0, "sometimes": 2.0, "seldom": 1.0}
_REWORDED = 0.25  # This share of phrases is said in other words, under the same label.
_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_KEEPING = re.compile("keep|take|gard|prend|guard|guárd|qued|quéd")
_DISCARDING = re.compile("throw|chuck|toss|discard|jette|tiram|tíra|tiro")


class Kind(StrEnum):
    PHRASE = auto()
    DEBATE = auto()
    CHATTER = auto()
    LEAD = auto()  # "Should we": a phrase that follows it in the same voice is debate.
    TRAIL = auto()  # "Or not?"
    OPENER = auto()  # "Okay": a phrase that follows it is still that phrase.
    REAL = auto()  # Recorded talk.
    WORD = auto()  # A recorded word.


_SHARES = {
    Kind.PHRASE: 66,
    Kind.DEBATE: 13,
    Kind.CHATTER: 9,
    Kind.LEAD: 5,
    Kind.TRAIL: 5,
    Kind.OPENER: 2,
}


@dataclass(frozen=True)
class Line:
    kind: Kind
    text: str
    phrase: str = ""


@cache
def weights(language: str) -> dict[str, float]:
    """How often each phrase is said. A decision matters twice as much as the rest."""
    tiers = _read(language)["phrases"]
    decoys = dict.fromkeys(DECOYS if language == "en" else (), 1.0)
    return decoys | {
        phrase: _WEIGHTS[tier] * (2 if _decides(phrase) else 1)
        for tier in tiers
        for phrase in tiers[tier]
    }


def phrases() -> list[str]:
    return list(dict.fromkeys(phrase for language in LANGUAGES for phrase in weights(language)))


def any_phrase(language: str, chance: Random) -> str:
    return chance.choices(list(weights(language)), list(weights(language).values()))[0]


def any_line(language: str, chance: Random) -> Line:
    talk = _read(language)["talk"]
    words = _read(language)["words"] | {"lead": talk["leads"], "trail": talk["trails"]}
    match kind := chance.choices(list(_SHARES), list(_SHARES.values()))[0]:
        case Kind.PHRASE if chance.random() < _REWORDED:
            phrase, patterns = chance.choice(list(_read(language)["wordings"].items()))
            while letters(text := _fill(patterns, words, chance)) in _measured(language):
                pass
            return Line(kind, _as_said(text, talk, chance), phrase)
        case Kind.PHRASE:
            phrase = any_phrase(language, chance)
            return Line(kind, _as_said(phrase, talk, chance), phrase)
        case Kind.LEAD | Kind.OPENER:
            return Line(kind, _fill(talk[f"{kind}s"], words, chance) + ",")
        case Kind.TRAIL:
            return Line(kind, _fill(talk["trails"], words, chance))
    return Line(kind, _fill(talk[kind], words, chance))


def _decides(phrase: str) -> bool:
    return phrase in STAND_INS or bool(_KEEPING.search(phrase) or _DISCARDING.search(phrase))


def _as_said(phrase: str, talk: dict[str, Any], chance: Random) -> str:
    text, luck = phrase.rstrip(" ?"), chance.random()
    agreeing = talk["before_keeping"] if _KEEPING.search(phrase) else ""
    agreeing = talk["before_discarding"] if _DISCARDING.search(phrase) else agreeing
    if luck < 0.12 and agreeing:
        text = f"{_fill(agreeing, {}, chance)}, {text}"
    elif 0.12 <= luck < 0.22:
        text = f"{_fill(talk['openers'], {}, chance)}, {text}"
    elif 0.22 <= luck < 0.27:
        text = f"{text}, {_fill(talk['closers'], {}, chance)}"
    return text + ("?" if phrase.endswith("?") else chance.choice(".!!"))


def _fill(patterns: str | list[str], words: dict[str, Any], chance: Random) -> str:
    """One reading of "(a|b) [c] <word> | d"."""

    def choose(group: re.Match[str]) -> str:
        optional = group[2] is not None and chance.random() < 0.5
        return "" if optional else chance.choice((group[1] or group[2]).split("|"))

    text = patterns if isinstance(patterns, str) else " | ".join(patterns)
    while _INNERMOST.search(text):
        text = _INNERMOST.sub(choose, text)
    text = chance.choice(text.split("|"))
    text = re.sub(r"<(\w+)>", lambda name: _fill(words[name[1]], words, chance), text)
    return re.sub(r"[ ,]+(?=[.,])", "", " ".join(text.split()))


@cache
def _measured(language: str) -> set[str]:
    """The lines of the benchmark's family."""
    file = Path(__file__).parents[1] / "benchmarks" / "loop" / "wordings" / f"{language}.toml"
    kinds = tomllib.loads(file.read_text("utf-8")).values()
    return {letters(line) for lines in kinds for line in lines}


@cache
def _read(language: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "lines" / f"{language}.toml").read_text("utf-8"))

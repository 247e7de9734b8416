"""The phrases that the network learns, and the talk that it learns to tell from them."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from heapq import nlargest
from pathlib import Path
from random import Random
from typing import Any

from isla_voice.hearing.listener import prompt_for
from isla_voice.intents import CALLS, KEEP_OR_DISCARD, Intent
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.spelling import letters
from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack
from training.patterns import any_reading, readings

LANGUAGES = ("en", "fr", "es")
# Real people can be made to say these, from single words. Without them, a real voice that said
# two words would always be talk.
DECOYS = ("go", "go on", "go left", "go right", "go up", "go down", "left off", "right on")
RECORDED = ("yes", "no", "stop", *DECOYS)
# Recordings of these exist, and none of the game's own calls. So they let a benchmark measure the
# network on real people. They get no more clips than "keep it", and all of those are synthetic.
STAND_INS = ("smart mirror", "view glass")

_WEIGHTS = {"often": 10.0, "sometimes": 2.0, "seldom": 1.0}
_REWORDED = 0.55  # This share of phrases is said in other words, under the same label.
_MOST_LINES = 6000  # Of each kind of talk. The lexicon has no room for more.
_AGREEING: dict[object, str] = {
    Command(Intent.KEEP): "before_keeping",
    Command(Intent.DISCARD): "before_discarding",
}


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
    Kind.PHRASE: 62,
    Kind.DEBATE: 19,
    Kind.CHATTER: 10,
    Kind.LEAD: 4,
    Kind.TRAIL: 4,
    Kind.OPENER: 1,
}


@dataclass(frozen=True)
class Line:
    kind: Kind
    text: str
    phrase: str = ""


@cache
def weights(language: str) -> dict[str, float]:
    """How often each phrase is said. A decision matters twice as much as the rest."""
    return {it: weight * (1 + _decides(it)) for it, weight in _by_tier(language).items()}


def phrases() -> list[str]:
    return list(dict.fromkeys(phrase for language in LANGUAGES for phrase in _by_tier(language)))


@cache
def meanings() -> dict[str, object]:
    """What each phrase means at sea. Any other means only itself."""
    at_sea = prompt_for((*CALLS, *KEEP_OR_DISCARD, Intent.FIRE))
    books = {language: Phrasebook.of(load_pack(language)) for language in LANGUAGES}
    return {
        phrase: book.understand(phrase, at_sea) or phrase
        for language, book in books.items()
        for phrase in _by_tier(language)
    }


def commands(language: str) -> dict[tuple[str, str], float]:
    """Nearly every wording with its phrase, and how often each is said."""
    own, lengths = _read(language)["wordings"], _lengths(language)
    found: dict[tuple[str, str], float] = {}
    for phrase, length in zip(own, lengths, strict=True):
        said = readings(own[phrase], _words(language), _REWORDED * length / sum(lengths))
        found |= {(text, phrase): share for text, share in said.items()}
    share = (1 - _REWORDED) / sum(weights(language).values())
    return {(it, it): share * weight for it, weight in weights(language).items()} | {
        it: own for it, own in found.items() if it[0] not in weights(language)
    }


def talk(language: str, key: str) -> dict[str, float]:
    """The likeliest lines of one list in `[talk]`, and how often each is said."""
    said = readings(_read(language)["talk"][key], _words(language))
    return dict(nlargest(_MOST_LINES, said.items(), key=lambda it: it[1]))


def any_phrase(language: str, chance: Random) -> str:
    return chance.choices(list(weights(language)), list(weights(language).values()))[0]


def any_line(language: str, chance: Random, unseen: bool) -> Line:
    """Real debate has shapes that training never saw, so calibration has `unseen` ones."""
    talk, words = _read(language)["talk"], _words(language)
    match kind := chance.choices(list(_SHARES), list(_SHARES.values()))[0]:
        case Kind.PHRASE if chance.random() < _REWORDED:
            own = _read(language)["wordings"]
            (phrase,) = chance.choices(list(own), _lengths(language))
            text = _unmeasured(own[phrase], words, chance)
            return Line(kind, _as_said(text, phrase, talk, chance), phrase)
        case Kind.PHRASE:
            phrase = any_phrase(language, chance)
            return Line(kind, _as_said(phrase, phrase, talk, chance), phrase)
        case Kind.LEAD | Kind.OPENER:
            return Line(kind, any_reading(talk[f"{kind}s"], words, chance) + ",")
        case Kind.DEBATE if unseen:
            return Line(kind, _unmeasured(talk["unseen_debate"], words, chance))
        case Kind.TRAIL:
            return Line(kind, any_reading(talk["trails"], words, chance))
    return Line(kind, _unmeasured(talk[kind], words, chance))


def _by_tier(language: str) -> dict[str, float]:
    tiers = _read(language)["phrases"]
    decoys = dict.fromkeys(DECOYS if language == "en" else (), 1.0)
    return decoys | {phrase: _WEIGHTS[tier] for tier in tiers for phrase in tiers[tier]}


def _words(language: str) -> dict[str, Any]:
    talk = _read(language)["talk"]
    return {**_read(language)["words"], "lead": talk["leads"], "trail": talk["trails"]}


def _lengths(language: str) -> list[int]:
    """A command that is said in more ways is drawn more often."""
    return [len(str(it)) for it in _read(language)["wordings"].values()]


def _decides(phrase: str) -> bool:
    return phrase in STAND_INS or meanings()[phrase] in _AGREEING


def _as_said(words: str, phrase: str, talk: dict[str, Any], chance: Random) -> str:
    text, luck = words.rstrip(" ?"), chance.random()
    agreeing = talk.get(_AGREEING.get(meanings()[phrase], ""))
    if luck < 0.12 and agreeing:
        text = f"{any_reading(agreeing, {}, chance)}, {text}"
    if 0.1 <= luck < 0.3:
        text = f"{any_reading(talk['openers'], {}, chance)}, {text}"
    if chance.random() < 0.14:
        text = f"{text}, {any_reading(talk['closers'], {}, chance)}"
    return text + ("?" if words.endswith("?") else chance.choice(".!!"))


def _unmeasured(patterns: str | list[str], words: dict[str, Any], chance: Random) -> str:
    while letters(text := any_reading(patterns, words, chance)) in _measured():
        pass
    return text


@cache
def _measured() -> set[str]:
    """The lines of the benchmarks' family and debate."""
    folder = Path(__file__).parents[1] / "benchmarks"
    debate = (folder / "hearing" / "spoken_debate.tsv").read_text("utf-8").splitlines()
    family = (tomllib.loads(it.read_text("utf-8")) for it in folder.glob("loop/wordings/*.toml"))
    lines = [line for kinds in family for own in kinds.values() for line in own]
    return {letters(line.split("\t")[-1]) for line in (*debate, *lines)}


@cache
def _read(language: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "lines" / f"{language}.toml").read_text("utf-8"))

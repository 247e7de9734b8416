"""Words as they sound: without case, accents, punctuation or the spelling of a homophone."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

_APOSTROPHES = re.compile("['’‘ʼ`´]")
_WORD = re.compile(r"[^\W_]+")
_SENTENCE = re.compile(r"[^.!?]+[.!?]*")
_TRAILS_OFF = re.compile(r"\.{2,}|…")
_INVISIBLE = ("Mn", "Cf")  # Accents once split from their letters; BOMs and soft hyphens.
_REST_OF_WORD = "*"
_SURELY_A_REPEAT = 3  # Words.


def plain_words(text: str) -> tuple[str, ...]:
    """Split `text` into lower-case words: "We're PRÊTS!" gives "were", "prets"."""
    signs = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)).casefold()
    bare = "".join(sign for sign in signs if unicodedata.category(sign) not in _INVISIBLE)
    return tuple(_WORD.findall(bare))


@lru_cache(maxsize=2048)  # A recogniser asks for every phrase, at every utterance.
def letters(text: str) -> str:
    return "".join(plain_words(text))


def numbers_apart(name: str) -> str:
    """As it is said: "Week12" is two words."""
    return re.sub(r"(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])", " ", name)


def without_repeats(words: Sequence[str]) -> Sequence[str]:
    """The first saying of something said over and over, even if the last saying is cut short."""
    for length in range(1, len(words)):
        again = words[length:]
        if len(again) >= min(length, _SURELY_A_REPEAT) and again == words[: len(again)]:
            return words[:length]
    return words


def sentences(text: str) -> list[str]:
    """Speech that trails off has not ended its sentence."""
    return _SENTENCE.findall(_TRAILS_OFF.sub(",", text))


def is_question(text: str) -> bool:
    return any(mark in text for mark in "?¿？")


class Spelling:
    """One language's rules for spelling alike what sounds alike.

    `{"site": "sight"}` replaces a whole word. A star stands for the rest of a word, so
    `{"*ez": "e"}` replaces an ending and `{"*v*": "b"}` a letter anywhere.
    """

    def __init__(self, rules: Mapping[str, str]) -> None:
        usable = sorted(filter(letters, rules), key=lambda rule: -len(letters(rule)))
        parts = [rule for rule in usable if _REST_OF_WORD in rule]
        self._whole = {letters(r): letters(rules[r]) for r in usable if _REST_OF_WORD not in r}
        self._replacements = [letters(rules[rule]) for rule in parts]
        # One pass, so that no part feeds another and a pack cannot make a word swell.
        self._parts = re.compile("|".join(map(_pattern, parts)) or "(?!)")

    def words(self, text: str) -> tuple[str, ...]:
        words = (self._whole.get(word) or word for word in plain_words(text))
        return tuple(self._parts.sub(self._replace, word) or word for word in words)

    def _replace(self, found: re.Match[str]) -> str:
        return self._replacements[(found.lastindex or 0) - 1]


def _pattern(rule: str) -> str:
    start = "" if rule.startswith(_REST_OF_WORD) else "^"
    end = "" if rule.endswith(_REST_OF_WORD) else "$"
    return f"{start}({re.escape(letters(rule))}){end}"

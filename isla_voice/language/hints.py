"""Everyday wordings as they are spelt, for a recogniser to listen for by their sound.

Templates cannot serve, since they hold no accents or apostrophes and accept nonsense too.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from heapq import nlargest
from itertools import chain, islice, product

from isla_voice.language.pack import AFTER, BEFORE, TALK
from isla_voice.language.similarity import likeness

MOST_HINTS, MOST_FILLERS = 500, 12  # For one command, and for one side of a hint.
THING = "{thing}"
NO_WORDING = re.compile(r"[][()<>{}+*=~]")

_OUTER_BAR = re.compile(r"\|(?![^(\[]*[)\]])")
_BRACKETS = re.compile(r"(\([^()\[\]]*\)|\[[^()\[\]]*\])")
_TRIED_WITH_FILLERS, _MOST_NEAR = 4, 2
_NEAR = 58  # Percent.


class Hints:
    def __init__(self, texts: Mapping[str, Sequence[str]], sound: Callable[[str], str]) -> None:
        self._texts = texts
        self._sound = lru_cache(maxsize=4096)(sound)
        self._all = cache(lambda key: [*islice(wordings_in(texts.get(key, ())), MOST_HINTS)])

    def listed(self, intents: Iterable[str]) -> list[str]:
        """Those with no brackets, which are few enough to be listened for always."""
        texts = (text for intent in intents for text in self._texts.get(intent, ()))
        return [hint for hint in alternatives(texts) if not NO_WORDING.search(hint)]

    def nearest(
        self, text: str, intents: Iterable[str], phrases: Iterable[str] = (), thing: str = ""
    ) -> list[str]:
        """Of `phrases` and all hints, the few that are spelt nearly like `text`."""
        said = self._sound(text)

        def alike(wording: str) -> float:
            return likeness(self._sound(wording), said)

        hints = chain.from_iterable(map(self._all, intents))
        named = (hint.replace(THING, thing) for hint in hints if thing or THING not in hint)
        bare = nlargest(_TRIED_WITH_FILLERS, dict.fromkeys([*phrases, *named]), key=alike)
        whole = dict.fromkeys(max(self._with_fillers(each), key=alike) for each in bare)
        return [each for each in nlargest(_MOST_NEAR, whole, key=alike) if alike(each) >= _NEAR]

    def debate_like(self, wording: str) -> list[str]:
        """Talk that may be misheard as a decision, that which is most like `wording` first."""
        return [*dict.fromkeys([*self.nearest(wording, [TALK]), *self.listed([TALK])])]

    def _with_fillers(self, wording: str) -> Iterator[str]:
        before, after = (["", *self._all(key)[:MOST_FILLERS]] for key in (BEFORE, AFTER))
        return (", ".join(filter(None, parts)) for parts in product(before, [wording], after))


def alternatives(texts: Iterable[str]) -> list[str]:
    return [each.strip() for text in texts for each in _OUTER_BAR.split(text) if each.strip()]


def wordings_in(texts: Iterable[str]) -> Iterator[str]:
    """A text such as "[now] (fire|shoot) | boom" holds five. Brackets are not nested."""
    for pattern in alternatives(texts):
        for parts in product(*map(_choices, _BRACKETS.split(pattern))):
            yield " ".join("".join(parts).split())


def _choices(part: str) -> list[str]:
    if not _BRACKETS.fullmatch(part):
        return [part]
    return [""] * (part[0] == "[") + part[1:-1].split("|")

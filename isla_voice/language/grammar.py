"""One language's templates, compiled, and the names that fill their placeholders."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache, partial

from isla_voice.language import template
from isla_voice.language.matcher import Ends, Filling, Match, Matcher
from isla_voice.language.pack import CLASSES, SPELT_OUT, Pack, Thing
from isla_voice.language.sentence import Token, tokens
from isla_voice.language.similarity import in_common
from isla_voice.language.spelling import Spelling
from isla_voice.language.template import DOUBTFUL, STEM, Node, Value, Word, choice, series, word
from isla_voice.messages import Intent

SURE_SKIPS = 2  # Words. "{rest}" counts as this many, so that any closer reading wins.

_LITERAL = re.compile(r"(?<![<{=#\w])[^\W_][\w'’]*\*?")
_PARTS = re.compile("['’]")
_DOUBLED = re.compile(r"([^\W\d])\1+")
_MOST_FREE_WORDS = 3
_SHORTEST_TYPO = 4  # Letters. In a word this short, only a swap or a lost letter is a typo.


class Grammar:
    """Each part is compiled when first needed, so the taught phrases never wait for any."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        spellings = pack.manners.spellings
        self._homophones = Spelling(spellings)
        # Whole-word homophones wait for a second try, or every "to" would be a "two".
        self._spelling = Spelling({rule: to for rule, to in spellings.items() if STEM in rule})
        self.table = cache(self._table)
        self._form = lru_cache(maxsize=8192)(self._spell)
        self._thing = cache(self._thing_in_view)

    def tokens(self, text: str) -> list[Token]:
        return tokens(text, self._form)

    def matcher(self, said: list[Token], in_view: str, with_typos: bool = False) -> Matcher:
        return Matcher(
            said,
            self._filler,
            self.word_class("doubt"),
            partial(self._fill, in_view),
            self._respellings if with_typos else lambda _: (),
        )

    def _table(self, name: str) -> list[tuple[str, bool, Node]]:
        """Each intent of a table with its sure templates, and then each with its doubtful ones."""
        return [
            (intent, doubtful, self._parse(chosen, self._classes))
            for doubtful in (False, True)
            for intent, texts in self._pack.templates.get(name, {}).items()
            if (chosen := [text for text in texts if text.startswith(DOUBTFUL) == doubtful])
        ]

    @cached_property
    def _classes(self) -> dict[str, Node]:
        classes: dict[str, Node] = {}
        for name, texts in self._pack.templates.get(CLASSES, {}).items():
            classes[name] = self._parse(texts, classes)
        return classes

    @cached_property
    def _filler(self) -> Node:
        return choice([self.word_class("filler"), *map(self._phrase, self._pack.manners.fillers)])

    def word_class(self, name: str) -> Node:
        return self._classes.get(name) or choice(())

    def _parse(self, texts: Iterable[str], classes: Mapping[str, Node]) -> Node:
        return choice(template.parse(text, classes, self._form) for text in texts)

    def _spell(self, text: str) -> str:
        """Doubled letters count once, which takes care of "fiiire" and of half of all typos."""
        parts = ("".join(self._spelling.words(part)) for part in _PARTS.split(text))
        return "".join(_DOUBLED.sub(r"\1", part) for part in parts)

    def _forms(self, text: str) -> list[str]:
        return [token.form for token in tokens(text, self._form)]

    def _phrase(self, text: str) -> Node:
        return series(*(word([form]) for form in self._forms(text)))

    # Typos.

    @cached_property
    def _written(self) -> frozenset[str]:
        pack = self._pack
        tables = (table for name, table in pack.templates.items() if name not in SPELT_OUT)
        texts = [text for table in tables for each in table.values() for text in each]
        texts += [thing.name for thing in pack.things.values()]
        texts += [story.title for story in pack.stories.values()]
        texts += [text for term in pack.glossary.values() for text in term.words]
        return frozenset(_LITERAL.findall(" ".join([*texts, *pack.manners.fillers]).lower()))

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(self._form(text) + STEM * text.endswith(STEM) for text in self._written)

    def _is_known(self, form: str) -> bool:
        # A short stem begins too many words to vouch for one.
        stems = (form[: size + 1] + STEM for size in range(_SHORTEST_TYPO - 1, len(form)))
        return not self._vocabulary.isdisjoint([form, *stems])

    def _respellings(self, token: Token) -> Iterator[str]:
        yield self._form("".join(self._homophones.words(token.text)))
        if not self._is_known(token.form):
            near = [known for known in self._vocabulary if _is_near(token.form, known)]
            # Swapped letters are the commonest slip, so they rule out other whole words.
            swaps = [known for known in near if sorted(known) == sorted(token.form)]
            yield from (known for known in near if not swaps or known in swaps or STEM in known)

    # Placeholders.

    def _fill(self, in_view: str, matcher: Matcher, name: str) -> Filling:
        match name:
            case "thing":
                return self._thing(in_view)
            case "element":
                return self._elements
            case "story":
                return self._stories
            case "theme":
                return self._themes
            case "term":
                return self._terms
            case "rest":
                return partial(self._rest, matcher)
            case _:
                return partial(self._free_words, matcher, name == "name")

    def _thing_in_view(self, in_view: str) -> Node:
        thing = self._pack.things.get(in_view)
        return self._named({in_view: _naming(thing)}) if thing else self._elements

    @cached_property
    def _elements(self) -> Node:
        elements = (c.slot for c in self._pack.phrases if c.intent == Intent.THROW_BACK)
        return self._named({key: _naming(self._pack.things[key]) for key in elements})

    @cached_property
    def _stories(self) -> Node:
        return self._named({key: (s.title, s.title) for key, s in self._pack.stories.items()})

    @cached_property
    def _themes(self) -> Node:
        return self._named({key: (name, name) for key, name in self._pack.themes.items()})

    @cached_property
    def _terms(self) -> Node:
        pack = self._pack
        glossary = (
            series(
                choice(self._phrase(text + s) for text in term.words for s in ("", "s")),
                Value(text=key),
            )
            for key, term in pack.glossary.items()
        )
        return choice([*glossary, self._named({k: _naming(t) for k, t in pack.things.items()})])

    def _named(self, names: Mapping[str, tuple[str, str]]) -> Node:
        """Any part of a name that holds a telling word. Each is given as (telling, whole)."""
        small = self._small
        telling = {key: set(self._forms(words)) - small for key, (words, _) in names.items()}
        uses = Counter(form for forms in telling.values() for form in forms)
        options = []
        for key, (_, whole) in names.items():
            own = {form for form in telling[key] if uses[form] == 1}
            rest = template.optional(template.repeat(word(self._forms(whole))))
            numbers = {each for form in own for each in (form, self._form(f"{form}s"))}
            options.append(series(rest, word(numbers), rest, Value(text=key)))
        return choice(options)

    @cached_property
    def _small(self) -> frozenset[str]:
        """The words that are neither a name nor the telling part of one."""
        small = self.word_class("small")
        words = (each.firsts or () for each in (small, *small.parts) if isinstance(each, Word))
        return frozenset[str]().union(*words)

    def _rest(self, matcher: Matcher, start: int) -> Ends:
        """All the words that are left, unless they take back what was said."""
        last, retraction = len(matcher.tokens), self.word_class("retraction")
        if any(matcher.ends(retraction, at) for at in range(start, last)):
            return {}
        return {last: Match(SURE_SKIPS)}

    def _free_words(self, matcher: Matcher, is_name: bool, start: int) -> Ends:
        """Words as they were written. A name is one word, which must look like a name."""
        ends: dict[int, Match] = {}
        said = matcher.tokens
        for first in matcher.onward[start]:
            words: list[str] = []
            for at, token in enumerate(said[first:], first):
                if token.is_joined and words:
                    words[-1] += token.text
                elif self._is_free(matcher, at, is_name):
                    words.append(token.text[token.is_joined :])
                else:
                    break
                if len(words) > (1 if is_name else _MOST_FREE_WORDS):
                    break
                if at + 1 == len(said) or not said[at + 1].is_joined:
                    ends.setdefault(at + 1, Match(values=(" ".join(words),)))
        return ends

    def _is_free(self, matcher: Matcher, at: int, is_name: bool) -> bool:
        token = matcher.tokens[at]
        if (
            token.text.istitle()
            and token.text[1:]
            and at
            and token.clause == matcher.tokens[at - 1].clause
        ):
            return True  # Such as Will, or Ben, who in French is also a filler.
        if at in matcher.fillers or token.form in self._small:
            return False
        # Where nothing has a capital, a name needs none.
        cased = token.text.istitle() or not any(each.text.istitle() for each in matcher.tokens)
        return not is_name or (
            cased and token.form.isalpha() and token.text.lower() not in self._written
        )


def _naming(thing: Thing) -> tuple[str, str]:
    return " ".join((thing.bare, *thing.also)), " ".join(thing.aliases)


def _is_near(typed: str, known: str) -> bool:
    meant = known.removesuffix(STEM)
    return _is_typo(typed if meant == known else typed[: len(meant)], meant)


def _is_typo(typed: str, meant: str) -> bool:
    longest = max(len(typed), len(meant))
    if longest < _SHORTEST_TYPO or abs(len(typed) - len(meant)) > 1:
        return False
    if longest == _SHORTEST_TYPO and (typed[0] != meant[0] or not set(typed) <= set(meant)):
        return False
    return in_common(typed, meant) >= longest - 1

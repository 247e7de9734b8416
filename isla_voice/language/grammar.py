"""One language's templates, compiled, and the names that fill their placeholders."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache, partial
from itertools import pairwise

from isla_voice.intents import Intent
from isla_voice.language import template
from isla_voice.language.matcher import Ends, Filling, Match, Matcher
from isla_voice.language.pack import CLASSES, LOOSE, NEVER, Pack, Thing
from isla_voice.language.sentence import Token, tokens
from isla_voice.language.similarity import in_common
from isla_voice.language.spelling import Spelling, letters, numbers_apart
from isla_voice.language.template import (
    DOUBTFUL,
    SKIP,
    STEM,
    Choice,
    Node,
    Value,
    Word,
    choice,
    series,
    word,
)
from isla_voice.messages import Prompt

MOST_SKIPS = 2  # Words. "{rest}" counts as this many, so that any closer reading wins.

_LITERAL = re.compile(r"(?<![<{=#\w])(?<!\w\.)[^\W_][\w'’]*\*?")
_PARTS = re.compile("['’]")
_DOUBLED = re.compile(r"([^\W\d])\1+")
_MOST_WORDS, _MOST_FREE_WORDS = 30, 3
# Classes of names: "José María", and those that are words too, such as "Will".
_NAMES = _DOUBLE, _ALSO_WORDS = "names.double", "names.also_words"
_SHORTEST_TYPO = 4  # Letters. In a word this short, only a swap or a lost letter is a typo.


class Grammar:
    """Each part is compiled when first needed, so the taught phrases never wait for any."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        spellings = pack.manners.spellings
        # Whole-word homophones wait for a second try, or every "to" would be a "two".
        self._spelling = Spelling({rule: to for rule, to in spellings.items() if STEM in rule})
        self.table = cache(self._table)
        self._form = lru_cache(maxsize=8192)(self._spell)
        self._parser = template.Parser(pack.templates.get(CLASSES, {}), self._form)
        self.word_class = self._parser.word_class
        self._thing = cache(self._thing_in_view)
        self._players = lru_cache(4)(lambda names: self._named({it: (it, it) for it in names}))

    def tokens(self, text: str) -> list[Token]:
        said = tokens(text, self._form)
        return said if len(said) <= _MOST_WORDS else []

    def matcher(
        self, said: list[Token], prompt: Prompt, with_typos: bool = False, loosely: bool = False
    ) -> Matcher:
        return Matcher(
            said,
            choice([self._filler, self.word_class("talk.plain")]) if loosely else self._filler,
            self.word_class("doubt"),
            partial(self._fill, prompt),
            self._respellings if with_typos else lambda _: (),
        )

    def telling(self, text: str) -> set[str]:
        """The words of `text` that say something by themselves."""
        return {*self._forms(text)} - self._words_of("talk.plain")

    def is_everyday(self, line: Matcher) -> bool:
        """Whether the wordings hold every word of a line, and it names no thing."""
        known = all(self._is_known(token.form) for token in line.tokens)
        return known and not line.holds(self._elements)

    def _table(self, name: str, loosely: bool = False) -> list[tuple[str, bool, Node]]:
        """Each intent of a table with its sure templates, and then each with its doubtful ones."""

        def over(node: Node) -> Node:
            node = series(node, SKIP) if loosely else node
            node = template.repeat(node) if name == LOOSE else node  # They come in any number.
            return series(SKIP, node) if loosely else node

        return [
            (intent, doubtful, over(self._parser.any_of(chosen)))
            for doubtful in (False, True)
            for intent, texts in self._pack.templates.get(name, {}).items()
            if (chosen := [text for text in texts if text.startswith(DOUBTFUL) == doubtful])
        ]

    @cached_property
    def _filler(self) -> Node:
        return choice([self.word_class("filler"), *map(self._phrase, self._pack.manners.fillers)])

    def _words_of(self, word_class: str) -> frozenset[str]:
        return _single_words(self.word_class(word_class))

    def _spell(self, text: str) -> str:
        """Doubled letters count once, which takes care of "fiiire" and of half of all typos."""
        parts = ("".join(self._spelling.words(part)) for part in _PARTS.split(text))
        return "".join(_DOUBLED.sub(r"\1", part) for part in parts)

    def _homophone(self, text: str) -> str:
        return self._form(self._pack.manners.sound(text))

    def _forms(self, text: str) -> list[str]:
        return [token.form for token in tokens(text, self._form)]

    def _phrase(self, text: str) -> Node:
        return series(*(word([form]) for form in self._forms(text)))

    # Typos.

    @cached_property
    def _written(self) -> frozenset[str]:
        """None is taken for a name. The words of titles may be, as in "Santa Lucía"."""
        pack = self._pack
        tables = (table for name, table in pack.templates.items() if name != NEVER)
        lists = (each for table in tables for key, each in table.items() if key not in _NAMES)
        texts = [text for each in lists for text in each]
        texts += [thing.name for thing in pack.things.values()]
        return _literals([*texts, *pack.manners.fillers])

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        titles = [story.title for story in self._pack.stories.values()]
        terms = [text for term in self._pack.glossary.values() for text in term.words]
        known = self._written | _literals(titles + terms)
        return frozenset(self._form(text) + STEM * text.endswith(STEM) for text in known)

    def _is_known(self, form: str) -> bool:
        # A short stem begins too many words to vouch for one.
        stems = (form[: size + 1] + STEM for size in range(_SHORTEST_TYPO - 1, len(form)))
        return not self._vocabulary.isdisjoint([form, *stems])

    def _respellings(self, token: Token) -> Iterator[str]:
        yield self._homophone(token.text)
        if not self._is_known(token.form):
            near = [known for known in self._vocabulary if _is_near(token.form, known)]
            # Swapped letters are the commonest slip, so they rule out other whole words.
            swaps = [known for known in near if sorted(known) == sorted(token.form)]
            yield from (known for known in near if not swaps or known in swaps or STEM in known)

    # Placeholders.

    def _fill(self, prompt: Prompt, matcher: Matcher, name: str) -> Filling:
        match name:
            case "thing":
                return self._thing(prompt.in_view)
            case "player":
                return self._players(prompt.players)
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
            case "name":
                return partial(self._name, matcher)
            case "called":
                return partial(self._name_straight_after, matcher)
            case _:
                return partial(self._free_words, matcher, False)

    def names_another(self, line: Matcher, in_view: str) -> bool:
        """Whether a line names a thing, and not the one in view."""
        return line.holds(self._elements) and not line.holds(self._thing(in_view))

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
        """A whole name, or a part that holds a telling word. Each is given as (telling, whole)."""
        small = self._words_of("small")
        telling = {key: set(self._forms(words)) - small for key, (words, _) in names.items()}
        uses = Counter(form for forms in telling.values() for form in forms)
        options = []
        for key, (_, whole) in names.items():
            own = {form for form in telling[key] if uses[form] == 1 and not form.isdecimal()}
            rest = template.optional(template.repeat(word(self._forms(whole))))
            numbers = {each for form in own for each in (form, self._form(f"{form}s"))}
            options.append(series(rest, word(numbers), rest, Value(text=key)))
            if said := self.tokens(numbers_apart(whole)):
                words = (word([each.form, self._homophone(each.text)]) for each in said)
                options.append(series(*words, Value(text=key)))
        return choice(options)

    def _rest(self, matcher: Matcher, start: int) -> Ends:
        """All the words that are left, unless they take back what was said."""
        last, retraction = len(matcher.tokens), self.word_class("retraction")
        if any(matcher.ends(retraction, at) for at in range(start, last)):
            return {}
        return {last: Match(MOST_SKIPS)}

    def _name(self, matcher: Matcher, start: int) -> Ends:
        """Two words are one name if they are known to be, or if nothing else shares their clause.

        So "Mary Kate, Ben and Zoe" are three, and so are "Mia Ben and Zoe".
        """
        said, double = matcher.tokens, matcher.ends(self.word_class(_DOUBLE), start)
        ends = {}
        for end, match in self._free_words(matcher, True, start).items():
            last = end == len(said) or said[end].clause != said[end - 1].clause
            first = start not in self._free_words(matcher, True, start - 1) if start else True
            alone = last and (first or said[start - 1].clause != said[start].clause)
            if match.values[0].count(" ") <= alone:
                ends[end] = match
        words = {end: " ".join(each.text for each in said[start:end]) for end in double}
        return {end: Match(values=(text,)) for end, text in words.items()} | ends

    def _name_straight_after(self, matcher: Matcher, start: int) -> Ends:
        """With no comma or "and" before it."""
        clauses = {it.clause for it in matcher.tokens[max(start - 1, 0) : start + 1]}
        return {} if start in matcher.fillers or len(clauses) > 1 else self._name(matcher, start)

    def _free_words(self, matcher: Matcher, is_name: bool, start: int) -> Ends:
        """A few words of one clause, as they were written. "D'Arcy" is one."""
        ends: dict[int, Match] = {}
        said = matcher.tokens
        apart = (not it.is_joined or (is_name and it.form == "s") for it in said)  # "Bea's back".
        breaks = [at for at, is_apart in enumerate((*apart, True)) if is_apart]
        for first in matcher.onward[start]:
            words: list[str] = []
            for at, end in pairwise([first, *(at for at in breaks if at > first)]):
                words.append("".join(each.text for each in said[at:end])[said[at].is_joined :])
                ended = said[at].clause != said[first].clause or len(words) > _MOST_FREE_WORDS
                if ended or not self._is_free(matcher, at, words[-1], is_name):
                    break
                ends[end] = Match(values=(" ".join(words),))
            if ends:  # To a French crew, "Ben" is a filler too.
                break
        return ends

    def _is_free(self, matcher: Matcher, at: int, text: str, is_name: bool) -> bool:
        if text.istitle() and text[1:] and not matcher.tokens[at].opens_sentence:
            return True
        # Where nothing has a capital, a name needs none.
        cased = not text.islower() or not any(each.text.istitle() for each in matcher.tokens)
        if self._form(text) in self._words_of(_ALSO_WORDS):
            return cased or not is_name
        if at in matcher.fillers or self._form(text) in self._words_of("small"):
            return False
        known = not self._written.isdisjoint([letters(text), letters(_PARTS.split(text)[-1])])
        return not is_name or (cased and letters(text).isalpha() and not known)


def _literals(texts: list[str]) -> frozenset[str]:
    found = {*_LITERAL.findall(" ".join(texts))}
    return frozenset(letters(text) + STEM * text.endswith(STEM) for text in found)


@lru_cache(maxsize=64)
def _single_words(node: Node) -> frozenset[str]:
    if isinstance(node, Choice):
        return frozenset[str]().union(*map(_single_words, node.parts))
    return node.firsts or frozenset() if isinstance(node, Word) else frozenset()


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

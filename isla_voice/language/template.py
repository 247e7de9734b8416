"""The template language, parsed into a graph. docs/packs.md describes it for authors.

[let's] (keep|take) <it>     optional words, a choice, and a named class of words
... pirat* ...               any words but doubts, and a stem
(<number> [and])+ =2 {name}  a repeat, a value for the command's slot, and a placeholder
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

DOUBTFUL = "~"  # Begins a template that earns a question, and no action.
STEM, BREAK = "*", ","
PLACEHOLDERS = (
    "thing",
    "element",
    "story",
    "theme",
    "term",
    "player",
    "name",
    "called",
    "words",
    "rest",
)
DEEPEST = 60  # Nodes, through every class that a template uses.

_TOKEN = re.compile(r"\.\.\.|<[\w.]+>|\{\w+\}|=(?:#?\w+|\?)|[^\W_][\w'’]*[*,]?|[^\s-]")
_MOST_FIRSTS = 200  # Every node keeps its own, so this bounds the memory that a pack can take.
_CLOSING = {"(": ")", "[": "]"}


@dataclass(frozen=True, eq=False)
class Node:
    parts: tuple["Node", ...] = ()
    depth: int = 0
    firsts: frozenset[str] | None = None  # The words that it can begin with. None is any.
    may_be_empty: bool = False


@dataclass(frozen=True, eq=False)
class Value(Node):
    text: str = ""
    firsts: frozenset[str] | None = frozenset()
    may_be_empty: bool = True


@dataclass(frozen=True, eq=False)
class Placeholder(Node):
    name: str = ""


class Word(Node):
    """Any one of its `firsts`."""


class Series(Node): ...


class Choice(Node): ...


class Repeat(Node): ...


class Skip(Node): ...


SKIP = Skip(may_be_empty=True)
NOTHING = Series(firsts=frozenset(), may_be_empty=True)


class BadTemplate(ValueError):
    """Its message tells an author what to mend."""


def word(forms: Iterable[str]) -> Node:
    return Word(firsts=frozenset(forms))


def series(*parts: Node) -> Node:
    return parts[0] if len(parts) == 1 else _over(Series, parts)


def choice(options: Iterable[Node]) -> Node:
    """Single words are pooled, so that a long choice of them costs one look-up."""
    parts = tuple(options)
    if pooled := _firsts(each for each in parts if isinstance(each, Word)):
        parts = (word(pooled), *(each for each in parts if not isinstance(each, Word)))
    return parts[0] if len(parts) == 1 else _over(Choice, parts)


def optional(part: Node) -> Node:
    return choice((part, NOTHING))


def repeat(part: Node) -> Node:
    return _over(Repeat, (part,))


class Parser:
    """Each class is parsed when it is first used. `form` spells a word as it is compared."""

    def __init__(self, classes: Mapping[str, Sequence[str]], form: Callable[[str], str]) -> None:
        self._classes, self._form = classes, form
        self._parsed: dict[str, Node] = {}

    def word_class(self, name: str, depth: int = 0) -> Node:
        if depth > DEEPEST:
            raise BadTemplate(f"<{name}> uses itself, or lies too deep. Flatten some classes.")
        if name not in self._parsed:
            texts = self._classes.get(name, ())
            self._parsed[name] = choice([self._parse(text, depth + 1) for text in texts])
        return self._parsed[name]

    def any_of(self, texts: Iterable[str]) -> Node:
        return choice(self._parse(text, 0) for text in texts)

    def _parse(self, text: str, depth: int) -> Node:
        # For each open bracket: what will close it, and its options so far.
        stack: list[tuple[str, list[list[Node]]]] = [("", [[]])]
        for token in _TOKEN.findall(text.removeprefix(DOUBTFUL).lower()):
            closing, options = stack[-1]
            if token in _CLOSING:
                stack.append((_CLOSING[token], [[]]))
            elif token == "|":
                options.append([])
            elif token == closing:
                stack.pop()
                group = _either(options)
                stack[-1][1][-1].append(optional(group) if token == "]" else group)
            elif token == "+" and options[-1]:
                options[-1].append(repeat(options[-1].pop()))
            else:
                options[-1].append(self._leaf(token, depth))
        if stack[-1][0]:
            raise BadTemplate(f'A bracket is left open. Add "{stack[-1][0]}".')
        return _either(stack[0][1])

    def _leaf(self, token: str, depth: int) -> Node:
        name = token[1:-1]
        if token == "...":
            return SKIP
        if token[0] == "<" and name:
            if name not in self._classes:
                raise BadTemplate(f"{token} is not defined. Define it under [words].")
            return self.word_class(name, depth)
        if token[0] == "{" and name:
            if name not in PLACEHOLDERS:
                raise BadTemplate(
                    f"{token} is no placeholder. Use one of: {', '.join(PLACEHOLDERS)}."
                )
            return Placeholder(name=name)
        if token[0] == "=" and token[1:]:
            return Value(text=token[1:])
        if not token[0].isalnum():
            raise BadTemplate(f'"{token}" has no meaning here. Remove it.')
        mark = token[-1] if token[-1] in (STEM, BREAK) else ""
        return word([self._form(token) + mark])


def _either(options: list[list[Node]]) -> Node:
    if not all(options):
        raise BadTemplate("A choice is empty. Put what is optional in square brackets.")
    return choice(series(*option) for option in options)


def _over(kind: type[Node], parts: tuple[Node, ...]) -> Node:
    depth = 1 + max((part.depth for part in parts), default=0)
    if depth > DEEPEST:
        raise BadTemplate("Brackets and classes are nested too deeply. Flatten some.")
    needed = [at for at, part in enumerate(parts) if not part.may_be_empty]
    if kind is Series:
        return kind(parts, depth, _firsts(parts[: needed[0] + 1] if needed else parts), not needed)
    return kind(parts, depth, _firsts(parts), len(needed) < len(parts))


def _firsts(parts: Iterable[Node]) -> frozenset[str] | None:
    firsts: set[str] = set()
    for part in parts:
        if part.firsts is None or len(firsts) + len(part.firsts) > _MOST_FIRSTS:
            return None
        firsts |= part.firsts
    return frozenset(firsts)

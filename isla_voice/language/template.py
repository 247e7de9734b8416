"""The template language, parsed into a graph. docs/packs.md describes it for authors.

[let's] (keep|take) <it>     optional words, a choice, and a named class of words
... pirat* ...               any words but doubts, and a stem
(<number> [and])+ =2 {name}  a repeat, a value for the command's slot, and a placeholder
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

DOUBTFUL = "~"  # Begins a template that earns a question, and no action.
STEM, BREAK = "*", ","
PLACEHOLDERS = ("thing", "element", "story", "theme", "term", "name", "words", "rest")
DEEPEST = 60  # Nodes, through every class that a template uses.

_TOKEN = re.compile(r"\.\.\.|<\w+>|\{\w+\}|=#?\w+|[^\W_][\w'’]*[*,]?|[^\s-]")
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


def parse(text: str, classes: Mapping[str, Node], form: Callable[[str], str]) -> Node:
    """`form` spells a word as it is compared."""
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
            options[-1].append(_leaf(token, classes, form))
    if stack[-1][0]:
        raise BadTemplate(f'A bracket is left open. Add "{stack[-1][0]}".')
    return _either(stack[0][1])


def _either(options: list[list[Node]]) -> Node:
    if not all(options):
        raise BadTemplate("A choice is empty. Put what is optional in square brackets.")
    return choice(series(*option) for option in options)


def _leaf(token: str, classes: Mapping[str, Node], form: Callable[[str], str]) -> Node:
    name = token[1:-1]
    if token == "...":
        return Skip(may_be_empty=True)
    if token[0] == "<" and name:
        if name not in classes:
            raise BadTemplate(f"{token} is not defined. Define it under [words], above its use.")
        return classes[name]
    if token[0] == "{" and name:
        if name not in PLACEHOLDERS:
            raise BadTemplate(f"{token} is no placeholder. Use one of: {', '.join(PLACEHOLDERS)}.")
        return Placeholder(name=name)
    if token[0] == "=" and token[1:]:
        return Value(text=token[1:])
    if not token[0].isalnum():
        raise BadTemplate(f'"{token}" has no meaning here. Remove it.')
    mark = token[-1] if token[-1] in (STEM, BREAK) else ""
    return word([form(token) + mark])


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

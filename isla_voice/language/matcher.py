"""Matches templates against one sentence.

Each node is tried once at each word and the result is kept, so nothing backtracks: no template,
however it was written, can take more than polynomial time.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from isla_voice.language import template
from isla_voice.language.sentence import Token
from isla_voice.language.template import BREAK, STEM, Node

MOST_STEPS = 200_000  # For one sentence. The built-in templates take a few thousand.
_MOST_JOINED = 3  # Tokens that one word of a template may stand for: "qu", "est", "ce".


class Match(NamedTuple):
    skipped: int = 0  # Words that only "..." accounts for.
    values: tuple[str, ...] = ()
    left: int = 0  # Fillers that end the sentence after it.


Ends = Mapping[int, Match]  # The best match that ends before each token.
Filling = Node | Callable[[int], Ends]


class Matcher:
    def __init__(
        self,
        tokens: Sequence[Token],
        filler: Node,
        doubt: Node,
        placeholders: Callable[["Matcher", str], Filling],
        respellings: Callable[[Token], Iterable[str]] = lambda _: (),
    ) -> None:
        self.tokens = tokens
        self._placeholders = placeholders
        self._steps = 0
        self._known: dict[tuple[Node, int], Ends] = {}
        places = range(len(tokens) + 1)
        self._forms = [self._forms_at(start, respellings) for start in places]

        # Fillers and doubts are found first. From then on, any word may follow fillers.
        self.fillers: set[int] = set()
        self.onward = [[start] for start in places]
        self._next = [{*forms} for forms in self._forms]  # The words that can come next.
        doubts, fillers = ([self.ends(node, at) for at in places] for node in (doubt, filler))
        self.fillers = {
            at for start in places for end in fillers[start] for at in range(start, end)
        }
        self._doubts = {at for at in places if doubts[at]} - self.fillers
        for start in reversed(places):
            later = (at for end in fillers[start] if end > start for at in self.onward[end])
            self.onward[start] = sorted({start, *later})
            self._next[start].update(*(self._forms[at] for at in self.onward[start]))
        self._known.clear()

    def whole(self, node: Node) -> Match | None:
        """The best way in which `node` accounts for the whole sentence."""
        last = len(self.tokens)
        ends = sorted(self.ends(node, 0).items(), reverse=True)
        found = (it._replace(left=last - end) for end, it in ends if last in self.onward[end])
        return min(found, key=lambda match: match.skipped, default=None)

    def holds(self, node: Node) -> bool:
        return any(self.ends(node, at) for at in range(len(self.tokens)))

    def ends(self, node: Node, start: int) -> Ends:
        hopeless = node.firsts is not None and node.firsts.isdisjoint(self._next[start])
        if hopeless and not node.may_be_empty:
            return {}
        if (node, start) not in self._known:
            self._steps += 1
            self._known[node, start] = self._match(node, start) if self._steps < MOST_STEPS else {}
        return self._known[node, start]

    def _match(self, node: Node, start: int) -> Ends:
        match node:
            case template.Word(firsts=frozenset() as forms):
                places = (self._forms[at] for at in self.onward[start])
                ends = (
                    end for here in places for form in forms & here.keys() for end in here[form]
                )
                return dict.fromkeys(sorted(ends), Match())
            case template.Series(parts=parts):
                return self._series(parts, start)
            case template.Choice(parts=parts):
                return _best(pair for part in parts for pair in self.ends(part, start).items())
            case template.Repeat(parts=[part]):
                return self._repeats(part, start)
            case template.Value(text=text):
                return {start: Match(values=(text,))}
            case template.Placeholder(name=name):
                filling = self._placeholders(self, name)
                return self.ends(filling, start) if isinstance(filling, Node) else filling(start)
            case _:
                return dict(self._skips(start))

    def _series(self, parts: Sequence[Node], start: int) -> Ends:
        reached: Ends = {start: Match()}
        for part in parts:
            if not (reached := self._extend(reached, part)):
                break
        return reached

    def _repeats(self, part: Node, start: int) -> Ends:
        reached = self.ends(part, start)
        for at in range(start + 1, len(self.tokens)):
            if at in reached:
                again = self._extend({at: reached[at]}, part)
                reached = _best([*reached.items(), *again.items()])
        return reached

    def _extend(self, reached: Ends, node: Node) -> Ends:
        longer = [
            (end, Match(before.skipped + after.skipped, before.values + after.values))
            for at, before in sorted(reached.items(), reverse=True)  # So that "Ben" is no filler.
            for end, after in self.ends(node, at).items()
        ]
        self._steps += len(longer)
        return _best(longer)

    def _skips(self, start: int) -> Iterator[tuple[int, Match]]:
        """A doubt casts doubt on its own clause only: "I don't mind, easy" is an answer."""
        tokens, skipped = self.tokens, 0
        doubted: set[int] = set()
        for end in range(start, len(tokens) + 1):
            beside = {tokens[at].clause for at in (start - 1, end) if 0 <= at < len(tokens)}
            if not doubted & beside:
                yield end, Match(skipped)
            if end < len(tokens):
                skipped += end not in self.fillers and not tokens[end].is_joined
                if end in self._doubts:
                    doubted.add(tokens[end].clause)

    def _forms_at(
        self, start: int, respellings: Callable[[Token], Iterable[str]]
    ) -> dict[str, set[int]]:
        """Each word of a template that would fit here, and where it would end."""
        forms: dict[str, set[int]] = defaultdict(set)
        joined = ""
        for end, token in enumerate(self.tokens[start : start + _MOST_JOINED], start + 1):
            if token.clause != self.tokens[start].clause:
                forms[joined + BREAK].add(end - 1)
                break
            joined += token.form
            forms[joined].add(end)
        for token in self.tokens[start : start + 1]:
            stems = (token.form[: size + 1] + STEM for size in range(len(token.form)))
            for form in (*stems, *respellings(token)):
                forms[form].add(start + 1)
        return forms


def _best(matches: Iterable[tuple[int, Match]]) -> Ends:
    """The fewest words skipped wins, and then the earliest written."""
    best: dict[int, Match] = {}
    for end, match in matches:
        if end not in best or match.skipped < best[end].skipped:
            best[end] = match
    return best

"""What a line in the crew's own words means at a prompt.

The cost of a mistake sets the strictness. Templates say which wordings are sure and which are
doubtful. Here, a sure one becomes doubtful when much of the line was skipped, or when it cannot
be taken back and was asked or mistyped. A line that fits no template may still earn a guess.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import product

from isla_voice.language.grammar import SURE_SKIPS, Grammar
from isla_voice.language.matcher import Match, Matcher
from isla_voice.language.pack import ANSWER_CUES, ANSWERS, ANYWHERE, CUES, OPINIONS, TALK, Pack
from isla_voice.language.spelling import is_question
from isla_voice.language.template import Node
from isla_voice.messages import Command, Intent, Meaning, NearMiss, Opinion, Prompt, PromptKind
from isla_voice.rules.components import MOST_PLAYERS
from isla_voice.settings import LONGEST_NAME

MOST_WORDS = 30
ORDINAL = "#"  # Begins the slot of a story that is chosen by its place: "#1", or "#0" for the last.
KEPT = "kept"  # The slot of a status that asks what was kept.

_NAME_BREAK = ","
_TOTAL = "total"  # Marks the number of players that the people named only spell out.
_MOST_SKIPS = 3  # A free command is sure up to this many.
_MOST_SKIPS_WITH_A_TYPO = 1
_NEGATION_REACH = 2  # Words.
_FREE = (Intent.ISLAND_IN_SIGHT, Intent.UNDER_ATTACK, Intent.FIRE)
_YES_OR_NO = (Intent.YES, Intent.NO)
_NEVER_ASKED = (Intent.KEEP, Intent.DISCARD, *_YES_OR_NO)
# These are often put as questions, so the marks of chat do not count against them.
_REQUESTS = (
    Intent.REPEAT,
    Intent.HELP,
    Intent.RULES,
    Intent.STATUS,
    Intent.EXPLAIN,
    Intent.READ_MAP,
    Intent.LOGBOOK,
    Intent.LIST_STORIES,
    Intent.VOLUME,
    Intent.SPEED,
)
_COSTLY = (*_NEVER_ASKED, Intent.THROW_BACK, Intent.READY, Intent.LAND, Intent.QUIT)


@dataclass(frozen=True)
class Reading:
    command: Command
    table: str
    doubtful: bool
    skipped: int


def names_in(slot: str) -> tuple[str, ...]:
    """The names that a command gives, if a crew could have them."""
    names = tuple(slot.split(_NAME_BREAK))
    fit = all(name[:1].isalnum() and len(name) <= LONGEST_NAME for name in names)
    return names if fit and len(names) <= MOST_PLAYERS else ()


class Interpreter:
    def __init__(self, pack: Pack) -> None:
        self._grammar = Grammar(pack)
        self._commands = pack.phrases.keys()

    def meaning(self, text: str, prompt: Prompt) -> Meaning | None:
        said = self._grammar.tokens(text)
        if not 0 < len(said) <= MOST_WORDS:
            return None
        best = self._best(self._grammar.matcher(said, prompt.in_view), prompt)
        if mistyped := best is None:
            best = self._best(self._grammar.matcher(said, prompt.in_view, with_typos=True), prompt)
        if best is None or best.skipped > (_MOST_SKIPS_WITH_A_TYPO if mistyped else _MOST_SKIPS):
            return None
        command, asked = best.command, is_question(text)
        if command.intent == TALK or (asked and command.intent in _NEVER_ASKED):
            return None
        risky = command.intent in _COSTLY and (asked or mistyped)
        loose = best.skipped > SURE_SKIPS and command.intent not in _FREE
        loose = loose or (mistyped and best.skipped > 0)
        if best.doubtful or risky or loose or command.intent == Intent.NAMES:
            return NearMiss(command, worded=True)
        return Opinion(command) if best.table == OPINIONS else command

    def guess(self, text: str, prompt: Prompt) -> Command | None:
        """The command with the most words in its favour, anywhere in a line that fits nothing."""
        said = self._grammar.tokens(text)
        if len(said) > MOST_WORDS:
            return None
        matcher = self._grammar.matcher(said, prompt.in_view)
        whole = self._best(matcher, prompt)
        if whole and whole.command.intent == TALK and not whole.skipped:
            return None
        restart = max((end for at, end in self._spans(matcher, "correction") if at), default=0)
        evidence = self._evidence(matcher, prompt, restart)
        if restart and not evidence:
            evidence = self._evidence(matcher, prompt, 0)

        def weight(command: Command) -> tuple[int, bool, int]:
            words = evidence[command]
            return len(words), command.intent in prompt.expects, max(words, default=0)

        best = max(evidence, key=weight, default=Command(TALK))
        if best.intent in _REQUESTS:
            return best
        unasked = best.intent in _YES_OR_NO and best.intent not in prompt.expects
        debate = is_question(text) and best.intent in _NEVER_ASKED
        chat = any(at not in evidence.get(best, ()) for at, _ in self._spans(matcher, "chat"))
        return None if best.intent == TALK or unasked or debate or chat else best

    def _spans(self, matcher: Matcher, word_class: str) -> Iterator[tuple[int, int]]:
        node = self._grammar.word_class(word_class)
        starts = (at for at in range(len(matcher.tokens)) if at not in matcher.fillers)
        return ((start, end) for start in starts for end in matcher.ends(node, start))

    def _evidence(self, matcher: Matcher, prompt: Prompt, first: int) -> dict[Command, set[int]]:
        """The words, from `first` on, that speak for each command."""
        said = matcher.tokens
        negated = {
            at
            for _, end in self._spans(matcher, "negation")
            for at in range(end, min(end + _NEGATION_REACH, len(said)))
            if said[at].clause == said[end - 1].clause
        }
        starts = [at for at in range(first, len(said)) if at not in negated]
        evidence: dict[Command, set[int]] = defaultdict(set)
        for (table, intent, _, node), start in product(self._templates(prompt, True), starts):
            for end, match in matcher.ends(node, start).items():
                words = {*range(start, end)} - matcher.fillers
                enough = len(words) > 1 or (end > start and table not in (ANYWHERE, OPINIONS))
                if table == OPINIONS and len(words) == 2:  # "That was" may open any sentence.
                    enough = end == len(said) or said[end].clause != said[end - 1].clause
                if enough and not match.skipped and (command := self._command(intent, match)):
                    evidence[command] |= words
        return evidence

    def _best(self, matcher: Matcher, prompt: Prompt) -> Reading | None:
        """The reading that skips the fewest words. Of several, the narrowest table's wins."""
        readings = (
            Reading(command, table, doubtful, match.skipped)
            for table, intent, doubtful, node in self._templates(prompt)
            if (match := matcher.whole(node)) and (command := self._command(intent, match))
        )
        return min(readings, key=lambda reading: reading.skipped, default=None)

    def _templates(
        self, prompt: Prompt, with_cues: bool = False
    ) -> Iterator[tuple[str, str, bool, Node]]:
        """Those that hold at `prompt`, each after its table, its intent and its doubtfulness."""
        answers = {*prompt.expects, *prompt.invites}
        if Intent.KEEP in prompt.expects:  # There, a loose yes or no is only an opinion.
            answers -= {*_YES_OR_NO}
        live: dict[str, Collection[str]] = dict.fromkeys(prompt.topics, prompt.listens)
        live |= {ANSWERS: answers, OPINIONS: answers, ANYWHERE: prompt.listens}
        if with_cues:
            live |= {ANSWER_CUES: answers, CUES: prompt.listens}
        # Asked "Shall I?", a crew that says "it was a mistake" means the request, not a move.
        confirming = prompt.kind is PromptKind.CONFIRM
        for table, intents in live.items():
            for intent, doubtful, node in self._grammar.table(table):
                if intent == TALK or intent in intents:
                    refusal = confirming and intent == Intent.UNDO
                    yield table, Intent.NO if refusal else intent, doubtful, node

    def _command(self, intent: str, match: Match) -> Command | None:
        """None if there is no such command, as with nine players."""
        values = match.values
        slot = values[-1] if values else ""
        if intent == Intent.NAMES:
            slot = _NAME_BREAK.join(dict.fromkeys(name[0].upper() + name[1:] for name in values))
            return Command(intent, slot) if names_in(slot) else None
        if intent == Intent.GUESS:
            return Command(intent, slot)
        if intent == Intent.PLAYERS:  # "Two adults and Mia" are three.
            if _TOTAL in values:
                values = values[values.index(_TOTAL) + 1 :][:1]
            slot = str(sum(int(value[:3]) if value.isdecimal() else 1 for value in values))
        elif intent == Intent.THROW_BACK and len(set(values)) > 1:
            return None
        elif intent == TALK or Command(intent) in self._commands:
            has_slot = intent == Intent.EXPLAIN or (intent, slot) == (Intent.STATUS, KEPT)
            return Command(intent, slot if has_slot else "")
        by_place = intent == Intent.STORY and slot[:1] == ORDINAL and slot[1:].isdecimal()
        return (
            Command(intent, slot) if by_place or Command(intent, slot) in self._commands else None
        )

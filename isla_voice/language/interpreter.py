"""What a line in the crew's own words means at a prompt.

A template must account for the whole line, and the command's stake says how closely.
"""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from isla_voice.intents import (
    ABANDONING,
    CREWING,
    KEEP_OR_DISCARD,
    NAMING,
    PERSONAL,
    YES_OR_NO,
    Intent,
    Stake,
    stake_of,
)
from isla_voice.language.grammar import MOST_SKIPS, Grammar
from isla_voice.language.matcher import Matcher
from isla_voice.language.pack import ANYWHERE, ASKED, AT, LOOSE, OPINION, TALK, Pack
from isla_voice.language.sentence import Token
from isla_voice.language.spelling import is_question
from isla_voice.messages import Command, Meaning, NearMiss, Opinion, Prompt, PromptKind, Topic
from isla_voice.rules.components import MOST_PLAYERS
from isla_voice.settings import LONGEST_NAME

ORDINAL = "#"  # Begins the slot of a story that is chosen by its place: "#1", or "#0" for the last.
KEPT = "kept"  # The slot of a status that asks what was kept.

_TOTAL = "total"  # Marks the number of players that the people named only spell out.
_OLD = "old"  # Marks the name that is being corrected.
# The commands that no phrase gives, for the dialogue to make sense of.
_UNTAUGHT = {
    Command(Intent.STATUS, KEPT),
    Command(Intent.LIST_STORIES, "?"),  # Asked for one that the game lacks.
    *(Command(Intent.STORY, f"{ORDINAL}{place}") for place in range(10)),
    *(Command(Intent.LEVEL, way) for way in ("up", "down")),
}


class Reading(NamedTuple):
    command: Command
    table: str
    doubtful: bool
    skipped: int
    left: int


def names_in(slot: str) -> tuple[str, ...]:
    """The names that a command gives, if a crew could have them."""
    names = tuple(slot.split(","))
    fit = all(name[:1].isalnum() and len(name) <= LONGEST_NAME for name in names)
    return names if fit and len(names) <= MOST_PLAYERS else ()


def is_for_good(intent: str, prompt: Prompt) -> bool:
    """Whether it would act at once, and could not be taken back."""
    if intent == Intent.QUIT and Topic.AGAIN in prompt.topics:
        return False  # Nothing is lost after an ending.
    starts = intent == Intent.YES and prompt.kind is PromptKind.READY
    return starts or (stake_of(intent) is Stake.FINAL and intent not in ABANDONING)


class Interpreter:
    def __init__(self, pack: Pack) -> None:
        self._grammar = Grammar(pack)
        self._phrases = pack.phrases

    def meaning(self, text: str, prompt: Prompt) -> Meaning | None:
        said = self._grammar.tokens(text)
        line = self._grammar.matcher(said, prompt)
        best = self._best(line, prompt)
        if mistyped := best is None:
            best = self._best(self._grammar.matcher(said, prompt, with_typos=True), prompt)
        if best is None or (mistyped and best.skipped > 1):
            return None
        if best.doubtful and best.skipped and (guess := self.guess(text, prompt)):
            return guess  # What was passed over may be the request: "wait, can you read it again".
        intent = best.command.intent
        weighty = stake_of(intent) >= Stake.DECISION or intent in (*YES_OR_NO, *CREWING)
        loose = (
            (mistyped and (weighty or best.skipped > 0))
            or (weighty and is_question(text))
            or (is_for_good(intent, prompt) and not self._has_taught_word(line, intent))
        )
        return _verdict(best, text, loose)

    def guess(self, text: str, prompt: Prompt) -> Meaning | None:
        """A command among plain words, or with a remark in a clause of its own."""
        line = self._grammar.matcher(self._grammar.tokens(text), prompt)
        if (known := self._best(line, prompt)) and known.command.intent == TALK:
            return None
        matchers = (self._grammar.matcher(part, prompt, loosely=True) for part in self._parts(line))
        readings = [self._best(matcher, prompt, loosely=True) for matcher in matchers]
        best = min(filter(None, readings), key=lambda reading: reading.skipped, default=None)
        if best is None:
            return None
        intent = best.command.intent
        is_request = stake_of(intent) is Stake.QUESTION and not best.skipped
        if not is_request and self._ends(line, "chat"):
            return None
        plain = best is readings[0] and best.table != LOOSE and not best.skipped
        return _verdict(best, text, loose=not (plain and _is_cheap_answer(intent, prompt)))

    def names_another(self, text: str, prompt: Prompt) -> bool:
        line = self._grammar.matcher(self._grammar.tokens(text), prompt)
        return self._grammar.names_another(line, prompt.in_view)

    def _parts(self, line: Matcher) -> Iterator[list[Token]]:
        """The whole line, what follows a correction, and then each clause, the last first."""
        said = [*line.tokens]
        yield said
        yield from (said[end:] for end in self._ends(line, "correction")[-1:] if said[end:])
        clauses = [[*run] for _, run in groupby(range(len(said)), lambda at: said[at].clause)]
        if clauses[1:] and not self._ends(line, "retraction"):
            telling = (run for run in reversed(clauses) if not line.fillers.issuperset(run))
            yield from (said[run[0] : run[-1] + 1] for run in telling)

    def _ends(self, line: Matcher, word_class: str) -> list[int]:
        """Where each of a class's wordings ends, anywhere in the line."""
        node = self._grammar.word_class(word_class)
        return sorted(end for at in range(len(line.tokens)) for end in line.ends(node, at))

    def _has_taught_word(self, line: Matcher, intent: str) -> bool:
        taught = self._grammar.telling(" ".join(self._phrases.get(Command(intent), ())))
        agreed = intent in (Intent.READY, Intent.YES) and self._ends(line, "yes")  # To "Ready?"
        return bool(agreed) or any(token.form in taught for token in line.tokens)

    def _best(self, line: Matcher, prompt: Prompt, loosely: bool = False) -> Reading | None:
        """The reading that skips the fewest words, and then the one that reads furthest.

        So "Léa et moi" is no name with two fillers. Of several, the narrowest table's wins.
        """
        readings = []
        for table, intents in self._tables(prompt, loosely).items() if line.tokens else ():
            for intent, doubtful, node in self._grammar.table(table, loosely):
                match = line.whole(node) if intent == TALK or intent in intents else None
                if match is None or match.skipped > MOST_SKIPS or (loosely and intent in NAMING):
                    continue
                if loosely and not self._fits(intent, table, match.skipped, line):
                    continue
                # Asked "Shall I?", a crew that says "it was a mistake" means the request.
                refusal = intent == Intent.UNDO and prompt.kind is PromptKind.CONFIRM
                command = self._command(Intent.NO if refusal else intent, match.values)
                stranger = intent in PERSONAL and bool({*match.values} - {*prompt.players, _OLD})
                if command and not (stranger and loosely):
                    unsure = doubtful or stranger
                    readings.append(Reading(command, table, unsure, match.skipped, match.left))
        return min(readings, key=lambda it: (it.skipped, it.left), default=None)

    def _fits(self, intent: str, table: str, skipped: int, line: Matcher) -> bool:
        """Whether a guess accounts for most of the line, or the line is about nothing else."""
        if not skipped or intent in (TALK, Intent.QUIT, Intent.RESUME):
            return not skipped
        said = sum(at not in line.fillers and not it.is_joined for at, it in enumerate(line.tokens))
        is_bare = table == OPINION or intent in YES_OR_NO  # "No" is in too many sentences.
        return said > 2 * skipped or (not is_bare and self._grammar.is_everyday(line))

    def _tables(self, prompt: Prompt, loosely: bool) -> dict[str, Collection[str]]:
        """Those that hold at `prompt`, each with the intents that it may give."""
        answers = {*prompt.expects, *prompt.invites}
        if Intent.KEEP in prompt.expects:  # There, a loose yes or no is only an opinion.
            answers -= {*YES_OR_NO}
        tables: dict[str, Collection[str]] = {AT[topic]: prompt.listens for topic in prompt.topics}
        tables |= {ASKED: answers, OPINION: answers, ANYWHERE: prompt.listens}
        if loosely:  # The loose words of an answer count only when it is asked for.
            asked = {intent for intent, _, _ in self._grammar.table(ASKED)}
            tables[LOOSE] = answers | ({*prompt.listens} - asked)
        return tables

    def _command(self, intent: str, values: tuple[str, ...]) -> Command | None:
        """None if there is no such command, as with nine players."""
        slot = values[-1] if values else ""
        if intent in NAMING or (intent in PERSONAL and values):
            return _naming(intent, values)
        if intent in (TALK, Intent.GUESS, Intent.EXPLAIN):
            return Command(intent, slot)
        if intent == Intent.PLAYERS:  # "Two adults and Mia" are three, but names alone are names.
            counted = values[values.index(_TOTAL) + 1 :][:1] if _TOTAL in values else values
            total = sum(int(value[:3]) if value.isdecimal() else 1 for value in counted)
            slot = str(total) if any(map(str.isdecimal, counted)) else ""
        elif intent == Intent.THROW_BACK and len(set(values)) > 1:
            return None
        commands = (Command(intent, slot), Command(intent))
        return next((each for each in commands if each in self._phrases or each in _UNTAUGHT), None)


def _is_cheap_answer(intent: str, prompt: Prompt) -> bool:
    stake = (
        Stake.CHOICE if intent in ABANDONING else stake_of(intent)
    )  # It is asked for only ashore.
    return stake <= Stake.CHOICE and intent in (*prompt.expects, *prompt.invites)


def _verdict(best: Reading, text: str, loose: bool) -> Meaning | None:
    intent = best.command.intent
    if intent == TALK or (is_question(text) and intent in (*KEEP_OR_DISCARD, *YES_OR_NO)):
        return None
    if best.doubtful or intent in NAMING or (loose and stake_of(intent) > Stake.SHOUT):
        return NearMiss(best.command, well_heard=True)
    return Opinion(best.command) if best.table == OPINION else best.command


def _naming(intent: str, values: tuple[str, ...]) -> Command | None:
    """A correction holds the old name, or none, and then the new."""
    names = [_with_capitals(value) for value in values if value != _OLD]
    if not names_in(",".join(names)):
        return None
    if intent in (Intent.RENAME, Intent.SWAP):
        old = names.pop(values.index(_OLD)) if _OLD in values[:-1] and names[1:] else ""
        names = [old, names[-1]]
    return Command(intent, ",".join(names))


def _with_capitals(name: str) -> str:
    """As written, if it is like "McKay" or "JJ"."""
    return name.title() if name.islower() or (name.isupper() and name[2:]) else name

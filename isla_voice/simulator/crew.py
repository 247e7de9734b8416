"""A synthetic crew with a perfect memory. It follows the game's events, and answers only aloud."""

import json
import math
import random
from collections import Counter, deque
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import Any

from isla_voice.faults import Fault
from isla_voice.intents import Intent
from isla_voice.language.pack import Pack
from isla_voice.language.wording import fill, forms
from isla_voice.messages import Command, PromptKind
from isla_voice.settings import Spyglass

Event = dict[str, Any]
# Says some words as one of several talkers, and returns the seconds that they take.
Speak = Callable[[str, int], float]

_REACTION = 0.5  # Seconds.
_BETWEEN_TALKERS = 1.4
_UNANSWERED = 5.0
_AFTER_A_REMARK = 20.0
_MOST_TRIES = 80
_WRONG_GUESSES = 0.25

_PLAIN_ANSWERS = {
    PromptKind.SETUP: Intent.JUST_PLAY,
    PromptKind.READY: Intent.READY,
    PromptKind.FIRE: Intent.FIRE,
    PromptKind.LAND: Intent.LAND,
    PromptKind.PAUSED: Intent.RESUME,
    PromptKind.CONFIRM: Intent.NO,  # It never asks for anything drastic, so it was misheard.
}
_DECISIONS = {
    Intent.KEEP: True,
    Intent.YES: True,
    Intent.DISCARD: False,
    Intent.NO: False,
}


def follow(path: Path) -> Generator[list[Event], None, None]:
    """The events that have been added to a file, each time that it is asked."""
    with path.open("rb") as file:
        unfinished = b""
        while True:
            *lines, unfinished = (unfinished + file.read()).split(b"\n")
            yield [json.loads(line) for line in lines]


def first_words(pack: Pack, spyglass: Spyglass, element: str, luck: random.Random) -> list[str]:
    """What the holder says of a thing that the Captain has not named: a clue, or a guess."""
    thing = pack.things[element]
    if spyglass == "secret":
        line, details = (
            "demo_describes",
            {"description": luck.choice(thing.descriptions or [thing.name])},
        )
    elif spyglass == "ear" and element in pack.sounds:
        wrong = luck.random() < _WRONG_GUESSES
        guess = luck.choice(list(pack.things.values())) if wrong else thing
        line, details = "demo_guesses", {"thing": guess.name}
    else:
        return []
    return [fill(luck.choice(pack.lines[line].wordings), details)]


class Crew:
    def __init__(
        self,
        pack: Pack,
        speak: Speak,
        voyages: int = 1,
        debate: Sequence[str] = (),
        seed: int = 0,
        on_sight: Callable[[str, random.Random], list[str]] = lambda element, luck: [],
    ) -> None:
        self.results: list[str] = []
        self.mistaken: list[str] = []  # What the game acted on, though nobody had said it.
        self.repeats = 0
        self._pack = pack
        self._speak = speak
        self._voyages = voyages
        self._debate = debate
        self._on_sight = on_sight
        self._chance = random.Random(seed)
        self._card: list[str] = []
        self._glimpsed: Event = {}
        self._unasked = False  # No decision has been asked for since that token came.
        self._in_hand = ""
        self._question = self._main_question = PromptKind.SETUP
        self._narration = ""
        self._regret = False  # The last decision was misheard.
        self._meant: set[str] = set()
        self._remarks: deque[str] = deque()
        self._tries: Counter[str] = Counter()
        self._talker = 0
        self._due = math.inf
        self._free = 0.0

    @property
    def done(self) -> bool:
        """Whether the last voyage's ending has been told."""
        return len(self.results) >= self._voyages and self._question == PromptKind.AGAIN

    def notice(self, event: Event, now: float) -> None:
        match event:
            case {"event": "card", "elements": elements}:
                self._card = elements
            case {"event": "token"}:
                self._glimpsed, self._unasked = event, True
            case {"event": "end", "result": result}:
                self.results.append(result)
            case {"event": "heard", "intent": intent}:
                self._heard(intent)
            case {"event": "said", "text": text}:
                self._narration = text
                self._due = max(self._due, now + _AFTER_A_REMARK)
            case {"event": "prompt", "kind": kind}:
                self._asked(PromptKind(kind))
                self._due = max(now + _REACTION, self._free)

    def act(self, now: float) -> None:
        if now < self._due or self.done:
            return
        if self._remarks:
            self._talker += 1
            self._free = now + self._speak(self._remarks.popleft(), self._talker)
            self._due = self._free + _BETWEEN_TALKERS
            return
        answer = self._answer()
        tries = self._tries[answer]
        if self._tries.total() >= _MOST_TRIES:
            raise Fault("demo_not_understood")
        phrases = self._pack.phrases[Command(answer)]
        self._meant = {answer, self._aim()}
        # Whoever is not understood tries other words, and a shipmate has a go. Each round of the
        # phrases starts with another talker, so that every pairing gets its turn.
        rounds, place = divmod(tries, len(phrases))
        self._talker += 1 + (rounds > 0 and place == 0)
        self._free = now + self._speak(phrases[place], self._talker)
        self._due = self._free + _UNANSWERED
        self.repeats += tries > 0
        self._tries[answer] += 1

    def _heard(self, intent: str) -> None:
        self._due = math.inf
        if intent in self._meant:
            self._tries.clear()
        elif intent != Intent.GUESS:
            self.mistaken.append(intent)
        if intent in (Intent.UNDO, Intent.KEEP, Intent.DISCARD):
            self._unasked = False  # Unless a token follows, the last thing is in hand again.
        if intent in (Intent.UNDO, Intent.ISLAND_IN_SIGHT, Intent.UNDER_ATTACK):
            self._regret = False
        answers_another = self._question != PromptKind.DECIDE and intent in (Intent.YES, Intent.NO)
        if self._main_question == PromptKind.DECIDE and not answers_another:
            keep = self._in_hand in self._card
            self._regret = _DECISIONS.get(Intent(intent), keep) != keep

    def _asked(self, question: PromptKind) -> None:
        self._remarks.clear()
        if question == PromptKind.DECIDE and self._unasked and not self._regret:
            self._in_hand, self._unasked = self._glimpsed["element"], False
            self._remarks += self._on_sight(self._in_hand, self._chance)
            if self._debate:
                self._remarks += self._chance.sample(self._debate, self._chance.randint(0, 2))
        self._question = question
        if question not in (PromptKind.CLARIFY, PromptKind.CONFIRM, PromptKind.PAUSED):
            self._main_question = question

    def _answer(self) -> Intent:
        aim = self._aim()
        if self._question == PromptKind.CLARIFY:
            return Intent.YES if self._is_offered(aim) else aim
        return aim if self._question == self._main_question else _PLAIN_ANSWERS[self._question]

    def _is_offered(self, aim: Intent) -> bool:
        """The Captain has either guessed the crew's words, or offered to make the move for it."""
        offers = (line for name, line in self._pack.lines.items() if name.startswith("offer_"))
        guessed = self._pack.phrases[Command(aim)][0].casefold() in self._narration.casefold()
        return guessed or any(self._narration in forms(*line.wordings) for line in offers)

    def _aim(self) -> Intent:
        """What the crew wants, whatever side question is open."""
        question = self._main_question
        if self._regret:
            return Intent.UNDO
        if question == PromptKind.DECIDE:
            return Intent.KEEP if self._in_hand in self._card else Intent.DISCARD
        if question == PromptKind.CALL:
            return (
                Intent.UNDER_ATTACK if self._glimpsed["kind"] == "flag" else Intent.ISLAND_IN_SIGHT
            )
        return _PLAIN_ANSWERS.get(question, Intent.AGAIN)

"""A family at the table: what it wants, when it speaks, and how well it was understood.

It remembers the list perfectly. It reads the table's state in place of understanding the Captain.
"""

import math
from collections import Counter, deque
from dataclasses import dataclass

import numpy as np

from isla_voice.dialogue import prompts
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command
from isla_voice.sound.samples import HEARING_RATE

PATIENCE = 3.5  # Seconds without an answer, after which a command is said again.
_LONGEST_LINE = 12.0

AT_ONCE, ASKED, REPEATED, FAILED = OUTCOMES = (
    "At once",
    "After one question",
    "Repeated",
    "Misheard or given up",
)
_AIMS = {
    "crew": Command("players", "3"),
    "level": Command("level", "easy"),
    "story": Command("surprise"),
    "ready": Command("ready"),
    "island": Command("island_in_sight"),
    "flag": Command("under_attack"),
    "fire": Command("fire"),
    "land": Command("land"),
}
_AS_GOOD = {"surprise": ("story", "just_play", "yes"), "level": ("yes",), "ready": ("yes",)}
_MOVES = {
    "ready": ("ready", "yes"),
    "decide": ("keep", "discard"),
    "land": ("land", "throw_back"),
}


@dataclass
class Attempt:
    """One command, from its first saying until the game has acted."""

    aim: Command
    setting: str  # What other talk there was, the first time.
    story: str
    typed: bool  # Whether its words would have been understood, had they been typed.
    tries: int = 0
    answers: int = 0
    outcome: str = FAILED
    ignored: bool = False  # It was said again before the Captain had so much as asked.


def aim_of(state):
    """What the crew wants, whatever side question is open."""
    moment = state.main_moment
    game = state.voyage.game if state.voyage else None
    if moment in ("level", "story", "ready") and state.settings.crew != 3:
        return _AIMS["crew"]
    if moment == "decide":
        return Command("keep" if game.token in game.card.elements else "discard")
    if (
        game
        and game.decided
        and (game.decided in game.kept) != (game.decided in game.card.elements)
    ):
        return Command("undo")
    return _AIMS.get(moment)


def serves(intent, aim):
    return aim is not None and intent in (aim.intent, *_AS_GOOD.get(aim.intent, ()))


class Players:
    """`Simulation.sail` drives it, as it does the tidy crew."""

    def __init__(self, sitting, family, most_tries):
        self.attempts, self.counts = [], Counter()
        self._sitting, self._family, self._most_tries = sitting, family, most_tries
        self._phrasebook = Phrasebook.of(sitting.table.pack)
        self._state = sitting.table.state  # As it was before the latest events.
        self._attempt = None
        self._heard, self._plan = [], deque()
        self._answered = self._asked = False
        self._before, self._gap = None, 0.0
        self._due, self._free = math.inf, 0.0

    @property
    def done(self):
        return self._state.main_moment == "again"

    def notice(self, event, now):
        match event:
            case {"event": "heard", "intent": intent}:
                self._heard.append(intent)
            case {"event": "said"}:  # They let the Captain speak.
                self._plan.clear()
                self._asked, self._due = True, now + _LONGEST_LINE
            case {"event": "prompt"} if self._asked:
                self._asked, self._before = False, None
                self._due = max(now, self._free) + self._family.reaction()
                self._make_plan()

    def act(self, now):
        if self._heard:
            self._judge(self._heard[-1])  # After a yes comes the command that it agreed to.
            self._heard.clear()
            self._plan.clear()
            self._due = now + _LONGEST_LINE
        self._state = self._sitting.table.state
        if now < self._due:
            return
        if not self._plan:
            self._before = None
            self._make_plan()
        if len(self._plan) > 1:
            self._before = self._family.remark(self._plan.popleft())
            self._say(now, "talk", 0, self._before)
            self._gap = self._family.gap()
            self._due = self._free + self._gap
        elif self._plan:
            self._command(now, self._plan.popleft())

    def _make_plan(self):
        """Any talk, and last the words that are meant for the Captain."""
        state = self._sitting.table.state
        aim, aside = aim_of(state), state.aside
        if aside and aside.command:
            self.counts["Questions that no command led to"] += self._attempt is None
            offered = aside.command
            right = serves(offered.intent, aim) and aim.slot in ("", offered.slot)
            self._plan.append("yes" if right else "no")
        elif aside:
            self._plan.append("resume")
        elif aim:
            if not self._attempt:
                self._plan += self._family.lead_up(aim.intent)
            self._plan.append("story" if aim.intent == "surprise" else aim.intent)

    def _command(self, now, kind):
        aim, attempt = aim_of(self._state), self._attempt
        answering = kind in ("yes", "no", "resume")
        if attempt and (attempt.answers if answering else attempt.tries) >= self._most_tries:
            self._give_up(now, aim)
            return
        parts = self._family.command(kind)
        for role, (delay, remark) in parts.items():
            self._say(now, role, delay, remark)
        self._due = self._free + PATIENCE
        self._answered = answering
        if not attempt and kind not in ("no", "resume"):
            attempt = self._attempt = self._begin(aim, parts)
        if attempt:
            attempt.ignored |= (attempt.tries, attempt.answers, answering) == (1, 0, False)
            attempt.answers += self._answered
            attempt.tries += not self._answered

    def _begin(self, aim, parts):
        if "through" in parts:
            setting = "talked through"
        elif self._before and self._gap < 0:
            setting = "overlapping the last speaker"
        elif "after" in parts:
            setting = "with talk after it"
        else:
            setting = "0 to 400 ms after talk" if self._before else "alone"
        story = " | ".join(f"{at:.2f} {each.text} ({each.who})" for at, each in parts.values())
        if self._before:
            story = f"{self._before.text} ({self._before.who}) | gap {self._gap:.2f} | {story}"
        words, prompt = parts["command"][1].text, prompts.prompt(self._state)
        meaning = self._phrasebook.understand(words, prompt)
        typed = isinstance(meaning, Command) and (self._answered or serves(meaning.intent, aim))
        self.attempts.append(Attempt(aim, setting, story, typed))
        return self.attempts[-1]

    def _give_up(self, now, aim):
        self._attempt, self._due = None, now + PATIENCE
        self._sitting.transcript.append(f"    [by the keys] {aim.intent}")
        if self._state.aside:
            self._sitting.room.loop.conductor.give(
                Command("no" if self._state.aside.command else "resume")
            )
        self._sitting.room.loop.conductor.give(aim)
        self._sitting.room.tick()
        next(self._sitting.events)  # These are not the voice's doing.
        self._state, self._asked = self._sitting.table.state, True

    def _judge(self, intent):
        attempt, before, after = self._attempt, self._state, self._sitting.table.state
        self._sitting.transcript.append(f"    [heard] {intent}")
        moment = before.main_moment
        if before.aside and self._answered and intent in ("no", "resume"):
            return
        if attempt and serves(intent, attempt.aim) and _is_set_as_meant(attempt.aim, after):
            said, self._attempt = attempt.tries + attempt.answers, None
            attempt.outcome = AT_ONCE if said == 1 else REPEATED
            if attempt.answers == 1 and attempt.tries <= 1:
                attempt.outcome = ASKED
        else:
            move = intent in _MOVES.get(moment, ()) and after.main_moment != moment
            self.counts[
                "Moves that nobody meant" if move else "Other commands that nobody gave"
            ] += 1
            self._sitting.transcript.append(f"    [nobody meant that{' move' * move}]")
        if aim_of(after) != aim_of(before):
            self._attempt = None

    def _say(self, now, role, delay, remark):
        sound = np.pad(remark.sound, (round(delay * HEARING_RATE), 0))
        self._free = max(self._free, now + self._sitting.room.say(sound))
        self._sitting.transcript.append(f"  {now + delay:.2f} {role}: {remark.text} ({remark.who})")


def _is_set_as_meant(aim, state):
    chosen = {"players": state.settings.crew, "level": state.settings.level}
    return str(chosen.get(aim.intent, aim.slot)) == aim.slot

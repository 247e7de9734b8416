"""Plays one line at one moment of a typed game, and says what came of it.

The benchmark runs this same file on an earlier checkout, so it asks little of the game's insides.
"""

import json
import sys
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

from isla_voice.intents import Intent
from isla_voice.messages import Command
from tests.support.sitting import Moment, Sitting

KEPT = ("raft", "volcano", "parrot")
IN_VIEW = "raft"
YES = Command("yes")
FREE = {"island_in_sight", "under_attack", "fire"}
QUESTIONS = ("clarify", "confirm")
# The moments that are one more command on from another.
LEADS = {
    "level": ("crew", None),
    "story": ("level", YES),
    "titles": ("story", Command("list_stories")),
    "again": ("land", Command("land")),
    "confirm": ("island", Command("new_map")),
    "paused": ("island", Command("pause")),
}
FAMILY = ("Poppy", "Sam", "Nora")
FAMILY_LEADS = {
    "away": ("island", Command("leave", "Poppy")),
    "shared": ("ready", Command("shares", "on")),
}
MOMENTS = (*LEADS, "crew", "as_before", "carry_on", "ready", "sail", "island", "flag", "decide")
MOMENTS += ("fire", "land")


def rows(path):
    """Each is a language, a moment, "crew", "family" or "solo", a line, and what it means."""
    lines = Path(path).read_text("utf-8-sig").splitlines()
    return [tuple(line.split("\t")) for line in lines if line.strip() and line[0] != "#"]


def outcome(language, moment, company, line, meant):
    """For a command: "at once", "asked", "missed", "misread" as another, or "wrong" if that moved
    the boat.

    For talk: "ignored", "asked", "answered", "called" for a call or a shot, or "moved".
    """
    start = sitting_at(language, moment, {"crew": 3, "family": FAMILY}.get(company, 1))
    heard = _after(start, line)
    moved = _boat(heard) != _boat(start)
    asked = heard.prompt.kind in QUESTIONS and heard.state.aside != start.state.aside
    if meant.startswith("talk"):
        if moved:
            return "called" if FREE.intersection(_acted_on(heard)) else "moved"
        return "asked" if asked else "answered" if _acted_on(heard) else "ignored"
    for meaning in meant.removesuffix("?").split("|"):
        if meaning.startswith("opinion.") and company == "crew" and not asked:
            continue  # It must not decide for a crew.
        wanted = meaning.removeprefix("opinion.")
        if not asked and _is_done(start, heard, wanted):
            return "at once"
        if asked and _is_done(start, _after(heard, YES), wanted):
            return "asked"
    return "wrong" if moved else "misread" if asked or _acted_on(heard) else "missed"


def _is_done(start, sitting, meaning):
    intent, _, slot = meaning.partition(".")
    if intent not in list(Intent):
        return False
    if meaning == "status.kept":
        kept = start.game.kept if start.state.voyage else ()
        names = all(start.pack.things[thing].name in sitting.said for thing in kept)
        return names and _acted_on(sitting)[-1:] == ["status"]
    taught = _after(start, Command(intent, slot))
    if taught.prompt.kind == "confirm" and taught.state.aside != start.state.aside:
        taught = _after(taught, YES)
        sitting = _after(sitting, YES) if sitting.prompt.kind == "confirm" else sitting
    if intent in ("record", "fewer", "more"):  # Only the words show whom it was about.
        return sitting.said == taught.said
    if _standing(taught) == _standing(start):  # Such as help, which changes nothing.
        return _standing(sitting) == _standing(start) and _acted_on(sitting)[-1:] == [intent]
    return _standing(sitting) == _standing(taught)


def _after(sitting, given):
    sitting = copy(sitting)
    sitting.events, sitting.cues, sitting.transcript, sitting.remembered = [], [], [], {}
    sitting.give(given)
    return sitting


def _acted_on(sitting):
    return [event["intent"] for event in sitting.logged("heard")]


def _boat(sitting):
    voyage = sitting.state.voyage
    return (voyage.game, voyage.list_begun) if voyage and voyage.list_begun else None


def _standing(sitting):
    state, leaving = sitting.state, bool(sitting.reply and sitting.reply.last)
    names = [player.name for player in getattr(state, "crew", ())]
    return leaving or (state.voyage, state.settings, state.shelf_page, sitting.moment, names)


@cache
def sitting_at(language, moment, crew):
    unseeded = {"language": language, "state": {"seeded": False}}
    if moment in (leads := LEADS | FAMILY_LEADS):
        before, command = leads[moment]
        return _after(sitting_at(language, before, crew), command or Command("players", str(crew)))
    if moment == "crew":
        return Sitting(**unseeded)
    if moment == "as_before":
        return Sitting(**unseeded, crew=crew, level="easy")
    if moment == "carry_on":
        sitting = Sitting(**unseeded, crew=crew, level="easy")
        voyage = sitting_at(language, "island", crew).state.voyage
        sitting.state = replace(sitting.state, voyage=voyage, setup=Moment.CARRY_ON)
        return sitting
    who = {"players": crew} if crew == FAMILY else {"crew": crew}
    voyages = (Sitting(seed, language=language, level="easy", **who) for seed in count())
    return next(sitting for sitting in voyages if _sail_to(sitting, moment))


def _sail_to(sitting, moment):
    while sitting.moment != "again":
        game = sitting.game
        under_way = game.kept and (moment != "decide" or game.token == IN_VIEW)
        if sitting.moment == moment and (under_way or not game.sailed):
            return True
        if sitting.moment == "decide":
            sitting.give(Command("keep" if game.token in KEPT else "discard"))
        else:
            sitting.give(sitting.right_move())
    return False


if __name__ == "__main__":
    json.dump([outcome(*row) for path in sys.argv[1:] for row in rows(path)], sys.stdout)

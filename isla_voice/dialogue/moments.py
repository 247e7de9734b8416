"""Every moment of the dialogue: what it listens for, and where each answer can lead.

An input may always leave the game where it is, and any moment may be interrupted by an aside.
The tests hold every step of rowdy voyages to this table.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from isla_voice.messages import Intent, PromptKind, Signal, Topic


class Moment(StrEnum):
    """What the game is waiting to be told."""

    # Setting up.
    SAME_CREW = auto()
    CARRY_ON = auto()
    OLD_MAP = auto()
    AS_BEFORE = auto()
    CREW = auto()
    LEVEL = auto()
    STORY = auto()
    # On a voyage.
    READY = auto()
    LISTENING = auto()  # The game is reading the list aloud.
    SAIL = auto()  # The list was handed over as text, and is complete at the next "ready".
    ISLAND = auto()
    FLAG = auto()
    DECIDE = auto()
    FIRE = auto()
    LAND = auto()
    AGAIN = auto()
    # Asides. Each returns to the moment that it interrupted.
    CONFIRM = auto()
    CLARIFY = auto()
    PAUSED = auto()
    CUT_OFF = auto()  # Paused, because the speaker or the microphone has gone.


Moves = Mapping[Intent, tuple[Moment, ...]]


@dataclass(frozen=True)
class Rule:
    kind: PromptKind
    expects: Moves  # The answers to its question.
    also: Moves
    signals: Mapping[Signal, tuple[Moment, ...]] = field(default_factory=dict)


def _all(intents: tuple[Intent, ...], *moments: Moment) -> Moves:
    return dict.fromkeys(intents, moments)


YES_OR_NO = (Intent.YES, Intent.NO)
CALLS = (Intent.ISLAND_IN_SIGHT, Intent.UNDER_ATTACK)
DECISIONS = (Intent.KEEP, Intent.DISCARD)
SETTINGS = (
    *(Intent.SPEED, Intent.VOLUME, Intent.EFFECTS, Intent.NEXT_VOICE, Intent.NARRATION),
    *(Intent.READING, Intent.SPYGLASS, Intent.PACE, Intent.CLAP, Intent.LANGUAGE, Intent.RESET),
)

OFFERS = (Moment.CARRY_ON, Moment.OLD_MAP)  # Of a saved voyage.
QUESTIONS = (Moment.AS_BEFORE, Moment.CREW, Moment.LEVEL, Moment.STORY)
LOOKOUT = (Moment.ISLAND, Moment.FLAG)
UNDER_WAY = (*LOOKOUT, Moment.DECIDE, Moment.FIRE, Moment.LAND)
PAUSES = (Moment.PAUSED, Moment.CUT_OFF)

_SAVED = (Moment.READY, *UNDER_WAY)  # Wherever a saved voyage had got to.
_KNOWN_CREW = (*OFFERS, *QUESTIONS, Moment.AGAIN)
_NEXT_VOYAGE = (*QUESTIONS, Moment.READY)
_LIST = (Moment.LISTENING, Moment.SAIL)

ANYWHERE: Moves = {
    **_all((Intent.REPEAT, Intent.HELP, Intent.RULES, Intent.STATUS, Intent.EXPLAIN)),
    Intent.MORE_HELP: (),
    Intent.UNDO: (Moment.DECIDE,),
    Intent.PAUSE: (),
    Intent.RESUME: (*_SAVED, *_KNOWN_CREW),
    Intent.NEW_MAP: _NEXT_VOYAGE,
    **_all((Intent.QUIT, Intent.SKIP, Intent.SETTINGS, *SETTINGS)),
    Intent.RESET: QUESTIONS,
}
# Short words such as "two" and "easy" are too common in debate to be listened for at sea.
_ASHORE: Moves = {
    **_all((Intent.LEVEL, Intent.PLAYERS, Intent.VARIANT, Intent.NEW_CREW), *QUESTIONS),
    Intent.NAMES: QUESTIONS,
    Intent.STORY: (Moment.READY,),
    Intent.LIST_STORIES: (),
    **_all((Intent.THEME, Intent.ANY_THEME), *QUESTIONS),
    Intent.LIST_THEMES: (),
    Intent.SURPRISE: (Moment.READY,),
    Intent.LOGBOOK: (),
}
_SETTING_UP: Moves = {**_all((Intent.JUST_PLAY, Intent.READY), Moment.READY), **_ASHORE, **ANYWHERE}
_AT_SEA: Moves = {Intent.MISSED_LIST: (Moment.READY,), Intent.AGAIN: (Moment.AGAIN,), **ANYWHERE}
_IN_A_PAUSE = _all((Intent.HELP, Intent.QUIT))

# Listened for as well, for as long as the dialogue's state says.
FROM_VISITORS: Moves = {Intent.HOME_CREW: _KNOWN_CREW}
OBJECTIONS = _all((*DECISIONS, *YES_OR_NO), Moment.DECIDE)
WHILE_NAMING: Moves = {Intent.NO: (Moment.LEVEL, Moment.STORY)}  # Nobody else is playing.
GUESSES: Moves = {Intent.GUESS: ()}
# At a brisk pace the Captain answers these himself, so whatever leads to one goes further.
HURRIED, HURRIED_TO = (*LOOKOUT, Moment.FIRE), (Moment.DECIDE, Moment.AGAIN)

RULES: Mapping[Moment, Rule] = {
    Moment.SAME_CREW: Rule(
        PromptKind.SETUP,
        {Intent.YES: _KNOWN_CREW, Intent.NO: (Moment.CREW,)},
        {Intent.JUST_PLAY: _KNOWN_CREW, Intent.NEW_CREW: (Moment.CREW,), **ANYWHERE},
    ),
    Moment.CARRY_ON: Rule(
        PromptKind.SETUP,
        {Intent.YES: _SAVED, Intent.NO: QUESTIONS},
        {Intent.JUST_PLAY: _SAVED, **_AT_SEA},
    ),
    Moment.OLD_MAP: Rule(
        PromptKind.SETUP,
        {Intent.YES: (Moment.READY,), Intent.NO: _SAVED},
        {Intent.JUST_PLAY: (Moment.READY,), **_AT_SEA},
    ),
    Moment.AS_BEFORE: Rule(
        PromptKind.SETUP,
        {Intent.YES: (Moment.STORY,), Intent.NO: (Moment.CREW,)},
        {Intent.AGAIN: (Moment.READY,), **_SETTING_UP},
    ),
    Moment.CREW: Rule(
        PromptKind.SETUP,
        {Intent.PLAYERS: (Moment.LEVEL, Moment.STORY), Intent.JUST_PLAY: (Moment.READY,)},
        _SETTING_UP,
    ),
    Moment.LEVEL: Rule(
        PromptKind.SETUP,
        {Intent.YES: (Moment.STORY,), Intent.NO: (), Intent.LEVEL: (Moment.STORY,)},
        _SETTING_UP,
    ),
    Moment.STORY: Rule(
        PromptKind.SETUP,
        {
            Intent.YES: (Moment.READY,),
            Intent.NO: (),
            Intent.SURPRISE: (Moment.READY,),
            Intent.LIST_STORIES: (),
            Intent.STORY: (Moment.READY,),
        },
        _SETTING_UP,
    ),
    Moment.READY: Rule(
        PromptKind.READY,
        {Intent.READY: _LIST},
        {Intent.YES: _LIST, Intent.NO: (), **_ASHORE, **_AT_SEA},
    ),
    Moment.LISTENING: Rule(
        PromptKind.READY,
        {},
        _all((Intent.PAUSE, Intent.MISSED_LIST, Intent.NEW_MAP, Intent.QUIT), Moment.READY),
        {
            Signal.LIST_READ: LOOKOUT,
            Signal.SOUND_LOST: (Moment.READY,),
            Signal.LONG_SILENCE: (Moment.READY,),
        },
    ),
    Moment.SAIL: Rule(
        PromptKind.READY, {Intent.READY: LOOKOUT}, {Intent.YES: LOOKOUT, Intent.NO: (), **_AT_SEA}
    ),
    Moment.ISLAND: Rule(
        PromptKind.CALL,
        {Intent.ISLAND_IN_SIGHT: (Moment.DECIDE,), Intent.UNDER_ATTACK: ()},
        _AT_SEA,
    ),
    Moment.FLAG: Rule(
        PromptKind.CALL, {Intent.ISLAND_IN_SIGHT: (), Intent.UNDER_ATTACK: (Moment.FIRE,)}, _AT_SEA
    ),
    Moment.DECIDE: Rule(
        PromptKind.DECIDE,
        {Intent.KEEP: (*LOOKOUT, Moment.LAND), Intent.DISCARD: LOOKOUT},
        {Intent.YES: (*LOOKOUT, Moment.LAND), Intent.NO: LOOKOUT, **_AT_SEA},
    ),
    Moment.FIRE: Rule(PromptKind.FIRE, {Intent.FIRE: (*LOOKOUT, Moment.AGAIN)}, _AT_SEA),
    Moment.LAND: Rule(
        PromptKind.LAND, {Intent.LAND: (Moment.AGAIN,), Intent.THROW_BACK: LOOKOUT}, _AT_SEA
    ),
    Moment.AGAIN: Rule(
        PromptKind.AGAIN,
        {Intent.YES: _NEXT_VOYAGE, Intent.NO: (), Intent.AGAIN: _NEXT_VOYAGE},
        {Intent.READ_MAP: (), **_SETTING_UP},
    ),
    # In these two, a yes leads wherever the command in question does.
    Moment.CONFIRM: Rule(PromptKind.CONFIRM, _all(YES_OR_NO), {Intent.AGAIN: (), **ANYWHERE}),
    Moment.CLARIFY: Rule(PromptKind.CLARIFY, _all(YES_OR_NO), {}),  # And all that was live before.
    Moment.PAUSED: Rule(PromptKind.PAUSED, {Intent.RESUME: ()}, _IN_A_PAUSE),
    Moment.CUT_OFF: Rule(PromptKind.PAUSED, {Intent.RESUME: ()}, _IN_A_PAUSE),
}

# The tables of templates that hold at each moment, the narrowest first.
TOPICS: Mapping[Moment, tuple[Topic, ...]] = {
    Moment.SAME_CREW: (Topic.SAME, Topic.SETUP),
    Moment.CARRY_ON: (Topic.CARRY_ON, Topic.SETUP),
    Moment.OLD_MAP: (Topic.OLD_MAP, Topic.SETUP),
    Moment.AS_BEFORE: (Topic.SAME, Topic.SETUP),
    Moment.CREW: (Topic.CREW, Topic.SETUP),
    Moment.LEVEL: (Topic.LEVEL, Topic.SETUP),
    Moment.STORY: (Topic.STORY, Topic.SETUP),
    Moment.READY: (Topic.READY,),
    Moment.SAIL: (Topic.READY,),
    Moment.DECIDE: (Topic.DECIDE,),
    Moment.LAND: (Topic.LAND,),
    Moment.AGAIN: (Topic.AGAIN,),
}
# What the question does not ask for, though a crew may well answer with it.
INVITES: Mapping[Moment, tuple[Intent, ...]] = {
    Moment.SAME_CREW: (Intent.JUST_PLAY,),
    Moment.CARRY_ON: (Intent.JUST_PLAY,),
    Moment.AS_BEFORE: (Intent.JUST_PLAY, Intent.AGAIN, Intent.LEVEL, Intent.PLAYERS),
    Moment.CREW: (Intent.LEVEL,),
    Moment.LEVEL: (Intent.JUST_PLAY,),
    Moment.STORY: (Intent.JUST_PLAY,),
    Moment.AGAIN: (Intent.JUST_PLAY, Intent.LEVEL),
}

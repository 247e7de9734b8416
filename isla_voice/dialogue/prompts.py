"""Which moment it is, and what the game listens for in each."""

from dataclasses import dataclass

from isla_voice.dialogue.state import Moment, State
from isla_voice.messages import Intent, Prompt, PromptKind
from isla_voice.rules.game import Phase

YES_OR_NO = (Intent.YES, Intent.NO)
CALLS = (Intent.ISLAND_IN_SIGHT, Intent.UNDER_ATTACK)
DECISIONS = (Intent.KEEP, Intent.DISCARD)
SETTINGS = (
    Intent.SPEED,
    Intent.VOLUME,
    Intent.EFFECTS,
    Intent.NEXT_VOICE,
    Intent.NARRATION,
    Intent.READING,
    Intent.CLAP,
    Intent.LANGUAGE,
    Intent.RESET,
)
ANYWHERE = (
    Intent.REPEAT,
    Intent.HELP,
    Intent.RULES,
    Intent.STATUS,
    Intent.EXPLAIN,
    Intent.UNDO,
    Intent.PAUSE,
    Intent.RESUME,
    Intent.NEW_MAP,
    Intent.QUIT,
    Intent.SKIP,
    Intent.SETTINGS,
    *SETTINGS,
)
# Short words such as "two" and "easy" are too common in debate to be listened for at sea.
ASHORE = (
    Intent.LEVEL,
    Intent.PLAYERS,
    Intent.VARIANT,
    Intent.NEW_CREW,
    Intent.STORY,
    Intent.LIST_STORIES,
    Intent.SURPRISE,
    Intent.LOGBOOK,
)
_HARBOUR = (Intent.JUST_PLAY, Intent.READY, *ASHORE, *ANYWHERE)
_AT_SEA = (Intent.MISSED_LIST, Intent.AGAIN, *ANYWHERE)
_WHILE_PAUSED = (Intent.HELP, Intent.QUIT)


@dataclass(frozen=True)
class Listening:
    kind: PromptKind
    expects: tuple[Intent, ...]
    also: tuple[Intent, ...] = ()


_LISTENING = {
    Moment.SAME_CREW: Listening(
        PromptKind.SETUP, YES_OR_NO, (Intent.JUST_PLAY, Intent.NEW_CREW, *ANYWHERE)
    ),
    Moment.CARRY_ON: Listening(PromptKind.SETUP, YES_OR_NO, (Intent.JUST_PLAY, *_AT_SEA)),
    Moment.OLD_MAP: Listening(PromptKind.SETUP, YES_OR_NO, (Intent.JUST_PLAY, *_AT_SEA)),
    Moment.AS_BEFORE: Listening(PromptKind.SETUP, YES_OR_NO, (Intent.AGAIN, *_HARBOUR)),
    Moment.CREW: Listening(PromptKind.SETUP, (Intent.PLAYERS, Intent.JUST_PLAY), _HARBOUR),
    Moment.LEVEL: Listening(PromptKind.SETUP, (*YES_OR_NO, Intent.LEVEL), _HARBOUR),
    Moment.STORY: Listening(
        PromptKind.SETUP, (*YES_OR_NO, Intent.SURPRISE, Intent.LIST_STORIES, Intent.STORY), _HARBOUR
    ),
    Moment.READY: Listening(PromptKind.READY, (Intent.READY,), (*YES_OR_NO, *ASHORE, *_AT_SEA)),
    Moment.LISTENING: Listening(
        PromptKind.READY, (), (Intent.PAUSE, Intent.MISSED_LIST, Intent.NEW_MAP, Intent.QUIT)
    ),
    Moment.SAIL: Listening(PromptKind.READY, (Intent.READY,), (*YES_OR_NO, *_AT_SEA)),
    Moment.ISLAND: Listening(PromptKind.CALL, CALLS, _AT_SEA),
    Moment.FLAG: Listening(PromptKind.CALL, CALLS, _AT_SEA),
    Moment.DECIDE: Listening(PromptKind.DECIDE, DECISIONS, (*YES_OR_NO, *_AT_SEA)),
    Moment.FIRE: Listening(PromptKind.FIRE, (Intent.FIRE,), _AT_SEA),
    Moment.LAND: Listening(PromptKind.LAND, (Intent.LAND, Intent.THROW_BACK), _AT_SEA),
    Moment.AGAIN: Listening(
        PromptKind.AGAIN, (*YES_OR_NO, Intent.AGAIN), (Intent.READ_MAP, *_HARBOUR)
    ),
    Moment.CONFIRM: Listening(PromptKind.CONFIRM, YES_OR_NO, (Intent.AGAIN, *ANYWHERE)),
    Moment.PAUSED: Listening(PromptKind.PAUSED, (Intent.RESUME,), _WHILE_PAUSED),
    Moment.CUT_OFF: Listening(PromptKind.PAUSED, (Intent.RESUME,), _WHILE_PAUSED),
}
_PHASES = {
    Phase.DECIDE: Moment.DECIDE,
    Phase.FIRE: Moment.FIRE,
    Phase.LAND: Moment.LAND,
    Phase.OVER: Moment.AGAIN,
}


def moment(state: State) -> Moment:
    return state.aside.moment if state.aside else main_moment(state)


def main_moment(state: State) -> Moment:
    """The moment that an aside will return to."""
    if state.harbour or state.voyage is None:
        return state.harbour or Moment.CREW
    game = state.voyage.game
    if game.phase is Phase.CALL:
        return Moment.FLAG if game.under_attack else Moment.ISLAND
    if game.sailed:
        return _PHASES[game.phase]
    if not state.voyage.list_begun:
        return Moment.READY
    return Moment.LISTENING if state.reads_aloud else Moment.SAIL


def is_paused(state: State) -> bool:
    return moment(state) in (Moment.PAUSED, Moment.CUT_OFF)


def is_solo(state: State) -> bool:
    return state.voyage is None or len(state.voyage.crew) == 1


def is_at_sea(state: State) -> bool:
    under_way = (Moment.ISLAND, Moment.FLAG, Moment.DECIDE, Moment.FIRE, Moment.LAND)
    return main_moment(state) in under_way


def prompt(state: State) -> Prompt:
    now = moment(state)
    if now is Moment.CLARIFY:
        beneath = _LISTENING[main_moment(state)]
        listening = Listening(PromptKind.CLARIFY, YES_OR_NO, beneath.expects + beneath.also)
    else:
        listening = _LISTENING[now]
    expects = listening.expects
    if now is Moment.DECIDE and is_solo(state):
        expects += YES_OR_NO
    contests = () if state.aside else state.objections
    return Prompt(
        listening.kind, expects, tuple(dict.fromkeys(expects + contests + listening.also))
    )

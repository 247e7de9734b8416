"""Which moment a state is in, and so what the game listens for."""

from isla_voice.dialogue.moments import (
    DECISIONS,
    FROM_VISITORS,
    GUESSES,
    INVITES,
    LOOKOUT,
    PAUSES,
    RULES,
    TOPICS,
    UNDER_WAY,
    WHILE_NAMING,
    YES_OR_NO,
    Moment,
)
from isla_voice.dialogue.state import State
from isla_voice.messages import Intent, Prompt, Topic
from isla_voice.rules.game import Phase
from isla_voice.settings import Spyglass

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
    if state.setup or state.voyage is None:
        return state.setup or Moment.CREW
    game = state.voyage.game
    if game.phase is Phase.CALL:
        return Moment.FLAG if game.under_attack else Moment.ISLAND
    if game.sailed:
        return _PHASES[game.phase]
    if not state.voyage.list_begun:
        return Moment.READY
    return Moment.LISTENING if state.reads_aloud else Moment.SAIL


def is_paused(state: State) -> bool:
    return moment(state) in PAUSES


def is_solo(state: State) -> bool:
    return state.voyage is None or len(state.voyage.crew) == 1


def is_at_sea(state: State) -> bool:
    return main_moment(state) in UNDER_WAY


def is_debate(state: State) -> bool:
    return main_moment(state) in (Moment.DECIDE, Moment.LAND) and not is_solo(state)


def spyglass(state: State) -> Spyglass:
    """How the next token will be shown."""
    chosen = state.settings.spyglass
    return "ear" if chosen == "secret" and not state.private else chosen


def is_secret(state: State) -> bool:
    return state.view == "secret" and main_moment(state) in (*LOOKOUT, Moment.DECIDE)


def is_only_a_sound(state: State) -> bool:
    return state.view == "ear" and moment(state) in (*LOOKOUT, Moment.DECIDE)


def is_describing(state: State) -> bool:
    return state.view == "secret" and moment(state) is Moment.DECIDE


def is_too_soon(state: State) -> bool:
    """At a brisk pace, one decision leads to the next. A shout may still be about the first."""
    return bool(state.objections) and moment(state) is Moment.DECIDE


def prompt(state: State) -> Prompt:
    now = moment(state)
    rule = RULES[now]
    expects, also = tuple(rule.expects), tuple(rule.also)
    invites = INVITES.get(now, ())
    if now is Moment.CLARIFY:
        beneath = RULES[main_moment(state)]
        also = (*beneath.expects, *beneath.also)
        invites = tuple(beneath.expects)
    if now is Moment.DECIDE and is_solo(state):
        expects += YES_OR_NO
    if now is Moment.DECIDE and is_only_a_sound(state):
        also += tuple(GUESSES)
    if _is_naming(state):
        also += tuple(WHILE_NAMING)
    if state.visiting and now in (state.setup, Moment.READY, Moment.AGAIN):
        also += tuple(FROM_VISITORS)
    contests = () if state.aside else state.objections
    invites += tuple(intent for intent in contests if intent in DECISIONS and now in LOOKOUT)
    listens = tuple(dict.fromkeys(expects + contests + also))
    return Prompt(rule.kind, expects, listens, invites, _topics(state), _in_view(state))


def _is_naming(state: State) -> bool:
    return moment(state) is Moment.CREW and bool(state.named)


def _topics(state: State) -> tuple[Topic, ...]:
    now = moment(state)
    topics = TOPICS.get(now, ())
    if state.aside and state.aside.command and now is Moment.CONFIRM:
        quitting = state.aside.command.intent == Intent.QUIT
        topics = (Topic.QUITTING if quitting else Topic.ABANDONING,)
    elif now is Moment.CLARIFY and main_moment(state) is Moment.CREW:
        topics = TOPICS[Moment.CREW]  # A name that was said back wrong can be given again.
    elif _is_naming(state):
        topics = (Topic.NAMING, *topics)
    elif is_debate(state):
        topics += (Topic.DEBATE,)
    if is_describing(state):
        topics = (Topic.DESCRIBING, *topics)
    elif now is Moment.DECIDE and is_only_a_sound(state):
        topics = (Topic.GUESS, *topics)
    return (*topics, Topic.LIST if _list_came_last(state) else Topic.LINE)


def _list_came_last(state: State) -> bool:
    """Read aloud, the list runs straight on into the first glimpse."""
    now = main_moment(state)
    if state.voyage and state.reads_aloud and now in ((Moment.DECIDE,) if state.brisk else LOOKOUT):
        game = state.voyage.game
        return not (game.kept or game.discarded or (game.battles and not state.brisk))
    return now in (Moment.LISTENING, Moment.SAIL)


def _in_view(state: State) -> str:
    if state.voyage is None or not is_at_sea(state):
        return ""
    game = state.voyage.game
    if game.phase is not Phase.DECIDE:
        return game.decided or ""
    return "" if is_secret(state) else str(game.token)  # Or "keep the raft" would test a name.

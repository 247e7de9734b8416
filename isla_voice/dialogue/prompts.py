"""What the game listens for in a state."""

from isla_voice.dialogue.moments import RULES
from isla_voice.dialogue.state import LOOKOUT, Moment, State
from isla_voice.intents import KEEP_OR_DISCARD, YES_OR_NO, Heard, Intent, heard
from isla_voice.messages import Prompt, Topic
from isla_voice.rules.game import Phase

MOST_NAMES = 16  # Of the latest players. Any other name is said back first.
_LISTENED_FOR = {
    moment: (*rule.also, *rule.invites, *heard(rule.hears)) for moment, rule in RULES.items()
}
# In a pause the microphone does not listen for these, but keys and typing still work.
TYPED_IN_A_PAUSE = heard(Heard.ANYWHERE | Heard.SETTING)


def prompt(state: State) -> Prompt:
    now, rule = state.moment, RULES[state.moment]
    expects, also, invites = rule.expects, _LISTENED_FOR[now], rule.invites
    if now is Moment.CLARIFY:  # All that was live before it still is.
        invites = RULES[state.main_moment].expects
        also = (*invites, *_LISTENED_FOR[state.main_moment])
    if now is Moment.DECIDE and state.is_solo:
        expects += YES_OR_NO
    if now is Moment.DECIDE and state.is_only_a_sound:
        also += (Intent.GUESS,)
    if _is_naming(state):
        also += (Intent.NO,)  # Nobody else is playing.
    contests = () if state.aside else state.objections
    invites += tuple(intent for intent in contests if intent in KEEP_OR_DISCARD and now in LOOKOUT)
    listens = tuple(dict.fromkeys(expects + contests + also))
    sailors = state.voyage.crew if state.voyage else ()
    known = (*state.logbook.players[-MOST_NAMES:], *state.crew, *state.logbook.latest(sailors))
    names = tuple(dict.fromkeys(player.name for player in known))
    return Prompt(rule.kind, expects, listens, invites, _topics(state), _in_view(state), names)


def _is_naming(state: State) -> bool:
    return state.moment is Moment.CREW and state.muster.naming


def _topics(state: State) -> tuple[Topic, ...]:
    now, topics = state.moment, RULES[state.moment].topics
    if state.aside and state.aside.command and now is Moment.CONFIRM:
        quitting = state.aside.command.intent == Intent.QUIT
        topics = (Topic.QUITTING if quitting else Topic.ABANDONING,)
    elif now is Moment.CLARIFY and state.main_moment is Moment.CREW:
        topics = RULES[Moment.CREW].topics  # A name that was said back wrong can be given again.
    elif _is_naming(state):
        topics = (Topic.NAMING, *topics)
    elif state.is_debate:
        topics = (Topic.DEBATE, *topics)
    if state.is_describing:
        topics = (Topic.DESCRIBING, *topics)
    elif now is Moment.DECIDE and state.is_only_a_sound:
        topics = (Topic.GUESS, *topics)
    return (*topics, Topic.LIST if _list_came_last(state) else Topic.LINE)


def _list_came_last(state: State) -> bool:
    """Read aloud, the list runs straight on into the first glimpse."""
    now = state.main_moment
    if state.voyage and state.reads_aloud and now in ((Moment.DECIDE,) if state.brisk else LOOKOUT):
        game = state.voyage.game
        return not (game.kept or game.discarded or (game.battles and not state.brisk))
    return now in (Moment.LISTENING, Moment.SAIL)


def _in_view(state: State) -> str:
    if state.voyage is None or not state.is_at_sea:
        return ""
    game = state.voyage.game
    if game.phase is not Phase.DECIDE:
        return game.decided or ""
    return "" if state.is_secret else str(game.token)  # Or "keep the raft" would test a name.

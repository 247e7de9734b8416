"""Playing without speech: the Enter key, a clap, or one switch."""

from isla_voice.dialogue import commands, helping, prompts, questions, stories
from isla_voice.dialogue.moments import DECISIONS, SETTINGS, YES_OR_NO, Moment
from isla_voice.dialogue.state import State
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command, Intent
from isla_voice.rules.components import MOST_PLAYERS, Level

# Where there is only one thing to say, a button can say it.
_OBVIOUS = {
    Moment.CREW: Intent.JUST_PLAY,
    Moment.READY: Intent.READY,
    Moment.SAIL: Intent.READY,
    Moment.ISLAND: Intent.ISLAND_IN_SIGHT,
    Moment.FLAG: Intent.UNDER_ATTACK,
    Moment.FIRE: Intent.FIRE,
    Moment.LAND: Intent.LAND,
    Moment.PAUSED: Intent.RESUME,
    Moment.CUT_OFF: Intent.RESUME,
}
_TAKES_THOUGHT = (Moment.OLD_MAP, Moment.LISTENING, Moment.DECIDE, Moment.CONFIRM)
_CLAPPABLE = (Moment.ISLAND, Moment.FLAG, Moment.FIRE)
_ALWAYS_OFFERED = (Intent.REPEAT, Intent.HELP, Intent.STATUS, Intent.PAUSE, Intent.QUIT)
_BACK = Command(Intent.RESUME)


def obvious_command(moment: Moment) -> Command | None:
    return None if moment in _TAKES_THOUGHT else Command(_OBVIOUS.get(moment, Intent.YES))


def press(turn: Turn) -> None:
    state, now = turn.state, prompts.moment(turn.state)
    turn.asks = True
    if now is Moment.LISTENING:
        return
    if is_scanning(state):
        if state.scanned is None:
            offer_next(turn)
        else:
            _take(turn, choices(turn)[state.scanned])
    elif command := obvious_command(prompts.main_moment(state) if now is Moment.CLARIFY else now):
        commands.obey(turn, command)
    else:
        helping.exact_words(turn)
        helping.name_keys(turn)


def clap(turn: Turn) -> None:
    now = prompts.main_moment(turn.state)
    listening = prompts.moment(turn.state) in (now, Moment.CLARIFY)
    if turn.state.settings.clap and listening and now in _CLAPPABLE:
        turn.asks = True
        commands.obey(turn, Command(_OBVIOUS[now]))


def is_scanning(state: State) -> bool:
    quiet = prompts.is_paused(state) or prompts.moment(state) is Moment.LISTENING
    return state.settings.switch and not quiet


def offer_next(turn: Turn) -> None:
    """The choices go round for as long as it takes. A press takes the one last spoken."""
    offered, scanned = choices(turn), turn.state.scanned
    place = 0 if scanned is None else (scanned + 1) % len(offered)
    turn.teach("switch")
    turn.say("switch_choice", title=questions.phrase(turn, offered[place]).strip("¿? \xa0"))
    turn.change(scanned=place)
    turn.asks = False


def choices(turn: Turn) -> list[Command]:
    """What a switch goes round."""
    return extras(turn) if turn.state.adjusting else [*answers(turn), *extras(turn)]


def extras(turn: Turn) -> list[Command]:
    state = turn.state
    if state.adjusting:
        phrases = turn.pack.phrases
        return [_BACK, *(c for intent in SETTINGS for c in phrases if c.intent == intent)]
    intents = [*_ALWAYS_OFFERED, *([] if state.aside else [Intent.SETTINGS])]
    if prompts.is_at_sea(state) and not state.aside:
        intents = [*([Intent.UNDO] if turn.game.decided else []), Intent.NEW_MAP, *intents]
    themes = [c for c in turn.pack.phrases if c.intent == Intent.THEME]
    is_choosing = prompts.moment(state) in (Moment.STORY, Moment.AGAIN)
    return [*map(Command, intents), *(themes if is_choosing else ())]


def answers(turn: Turn) -> list[Command]:
    """Every way to answer the open question, the likeliest first."""
    match prompts.moment(turn.state):
        case Moment.CREW:
            return [Command(Intent.PLAYERS, str(n + 1)) for n in range(MOST_PLAYERS)]
        case Moment.LEVEL:
            return [Command(Intent.LEVEL, level) for level in Level]
        case Moment.STORY if not turn.state.shelf_page:
            return [Command(Intent.SURPRISE), Command(Intent.LIST_STORIES)]
        case Moment.STORY:
            return [*stories.on_offer(turn), Command(Intent.LIST_STORIES), Command(Intent.SURPRISE)]
        case Moment.DECIDE:
            return [Command(intent) for intent in (*DECISIONS, Intent.EXPLAIN)]
        case Moment.LAND:
            return [Command(Intent.LAND), *(Command(Intent.THROW_BACK, e) for e in turn.game.kept)]
        case Moment.AGAIN:
            return [Command(intent) for intent in (*YES_OR_NO, Intent.READ_MAP)]
        case _:
            return [Command(intent) for intent in prompts.prompt(turn.state).expects]


def _take(turn: Turn, choice: Command) -> None:
    """The settings are a round of their own, which stays open so that a knob can turn again."""
    if choice.intent == Intent.SETTINGS:
        turn.log("heard", intent=choice.intent)
        turn.change(adjusting=True, scanned=None)
        offer_next(turn)
    elif not turn.state.adjusting:
        commands.obey(turn, choice)
    elif choice == _BACK:
        turn.log("heard", intent=choice.intent)
        turn.say("resumed")
    else:
        commands.obey(turn, choice)
        turn.change(adjusting=True)
        turn.asks = False

"""The question that ends each answer."""

from collections.abc import Callable
from functools import partial

from isla_voice.dialogue import by_ear, crew, prompts, secret, spyglass
from isla_voice.dialogue.moments import CALLS, DECISIONS, Moment
from isla_voice.dialogue.turn import Turn
from isla_voice.language.interpreter import names_in
from isla_voice.messages import Command, Intent
from isla_voice.rules.components import Level
from isla_voice.rules.game import Result

WINS_BEFORE_MOVING_UP, WINS_BEFORE_ASKING_AGAIN = 2, 5
_OWN_QUESTION = (
    *(Intent.READY, Intent.LAND, Intent.PAUSE, Intent.STATUS, Intent.EXPLAIN),
    *(Intent.YES, Intent.NO),
)


def ask(turn: Turn) -> None:
    now = prompts.moment(turn.state)
    _QUESTIONS.get(now, partial(_plain, now))(turn)


def phrase(turn: Turn, command: Command) -> str:
    """The words that the game teaches for a command."""
    return turn.pack.phrases[command][0]


def _plain(moment: Moment, turn: Turn) -> None:
    turn.say(f"ask_{moment}")


def _nothing(turn: Turn) -> None:
    """A pause has said once how to carry on, and the list ends by itself."""


def _same_crew(turn: Turn) -> None:
    names = crew.names(turn)
    turn.say("ask_same_crew", count=len(names), crew=turn.joined(names))


def _as_before(turn: Turn) -> None:
    turn.say("ask_as_before", count=len(crew.names(turn)), level=crew.level_name(turn))


def _crew(turn: Turn) -> None:
    if turn.state.named:
        turn.say("ask_more_names")
        return
    if turn.pack.templates:  # Without them, no name could be understood.
        turn.say("names_welcome")
    turn.say("ask_crew_in_car" if turn.state.settings.traits.has_driver else "ask_crew")


def _ready(turn: Turn) -> None:
    card, last = turn.game.card, turn.before.voyage
    spyglass.warn(turn)
    if last is None or last.over:
        spyglass.offer(turn)
    turn.teach("goal", count=turn.game.goal)
    if card.distractions:
        turn.teach("distractions")
    turn.say("ask_ready", count=card.length)


def _call(glimpse: str, turn: Turn) -> None:
    if prompts.is_secret(turn.state):
        secret.ask_for_a_look(turn, _is_new(turn))
        return
    if not prompts.is_solo(turn.state):
        turn.say("pass_spyglass", player=turn.voyage.holder)
    if turn.state.view == "ear" and _is_new(turn):
        by_ear.sound_glimpse(turn, glimpse)
    elif not turn.has_moved:  # A fresh glimpse would sound like a new token.
        turn.change(view="open")
        turn.say(f"still_{glimpse}")
    else:
        turn.sound(f"glimpse_{glimpse}")
        turn.say(f"glimpse_{glimpse}")
        turn.teach(glimpse)


def _decide(turn: Turn) -> None:
    match turn.state.view, _is_new(turn):
        case "secret", True:
            secret.ask_for_a_description(turn)
        case "secret", False:
            turn.say("secret_ask_decide")
        case "ear", True:
            by_ear.sound_thing(turn)
        case "ear", False:
            spyglass.name_thing(turn)
            _ask_decide(turn)
        case _ if not turn.has_moved:  # Nothing has named it in this answer yet.
            token = str(turn.game.token)
            turn.say("still_in_sight", shows=token, thing=turn.pack.things[token].name)
            turn.say("ask_decide_plainly")
        case _:
            _ask_decide(turn)


def _ask_decide(turn: Turn) -> None:
    if not turn.teach("decide", count=turn.game.players) and not turn.has_asked:
        turn.say("ask_decide", count=turn.game.players)


def _is_new(turn: Turn) -> bool:
    return turn.has_moved or turn.state.view != turn.before.view


def _fire(turn: Turn) -> None:
    turn.say("ask_fire", count=turn.game.players, player=turn.voyage.holder)
    turn.teach("fire")


def _land(turn: Turn) -> None:
    kept = turn.game.kept
    turn.say("review", things=turn.names(kept))
    turn.teach("land", thing=turn.pack.things[kept[-1]].the)
    turn.say("ask_land")


def _again(turn: Turn) -> None:
    voyage, levels = turn.voyage, list(Level)
    wins = turn.state.logbook.level_streaks.get(voyage.level, 0)
    just_won = voyage is not turn.before.voyage and voyage.game.result is Result.WON
    harder = levels[levels.index(voyage.level) + 1 :]
    due = wins % WINS_BEFORE_ASKING_AGAIN == WINS_BEFORE_MOVING_UP
    if just_won and harder and voyage.variant != "challenge" and due:
        turn.say("suggest_level", phrase=phrase(turn, Command(Intent.LEVEL, harder[0])))
    turn.say("ask_again")


def _confirm(turn: Turn) -> None:
    turn.say(f"confirm_{_in_question(turn).intent}")


def _clarify(turn: Turn) -> None:
    command = _in_question(turn)
    if prompts.is_secret(turn.state) and command.intent in (*CALLS, *DECISIONS):
        turn.say("secret_offer_call" if command.intent in CALLS else f"secret_{command.intent}")
        return
    # A translation with no templates is older than the short questions.
    match command.intent if turn.pack.templates else None:
        case Intent.NAMES:
            names = names_in(command.slot)
            turn.say("clarify_names", count=len(names), crew=turn.joined(names))
        case Intent.KEEP | Intent.DISCARD:
            turn.say(f"clarify_{command.intent}", thing=turn.pack.things[str(turn.game.token)].the)
        case Intent.THROW_BACK:
            turn.say("clarify_discard", thing=turn.pack.things[command.slot].the)
        case Intent.SPYGLASS if command.slot == "ear":
            turn.say("clarify_by_ear")
        case intent if intent in _OWN_QUESTION:
            turn.say(f"clarify_{intent}")
        case _:
            turn.say("ask_clarify", phrase=phrase(turn, command))


def _in_question(turn: Turn) -> Command:
    command = turn.state.aside.command if turn.state.aside else None
    assert command is not None
    return command


_QUESTIONS: dict[Moment, Callable[[Turn], None]] = {
    Moment.SAME_CREW: _same_crew,
    Moment.AS_BEFORE: _as_before,
    Moment.CREW: _crew,
    Moment.READY: _ready,
    Moment.LISTENING: _nothing,
    Moment.ISLAND: partial(_call, "island"),
    Moment.FLAG: partial(_call, "flag"),
    Moment.DECIDE: _decide,
    Moment.FIRE: _fire,
    Moment.LAND: _land,
    Moment.AGAIN: _again,
    Moment.CONFIRM: _confirm,
    Moment.CLARIFY: _clarify,
    Moment.PAUSED: _nothing,
    Moment.CUT_OFF: _nothing,
}

"""A turn at sea: the call, then the crew's decision or the cannon."""

from dataclasses import replace

from isla_voice.dialogue import by_ear, landing, spyglass, stories
from isla_voice.dialogue.state import LOOKOUT, Moment
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import Intent
from isla_voice.messages import Command
from isla_voice.rules import game as rules
from isla_voice.rules.game import Game, Phase

_KEEPING, _DISCARDING = (Intent.KEEP, Intent.YES), (Intent.DISCARD, Intent.NO)
_HURRIED = (*LOOKOUT, Moment.FIRE)


def set_sail(turn: Turn) -> None:
    turn.secret = False
    turn.move(rules.set_sail(turn.game))
    turn.say("set_sail")
    look_out(turn)


def look_out(turn: Turn) -> None:
    """Note the token in view. The question that follows gives the glimpse of it."""
    if turn.game.under_attack:
        turn.log("token", kind="flag", skulls=turn.game.token)
    else:
        turn.log("token", kind="element", element=turn.game.token)
    spyglass.look_through(turn)


def call(turn: Turn, command: Command) -> None:
    if (command.intent == Intent.UNDER_ATTACK) == turn.game.under_attack:
        _make_call(turn)
        return
    if turn.state.is_secret:
        turn.ask("secret_wrong_call")
        turn.whisper = "secret"
    else:
        turn.change(view="open")
        turn.ask("wrong_call_flag" if turn.game.under_attack else "wrong_call_island")


def hurry(turn: Turn) -> None:
    """At a brisk pace, the Captain makes every move that is not a decision."""
    if not turn.state.brisk or turn.state.moment not in _HURRIED:
        return
    decided = turn.game.decided
    while (now := turn.state.moment) in _HURRIED:
        (fire if now is Moment.FIRE else _make_call)(turn)
    if now is Moment.DECIDE:  # The crew has had no chance to undo it yet.
        turn.move(replace(turn.game, decided=decided))


def is_echo(turn: Turn, command: Command) -> bool:
    """Until the next thing has been named, the same shout again is still about the last."""
    same = _DISCARDING if Intent.KEEP in turn.state.objections else _KEEPING
    return turn.state.is_too_soon and command.intent in same


def decide(turn: Turn, command: Command) -> None:
    if turn.game.phase is not Phase.DECIDE or turn.before.is_too_soon:
        _contest(turn)
        return
    keep = command.intent in _KEEPING
    thing = turn.pack.things[str(turn.game.token)].the
    game = rules.decide(turn.game, keep)
    line = "kept" if keep else "discarded"
    if turn.state.view != "open":
        line = "named_and_kept" if keep else "named_and_discarded"
        thing = turn.pack.things[str(turn.game.token)].name
    if turn.state.view == "secret":
        turn.sound(str(turn.game.token))
    turn.sound("progress" if keep else "splash")
    turn.say(line, thing=thing)
    if keep and game.phase is Phase.CALL:
        turn.say("still_to_keep", count=game.goal - len(game.kept))
    turn.teach("undo")
    opposite = _DISCARDING if keep else _KEEPING
    turn.change(objections=opposite if game.players == 1 else opposite[:1])
    _sail_on(turn, game)


def throw_back(turn: Turn, command: Command) -> None:
    thing = turn.pack.things[command.slot].the
    if command.slot not in turn.game.kept:
        turn.say("not_aboard", thing=thing)
        return
    turn.sound("splash")
    turn.say("thrown_back", thing=thing)
    _sail_on(turn, rules.throw_back(turn.game, command.slot))


def undo(turn: Turn) -> None:
    if turn.state.setup or turn.game.decided is None:
        turn.say("nothing_to_undo")
        return
    turn.say("undone", shows=turn.game.decided, thing=turn.pack.things[turn.game.decided].the)
    _take_back(turn)


def fire(turn: Turn) -> None:
    game = rules.fire(turn.game)
    shots = game.battles[-1]
    turn.log("battle", hits=list(shots), sails=game.sails)
    for hit in shots:
        turn.sound("cannon")
        turn.sound("hit" if hit else "miss")
        if not turn.state.brisk:
            turn.say("hit" if hit else "miss")
    if game.sails == turn.game.sails:
        turn.say("pirates_flee")
    else:
        turn.sound("torn_sail")
        turn.say("sail_lost" if game.sails else "last_sail_lost", count=game.sails)
    if game.phase is Phase.OVER:
        landing.finish(turn, game)
    else:
        _sail_on(turn, game)


def _make_call(turn: Turn) -> None:
    token = turn.game.token
    turn.move(rules.call(turn.game))
    if token == 1:
        turn.say("one_skull", shows="flag_1")
    elif isinstance(token, int):
        turn.say("two_skulls", shows="flag_2")
        turn.teach("two_skulls")
    elif turn.state.is_secret:
        return
    elif turn.state.next_view == "ear" and by_ear.can_be_guessed(turn, token):
        turn.change(view="ear")
    else:
        if not turn.state.brisk:
            turn.sound(token)
        spyglass.name_thing(turn)


def _take_back(turn: Turn) -> None:
    turn.move(rules.undo(turn.game))
    turn.change(view="open")


def _contest(turn: Turn) -> None:
    """The fastest shouter does not decide: an opposite shout hands the choice to the holder."""
    _take_back(turn)
    token, details = str(turn.game.token), {"count": turn.game.players, "player": turn.state.holder}
    turn.ask("contested", shows=token, thing=turn.pack.things[token].the, **details)


def _sail_on(turn: Turn, game: Game) -> None:
    if game.refills > turn.game.refills:
        turn.say("spyglass_refilled")
        if game.refills > 1:
            turn.say("offer_new_map")
    turn.move(game)
    stories.come_back(turn)
    if game.phase is Phase.CALL:
        look_out(turn)
    else:
        turn.say("island_reached")

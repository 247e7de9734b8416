"""A turn at sea: the call, then the crew's decision or the cannon."""

from isla_voice.dialogue import landing, stories
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command, Intent
from isla_voice.rules import game as rules
from isla_voice.rules.game import Game, Phase


def look_out(turn: Turn) -> None:
    """Note the token in view. The question that follows gives the glimpse of it."""
    if turn.game.under_attack:
        turn.log("token", kind="flag", skulls=turn.game.token)
    else:
        turn.log("token", kind="element", element=turn.game.token)


def call(turn: Turn, command: Command) -> None:
    token = turn.game.token
    if (command.intent == Intent.UNDER_ATTACK) != turn.game.under_attack:
        turn.say("wrong_call_flag" if turn.game.under_attack else "wrong_call_island")
        turn.asks = False
        return
    turn.move(rules.call(turn.game))
    if isinstance(token, str):
        turn.sound(token)
        name = turn.pack.things[token].name
        turn.say("sighting", thing=name, description=turn.description(token))
    elif token == 1:
        turn.say("one_skull")
    else:
        turn.say("two_skulls")
        turn.teach("two_skulls")


def decide(turn: Turn, command: Command) -> None:
    if turn.game.phase is not Phase.DECIDE:
        _contest(turn)
        return
    keep = command.intent in (Intent.KEEP, Intent.YES)
    thing = turn.pack.things[str(turn.game.token)].the
    game = rules.decide(turn.game, keep)
    turn.sound("progress" if keep else "splash")
    turn.say("kept" if keep else "discarded", thing=thing)
    if keep and game.phase is Phase.CALL:
        turn.say("still_to_keep", count=game.goal - len(game.kept))
    turn.teach("undo")
    opposite = (Intent.DISCARD, Intent.NO) if keep else (Intent.KEEP, Intent.YES)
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


def undo(turn: Turn, _: Command) -> None:
    if turn.state.setup or turn.game.decided is None:
        turn.say("nothing_to_undo")
        return
    turn.say("undone", thing=turn.pack.things[turn.game.decided].the)
    turn.move(rules.undo(turn.game))


def fire(turn: Turn, _: Command) -> None:
    game = rules.fire(turn.game)
    shots = game.battles[-1]
    turn.log("battle", hits=list(shots), sails=game.sails)
    for hit in shots:
        turn.sound("cannon")
        turn.sound("hit" if hit else "miss")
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


def _contest(turn: Turn) -> None:
    """The fastest shouter does not decide: an opposite shout hands the choice to the holder."""
    turn.move(rules.undo(turn.game))
    thing = turn.pack.things[str(turn.game.token)].the
    turn.say("contested", count=turn.game.players, thing=thing, player=turn.voyage.holder)
    turn.asks = False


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

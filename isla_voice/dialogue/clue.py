"""A way out of a blank mind. Until a clue is bought, nothing here depends on the card."""

from isla_voice.dialogue.state import Aside, Moment, State
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command
from isla_voice.rules import game as rules

_WITHOUT = ("daily", "challenge", "endless")


def is_on_offer(state: State) -> bool:
    voyage = state.voyage if state.main_moment is Moment.DECIDE else None
    return bool(voyage and voyage.variant not in _WITHOUT and not voyage.game.clue)


def forgot(turn: Turn) -> None:
    turn.say("forgot")
    if is_on_offer(turn.state):
        turn.say("offer_clue")
    elif turn.state.main_moment is Moment.DECIDE:
        turn.say("best_guess")
    elif turn.state.is_under_way:
        turn.say("offer_new_map")


def give(turn: Turn, command: Command) -> None:
    state = turn.state
    if state.main_moment is not Moment.DECIDE:
        turn.say("clue_not_yet")
    elif turn.game.clue == turn.game.token:
        _tell(turn)
    elif not is_on_offer(state):
        turn.say("clue_spent" if turn.game.clue else "clue_not_here")
    elif state.is_secret and not (state.is_solo or turn.before.moment is Moment.CLARIFY):
        turn.change(aside=Aside(Moment.CLARIFY, command))  # They may be asking the holder.
    else:
        turn.move(rules.buy_clue(turn.game))
        turn.say("clue_bought")
        _tell(turn)


def _tell(turn: Turn) -> None:
    """The thing is not named, since it may be a secret, or only a sound so far."""
    turn.ask("clue_on_map" if turn.game.token in turn.game.card.elements else "clue_off_map")

"""How things stand, and "what's that?". None of it may name what is on the list."""

from isla_voice.dialogue import landing
from isla_voice.dialogue.state import OFFERS, Moment
from isla_voice.dialogue.turn import Turn
from isla_voice.language.interpreter import KEPT
from isla_voice.messages import Command
from isla_voice.rules.game import Phase, Result


def status(turn: Turn, command: Command) -> None:
    if turn.state.voyage is None or turn.state.setup not in (None, *OFFERS):
        turn.say("status_harbour")
    elif turn.voyage.over:
        turn.say("status_over")
        if turn.game.result is not Result.ABANDONED:
            landing.say_result(turn)
    elif command.slot == KEPT and turn.game.kept:
        if turn.game.phase is not Phase.LAND:  # There, the question names them.
            turn.say("review", things=turn.names(turn.game.kept))
            turn.say("still_to_keep", count=turn.game.goal - len(turn.game.kept))
    else:
        voyage(turn)


def voyage(turn: Turn) -> None:
    game = turn.game
    if story := turn.pack.stories.get(turn.voyage.story):
        turn.say("recap_story", treasure=story.treasure)
    if not game.sailed:
        turn.say("recap_not_sailed")
        return
    turn.say("recap_kept" if game.kept else "recap_none_kept", count=len(game.kept), goal=game.goal)
    turn.say("recap_sails", count=game.sails)
    for player in turn.voyage.crew:
        if player.id in turn.voyage.away:
            turn.say("recap_away", player=turn.state.name_of(player))
    if game.players > 1 and game.phase is Phase.DECIDE:  # The other questions name the holder.
        turn.say("recap_holder", player=turn.state.holder)


def explain(turn: Turn, command: Command) -> None:
    now = turn.state.main_moment
    if not command.slot and turn.state.is_secret:
        turn.say("secret_explain")
        turn.whisper = "explanation"
        return
    if not command.slot and turn.state.is_only_a_sound:
        return  # The question brings the words.
    seen = None
    if command.slot:
        seen = command.slot
    elif now is Moment.DECIDE:
        seen = str(turn.game.token)
    elif turn.state.is_at_sea:
        seen = turn.game.decided
    if seen:
        _define(turn, seen)
    else:
        turn.say("explain_flag" if now in (Moment.FLAG, Moment.FIRE) else "nothing_to_explain")


def _define(turn: Turn, word: str) -> None:
    """The card is never consulted, so the answer cannot tell what is on it."""
    if word in turn.pack.things:
        turn.say("explanation", explanation=turn.explanation(word))
        turn.sound(word)
    elif term := turn.pack.glossary.get(word):
        turn.say("explanation", explanation=term.meaning)
    else:
        turn.say("word_unknown")

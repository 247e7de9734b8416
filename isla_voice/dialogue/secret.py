"""The secret spyglass: the holder alone learns the token, and describes it to the crew.

Until the crew has decided, all that the room hears must be the same whichever token it is.
"""

from typing import Any

from isla_voice.dialogue.turn import Turn
from isla_voice.intents import YES_OR_NO
from isla_voice.messages import Command, Input, NearMiss, Say, Signal, Sound
from isla_voice.rules.chance import chance, pick

_REMIND = 3  # Every so many typed descriptions, the question comes again.


def peek(turn: Turn) -> tuple[Say | Sound, ...]:
    """All that the holder knows. It is the same each time, for as long as the token stays."""
    state = turn.state
    if not (state.is_secret and state.private) or state.is_paused:
        return ()
    game = turn.game
    if isinstance(game.token, int):
        words = turn.word("peek_flag", count=game.token)
        return _privately(turn, "glimpse_flag", words, f"flag_{game.token}")
    thing = turn.pack.things[game.token]
    detail = pick(thing.descriptions or [""], chance(game.seed, "peek", game.token))
    words = turn.word(
        "peek_island" if detail else "peek_bare", thing=thing.name, description=detail
    )
    return _privately(turn, game.token, words, game.token)


def whisper(turn: Turn) -> None:
    """Comes last in an answer, and is never kept for a repeat."""
    if not turn.state.is_secret or turn.state.is_paused:
        return
    if not turn.state.private:
        turn.say("secret_out_of_reach")
        return
    turn.cues += peek(turn)
    if turn.whisper == "explanation":
        token = turn.game.token
        text = turn.explanation(token) if isinstance(token, str) else turn.word("explain_flag")
        turn.cues.append(Say(text, private=True))


def note_privacy(private: bool, turn: Turn) -> None:
    state = turn.state
    if private == state.private:
        return
    turn.change(private=private, warned=False)
    if not state.is_secret or state.is_paused:
        return
    turn.change(warned=not private)
    if private:
        turn.say("private_channel_back")
        turn.whisper = "secret"
    else:
        turn.ask("private_channel_lost")


def ask_for_a_look(turn: Turn, fresh: bool) -> None:
    details: dict[str, Any] = {"count": turn.game.players, "player": turn.state.holder}
    if fresh:
        turn.teach("secret")
    turn.say("secret_look" if fresh else "secret_look_again", **details)
    turn.whisper = turn.whisper or "secret"


def ask_for_a_description(turn: Turn) -> None:
    details: dict[str, Any] = {"count": turn.game.players, "player": turn.state.holder}
    if not turn.teach("describe", **details):
        turn.say("secret_describe", **details)


def is_description(turn: Turn, given: Input) -> bool:
    """The holder says anything at all, and answers the crew's questions with yes and no."""
    if not turn.state.is_describing:
        return False
    match given:
        case Command(intent):
            return intent in YES_OR_NO and not turn.state.is_solo
        case NearMiss(guess, well_heard):
            return well_heard or guess.intent in YES_OR_NO
    return given in (Signal.TALK, Signal.NONSENSE)


def let_them_describe(turn: Turn) -> None:
    """Speech needs no answer. Text gets one, so that the typist knows it has arrived."""
    turn.change(maybe=None)
    if turn.typed:
        turn.change(misses=turn.state.misses + 1)
        turn.say("secret_go_on")
        turn.asked = turn.state.misses % _REMIND != 0


def _privately(turn: Turn, sound: str, words: str, shows: str) -> tuple[Say | Sound, ...]:
    return Sound(sound, turn.caption(sound), private=True), Say(words, private=True, shows=shows)

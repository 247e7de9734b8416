"""Answers that change nothing: repeat, help, status and "what's that?".

None of them may name what is on the list.
"""

from isla_voice.dialogue import landing, prompts
from isla_voice.dialogue.moments import LOOKOUT, RULES, Moment
from isla_voice.dialogue.state import Venue
from isla_voice.dialogue.turn import Turn
from isla_voice.language.interpreter import KEPT
from isla_voice.messages import Command
from isla_voice.rules.game import Phase, Result

_ABOUT_THE_VOYAGE = (None, Moment.CARRY_ON, Moment.OLD_MAP)


def repeat(turn: Turn, _: Command) -> None:
    turn.whispers = True
    if prompts.main_moment(turn.state) is Moment.SAIL:
        turn.say("list_only_once")
    elif turn.state.last_said:
        turn.cues += turn.state.last_said
        turn.asks = prompts.is_only_a_sound(turn.state)  # The question brings the words.


def help_now(turn: Turn, _: Command) -> None:
    """Only what works now, and that comes last."""
    turn.asks, turn.whispers = False, True
    if not prompts.is_paused(turn.state):
        turn.say("help_has_more")
        if _has_keyboard(turn):
            name_keys(turn)
    words_that_work(turn)


def more_help(turn: Turn, _: Command) -> None:
    if _has_keyboard(turn):
        turn.say("help_keys")
    turn.say("help_anywhere")
    turn.say("help_anywhere_else")
    turn.say("settings_spyglass")


def words_that_work(turn: Turn) -> None:
    exact_words(turn)
    # At these, the words alone would not say what is being asked.
    turn.asks = prompts.moment(turn.state) in (Moment.DECIDE, Moment.CONFIRM, Moment.CLARIFY)


def name_keys(turn: Turn) -> None:
    """Those that answer the open question."""
    pack = turn.pack
    letters = {command.intent: letter for letter, command in pack.keys.items()}
    keys = [
        turn.word("key_for", key=letters[intent].upper(), phrase=pack.phrases[Command(intent)][0])
        for intent in RULES[prompts.moment(turn.state)].expects
        if intent in letters and Command(intent) in pack.phrases
    ]
    if keys:
        turn.say("help_keys_now", keys=turn.joined(keys, "list_or"))


def exact_words(turn: Turn) -> None:
    crew = turn.state.voyage.crew if turn.state.voyage else ()
    now = prompts.moment(turn.state)
    if now in LOOKOUT and prompts.is_secret(turn.state):
        turn.say("help_secret_call")
        return
    if now in LOOKOUT:
        turn.change(view="open")
    turn.say(f"help_{now}", count=len(crew))


def rules(turn: Turn, _: Command) -> None:
    for part in ("map", "calls", "deciding", "cannon", "landing"):
        turn.say(f"rules_{part}")


def status(turn: Turn, command: Command) -> None:
    if turn.state.voyage is None or turn.state.setup not in _ABOUT_THE_VOYAGE:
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
        recap(turn)


def name_voyage(turn: Turn) -> None:
    crew = turn.voyage.crew
    turn.say("saved_voyage", count=len(crew), crew=turn.joined(crew))


def recap(turn: Turn) -> None:
    voyage, game = turn.voyage, turn.game
    if story := turn.pack.stories.get(voyage.story):
        turn.say("recap_story", treasure=story.treasure)
    if not game.sailed:
        turn.say("recap_not_sailed")
        return
    turn.say("recap_kept" if game.kept else "recap_none_kept", count=len(game.kept), goal=game.goal)
    turn.say("recap_sails", count=game.sails)
    if game.players > 1 and game.phase is Phase.DECIDE:  # The other questions name the holder.
        turn.say("recap_holder", player=voyage.holder)


def explain(turn: Turn, command: Command) -> None:
    now = prompts.main_moment(turn.state)
    if not command.slot and prompts.is_secret(turn.state):
        turn.say("secret_explain")
        turn.whispers = turn.explains = True
        return
    if not command.slot and prompts.is_only_a_sound(turn.state):
        return  # The question brings the words.
    seen = None
    if command.slot:
        seen = command.slot
    elif now is Moment.DECIDE:
        seen = str(turn.game.token)
    elif prompts.is_at_sea(turn.state):
        seen = turn.game.decided
    if seen:
        _define(turn, seen)
    else:
        turn.say("explain_flag" if now in (Moment.FLAG, Moment.FIRE) else "nothing_to_explain")


def _define(turn: Turn, word: str) -> None:
    """The card is never consulted, so the answer cannot tell what is on it."""
    if thing := turn.pack.things.get(word):
        turn.say("explanation", explanation=thing.explanation)
        turn.sound(word)
    elif term := turn.pack.glossary.get(word):
        turn.say("explanation", explanation=term.meaning)
    else:
        turn.say("word_unknown")


def _has_keyboard(turn: Turn) -> bool:
    return turn.state.venue is Venue.TYPED or turn.state.settings.screen_reader

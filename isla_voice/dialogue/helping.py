"""Repeat, help and the rules. None of them may name what is on the list."""

from isla_voice.dialogue.moments import RULES
from isla_voice.dialogue.state import LOOKOUT, Moment, Venue
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command


def repeat(turn: Turn) -> None:
    turn.whisper = "secret"
    if turn.state.main_moment is Moment.SAIL:
        turn.say("list_only_once")
    elif turn.state.last_said:
        turn.cues += turn.state.last_said
        turn.asked = not turn.state.is_only_a_sound  # The question brings the words.


def help_now(turn: Turn) -> None:
    """Only what works now, and that comes last."""
    turn.whisper = "secret"
    if not turn.state.is_paused:
        turn.say("help_has_more")
        if _has_keyboard(turn):
            name_keys(turn)
    words_that_work(turn)


def more_help(turn: Turn) -> None:
    if _has_keyboard(turn):
        turn.say("help_keys")
    turn.say("help_anywhere")
    turn.say("help_anywhere_else")
    turn.say("help_crew_changes")
    turn.say("settings_spyglass")


def words_that_work(turn: Turn) -> None:
    exact_words(turn)
    # At these, the words alone would not say what is being asked.
    turn.asked = turn.state.moment not in (Moment.DECIDE, Moment.CONFIRM, Moment.CLARIFY)


def name_keys(turn: Turn) -> None:
    """Those that answer the open question."""
    pack = turn.pack
    letters = {command.intent: letter for letter, command in pack.keys.items()}
    keys = [
        turn.word("key_for", key=letters[intent].upper(), phrase=pack.phrases[Command(intent)][0])
        for intent in RULES[turn.state.moment].expects
        if intent in letters and Command(intent) in pack.phrases
    ]
    if keys:
        turn.say("help_keys_now", keys=turn.joined(keys, "list_or"))


def exact_words(turn: Turn) -> None:
    now = turn.state.moment
    if now in LOOKOUT and turn.state.is_secret:
        turn.say("help_secret_call")
        return
    if now in LOOKOUT:
        turn.change(view="open")
    turn.say(RULES[now].help, count=turn.game.players if turn.state.voyage else 0)


def rules(turn: Turn) -> None:
    for line in ("rules_map", "rules_calls", "rules_deciding", "rules_cannon", "rules_landing"):
        turn.say(line)


def _has_keyboard(turn: Turn) -> bool:
    return turn.state.venue is Venue.TYPED or turn.state.settings.screen_reader

"""Choosing how to play: who learns what is in the spyglass, and at what pace."""

from isla_voice.dialogue.state import Aside, Moment
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import Intent
from isla_voice.messages import Command

WAYS = ("spyglass", "pace")
# How many voyages a crew has made before it hears of each.
_EAR_AFTER, _SECRET_AFTER, _BRISK_AFTER, _DAILY_AFTER = 2, 4, 6, 3


def choose(turn: Turn, command: Command) -> None:
    """The spyglass or the pace."""
    if command.slot == "secret" and not turn.state.private:
        turn.say("no_private_channel")
        if turn.state.settings.spyglass != "ear":
            turn.change(aside=Aside(Moment.CLARIFY, Command(Intent.SPYGLASS, "ear")))
        return
    turn.remember(**{command.intent: command.slot})
    turn.learn(f"offer_{command.slot}")
    turn.say(f"{command.intent}_{command.slot}")
    follow(turn, command.intent)


def offer(turn: Turn) -> None:
    """One new way to play at most, and none twice."""
    state, solo = turn.state, turn.state.is_solo
    if state.seeded:
        return
    voyages = min(state.logbook.standing(player).voyages for player in state.listeners)
    spyglass = state.settings.spyglass
    due = {
        "shares": not (solo or state.settings.shares),
        "ear": voyages >= _EAR_AFTER and spyglass == "open",
        "secret": voyages >= _SECRET_AFTER and spyglass != "secret" and state.private and not solo,
        "brisk": voyages >= (_SECRET_AFTER if solo else _BRISK_AFTER) and not state.brisk,
        "daily": voyages >= _DAILY_AFTER and not turn.voyage.day,
    }
    any(turn.teach(f"offer_{name}") for name, is_due in due.items() if is_due)


def follow(turn: Turn, *changed: str) -> None:
    """A voyage is saved with its way of playing, so that a secret stays one when it is resumed."""
    state = turn.state
    ways = {name: getattr(state.settings, name) for name in WAYS if name in changed}
    if ways and state.voyage and not state.voyage.over:
        turn.move(turn.game, **ways)
    if "spyglass" in ways and state.view != "open":  # What was named cannot be hidden again.
        turn.change(view=state.next_view)


def rejoin(turn: Turn) -> None:
    """A flag outranks the saved voyage, which outranks the settings."""
    for name in WAYS:
        saved = getattr(turn.voyage, name)
        if name in turn.state.flagged:
            follow(turn, name)
        elif saved:
            turn.choose(**{name: saved})


def look_through(turn: Turn) -> None:
    """A token has come into view."""
    warn(turn)
    turn.change(view=turn.state.next_view)
    turn.whisper = turn.whisper or "secret"


def warn(turn: Turn) -> None:
    state = turn.state
    if state.settings.spyglass != state.next_view and not state.warned:
        turn.change(warned=True)
        turn.say("no_private_channel")
        turn.say("by_ear_instead")


def name_thing(turn: Turn) -> None:
    turn.change(view="open")
    bare = "word_in_sight" if turn.pack.drills else "list_bare_name"
    turn.describe("sighting", str(turn.game.token), bare=bare)
    turn.asked = turn.state.brisk

"""Stepping out of the game for a moment: a pause, or a question before something drastic."""

from isla_voice.dialogue import landing, recap, saved, setup, treasure_map
from isla_voice.dialogue.state import OFFERS, Aside, Moment, Venue
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import Intent
from isla_voice.messages import Command


def pause(turn: Turn) -> None:
    _hold(turn, Moment.PAUSED, "paused")


def doze(turn: Turn) -> None:
    if turn.state.venue is Venue.BOX and turn.state.settings.traits.box_sleeps:
        setup.farewell(turn)
    elif not turn.state.is_paused:
        _hold(turn, Moment.PAUSED, "dozing")


def lose_sound(turn: Turn) -> None:
    if not turn.state.is_paused:
        _hold(turn, Moment.CUT_OFF, "sound_went")


def regain_sound(turn: Turn) -> None:
    # A crew that had paused the game by itself still wants quiet.
    if turn.state.moment is Moment.CUT_OFF:
        turn.change(aside=None)
        turn.say("sound_came_back")
        recap.status(turn, Command(Intent.STATUS))
        turn.whisper = "secret"
        _say_what_was_cut(turn)


def resume(turn: Turn) -> None:
    if turn.before.is_paused or not turn.state.setup:
        turn.say("resumed")
        turn.whisper = "secret"
        _say_what_was_cut(turn)
    else:
        setup.resume(turn)


def new_map(turn: Turn, command: Command) -> None:
    if not turn.state.is_unfinished:
        setup.sail_again(turn)
    elif turn.state.setup is Moment.OLD_MAP or not turn.game.sailed:
        setup.new_map(turn)
    else:
        confirm(turn, command)


def again(turn: Turn, command: Command) -> None:
    if turn.state.is_unfinished:
        confirm(turn, command)
    else:
        setup.sail_again(turn)


def confirm(turn: Turn, command: Command) -> None:
    _cut_list(turn)
    pause = turn.before.moment if turn.before.is_paused else None
    turn.change(aside=Aside(Moment.CONFIRM, command, pause))


def go_ahead(turn: Turn, confirmed: Command) -> None:
    if confirmed.intent == Intent.QUIT:
        setup.farewell(turn)
    elif confirmed.intent == Intent.AGAIN:
        turn.secret = False
        if turn.state.setup in OFFERS:
            saved.rejoin(turn)
        turn.change(setup=None)
        landing.abandon(turn)
    else:
        setup.new_map(turn)


def _hold(turn: Turn, moment: Moment, line: str) -> None:
    state = turn.before
    if not state.is_paused:
        turn.change(unheard=state.last_said if state.speaking and not state.aside else ())
    turn.say(line)
    _cut_list(turn)
    turn.change(aside=Aside(moment))


def _cut_list(turn: Turn) -> None:
    if treasure_map.drop_if_cut(turn):
        treasure_map.say_cut(turn)


def _say_what_was_cut(turn: Turn) -> None:
    """It may have been the story, a battle or the ending. It closes with its own question."""
    if unheard := turn.before.unheard:
        turn.cues += unheard
        turn.asked = True
    turn.change(unheard=())

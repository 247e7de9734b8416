"""Stepping out of the game for a moment: a pause, or a question before something drastic."""

from isla_voice.dialogue import crew, helping, landing, prompts, setup, treasure_map
from isla_voice.dialogue.moments import Moment
from isla_voice.dialogue.state import Aside, Venue
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command, Intent


def pause(turn: Turn, _: Command) -> None:
    _hold(turn, Moment.PAUSED, "paused")


def doze(turn: Turn) -> None:
    if turn.state.venue is Venue.BOX and turn.state.settings.traits.box_sleeps:
        setup.farewell(turn)
    elif not prompts.is_paused(turn.state):
        _hold(turn, Moment.PAUSED, "dozing")


def lose_sound(turn: Turn) -> None:
    if not prompts.is_paused(turn.state):
        _hold(turn, Moment.CUT_OFF, "sound_went")


def regain_sound(turn: Turn) -> None:
    # A crew that had paused the game by itself still wants quiet.
    if prompts.moment(turn.state) is Moment.CUT_OFF:
        turn.change(aside=None)
        turn.say("sound_came_back")
        helping.status(turn, Command(Intent.STATUS))
        turn.asks = turn.whispers = True
        _say_what_was_cut(turn)


def resume(turn: Turn, _: Command) -> None:
    state = turn.state
    if prompts.is_paused(turn.before) or not state.setup:
        turn.say("resumed")
        turn.whispers = True
        _say_what_was_cut(turn)
    elif state.voyage and not state.voyage.over:
        setup.keep_old_map(turn)
    elif state.setup is Moment.SAME_CREW:
        setup.answer(turn, Command(Intent.YES))


def new_map(turn: Turn, command: Command) -> None:
    if turn.state.voyage is None or turn.voyage.over:
        setup.sail_again(turn)
    elif turn.state.setup is Moment.OLD_MAP or not turn.game.sailed:
        setup.new_map(turn)
    else:
        turn.change(aside=Aside(Moment.CONFIRM, command))


def again(turn: Turn, command: Command) -> None:
    if turn.state.voyage is None or turn.voyage.over or turn.state.setup is Moment.AS_BEFORE:
        setup.sail_again(turn)
    else:
        turn.change(aside=Aside(Moment.CONFIRM, command))


def quit_game(turn: Turn, _: Command) -> None:
    # Closed by a mishearing, the game could not be opened again by voice.
    misheard_is_final = turn.state.venue is Venue.ALOUD or turn.state.settings.traits.has_driver
    if misheard_is_final and prompts.main_moment(turn.state) is not Moment.AGAIN:
        confirm_quit(turn)
    else:
        setup.farewell(turn)


def confirm_quit(turn: Turn) -> None:
    _cut_list(turn)
    pause = prompts.moment(turn.before) if prompts.is_paused(turn.before) else None
    turn.change(aside=Aside(Moment.CONFIRM, Command(Intent.QUIT), pause))


def go_ahead(turn: Turn, confirmed: Command) -> None:
    if confirmed.intent == Intent.QUIT:
        setup.farewell(turn)
    elif confirmed.intent == Intent.AGAIN:
        turn.secret = False
        turn.change(setup=None)
        crew.rejoin(turn)
        landing.abandon(turn)
    else:
        setup.new_map(turn)


def _hold(turn: Turn, moment: Moment, line: str) -> None:
    state = turn.before
    if not prompts.is_paused(state):
        turn.change(unheard=state.last_said if state.speaking and not state.aside else ())
    turn.say(line)
    _cut_list(turn)
    turn.change(aside=Aside(moment))


def _cut_list(turn: Turn) -> None:
    if treasure_map.drop_if_cut(turn):
        turn.say("list_was_cut")


def _say_what_was_cut(turn: Turn) -> None:
    """It may have been the story, a battle or the ending. It closes with its own question."""
    if unheard := turn.before.unheard:
        turn.cues += unheard
        turn.asks = False
    turn.change(unheard=())

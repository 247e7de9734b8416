"""What each command does, and when it is out of turn."""

from collections.abc import Callable

from isla_voice.dialogue import (
    asides,
    by_ear,
    clue,
    crew_changes,
    helping,
    landing,
    moments,
    preferences,
    prompts,
    recap,
    rewards,
    sailing,
    saved,
    setup,
    shares,
    spyglass,
    stories,
    themes,
)
from isla_voice.dialogue.state import Aside, Moment
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import NAMING, YES_OR_NO, Intent, Stake
from isla_voice.messages import Command


def obey(turn: Turn, command: Command) -> None:
    """A command always gets an answer, unless it is only a late echo of the last."""
    if sailing.is_echo(turn, command):
        return
    if _is_in_turn(turn, command):
        turn.log("heard", intent=command.intent)
        turn.change(objections=(), maybe=None, misses=0, adjusting=False)
        _carry_out(turn, command)
    elif turn.state.moment is not Moment.LISTENING:
        turn.say("help_paused" if turn.state.is_paused else "not_now")
    moments.ask(turn)


def _is_in_turn(turn: Turn, command: Command) -> bool:
    is_typed = turn.state.is_paused and command.intent in prompts.TYPED_IN_A_PAUSE
    return is_typed or command.intent in prompts.prompt(turn.state).listens


def _carry_out(turn: Turn, command: Command) -> None:
    aside, intent = turn.state.aside, Intent(command.intent)
    if aside and aside.command:
        repeated = aside.moment is Moment.CONFIRM and command == aside.command
        if repeated or intent in YES_OR_NO:
            _settle(turn, aside, agreed=intent != Intent.NO)
            return
    sails_on = intent in (Intent.RESUME, *moments.RULES[turn.state.moment].expects)
    if sails_on and turn.state.is_at_sea and saved.note_long_break(turn):
        if intent == Intent.RESUME:
            turn.change(aside=None, unheard=(), setup=Moment.OLD_MAP)
            return
        turn.say("offer_new_map")  # They have made a move, which must not be lost to a question.
    if intent.stake is not Stake.QUESTION:
        turn.change(aside=None)
        if intent not in (Intent.PAUSE, Intent.QUIT):
            turn.change(unheard=())
    if intent in _WITH_DETAILS:
        _WITH_DETAILS[intent](turn, command)
    else:
        _PLAIN[intent](turn)


def _settle(turn: Turn, question: Aside, agreed: bool) -> None:
    turn.change(aside=None)
    if not (agreed and question.command):
        refused = question.command.intent if question.command else ""
        if refused == Intent.READY:
            turn.ask("no_hurry")
        elif question.command and refused in NAMING:
            setup.refuse_names(turn, question.command)
        else:
            turn.say("never_mind")
        turn.change(aside=Aside(question.beneath) if question.beneath else None)
    elif question.moment is Moment.CONFIRM:
        asides.go_ahead(turn, question.command)
    else:
        obey(turn, question.command)


def _ready(turn: Turn) -> None:
    """Where it is asked for, it is that moment's yes."""
    rule = moments.RULES[turn.state.main_moment]
    (rule.yes if rule.yes and Intent.READY in rule.expects else setup.just_play)(turn)


def _yes_or_no(turn: Turn, command: Command) -> None:
    rule = moments.RULES[turn.state.main_moment]
    if turn.state.is_at_sea:
        sailing.decide(turn, command)
    elif answer := rule.yes if command.intent == Intent.YES else rule.no:
        answer(turn)


_PLAIN: dict[Intent, moments.Handler] = {
    Intent.READY: _ready,
    Intent.FIRE: sailing.fire,
    Intent.LAND: landing.land,
    Intent.REPEAT: helping.repeat,
    Intent.HELP: helping.help_now,
    Intent.MORE_HELP: helping.more_help,
    Intent.RULES: helping.rules,
    Intent.UNDO: sailing.undo,
    Intent.PAUSE: asides.pause,
    Intent.RESUME: asides.resume,
    Intent.SKIP: moments.ask,  # Any answer cuts the narration short.
    Intent.QUIT: setup.farewell,
    Intent.JUST_PLAY: setup.just_play,
    Intent.READ_MAP: landing.read_map,
    Intent.LOGBOOK: rewards.read_logbook,
    Intent.HARDER: rewards.name_harder_games,
    Intent.SOUNDS: themes.play_sounds,
    Intent.FORGOT: clue.forgot,
    Intent.NEW_CREW: setup.new_crew,
    Intent.HOME_CREW: setup.home_crew,
    Intent.LIST_THEMES: themes.read_names,
    Intent.SETTINGS: preferences.list_settings,
    Intent.NEXT_VOICE: preferences.next_voice,
    Intent.RESET: setup.reset,
}
_WITH_DETAILS: dict[Intent, Callable[[Turn, Command], None]] = {
    Intent.ISLAND_IN_SIGHT: sailing.call,
    Intent.UNDER_ATTACK: sailing.call,
    Intent.KEEP: sailing.decide,
    Intent.DISCARD: sailing.decide,
    Intent.GUESS: by_ear.guess,
    Intent.THROW_BACK: sailing.throw_back,
    Intent.YES: _yes_or_no,
    Intent.NO: _yes_or_no,
    Intent.STATUS: recap.status,
    Intent.EXPLAIN: recap.explain,
    Intent.NEW_MAP: asides.new_map,
    Intent.MISSED_LIST: asides.new_map,
    Intent.AGAIN: asides.again,
    Intent.PLAYERS: setup.choose_players,
    Intent.NAMES: setup.choose_names,
    Intent.RENAME: setup.rename,
    Intent.HAND_OVER: setup.hand_over,
    Intent.LEAVE: crew_changes.leave,
    Intent.JOIN: crew_changes.join,
    Intent.SWAP: crew_changes.join,
    Intent.SHARES: shares.choose,
    Intent.FEWER: shares.resize,
    Intent.MORE: shares.resize,
    Intent.CLUE: clue.give,
    Intent.RECORD: rewards.read_record,
    Intent.LEVEL: setup.choose_level,
    Intent.STORY: setup.choose_story,
    Intent.SURPRISE: setup.choose_story,
    Intent.LIST_STORIES: stories.read_titles,
    Intent.VARIANT: setup.choose_variant,
    Intent.THEME: setup.choose_theme,
    Intent.ANY_THEME: setup.choose_theme,
    Intent.SPEED: preferences.turn_knob,
    Intent.VOLUME: preferences.turn_knob,
    Intent.EFFECTS: preferences.turn_knob,
    Intent.NARRATION: preferences.choose,
    Intent.READING: preferences.reading,
    Intent.SPYGLASS: spyglass.choose,
    Intent.PACE: spyglass.choose,
    Intent.CLAP: preferences.clap,
    Intent.LANGUAGE: preferences.language,
}

"""What each command does, and when it is out of turn."""

from collections.abc import Callable

from isla_voice.dialogue import (
    asides,
    by_ear,
    helping,
    landing,
    preferences,
    prompts,
    sailing,
    setup,
    spyglass,
    stories,
    themes,
    treasure_map,
)
from isla_voice.dialogue.moments import ANYWHERE, YES_OR_NO, Moment
from isla_voice.dialogue.state import Aside
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command, Intent

# These leave a pause or an open question standing.
ONLOOKERS = (
    *(Intent.REPEAT, Intent.HELP, Intent.MORE_HELP),
    *(Intent.RULES, Intent.STATUS, Intent.EXPLAIN),
)
_REFUSALS: dict[str, str] = {Intent.NAMES: "names_refused", Intent.READY: "no_hurry"}


def obey(turn: Turn, command: Command) -> None:
    state, aside = turn.state, turn.state.aside
    if sailing.is_echo(turn, command):
        turn.asks = False
        return
    if not _is_in_turn(turn, command):
        if prompts.moment(state) is not Moment.LISTENING:
            turn.say("help_paused" if prompts.is_paused(state) else "not_now")
        return
    turn.log("heard", intent=command.intent)
    turn.change(objections=(), murmur=None, misses=0, adjusting=False)
    if aside and aside.command:
        repeated = aside.moment is Moment.CONFIRM and command == aside.command
        if repeated or command.intent in YES_OR_NO:
            _settle(turn, aside, agreed=command.intent != Intent.NO)
            return
    if command.intent not in ONLOOKERS:
        turn.change(aside=None)
    if command.intent not in (*ONLOOKERS, Intent.PAUSE, Intent.QUIT):
        turn.change(unheard=())
    _HANDLERS[Intent(command.intent)](turn, command)


def _is_in_turn(turn: Turn, command: Command) -> bool:
    if prompts.is_paused(turn.state) and command.intent in ANYWHERE:
        return True  # The microphone does not listen for these in a pause, but keys still work.
    return command.intent in prompts.prompt(turn.state).listens


def _settle(turn: Turn, question: Aside, agreed: bool) -> None:
    turn.change(aside=None)
    if not (agreed and question.command):
        refused = question.command.intent if question.command else ""
        turn.say(_REFUSALS.get(refused, "never_mind"))
        turn.asks = refused != Intent.READY
        turn.change(aside=Aside(question.beneath) if question.beneath else None)
    elif question.moment is Moment.CONFIRM:
        asides.go_ahead(turn, question.command)
    else:
        obey(turn, question.command)


def _ready(turn: Turn, command: Command) -> None:
    handlers = {Moment.READY: treasure_map.read, Moment.SAIL: treasure_map.sail}
    handlers.get(prompts.main_moment(turn.state), setup.just_play)(turn, command)


def _yes_or_no(turn: Turn, command: Command) -> None:
    (sailing.decide if prompts.is_at_sea(turn.state) else setup.answer)(turn, command)


def _skip(turn: Turn, _: Command) -> None:
    """Any answer cuts the narration short, so the question alone does it."""


_HANDLERS: dict[Intent, Callable[[Turn, Command], None]] = {
    Intent.READY: _ready,
    Intent.ISLAND_IN_SIGHT: sailing.call,
    Intent.UNDER_ATTACK: sailing.call,
    Intent.KEEP: sailing.decide,
    Intent.DISCARD: sailing.decide,
    Intent.GUESS: by_ear.guess,
    Intent.FIRE: sailing.fire,
    Intent.THROW_BACK: sailing.throw_back,
    Intent.LAND: landing.land,
    Intent.YES: _yes_or_no,
    Intent.NO: _yes_or_no,
    Intent.REPEAT: helping.repeat,
    Intent.HELP: helping.help_now,
    Intent.MORE_HELP: helping.more_help,
    Intent.RULES: helping.rules,
    Intent.STATUS: helping.status,
    Intent.EXPLAIN: helping.explain,
    Intent.UNDO: sailing.undo,
    Intent.PAUSE: asides.pause,
    Intent.RESUME: asides.resume,
    Intent.NEW_MAP: asides.new_map,
    Intent.MISSED_LIST: asides.new_map,
    Intent.SKIP: _skip,
    Intent.QUIT: asides.quit_game,
    Intent.JUST_PLAY: setup.just_play,
    Intent.PLAYERS: setup.choose_players,
    Intent.NAMES: setup.choose_names,
    Intent.LEVEL: setup.choose_level,
    Intent.STORY: setup.choose_story,
    Intent.LIST_STORIES: stories.read_titles,
    Intent.SURPRISE: setup.choose_story,
    Intent.AGAIN: asides.again,
    Intent.READ_MAP: landing.read_map,
    Intent.LOGBOOK: landing.read_logbook,
    Intent.NEW_CREW: setup.new_crew,
    Intent.HOME_CREW: setup.home_crew,
    Intent.VARIANT: setup.choose_variant,
    Intent.THEME: setup.choose_theme,
    Intent.ANY_THEME: setup.choose_theme,
    Intent.LIST_THEMES: themes.read_names,
    Intent.SETTINGS: preferences.list_settings,
    Intent.SPEED: preferences.speed,
    Intent.VOLUME: preferences.volume,
    Intent.EFFECTS: preferences.effects,
    Intent.NEXT_VOICE: preferences.next_voice,
    Intent.NARRATION: preferences.choose,
    Intent.READING: preferences.reading,
    Intent.SPYGLASS: spyglass.choose,
    Intent.PACE: spyglass.choose_pace,
    Intent.CLAP: preferences.clap,
    Intent.LANGUAGE: preferences.language,
    Intent.RESET: setup.reset,
}

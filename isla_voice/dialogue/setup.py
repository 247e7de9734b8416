"""Before the boat sails: the welcome, the saved voyage and the set-up questions."""

from collections.abc import Callable

from isla_voice.dialogue import (
    crew,
    helping,
    landing,
    preferences,
    prompts,
    sailing,
    spyglass,
    stories,
    themes,
    treasure_map,
)
from isla_voice.dialogue.moments import Moment
from isla_voice.dialogue.state import Venue
from isla_voice.dialogue.turn import Turn
from isla_voice.language.interpreter import names_in
from isla_voice.messages import ANY_THEME, Command, Intent
from isla_voice.rules.components import MOST_PLAYERS, Level
from isla_voice.rules.game import Phase, Result


def welcome(turn: Turn, resume: bool) -> None:
    state = turn.state
    turn.say("welcome_back" if state.logbook.lessons else "welcome")
    if resume and state.voyage:
        carry_on(turn)
    elif state.seeded:
        _announce_crew_and_start(turn)
    elif state.venue is Venue.BOX and state.settings.traits.box_sleeps and crew.is_known(turn):
        turn.change(setup=Moment.SAME_CREW)
    else:
        _offer_saved_voyage(turn)


def carry_on(turn: Turn) -> None:
    turn.change(setup=None)
    crew.rejoin(turn)
    phase = turn.game.phase
    if phase is Phase.OVER:
        if turn.game.result is not Result.ABANDONED:
            turn.say("last_voyage_ended")
            landing.tell_ending(turn)
    elif phase is Phase.STUDY:
        if turn.voyage.list_begun:
            treasure_map.deal_again(turn)
            turn.say("list_was_cut")
        helping.recap(turn)
    else:
        helping.recap(turn)
        if turn.state.long_break:
            turn.say("offer_new_map")
        if phase is not Phase.LAND:
            sailing.look_out(turn)


def answer(turn: Turn, command: Command) -> None:
    """A yes or a no to the question that is open."""
    yes, no = _ANSWERS[prompts.main_moment(turn.state)]
    (yes if command.intent == Intent.YES else no)(turn)


def just_play(turn: Turn, _: Command) -> None:
    if turn.state.setup in (Moment.SAME_CREW, Moment.CARRY_ON, Moment.OLD_MAP):
        answer(turn, Command(Intent.YES))
    else:
        start(turn)


def choose_players(turn: Turn, command: Command) -> None:
    size = int(command.slot)
    # With no size set, the crew grows when another name is typed into the settings.
    turn.remember(crew=None if size == len(turn.state.settings.players) else size)
    crew.introduce(turn)
    _follow_choice(turn, "crew")


def choose_names(turn: Turn, command: Command) -> None:
    """Several names are the whole crew. One name joins those given before it."""
    given, size = names_in(command.slot), turn.state.settings.crew
    named = given if given[1:] else tuple(dict.fromkeys(turn.state.named + given))[:MOST_PLAYERS]
    counted = prompts.main_moment(turn.state) is not Moment.CREW and size and size >= len(named)
    turn.remember(players=named, crew=size if counted and not given[1:] else None)
    turn.change(named=named)
    if given[1:] or counted or not turn.state.setup:
        crew.introduce(turn)
        _follow_choice(turn, "crew")
    else:
        turn.say("crew_named", count=len(named), crew=turn.joined(named))
        turn.change(setup=Moment.CREW)


def choose_level(turn: Turn, command: Command) -> None:
    turn.remember(level=Level(command.slot))
    if command.slot == Level.EASY:
        _leave_challenge(turn)
    turn.say("level_chosen", level=crew.level_name(turn))
    _follow_choice(turn, "level")


def choose_variant(turn: Turn, command: Command) -> None:
    turn.remember(variant=command.slot)
    turn.say(f"chose_{command.slot}")
    _follow_choice(turn, "variant")


def choose_theme(turn: Turn, command: Command) -> None:
    if not themes.choose(turn, command.slot or ANY_THEME):
        return
    if prompts.main_moment(turn.state) is not Moment.READY:
        themes.confirm(turn)
        _follow_choice(turn, "theme")
    elif themes.upcoming(turn).pack == turn.voyage.theme.pack:
        story = turn.voyage.story
        themes.head_for_next(turn)
        _deal(turn, story)
    else:
        start(turn)  # Another pack has other stories.


def choose_story(turn: Turn, command: Command) -> None:
    start(turn, stories.meant(turn, command.slot))


def new_crew(turn: Turn, _: Command | None = None) -> None:
    if turn.state.setup is Moment.SAME_CREW:
        crew.welcome_visitors(turn)
    elif turn.state.logbook.crews:
        turn.write(lambda book: book.with_blank_page())
    _ask_everything(turn)


def home_crew(turn: Turn, _: Command) -> None:
    crew.welcome_family(turn)
    turn.change(setup=Moment.SAME_CREW)  # As if they had just said yes to it.
    _offer_saved_voyage(turn)


def reset(turn: Turn, _: Command) -> None:
    preferences.reset(turn)
    spyglass.follow(turn, *spyglass.WAYS)
    if turn.state.setup in (Moment.AS_BEFORE, Moment.LEVEL, Moment.STORY):
        _ask_next(turn)


def sail_again(turn: Turn) -> None:
    """With no questions, unless the crew has just reset the answers."""
    state = turn.state
    if state.seeded or state.setup or (crew.is_known(turn) and crew.has_level(turn)):
        start(turn)
    else:
        _ask_next(turn)


def start(turn: Turn, story: str = "") -> None:
    last = turn.state.voyage
    if not crew.is_known(turn):  # Not remembered, or names typed later would be left ashore.
        turn.choose(crew=1)
    if not turn.state.settings.level:
        turn.remember(level=Level.EASY)
    if last and not turn.state.setup and last.crew != crew.names(turn):
        crew.introduce(turn)
    themes.head_for_next(turn)
    _deal(turn, story if story in turn.pack.stories else stories.surprise(turn))
    stories.begin(turn)


def farewell(turn: Turn) -> None:
    treasure_map.drop_if_cut(turn)
    unfinished = turn.state.voyage is not None and not turn.voyage.over
    turn.secret = turn.asks = False
    turn.last = True
    if unfinished and turn.state.saved and not (turn.state.visiting and turn.state.setup):
        turn.say("farewell_saved")
        if turn.state.visiting:
            turn.say("visitors_may_return")
        return
    if unfinished and not turn.state.saved:
        turn.say("voyage_not_saved")
    turn.say("farewell")


def new_map(turn: Turn) -> None:
    turn.secret = False
    if turn.state.setup:
        crew.rejoin(turn)
    treasure_map.deal_again(turn)
    turn.say("new_map")


def _deal(turn: Turn, story: str) -> None:
    treasure_map.deal(turn, crew.names(turn), story, crew.level(turn), turn.state.settings.variant)


def _announce_crew_and_start(turn: Turn) -> None:
    if crew.is_known(turn):
        crew.introduce(turn)
    start(turn)


def _offer_saved_voyage(turn: Turn) -> None:
    if turn.state.voyage is None:
        _set_up(turn)
    elif turn.voyage.over:
        carry_on(turn)  # Only an ending that nobody heard is kept this long.
    else:
        helping.name_voyage(turn)
        forgotten = turn.game.sailed and turn.state.long_break
        turn.change(setup=Moment.OLD_MAP if forgotten else Moment.CARRY_ON)


def keep_old_map(turn: Turn) -> None:
    turn.change(long_break=False)
    carry_on(turn)


def _leave_saved_voyage(turn: Turn) -> None:
    """It is replaced only when the next one starts, so a misheard no loses nothing."""
    turn.say("voyage_left")
    _set_up(turn)


def _set_up(turn: Turn) -> None:
    state = turn.state
    if crew.is_known(turn) and state.settings.level and not state.flagged & {"crew", "level"}:
        just_confirmed = state.setup is Moment.SAME_CREW
        turn.change(setup=Moment.STORY if just_confirmed else Moment.AS_BEFORE)
    else:
        if crew.is_known(turn):
            crew.introduce(turn)
        _ask_next(turn)


def _ask_everything(turn: Turn) -> None:
    turn.change(setup=Moment.CREW, flagged=frozenset(), named=())
    turn.choose(level=None)
    _leave_challenge(turn)


def _leave_challenge(turn: Turn) -> None:
    if turn.state.settings.variant == "challenge":
        turn.remember(variant="classic")


def _ask_next(turn: Turn) -> None:
    if not crew.is_known(turn):
        turn.change(setup=Moment.CREW)
    else:
        turn.change(setup=Moment.STORY if crew.has_level(turn) else Moment.LEVEL)


def _follow_choice(turn: Turn, setting: str) -> None:
    now = prompts.main_moment(turn.state)
    turn.change(flagged=turn.state.flagged | {setting})
    has_chosen = "level" in turn.state.flagged or turn.state.settings.variant == "challenge"
    if now is Moment.READY:
        _deal(turn, turn.voyage.story)
    elif now is Moment.CREW and setting == "crew" and not has_chosen:
        turn.change(setup=Moment.LEVEL)
    elif turn.state.setup and (now is not Moment.CREW or setting == "crew"):
        _ask_next(turn)


def _close_crew(turn: Turn) -> None:
    _follow_choice(turn, "crew")


def _take_offered_level(turn: Turn) -> None:
    choose_level(turn, Command(Intent.LEVEL, Level.EASY))


def _list_levels(turn: Turn) -> None:
    turn.say("help_level")
    turn.asks = False


def _wait(turn: Turn) -> None:
    turn.say("no_hurry")
    turn.asks = False


_Handler = Callable[[Turn], None]
_ANSWERS: dict[Moment, tuple[_Handler, _Handler]] = {
    Moment.SAME_CREW: (_offer_saved_voyage, new_crew),
    Moment.CARRY_ON: (carry_on, _leave_saved_voyage),
    Moment.OLD_MAP: (new_map, keep_old_map),
    Moment.AS_BEFORE: (_ask_next, _ask_everything),
    Moment.CREW: (_ask_next, _close_crew),
    Moment.LEVEL: (_take_offered_level, _list_levels),
    Moment.STORY: (start, lambda turn: stories.read_titles(turn, Command(Intent.LIST_STORIES))),
    Moment.READY: (lambda turn: treasure_map.read(turn, Command(Intent.READY)), _wait),
    Moment.SAIL: (treasure_map.sail, _wait),
    Moment.AGAIN: (sail_again, farewell),
}

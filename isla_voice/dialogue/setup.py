"""Before the boat sails: the welcome, and the order of the set-up questions."""

from isla_voice.dialogue import (
    crew,
    identity,
    preferences,
    saved,
    spyglass,
    stories,
    themes,
    treasure_map,
)
from isla_voice.dialogue.state import OFFERS, RUNS, Moment, Unsaved, Venue
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import Intent
from isla_voice.language.interpreter import names_in
from isla_voice.messages import ANY_THEME, Command
from isla_voice.records.players import is_same_crew
from isla_voice.rules.components import Level

_UNSAVED = {Unsaved.VOYAGE: "voyage_not_saved", Unsaved.STARS: "stars_not_saved"}


def welcome(turn: Turn) -> None:
    crew.board_the_usual(turn)
    identity.inherit(turn)
    state, last = turn.state, turn.state.roster.aboard
    is_back = any(player.lessons for player in state.crew or last)
    turn.say("welcome_back" if is_back else "welcome")
    if state.voyage:  # It was asked for with `--resume`.
        if "players" not in state.flagged:
            crew.dismiss(turn)
        saved.carry_on(turn)
    elif state.seeded:
        crew.introduce(turn)
        start(turn)
    elif state.venue is Venue.BOX and state.settings.traits.box_sleeps and (state.crew or last):
        turn.muster(crew=state.crew or last)
        turn.change(setup=Moment.SAME_CREW)
    elif "players" in state.flagged or not saved.offer_last(turn):
        _begin(turn)


def proceed(turn: Turn) -> None:
    """To the next thing that is not known: first who is here, and then what they will play."""
    muster = turn.state.muster
    if muster.size and not muster.guesses:
        crew.make_up_numbers(turn)
    state, muster = turn.state, turn.state.muster
    if muster.guesses:
        turn.change(setup=Moment.EARLIER_CREW)
    elif muster.naming or not muster.crew:
        turn.change(setup=Moment.CREW)
    elif identity.is_unclear(state):
        turn.change(setup=Moment.SAME_PLAYER)
    elif muster.joining:
        turn.change(setup=Moment.ALSO_ABOARD)
    elif not saved.offer_own(turn):
        _choose_the_game(turn)


def decline(turn: Turn) -> None:
    is_own = saved.is_own(turn, turn.voyage)
    turn.say("voyage_left" if is_own else "voyage_kept")
    if is_own:
        treasure_map.say_cost(turn)
    turn.muster(declined=(*turn.state.muster.declined, turn.voyage.id))
    _set_voyage_aside(turn)
    _begin(turn)


def resume(turn: Turn) -> None:
    """ "Carry on", said before any voyage has the floor."""
    state = turn.state
    if state.setup in OFFERS:
        saved.carry_on(turn)
    elif state.setup is Moment.SAME_CREW:
        proceed(turn)
    elif not state.is_unfinished:
        turn.muster(declined=())
        if saved.offer_own(turn) or saved.offer_again(turn, state.muster.declined):
            turn.cues.clear()
            saved.carry_on(turn)
        else:
            crew.guess(turn, [saved.crew_of(turn, save) for save in saved.unfinished(turn)])
            _proceed_if_guessing(turn, "nothing_to_resume")


def just_play(turn: Turn) -> None:
    """All that is asked is whether they are the lone player who sailed here last."""
    state, last = turn.state, turn.state.roster.aboard
    is_unknown = not (state.crew or state.muster.size or state.muster.all_new)
    if state.setup is Moment.SAME_CREW:
        proceed(turn)
    elif state.setup is Moment.OLD_MAP:
        new_map(turn)
    elif state.setup is Moment.CARRY_ON:
        saved.carry_on(turn)
    elif state.setup is Moment.EARLIER_CREW and not state.muster.size:
        crew.take_guess(turn)
        start(turn)
    elif is_unknown and len(last) == 1 and state.roster.has_sailed(*last):
        turn.remember(level=state.settings.level or Level.EASY)
        turn.muster(guesses=(last,), size=1, hurried=True)
        proceed(turn)
    else:
        start(turn)


def choose_players(turn: Turn, command: Command) -> None:
    _meet_others(turn)
    crew.count(turn, int(command.slot))
    proceed(turn)


def choose_names(turn: Turn, command: Command) -> None:
    names = names_in(command.slot)
    _meet_others(turn, names)
    crew.name(turn, names)
    proceed(turn)


def hand_over(turn: Turn, command: Command) -> None:
    """A lone player gives up their place. A crew is asked whether it is still playing."""
    _meet_others(turn, (command.slot,))
    player = crew.called(turn, command.slot, ())
    if turn.state.crew[1:]:
        crew.ask_about_others(turn, player)
    else:
        crew.board(turn, (player,))
        crew.introduce(turn)
    proceed(turn)


def rename(turn: Turn, command: Command) -> None:
    if not (player := crew.misnamed(turn, command)):
        choose_names(turn, Command(Intent.NAMES, crew.new_name(command)))
        return
    if turn.state.setup in OFFERS:
        _set_voyage_aside(turn)
    crew.rename(turn, player, crew.new_name(command))
    proceed(turn)


def refuse_names(turn: Turn, command: Command) -> None:
    """ "I'm not Amir, I'm Bea" may be a guest, who must not have his stars."""
    other = crew.misnamed(turn, command) if command.intent == Intent.RENAME else None
    if other and turn.state.roster.has_sailed(other):
        crew.take_the_place_of(turn, other, crew.new_name(command))
        choose_names(turn, Command(Intent.NAMES, crew.new_name(command)))
    else:
        turn.say("names_refused")


def new_crew(turn: Turn) -> None:
    if turn.state.setup is Moment.SAME_CREW:
        not_the_family(turn)
    ask_everything(turn, all_new=True)


def not_the_family(turn: Turn) -> None:
    crew.welcome_visitors(turn)
    turn.say("welcome_new_crew")
    turn.say("family_may_return")
    ask_everything(turn)


def home_crew(turn: Turn) -> None:
    """ "It's us again": a box's family, or else any crew that has sailed before."""
    state = turn.state
    if state.setup in OFFERS:
        saved.carry_on(turn)
    elif state.setup is Moment.EARLIER_CREW and not state.visiting:
        crew.take_guess(turn)
        proceed(turn)
    elif state.setup in (Moment.SAME_CREW, Moment.AS_BEFORE):
        proceed(turn)
    elif state.visiting:
        _set_voyage_aside(turn)
        crew.welcome_family(turn)
        proceed(turn)
    else:
        crew.guess(turn, [it for it in state.roster.crews() if not is_same_crew(it, state.crew)])
        _proceed_if_guessing(turn, "no_earlier_crew")


def ask_everything(turn: Turn, all_new: bool = False) -> None:
    _set_voyage_aside(turn)
    declined = turn.state.muster.declined
    crew.dismiss(turn, all_new)
    turn.muster(declined=declined)
    turn.change(setup=Moment.CREW, flagged=frozenset())
    turn.choose(level=None)
    preferences.leave_run(turn)


def choose_level(turn: Turn, command: Command) -> None:
    if preferences.level(turn, command.slot):
        proceed(turn)


def choose_variant(turn: Turn, command: Command) -> None:
    (turn.choose if command.slot == "daily" else turn.remember)(variant=command.slot)
    turn.learn(f"offer_{command.slot}")
    turn.say(f"chose_{command.slot}")
    proceed(turn)


def choose_theme(turn: Turn, command: Command) -> None:
    if not themes.choose(turn, command.slot or ANY_THEME):
        return
    if turn.state.main_moment is not Moment.READY:
        themes.confirm(turn)
        proceed(turn)
    elif themes.upcoming(turn).pack == turn.voyage.theme.pack:
        _deal(turn, turn.voyage.story)
    else:
        start(turn)  # Another pack has other stories.


def choose_story(turn: Turn, command: Command) -> None:
    start(turn, stories.meant(turn, command.slot))


def reset(turn: Turn) -> None:
    preferences.reset(turn)
    spyglass.follow(turn, *spyglass.WAYS)
    if turn.state.setup in (Moment.AS_BEFORE, Moment.LEVEL, Moment.STORY):
        proceed(turn)


def sail_again(turn: Turn) -> None:
    """With no questions, unless it is unclear who is here, or the level has just been reset."""
    turn.muster(hurried=True)
    if turn.state.seeded or (turn.state.setup and not turn.state.crew):
        start(turn)
    else:
        proceed(turn)


def start(turn: Turn, story: str = "") -> None:
    state, last = turn.state, turn.state.voyage
    if state.muster.size or not state.crew:
        crew.make_up_numbers(turn, quietly=state.muster.size < 2)  # One is never called by name.
    elif state.muster.joining or state.muster.naming:
        crew.keep_the_others(turn)
    elif last and not state.setup:
        known = (state.introduced, state.logbook.latest(last.aboard))
        if not any(is_same_crew(state.crew, it) for it in known):
            crew.introduce(turn)
    if not state.settings.level:
        turn.remember(level=Level.EASY)
    saved.give_up_declined(turn)
    _deal(turn, story or None)
    stories.begin(turn)


def new_map(turn: Turn) -> None:
    turn.secret = False
    if turn.state.setup in OFFERS:
        saved.rejoin(turn)
    line = "daily_new_map" if turn.voyage.day else "new_map"
    treasure_map.deal_again(turn, same_day=False)
    turn.say(line)


def farewell(turn: Turn) -> None:
    treasure_map.drop_if_cut(turn)
    state = turn.state
    turn.secret, turn.last = False, True
    if state.unsaved in _UNSAVED:
        turn.say(_UNSAVED[state.unsaved])
    is_saved = state.is_unfinished and state.unsaved is Unsaved.NOTHING
    turn.ask("farewell_saved" if is_saved else "farewell")
    if is_saved and state.visiting:
        turn.say("visitors_may_return")


def _begin(turn: Turn) -> None:
    """The Captain names whoever he expects, unless flags have just named them."""
    state = turn.state
    if saved.offer_own(turn):
        return
    if not state.crew:
        crew.guess(turn, [state.roster.aboard] if state.roster.aboard else [])
    elif turn.before.setup not in OFFERS or state.venue is not Venue.BOX:
        if state.settings.level and not state.flagged & {"crew", "level"}:
            turn.change(setup=Moment.AS_BEFORE)
            return
        crew.introduce(turn)
    proceed(turn)


def _choose_the_game(turn: Turn) -> None:
    state = turn.state
    has_level = state.settings.level or state.settings.variant in RUNS
    if state.muster.hurried and has_level:
        start(turn)
    elif state.is_unfinished:  # The crew is at "Ready?", so what it has changed needs a new map.
        elsewhere = {state.settings.variant, turn.voyage.variant} & {*themes.OWN_ISLANDS}
        (_deal if elsewhere else treasure_map.deal)(turn, turn.voyage.story)
    elif state.voyage and not state.muster.hurried:
        turn.change(setup=None)
    else:
        turn.muster(hurried=False)
        _set_voyage_aside(turn)
        turn.change(setup=Moment.STORY if has_level else Moment.LEVEL)


def _meet_others(turn: Turn, names: tuple[str, ...] = ()) -> None:
    """They answer with who they are, where the Captain had somebody else in mind."""
    state = turn.state
    if state.setup in OFFERS:
        _set_voyage_aside(turn)
    if state.setup is Moment.SAME_CREW:
        known = [any(player.is_called(name) for player in state.crew) for name in names]
        if not (all(known) and len(known) == len(state.crew)):
            crew.welcome_visitors(turn, usual_settings=not any(known))
    elif state.setup in (*OFFERS, Moment.AS_BEFORE) and not names:
        crew.dismiss(turn)
    turn.change(flagged=turn.state.flagged - {"players"})


def _proceed_if_guessing(turn: Turn, otherwise: str) -> None:
    if turn.state.muster.guesses:
        proceed(turn)
    else:
        turn.say(otherwise)


def _set_voyage_aside(turn: Turn) -> None:
    turn.change(voyage=None)  # It stays saved.


def _deal(turn: Turn, story: str | None) -> None:
    if turn.state.is_unfinished and not turn.game.sailed:
        treasure_map.give_up(turn, turn.voyage)
    themes.head_for_next(turn)
    treasure_map.deal(
        turn, story if story and story in turn.pack.stories else stories.surprise(turn)
    )

"""Who is aboard. A crew gives names or a number, and the Captain asks about whatever is unclear."""

from functools import partial
from itertools import combinations, islice

from isla_voice.dialogue.preferences import SET_BY_VOICE, defaults
from isla_voice.dialogue.state import Moment, Muster
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import Intent
from isla_voice.language.interpreter import names_in
from isla_voice.messages import Command
from isla_voice.records.players import Crew, Player, crew_settings, is_same_crew
from isla_voice.rules.components import MOST_PLAYERS

_MOST_GUESSES = 2  # From a number alone. A crew that says it has been here is asked about all.


def board(turn: Turn, crew: Crew, remember: bool = True, **muster: bool) -> None:
    """What was still to be asked of whoever was here before no longer matters."""
    before = turn.state.muster
    turn.change(muster=Muster(crew, all_new=before.all_new, hurried=before.hurried))
    turn.muster(declined=before.declined, **muster)
    wishes = crew_settings(crew)
    if remember:
        place, settings = turn.state.place, turn.state.settings
        turn.remember(**{key: it for key, it in wishes.items() if it != getattr(settings, key)})
        turn.write(lambda book: book.with_aboard(place, crew))
    else:
        turn.choose(**wishes)


def board_the_usual(turn: Turn) -> None:
    """Those whom the settings or the flags name."""
    usual = turn.state.roster.usual(turn.state.settings, partial(_newcomer, turn))
    turn.change(muster=Muster(usual, declined=turn.state.muster.declined))


def dismiss(turn: Turn, all_new: bool = False) -> None:
    turn.change(muster=Muster(all_new=all_new))


def count(turn: Turn, size: int) -> None:
    """A number does not say who they are, so earlier crews that would fit it are asked about."""
    state, crew, roster = turn.state, turn.state.crew, turn.state.roster
    if size == len(crew) or (size < len(crew) and not any(map(roster.has_sailed, crew))):
        board(turn, crew[:size])
        introduce(turn)
    elif size < len(crew):
        turn.muster(crew=(), guesses=tuple(islice(combinations(crew, size), len(crew))), size=size)
    else:
        fitting = (
            earlier
            for earlier in (() if state.muster.all_new else roster.crews())
            if len(earlier) == size
            and all(player.is_among(earlier) for player in crew)
            and (any(player.pirate for player in earlier) or is_same_crew(earlier, roster.aboard))
        )
        guesses = tuple(islice(fitting, _MOST_GUESSES))
        turn.muster(guesses=guesses, size=size, naming=False, joining=False)


def guess(turn: Turn, crews: list[Crew]) -> None:
    """Ask about each of these, and if it is none, go on as before."""
    turn.muster(guesses=tuple(crews), size=0, all_new=False)


def take_guess(turn: Turn) -> None:
    board(turn, turn.state.muster.guesses[0], all_new=False)


def drop_guess(turn: Turn) -> None:
    turn.muster(guesses=turn.state.muster.guesses[1:])


def make_up_numbers(turn: Turn) -> None:
    crew = turn.state.crew
    while len(crew) < turn.state.muster.size:
        crew = (*crew, _newcomer(turn, "", crew))
    board(turn, crew, remember=not turn.state.seeded)
    introduce(turn)
    if turn.before.moment is Moment.EARLIER_CREW:
        turn.say("crew_may_return")


def name(turn: Turn, names: tuple[str, ...]) -> None:
    """Several names are the whole crew. One joins those who are here."""
    state, here = turn.state, turn.state.crew
    if names[1:]:
        crew: Crew = ()
        for each in names:
            crew = (*crew, _called(turn, each, crew))
        board(turn, crew)
        introduce(turn)
        return
    player = _called(turn, names[0], here if state.main_moment is Moment.CREW else ())
    others = tuple(other for other in here if not other.is_among([player]))
    seats = [n for n, it in enumerate(others) if it.pirate and not state.roster.has_sailed(it)]
    if state.main_moment is Moment.CREW or not here:
        board(turn, (*others, player)[:MOST_PLAYERS], naming=True)
        turn.say("crew_named", **turn.naming(turn.state.crew))
    elif seats and not player.is_among(here):
        board(turn, (*others[: seats[0]], player, *others[seats[0] + 1 :]))
        introduce(turn)
    else:
        turn.muster(crew=(*others[: MOST_PLAYERS - 1], player), guesses=(), joining=bool(others))


def keep_the_others(turn: Turn) -> None:
    was_joining, crew, before = turn.state.muster.joining, turn.state.crew, turn.state.roster.aboard
    board(turn, before if is_same_crew(crew, before) else crew)
    if was_joining:
        introduce(turn)


def leave_the_others(turn: Turn) -> None:
    board(turn, turn.state.crew[-1:])
    introduce(turn)


def meant(turn: Turn, command: Command) -> Command:
    """A correction names whose it is. One for nobody whom the Captain knows only gives a name."""
    old, _, new = command.slot.partition(",")
    crew = turn.state.crew
    if whose := _known_as(turn, old) if old else crew[0] if len(crew) == 1 else None:
        return Command(Intent.RENAME, f"{whose.name},{new}")
    return Command(Intent.NAMES, new)


def rename(turn: Turn, command: Command) -> None:
    command = meant(turn, command)
    old, _, new = command.slot.rpartition(",")
    if not (old and (player := _known_as(turn, old))):
        name(turn, names_in(new))
        return
    renamed, muster = player.renamed(new), turn.state.muster
    turn.write(lambda book: book.with_players(renamed))
    turn.say("renamed", player=new)
    if player.is_among(muster.crew):
        board(turn, turn.state.crew, naming=muster.naming)
    elif not muster.crew or muster.naming:
        board(turn, (*turn.state.crew, renamed)[:MOST_PLAYERS], naming=True)


def introduce(turn: Turn) -> None:
    roster, crew = turn.state.roster, turn.state.crew
    pirates = tuple(it for it in crew if it.pirate and not roster.has_sailed(it))
    if named := tuple(player for player in crew if player not in pirates):
        turn.say("crew_named", **turn.naming(named))
    if pirates:
        turn.say("rest_are_pirates" if named else "crew_of_pirates", **turn.naming(pirates))


def welcome_visitors(turn: Turn, usual_settings: bool = True) -> None:
    """Nothing that they choose is remembered, so the family finds the box as they left it."""
    settings = turn.state.settings
    usual = settings.but(**defaults(*SET_BY_VOICE)) if usual_settings else settings
    turn.change(
        family_settings=settings, settings=usual.but(players=(), crew=None), muster=Muster()
    )


def welcome_family(turn: Turn) -> None:
    turn.change(settings=turn.state.family_settings, family_settings=None)
    board_the_usual(turn)
    turn.say("welcome_back")
    introduce(turn)


def _known_as(turn: Turn, name: str) -> Player | None:
    roster = turn.state.roster
    everyone = (*turn.state.crew, *roster.aboard, *reversed(roster.players))
    return next((player for player in everyone if player.is_called(name)), None)


def _called(turn: Turn, name: str, besides: Crew) -> Player:
    """Where it could be either of two, or a stranger, a new record is made, and asked about."""
    here = [it for it in turn.state.crew if it.is_called(name) and not it.is_among(besides)]
    known = [] if turn.state.muster.all_new else turn.state.roster.called(name, besides)
    return here[0] if here else known[0] if len(known) == 1 else _newcomer(turn, name, besides)


def _newcomer(turn: Turn, name: str, besides: Crew) -> Player:
    return turn.state.roster.newcomer(turn.new_id(), name, besides, turn.pack.pirates)

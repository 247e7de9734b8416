"""Who is aboard. A crew gives names or a number, and the Captain asks about whatever is unclear."""

from functools import partial
from itertools import combinations, islice

from isla_voice.dialogue.preferences import SET_BY_VOICE, defaults
from isla_voice.dialogue.state import Moment, Muster
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command
from isla_voice.records.players import Crew, Player, crew_settings, is_same_crew
from isla_voice.rules.components import MOST_PLAYERS

MOST_GUESSES = 3  # Of the latest crews. One that says it has been here is asked about them all.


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
    usual = turn.state.roster.usual(turn.state.settings, partial(newcomer, turn))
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
        guesses = tuple(islice(fitting, MOST_GUESSES))
        turn.muster(guesses=guesses, size=size, naming=False, joining=False)


def guess(turn: Turn, crews: list[Crew]) -> None:
    """Ask about each of these, and if it is none, go on as before."""
    turn.muster(guesses=tuple(crews), size=0, all_new=False)


def take_guess(turn: Turn) -> None:
    board(turn, turn.state.muster.guesses[0], all_new=False)


def drop_guess(turn: Turn) -> None:
    turn.muster(guesses=turn.state.muster.guesses[1:])


def make_up_numbers(turn: Turn, quietly: bool = False) -> None:
    crew = turn.state.crew
    while len(crew) < max(turn.state.muster.size, 1):
        crew = (*crew, newcomer(turn, "", crew))
    board(turn, crew, remember=not turn.state.seeded)
    if not quietly:
        introduce(turn)
    if turn.before.moment is Moment.EARLIER_CREW:
        turn.say("crew_may_return")


def name(turn: Turn, names: tuple[str, ...]) -> None:
    """Several names are the whole crew. One joins those who are here."""
    state, here = turn.state, turn.state.crew
    crew = () if state.muster.all_new else state.roster.crew_called(names)
    if names[1:]:
        for each in names[len(crew) :]:
            crew = (*crew, called(turn, each, crew))
        board(turn, crew)
        introduce(turn)
        return
    besides = here if state.main_moment is Moment.CREW else ()
    player = crew[0] if crew and not here else called(turn, names[0], besides)
    others = tuple(other for other in here if not other.is_among([player]))
    seats = [n for n, it in enumerate(others) if it.pirate and not state.roster.has_sailed(it)]
    if state.main_moment is Moment.CREW or not here:
        board(turn, (*others, player)[:MOST_PLAYERS], naming=True)
        turn.say("crew_named", **turn.naming(turn.state.crew))
    elif seats and not player.is_among(here):
        board(turn, (*others[: seats[0]], player, *others[seats[0] + 1 :]))
        introduce(turn)
    else:
        ask_about_others(turn, player)


def ask_about_others(turn: Turn, player: Player) -> None:
    others = tuple(other for other in turn.state.crew if not other.is_among([player]))
    turn.muster(crew=(*others[: MOST_PLAYERS - 1], player), guesses=(), joining=bool(others))


def keep_the_others(turn: Turn) -> None:
    was_joining, crew, before = turn.state.muster.joining, turn.state.crew, turn.state.roster.aboard
    board(turn, before if is_same_crew(crew, before) else crew)
    if was_joining:
        introduce(turn)


def leave_the_others(turn: Turn) -> None:
    board(turn, turn.state.crew[-1:])
    introduce(turn)


def misnamed(turn: Turn, command: Command) -> Player | None:
    """Whose name a correction is about, if the Captain knows them."""
    old, roster, crew = command.slot.rpartition(",")[0], turn.state.roster, turn.state.crew
    everyone = (*crew, *roster.aboard, *reversed(roster.players))
    alone = crew[0] if len(crew) == 1 and not old else None
    return next((player for player in everyone if old and player.is_called(old)), alone)


def new_name(command: Command) -> str:
    return command.slot.rpartition(",")[2]


def rename(turn: Turn, player: Player, name: str) -> None:
    """If they are already aboard under the new name, the two records are one."""
    renamed, muster = player.renamed(name), turn.state.muster
    for twin in () if player.is_among(muster.crew) else turn.state.crew:
        renamed = renamed.joined(twin) if twin.is_called(name) else renamed
    turn.write(lambda book: book.with_players(renamed))
    turn.say("renamed", player=name)
    if renamed.is_among(muster.crew):
        board(turn, turn.state.crew, naming=muster.naming)
    elif not muster.crew or muster.naming:
        board(turn, (*turn.state.crew, renamed)[:MOST_PLAYERS], naming=True)


def take_the_place_of(turn: Turn, other: Player, name: str) -> None:
    """They have said that they are somebody else, so that is not asked again."""
    player = called(turn, name, (other,))
    turn.write(lambda book: book.with_players(player.but(apart=other.ids)))
    turn.muster(crew=tuple(it for it in turn.state.crew if not it.is_among([other])))


def introduce(turn: Turn) -> None:
    roster, crew = turn.state.roster, turn.state.crew
    turn.change(introduced=crew)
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


def called(turn: Turn, name: str, besides: Crew) -> Player:
    """Where it could be either of two, or a stranger, a new record is made, and asked about."""
    state, known = turn.state, turn.state.roster.called(name, besides)
    here = [it for it in state.crew if it.is_called(name) and not it.is_among(besides)]
    is_visitor = state.visiting and state.main_moment is Moment.CREW
    is_stranger = state.muster.all_new or (is_visitor and any(map(state.roster.has_sailed, known)))
    fitting = here if here and not known[1:] else [] if is_stranger else known
    return fitting[0] if len(fitting) == 1 else newcomer(turn, name, besides)


def newcomer(turn: Turn, name: str, besides: Crew) -> Player:
    return turn.state.roster.newcomer(turn.new_id(), name, besides, turn.pack.pirates)

"""Who is aboard, and what they have chosen to play."""

from collections.abc import Sequence

from isla_voice.crews import Crew
from isla_voice.dialogue import spyglass
from isla_voice.dialogue.preferences import SET_BY_VOICE, defaults
from isla_voice.dialogue.state import Party
from isla_voice.dialogue.turn import Turn
from isla_voice.records import Logbook
from isla_voice.rules.components import Level


def names(turn: Turn) -> tuple[str, ...]:
    """Real names first. Pirates fill the rest."""
    settings = turn.state.settings
    pirates = (name for name in turn.pack.pirates if name not in settings.players)
    return (*settings.players, *pirates)[: settings.crew or len(settings.players) or 1]


def aboard(turn: Turn) -> Crew:
    """Who would sail now, as the logbook knows them."""
    return identify(names(turn), turn.pack.pirates)


def of_voyage(turn: Turn) -> Crew:
    """The language, and so the pirate names, may have changed since it was dealt."""
    return identify(turn.voyage.crew, turn.voyage.pirates or turn.pack.pirates)


def identify(crew: Sequence[str], pirates: Sequence[str]) -> Crew:
    real = tuple(name for name in crew if name not in pirates)
    return Crew(names=real, pirates=len(crew) - len(real))


def has_level(turn: Turn) -> bool:
    """The challenge needs none, and cannot be played at the one that would be offered."""
    return bool(turn.state.settings.level) or turn.state.settings.variant == "challenge"


def is_known(turn: Turn) -> bool:
    return bool(turn.state.settings.crew or turn.state.settings.players)


def level(turn: Turn) -> Level:
    settings = turn.state.settings
    chosen = settings.level or Level.EASY
    # Easy has too few elements for a list that grows.
    return Level.NORMAL if settings.variant == "challenge" and chosen is Level.EASY else chosen


def level_name(turn: Turn) -> str:
    name = turn.word(f"level_{level(turn)}")
    return turn.word(f"variant_{turn.state.settings.variant}", name=name)


def introduce(turn: Turn) -> None:
    crew, given = names(turn), len(turn.state.settings.players)
    named, pirates = crew[:given], crew[given:]
    if named:
        turn.say("crew_named", count=len(named), crew=turn.joined(named))
    if pirates:
        line = "rest_are_pirates" if named else "crew_of_pirates"
        turn.say(line, count=len(pirates), crew=turn.joined(pirates))


def rejoin(turn: Turn) -> None:
    """After a saved voyage, "again" means the same crew and the same game."""
    voyage = turn.voyage
    turn.choose(level=voyage.level, variant=voyage.variant)
    spyglass.rejoin(turn)
    if names(turn) != voyage.crew or not is_known(turn):
        who = of_voyage(turn)
        turn.choose(players=who.names, crew=len(voyage.crew) if who.pirates else None)


def welcome_visitors(turn: Turn) -> None:
    """They get the usual settings and the teaching. Nothing of the family's is touched."""
    usual = turn.state.settings.but(**defaults(*SET_BY_VOICE, "players"))
    _change_places(turn)
    turn.change(settings=usual)
    turn.write(lambda book: book.for_new_crew())
    turn.say("welcome_new_crew")
    turn.say("family_may_return")


def welcome_family(turn: Turn) -> None:
    _change_places(turn)
    turn.say("welcome_back")
    introduce(turn)


def _change_places(turn: Turn) -> None:
    state = turn.state
    coming = state.away or Party(state.settings, Logbook(), theme=state.theme)
    turn.change(
        **vars(coming),
        away=Party(state.settings, state.logbook, state.voyage, state.long_break, state.theme),
        visiting=not state.visiting,
        named=(),
    )

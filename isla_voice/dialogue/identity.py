"""Whether stars belong to someone aboard. The Captain asks once, and never guesses."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from isla_voice.dialogue import crew
from isla_voice.dialogue.state import State
from isla_voice.dialogue.turn import Turn
from isla_voice.records.logbook import Logbook, OldLogbook
from isla_voice.records.players import Crew, Player


@dataclass(frozen=True)
class _Doubt:
    line: str
    players: Crew
    others: Crew = ()  # The records that may be theirs, in the same order.
    page: tuple[OldLogbook, str] | None = None  # Or a page that names nobody, with its key.


def inherit(turn: Turn) -> None:
    """At the first start after an upgrade, the crew that the old game knew keeps its own page."""
    state, roster = turn.state, turn.state.roster
    if roster.aboard or not state.logbook.old:
        return
    saved = [save.voyage.crew for save in roster.unfinished if save.place == state.place]
    usual = state.crew or (crew.newcomer(turn, "", ()),)
    family = [*saved, *([state.crew] if not state.flagged & {"players", "crew"} else [])]
    for heirs in (usual, *saved):
        for book in (book for book in turn.state.logbook.old if book.place == state.place):
            for key, page in book.pages.items():
                if page.unclaimed and (
                    page.is_of(heirs) or (page.solo is None and heirs in family)
                ):
                    turn.write(partial(Logbook.with_claim, book=book, key=key, crew=heirs))
    if not state.crew and turn.state.roster.knows(usual):  # The lone pirate of "just play".
        turn.write(partial(Logbook.with_aboard, place=state.place, crew=usual))


def is_unclear(state: State) -> bool:
    return any(_doubts(state))


def ask(turn: Turn) -> None:
    doubt = next(_doubts(turn.state), None)
    if doubt is None:  # The page has settled it meanwhile.
        turn.say("ask_same_crew", **turn.naming(turn.state.crew))
    elif doubt.page:
        turn.say(doubt.line, count=doubt.page[0].pages[doubt.page[1]].earned.stars)
    elif doubt.line == "ask_same_crew":
        _describe_namesake(turn, doubt.others[0])
        turn.say(doubt.line, **turn.naming(doubt.players))
    else:
        turn.say(doubt.line, **turn.naming(doubt.players), others=turn.naming(doubt.others)["crew"])


def agree(turn: Turn) -> None:
    if not (doubt := next(_doubts(turn.state), None)):
        return
    muster = turn.state.muster
    if page := doubt.page:
        turn.write(lambda book: book.with_claim(*page, doubt.players))
    joined = [
        player.joined(other) for player, other in zip(doubt.players, doubt.others, strict=False)
    ]
    turn.write(lambda book: book.with_players(*joined))
    aboard = turn.state.logbook.with_players(*muster.crew).crew(it.id for it in muster.crew)
    is_joining = muster.joining and len(aboard) == len(muster.crew)
    crew.board(turn, aboard, remember="players" not in turn.state.flagged, joining=is_joining)
    turn.say("stars_found")


def deny(turn: Turn) -> None:
    if doubt := next(_doubts(turn.state), None):
        apart = (_key(*doubt.page),) if doubt.page else tuple(it.id for it in doubt.others)
        turn.write(lambda book: book.with_players(*(it.but(apart=apart) for it in doubt.players)))


def _describe_namesake(turn: Turn, other: Player) -> None:
    roster = turn.state.roster
    turn.say("namesake", player=other.name, count=roster.book.standing(other).stars)
    last = next((it for it in roster.crews() if other.is_among(it)), ())
    if company := tuple(player for player in last if not player.is_among([other])):
        turn.say("namesake_sailed_with", **turn.naming(company))


def _doubts(state: State) -> Iterator[_Doubt]:
    aboard, roster = state.crew, state.roster
    for player in aboard:
        for other in roster.namesakes(player):
            if not other.is_among(aboard) and roster.has_sailed(other):
                yield _Doubt("ask_same_crew", (player,), (other,))
    if not state.muster.all_new:
        yield from _former_pirates(state)
        yield from _unclaimed_pages(state)


def _former_pirates(state: State) -> Iterator[_Doubt]:
    """A name that has never sailed may belong to a pirate who has."""
    roster, seated = state.roster, () if state.muster.joining else state.crew
    new = [it for it in state.crew if not (it.pirate or roster.has_sailed(it))]
    crews = ([p for p in it if p.pirate and roster.has_sailed(p)] for it in roster.crews())
    for pirates in islice(filter(None, crews), crew.MOST_GUESSES if new else 0):
        free, pairs = [it for it in pirates if not it.is_among(seated)], []
        for player in new:
            if pirate := next((it for it in free if not it.is_apart_from(player)), None):
                free.remove(pirate)
                pairs.append((player, pirate))
        if pairs:
            yield _Doubt("ask_were_pirates", *zip(*pairs, strict=True))


def _unclaimed_pages(state: State) -> Iterator[_Doubt]:
    for book in state.logbook.old:
        named = {owner for page in book.pages.values() for owner in page.owners}
        others = tuple(player for player in state.crew if named.isdisjoint(player.ids))
        for key, page in book.pages.items():
            is_open = page.unclaimed and page.earned.stars and page.solo != (len(state.crew) > 1)
            if is_open and others and not any(_key(book, key) in it.apart for it in others):
                yield _Doubt("ask_unclaimed_stars", others, page=(book, key))


def _key(book: OldLogbook, key: str) -> str:
    return f"{book.id} {key}"[:200]

"""Reads a logbook or a save of any released format. Nothing else knows of the earlier ones.

An earlier file gives the same ids each time that it is read, so reading it twice adds nothing.
`place` keeps apart the logbooks that a box's visitors and each speaker used to have.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any

from pydantic import BaseModel, NonNegativeInt

from isla_voice.records.logbook import EVERYONE, Logbook, OldLogbook, Page, Standing
from isla_voice.records.players import Player, folded, united
from isla_voice.records.voyage import AT_HOME, Save
from isla_voice.rules.cards import FIRST_CHALLENGE
from isla_voice.rules.game import Game
from isla_voice.settings import Name

_STARS_FOR_A_WIN = 2  # From before there were stars.
_LONGEST_CHALLENGE = 12


class _Crew(BaseModel):
    names: tuple[Name, ...] = ()
    pirates: NonNegativeInt = 0


class _Page(Standing):
    crew: _Crew = _Crew()


class _Totals(Standing, extra="ignore"):
    """Logbook formats 1 to 3."""

    lessons: tuple[str, ...] = ()
    last_voyage: int | None = None
    earlier_voyages: tuple[int, ...] = ()
    crews: tuple[_Page, ...] = ()


class _Voyage(BaseModel, extra="allow"):
    """Voyage formats 1 and 2."""

    game: Game
    crew: tuple[Name, ...]
    pirates: tuple[Name, ...] = ()


def logbook(stored: Mapping[str, Any], place: str = AT_HOME) -> Logbook:
    if stored["format"] == 4:  # Giving up did not yet end the challenge.
        new = Logbook.model_validate({**stored, "format": 5})
        free = (
            replace(it, challenge=None) if it.result == "abandoned" else it for it in new.voyages
        )
        return new.but(voyages=tuple(free))
    if stored["format"] not in (1, 2, 3):
        return Logbook.model_validate(stored)
    old, players = _Totals.model_validate(stored), []
    pages = {EVERYONE: Page(owners=(EVERYONE,), earned=_earned(old))}
    for page in old.crews if stored["format"] == 3 else _one_page(old):
        names, pirates = page.crew.names, page.crew.pirates
        crew = [player.but(lessons=old.lessons) for player in _players(names, (), place)]
        players += crew
        key = " ".join([*sorted(player.id for player in crew), str(min(pirates, 2))])
        pages[key[-200:]] = Page(
            owners=tuple(player.id for player in crew),
            earned=_earned(page).but(level_streaks=old.level_streaks),
            unclaimed=bool(pirates or not names),
            solo=len(names) + pirates == 1 if names or pirates else None,
        )
    seeds = [*old.earlier_voyages, old.last_voyage or f"{place} with no seed"]
    book = OldLogbook(
        ids=tuple(sorted(map(str, seeds))), pages=pages, lessons=old.lessons, place=place
    )
    kept = {key: stored[key] for key in _UNCHANGED if key in stored}
    return Logbook(players=united(players), old=(book,), **kept)


def save(stored: Mapping[str, Any], place: str = AT_HOME) -> Save | None:
    """None for an earlier voyage that was logged and told, since nothing is left of it to keep."""
    if stored["format"] not in (1, 2):
        return Save.model_validate({**stored, "format": 4} if stored["format"] == 3 else stored)
    old = _Voyage.model_validate(stored["voyage"])
    game = old.game if stored["format"] == 2 else _with_thrown_back(old.game)
    crew = tuple(_players(old.crew, old.pirates, place))
    voyage = {**(old.model_extra or {}), "game": game, "crew": crew, "seeded": stored["seeded"]}
    folder = stored["pack"]
    new = Save.model_validate(
        {
            **{key: stored[key] for key in ("language", "saved_at")},
            "voyage": {**voyage, "id": str(game.seed)},
            "pack": folder and PureWindowsPath(folder).name,  # An installed pack's is its identity.
            "folder": folder,
            "place": place,
            "order": stored["saved_at"],
        }
    )
    return None if new.voyage.over and stored.get("ending_heard") else new


_UNCHANGED = ("stories_heard", "cards_used", "last_set", "told")


def _earned(totals: Standing) -> Standing:
    return Standing(**{name: getattr(totals, name) for name in Standing.model_fields})


def _one_page(old: _Totals) -> list[_Page]:
    """Before format 3, no crew was named."""
    longest = min(FIRST_CHALLENGE + old.challenge_wins - 1, _LONGEST_CHALLENGE)
    page = _Page(
        stars=old.wins * _STARS_FOR_A_WIN,
        streak=old.streak,
        challenge_wins=old.challenge_wins,
        best_challenge=longest if old.challenge_wins else 0,
    )
    return [page]


def _players(names: Sequence[str], pirates: Sequence[str], place: str) -> Iterator[Player]:
    """A name was all that was known of a player. Two of a name in one crew are two players."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[key := f"{place}/{'pirate ' * (name in pirates)}{folded(name)[:80]}"] += 1
        apart = tuple(f"{key} {number}" for number in range(1, seen[key]))
        yield Player(ids=(f"{key} {seen[key]}",), name=name, pirate=name in pirates, apart=apart)


def _with_thrown_back(game: Game) -> Game:
    """Format 1 shows only what is still in the sea, or was put back in the spyglass."""
    refilled = [token for token in game.spyglass if game.refills and isinstance(token, str)]
    thrown_back = sorted((*refilled, *game.discarded), key=lambda it: it == game.decided)
    return replace(game, thrown_back=tuple(thrown_back))

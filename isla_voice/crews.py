"""Telling one crew from another, and what each has earned."""

import unicodedata
from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, NonNegativeInt

from isla_voice.frozen import Frozen
from isla_voice.rules.cards import is_last_challenge
from isla_voice.rules.components import MOST_PLAYERS
from isla_voice.rules.game import Game, Result
from isla_voice.settings import Name

MOST_CREWS = 100
_ALWAYS_KEPT = 20  # The latest crews, however few their stars.


class Crew(Frozen):
    names: tuple[Name, ...] = Field(default=(), max_length=MOST_PLAYERS)
    pirates: Annotated[int, Field(ge=0, le=MOST_PLAYERS)] = 0  # Players who gave no name.

    @property
    def members(self) -> frozenset[str | int]:
        """Two or more players with no names count as the same ones, however many they are."""
        return frozenset([*map(_folded, self.names), *range(min(self.pirates, 2))])

    def is_nearly(self, other: Self) -> bool:
        """One player has joined or left, and at least two have stayed."""
        return len(self.members ^ other.members) == 1 and len(self.members & other.members) > 1

    def may_have_been(self, other: Self) -> bool:
        """Whether this could be `other`, once some of its pirates have given their names."""
        named, was_named = ({*map(_folded, crew.names)} for crew in (self, other))
        alone, was_alone = (len(crew.members) == 1 for crew in (self, other))
        return bool(other.pirates) and was_named < named and alone == was_alone


class Standing(Frozen):
    """One crew's page in the logbook."""

    crew: Crew = Crew()  # As it first sailed. With nobody in it, the next new crew takes it over.
    stars: NonNegativeInt = 0
    streak: NonNegativeInt = 0
    challenge_wins: NonNegativeInt = 0  # Since the challenge last started.
    best_challenge: NonNegativeInt = 0  # The longest list that it has won with.
    challenges_finished: NonNegativeInt = 0

    def after(self, game: Game, in_challenge: bool) -> Self:
        won = game.result is Result.WON
        page = self.but(stars=self.stars + game.stars, streak=self.streak + 1 if won else 0)
        if not in_challenge or game.result is Result.SUNK:
            return page
        if not won:
            return page.but(challenge_wins=0)
        finished = is_last_challenge(game)
        return page.but(
            challenge_wins=0 if finished else self.challenge_wins + 1,
            best_challenge=max(self.best_challenge, game.card.length),
            challenges_finished=self.challenges_finished + finished,
        )


def find(pages: Sequence[Standing], crew: Crew) -> Standing | None:
    same = [page for page in pages if page.crew.members == crew.members]
    near = [page for page in pages if page.crew.is_nearly(crew)]
    unclaimed = [page for page in pages if not page.crew.members]
    # A copy, since the names may be a guest's, and then the pirates must not lose their stars.
    renamed = [page.but(crew=Crew()) for page in pages[-1:] if crew.may_have_been(page.crew)]
    return max(same or near or unclaimed or renamed, key=lambda page: page.stars, default=None)


def within_limit(pages: Sequence[Standing]) -> tuple[Standing, ...]:
    """Of the crews that have not sailed lately, those with the fewest stars make way."""
    by_stars = sorted(pages[:-_ALWAYS_KEPT], key=lambda page: page.stars)
    dropped = by_stars[: max(len(pages) - MOST_CREWS, 0)]
    return tuple(page for page in pages if page not in dropped)


def _folded(name: str) -> str:
    """A name that is spoken may come without its accents or hyphens."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(filter(str.isalnum, letters)) or name

"""A player is a record. Two copies of one can always be joined, and nothing is lost by it."""

import unicodedata
from collections.abc import Iterable
from typing import Annotated, Self, TypeVar

from pydantic import Field

from isla_voice.frozen import Frozen
from isla_voice.rules.components import MOST_PLAYERS
from isla_voice.settings import Name

T = TypeVar("T")
Id = Annotated[str, Field(min_length=1, max_length=200)]


class Known(Frozen):
    """Two records are of the same thing if they share an id."""

    ids: tuple[Id, ...] = Field(min_length=1)

    @property
    def id(self) -> str:
        return self.ids[0]

    def is_among(self, others: Iterable["Known"]) -> bool:
        return any(key in other.ids for other in others for key in self.ids)

    def joined(self, other: Self) -> Self:
        return self.but(ids=tuple(sorted({*self.ids, *other.ids})))


class Player(Known):
    name: Name
    pirate: bool = False  # The Captain gave the name.
    former_names: tuple[Name, ...] = ()  # One for each correction, so the latest copy can be told.
    lessons: tuple[str, ...] = ()
    apart: tuple[Id, ...] = ()  # The players and old pages that they have said are not theirs.

    def is_called(self, name: str) -> bool:
        return folded(self.name) == folded(name)

    def was_called(self, name: str) -> bool:
        return folded(name) in map(folded, (self.name, *self.former_names))

    def is_apart_from(self, other: Self) -> bool:
        return bool({*self.apart} & {*other.ids} or {*other.apart} & {*self.ids})

    def renamed(self, name: str) -> Self:
        former = () if self.pirate else (*self.former_names, self.name)
        return self.but(name=name, pirate=False, former_names=former)

    def joined(self, other: Self) -> Self:
        latest = max(self, other, key=lambda it: (not it.pirate, len(it.former_names), it.name))
        return latest.but(
            ids=super().joined(other).ids,
            lessons=union(self.lessons, other.lessons),
            apart=union(self.apart, other.apart),
        )


Crew = tuple[Player, ...]  # In the order of their turns.
CheckedCrew = Annotated[Crew, Field(max_length=MOST_PLAYERS)]
K = TypeVar("K", bound=Known)


def united(records: Iterable[K]) -> tuple[K, ...]:
    """One record for each thing, where its first was."""
    by_id: dict[str, K] = {}
    for record in records:
        for copy in {by_id[key].id: by_id[key] for key in record.ids if key in by_id}.values():
            record = copy.joined(record)
        by_id |= dict.fromkeys(record.ids, record)
    return tuple({record.id: record for record in by_id.values()}.values())


def find(name: str, crew: Iterable[Player]) -> Player | None:
    """A button may give an id, since two players can have one name."""
    return next((it for it in crew if it.is_called(name) or name in it.ids), None)


def labels(crew: Crew) -> list[str]:
    """Their names, with a number for the second of a name."""
    names: list[str] = []
    for player in crew:
        numbered = (f"{player.name} {number}" for number in range(2, len(crew) + 2))
        names.append(next(it for it in (player.name, *numbered) if it not in names))
    return names


def is_same_crew(crew: Crew, other: Crew) -> bool:
    return len(crew) == len(other) and all(player.is_among(other) for player in crew)


def crew_settings(crew: Crew) -> dict[str, object]:
    """What the settings say of a crew: its real names, and its size if it has pirates too."""
    names = tuple(player.name for player in crew if not player.pirate)
    return {"players": names, "crew": len(crew) if len(crew) > len(names) else None}


def union(first: Iterable[T], second: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys((*first, *second)))


def folded(name: str) -> str:
    """A spoken name may lose its accents or hyphens. The vowel signs of other scripts count."""
    signs = unicodedata.normalize("NFKD", name.casefold())
    kept = (
        s for s in signs if unicodedata.category(s)[0] in "LMN" and not "\u0300" <= s < "\u0370"
    )
    return "".join(kept) or name

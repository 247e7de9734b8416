"""The logbook: the players, and a list of finished voyages that is only ever added to.

Every total is worked out from that list, so two copies can be merged without losing a star.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, count
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt

from isla_voice.frozen import Frozen
from isla_voice.records.players import Crew, Id, Known, Player, union, united
from isla_voice.records.voyage import AT_HOME, Day, Voyage
from isla_voice.rules import cards, shares
from isla_voice.rules.components import Level
from isla_voice.rules.game import MOST_STARS, Result

EVERYONE = "everyone"  # In place of a player's id, for the totals of the whole home.
TRICKY_FOR = 10  # Maps, after a crew has got a thing wrong.


@dataclass(frozen=True, slots=True)
class Entry:
    """One voyage that is over."""

    id: Id
    crew: tuple[Id, ...]
    result: Result
    stars: Annotated[int, Field(ge=0, le=MOST_STARS)]
    level: Level
    story: str
    listed: NonNegativeInt  # The length of its list.
    challenge: NonNegativeInt | None  # In the challenge, the wins that the crew then had.
    endless: NonNegativeInt | None = None  # Likewise.
    day: Day = 0
    reach: Mapping[Id, Annotated[float, Field(ge=1)]] = field(default_factory=dict)  # After it.
    wrong: tuple[str, ...] = ()  # The things that they got wrong, in a family's own theme.


class Standing(Frozen):
    """What a player has earned."""

    stars: NonNegativeInt = 0
    voyages: NonNegativeInt = 0
    wins: NonNegativeInt = 0
    streak: NonNegativeInt = 0
    best_streak: NonNegativeInt = 0
    challenge_wins: NonNegativeInt = 0  # Since the challenge last started.
    best_challenge: NonNegativeInt = 0  # The longest list that they have won it with.
    challenges_finished: NonNegativeInt = 0
    endless_wins: NonNegativeInt = 0  # In the run that is still going.
    best_endless: NonNegativeInt = 0
    days: tuple[Day, ...] = ()  # Those whose map they sailed to its end.
    level_streaks: Mapping[Level, NonNegativeInt] = Field(default_factory=dict)
    treasures: tuple[str, ...] = ()  # The stories whose treasure was found.

    def after(self, entries: Iterable[Entry]) -> Self:
        entries = list(entries)
        sailed = [entry for entry in entries if entry.result is not Result.ABANDONED]
        wins = [entry for entry in sailed if entry.result is Result.WON]
        challenges = _run(self.challenge_wins, (entry.challenge for entry in entries))
        endless = _run(self.endless_wins, (entry.endless for entry in entries))
        challenges_won = [entry for entry in wins if entry.challenge is not None]
        streak, best_streak, level_streaks = self.streak, self.best_streak, {**self.level_streaks}
        for entry in sailed:
            won = entry.result is Result.WON
            streak = streak + 1 if won else 0
            best_streak = max(best_streak, streak)
            if entry.challenge is None:
                level_streaks[entry.level] = level_streaks.get(entry.level, 0) + 1 if won else 0
        return self.but(
            stars=self.stars + sum(entry.stars for entry in wins),
            voyages=self.voyages + len(sailed),
            wins=self.wins + len(wins),
            streak=streak,
            best_streak=best_streak,
            challenge_wins=challenges[-1],
            best_challenge=max([self.best_challenge, *(it.listed for it in challenges_won)]),
            challenges_finished=self.challenges_finished
            + sum(not entry.challenge for entry in challenges_won),
            endless_wins=endless[-1],
            best_endless=max(self.best_endless, *endless),
            days=union(self.days, (entry.day for entry in sailed if entry.day)),
            level_streaks=level_streaks,
            treasures=union(self.treasures, (entry.story for entry in wins)),
        )

    def run_of_days(self, today: int) -> int:
        """A run is still going until a whole day has been missed."""
        last, days = today - (today not in self.days), {*self.days}
        return next(back for back in count() if last - back not in days)

    def joined(self, other: Self, adding: bool) -> Self:
        """Two logbooks' counts add up, but two copies of one logbook hold the same voyages."""
        counts = ("stars", "voyages", "wins", "challenges_finished") if adding else ()
        pairs = {name: (it, getattr(other, name)) for name, it in self if isinstance(it, int)}
        return self.but(
            **{name: sum(pair) if name in counts else max(pair) for name, pair in pairs.items()},
            level_streaks={**other.level_streaks, **self.level_streaks},
            treasures=union(self.treasures, other.treasures),
        )


class Page(Frozen):
    """What one crew had earned, in a logbook that kept only totals."""

    owners: tuple[Id, ...]
    earned: Standing
    unclaimed: bool = False  # Some of them gave no name, and have not yet said that it is theirs.
    solo: bool | None = None  # Whether it was one player, if that is known.

    def is_of(self, crew: Crew) -> bool:
        """Whether it names this crew as the earlier release did: by its names, and its pirates."""
        named = {player.id for player in crew if not player.pirate}
        return named == {*self.owners} and len(named) < len(crew) and self.solo == (len(crew) == 1)

    def joined(self, other: Self) -> Self:
        return self.but(
            owners=union(self.owners, other.owners),
            earned=self.earned.joined(other.earned, adding=False),
            unclaimed=self.unclaimed and other.unclaimed,
        )


class OldLogbook(Known):
    """Its ids are the seeds of its last voyages, so an earlier copy of it is known."""

    pages: Mapping[Id, Page]
    lessons: tuple[str, ...] = ()
    place: str = AT_HOME

    def joined(self, other: Self) -> Self:
        """A page with no name that a later copy lacks has since been given to a crew."""
        ours, theirs = sorted((self, other), key=lambda book: -len(book.ids))
        pages = {key: page.joined(theirs.pages.get(key, page)) for key, page in ours.pages.items()}
        rest = {key: it for key, it in theirs.pages.items() if it.owners or it.solo is not None}
        return super().joined(other).but(pages=rest | pages)


class Logbook(Frozen):
    format: Literal[5] = 5
    players: tuple[Player, ...] = ()
    voyages: tuple[Entry, ...] = ()
    old: tuple[OldLogbook, ...] = ()
    # The rest only keeps one sitting in step with the last.
    aboard: Mapping[str, tuple[Id, ...]] = Field(default_factory=dict)  # By place.
    stories_heard: tuple[str, ...] = ()
    cards_used: tuple[str, ...] = ()
    last_set: str = ""  # Of islands.
    told: Mapping[str, NonNegativeInt] = Field(default_factory=dict)  # Each line's last wording.

    def but(self, **changes: object) -> Self:
        """A copy would take the cached properties with it."""
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return self.model_construct(None, **fields | changes)

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        return {entry.id: entry for entry in self.voyages}

    @cached_property
    def _players(self) -> Mapping[str, Player]:
        return {key: player for player in self.players for key in player.ids}

    @cached_property
    def _places(self) -> Mapping[str, list[int]]:
        """Where each player's voyages stand in the list."""
        places = defaultdict(list)
        for place, entry in enumerate(self.voyages):
            for key in (*entry.crew, EVERYONE):
                places[key].append(place)
        return places

    def has(self, voyage: Voyage) -> bool:
        """A logbook of totals knew a voyage by its seed, which is the id that its save now has."""
        return voyage.id in self.entries or any(voyage.id in book.ids for book in self.old)

    def crew(self, ids: Iterable[str]) -> Crew:
        """Without anyone who has been removed."""
        return tuple({p.id: p for key in ids if (p := self._players.get(key))}.values())

    def latest(self, crew: Crew) -> Crew:
        """The same players, with all that has been written of them since."""
        return tuple(self._players.get(player.id, player) for player in crew)

    def standing(self, player: Player | None = None) -> Standing:
        """With no player, that of the whole home."""
        ids, earned = self._ids(player), Standing()
        for page in (page for book in self.old for page in book.pages.values()):
            if ids.intersection(page.owners):
                earned = earned.joined(page.earned, adding=True)
        return earned.after(self.voyages_of(player))

    def voyages_of(self, player: Player | None) -> list[Entry]:
        places = {place for key in self._ids(player) for place in self._places.get(key, ())}
        return [self.voyages[place] for place in sorted(places)]

    def reach(self, player: Player, first: float = shares.FIRST_REACH) -> float:
        ids, latest = self._ids(player), reversed(self.voyages_of(player))
        found = (reach for entry in latest for key, reach in entry.reach.items() if key in ids)
        return next(found, first)

    def tricky(self, crew: Crew) -> tuple[str, ...]:
        lately = (entry for player in crew for entry in self.voyages_of(player)[-TRICKY_FOR:])
        return tuple(thing for entry in lately for thing in entry.wrong)

    def first_try(self, crew: Crew, day: int, level: Level) -> Entry | None:
        """At that map of the day, by any of them."""
        tries = (it for it in self.voyages if it.day == day and it.level is level)
        ids = {key for player in crew for key in self._ids(player)}
        return next((entry for entry in tries if ids.intersection(entry.crew)), None)

    def _ids(self, player: Player | None) -> set[str]:
        return {*self._players.get(player.id, player).ids} if player else {EVERYONE}

    def merged(self, other: Self) -> Self:
        """The union. However often it is taken, and in whichever order, the stars are the same."""
        ours = self.with_players(*other.players).with_entries(*other.voyages)
        return ours.but(
            old=united((*self.old, *other.old)),
            aboard={**other.aboard, **self.aboard},
            stories_heard=self.stories_heard or other.stories_heard,
            cards_used=union(self.cards_used, other.cards_used),
            last_set=self.last_set or other.last_set,
            told={**other.told, **self.told},
        )

    def with_players(self, *players: Player) -> Self:
        return self.but(players=united((*self.players, *players)))

    def without(self, player: Player) -> Self:
        """Their voyages stay, so a copy of their record brings back all that they had won."""
        return self.but(players=tuple(it for it in self.players if not it.is_among([player])))

    def with_aboard(self, place: str, crew: Crew) -> Self:
        ids = tuple(player.id for player in crew)
        return self.with_players(*crew).but(aboard={**self.aboard, place: ids})

    def with_entries(self, *entries: Entry) -> Self:
        """A voyage that was carried on in two homes counts once, for the better of its endings."""
        known = dict(self.entries)
        for entry in entries:
            known[entry.id] = max(known.get(entry.id, entry), entry, key=_worth)
        return self.but(voyages=tuple(known.values()))

    def with_voyage(self, voyage: Voyage) -> Self:
        """One that is not over is logged as given up, so that no copy of it is offered again."""
        game, challenge, endless = voyage.game, None, None
        won, counts = game.result is Result.WON, game.sailed and game.result is not Result.SUNK
        if voyage.variant == "endless" and counts:
            endless = won * (voyage.run + 1)
        if voyage.variant == "challenge" and counts:
            goes_on = won and not cards.is_last_challenge(game)
            challenge = max(len(game.card.elements) - cards.FIRST_CHALLENGE + 1, 1) * goes_on
        crew, result = tuple(player.id for player in voyage.crew), game.result or Result.ABANDONED
        details = game.stars, voyage.level, voyage.story, game.card.length, challenge, endless
        reach = {
            player.id: shares.reach_after(game, share, self.reach(player, len(share)))
            for player in voyage.aboard
            if (share := voyage.shares.get(player.id)) and result is not Result.ABANDONED
        }
        wrong = game.mistakes + game.missed if voyage.theme.pack else ()
        entry = Entry(voyage.id, crew, result, *details, voyage.day * game.sailed, reach, wrong)
        return self.with_players(*voyage.crew).with_entries(entry)

    def with_reach(self, key: str, reach: Mapping[str, float]) -> Self:
        """Shares that a crew asked for are an entry with no voyage, so they merge like the rest."""
        blank = Result.ABANDONED, 0, Level.EASY, "", 0, None
        return self.with_entries(Entry(key, tuple(reach), *blank, reach=reach))

    def with_claim(self, book: OldLogbook, key: str, crew: Crew) -> Self:
        claim = book.pages[key].but(owners=tuple(player.id for player in crew), unclaimed=False)
        taught = (player.but(lessons=book.lessons) for player in crew)
        return self.with_players(*taught).but(old=united((*self.old, book.but(pages={key: claim}))))

    def with_story(self, story: str, shelf: tuple[str, ...]) -> Self:
        """Once the whole shelf has been heard, the round starts again without this story."""
        heard = union(self.stories_heard, [story])
        if set(shelf) <= set(heard):
            heard = tuple(other for other in heard if other not in shelf or other == story)
        return self.but(stories_heard=heard)


# Writes are kept as changes, since other games may keep the same book. Each can be made twice.
Change = Callable[[Logbook], Logbook]


def _run(first: int, wins: Iterable[int | None]) -> list[int]:
    """Its length after each voyage. Helping to win a shorter list takes nothing from it."""
    counted = (it for it in wins if it is not None)
    return [*accumulate(counted, lambda run, won: won and max(run, won), initial=first)]


def _worth(entry: Entry) -> tuple[int, bool]:
    return entry.stars, entry.result is not Result.ABANDONED

"""Everyone whom a home knows, and which of them a name or a number may mean."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from isla_voice.records.logbook import Logbook
from isla_voice.records.players import Crew, Player, folded, is_same_crew, united
from isla_voice.records.voyage import Save
from isla_voice.rules.game import Result
from isla_voice.settings import Settings


@dataclass(frozen=True)
class Roster:
    book: Logbook
    saves: Sequence[Save]  # The latest first.
    place: str

    @property
    def aboard(self) -> Crew:
        """Who was last chosen to sail from this place."""
        return self.book.crew(self.book.aboard.get(self.place, ()))

    @cached_property
    def players(self) -> Crew:
        """A save names its crew, even if the logbook could not be written."""
        return united((*self.book.players, *(it for crew in self._saved_crews for it in crew)))

    @cached_property
    def _unlogged(self) -> list[Save]:
        return [it for it in self.saves if not (it.voyage.seeded or self.book.has(it.voyage))]

    @cached_property
    def _saved_crews(self) -> list[Crew]:
        return [self.book.latest(save.voyage.crew) for save in self._unlogged]

    @property
    def unfinished(self) -> list[Save]:
        return [save for save in self._unlogged if not save.voyage.over]

    def crews(self) -> Iterator[Crew]:
        """Each that has set out together, the latest first."""
        logged = (e.crew for e in reversed(self.book.voyages) if e.result is not Result.ABANDONED)
        old = (page.owners for book in self.book.old for page in reversed([*book.pages.values()]))
        seen: set[frozenset[str]] = {frozenset()}
        for crews in (self._saved_crews, map(self.book.crew, logged), map(self.book.crew, old)):
            for crew in crews:
                if (members := frozenset(player.id for player in crew)) not in seen:
                    seen.add(members)
                    yield crew

    def knows(self, crew: Crew) -> bool:
        return any(is_same_crew(crew, other) for other in self.crews())

    def has_sailed(self, player: Player) -> bool:
        """Whether they have anything to lose."""
        earned = self.book.standing(player)
        at_sea = (save.voyage.crew for save in self.saves if save.voyage.game.sailed)
        return bool(earned.voyages or earned.stars) or any(map(player.is_among, at_sea))

    def called(self, name: str, besides: Crew = ()) -> list[Player]:
        """A pirate's name is only lent, so it does not count."""
        named = (it for it in self.players if it.is_called(name) and not it.pirate)
        return [player for player in named if not player.is_among(besides)]

    def crew_called(self, names: Sequence[str]) -> Crew:
        """The latest crew whose real names are exactly these, in this order, if there is one."""
        for earlier in (self.aboard, *self.crews()) if names else ():
            left, crew = [player for player in earlier if not player.pirate], []
            for name in names if len(left) == len(names) else ():
                if player := next((it for it in left if it.is_called(name)), None):
                    left.remove(player)
                    crew.append(player)
            if len(crew) == len(names):
                return tuple(crew)
        return ()

    def namesakes(self, player: Player) -> Iterator[Player]:
        """Other records with their name, which may yet turn out to be theirs."""
        others = (it for it in self.players if it.was_called(player.name))
        return (it for it in others if not (it.is_among([player]) or it.is_apart_from(player)))

    def usual(self, settings: Settings, newcomer: Callable[[str, Crew], Player]) -> Crew:
        """The crew that settings or flags ask for. `newcomer` with no name makes a pirate."""
        size = max(settings.crew or 0, len(settings.players))
        crew = self.crew_called(settings.players)
        for name in settings.players[len(crew) :]:
            known = self._meant_by(name, crew)
            crew = (*crew, known or newcomer(name, crew))
        if len(crew) < size:
            for earlier in (self.aboard, *self.crews()):
                named = [player.id for player in earlier if not player.pirate]
                if len(earlier) == size and named == [player.id for player in crew]:
                    return earlier
        while len(crew) < size:
            crew = (*crew, newcomer("", crew))
        return crew

    def _meant_by(self, name: str, besides: Crew) -> Player | None:
        """A flag or a shared file cannot be rewritten, so it may hold a name from before."""
        renamed = (it for it in self.players if it.was_called(name) and not it.pirate)
        known = self.called(name, besides) or [it for it in renamed if not it.is_among(besides)]
        lately = (player for crew in (self.aboard, *self.crews()) for player in crew)
        return next((it for it in lately if it.is_among(known)), known[0]) if known else None

    def newcomer(self, key: str, name: str, besides: Crew, pirates: Sequence[str]) -> Player:
        """With no name, they get the pirate's that has been used least."""
        sailors = (it for it in self.players if not it.pirate or self.has_sailed(it))
        uses = Counter(() if name else (folded(player.name) for player in sailors))
        free = [it for it in pirates if not any(player.is_called(it) for player in besides)]
        given = name or min(free or pirates, key=lambda it: uses[folded(it)])
        namesakes = (it for it in (besides if name else self.players) if it.is_called(given))
        return Player(ids=(key,), name=given, pirate=not name, apart=tuple(p.id for p in namesakes))

"""What outlasts a sitting: the voyage under way, and the crew's logbook."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, Self

from pydantic import Field, NonNegativeInt, model_validator

from isla_voice import crews
from isla_voice.crews import Crew, Standing
from isla_voice.frozen import Frozen
from isla_voice.messages import Theme
from isla_voice.rules.cards import FIRST_CHALLENGE
from isla_voice.rules.components import MOST_PLAYERS, Level
from isla_voice.rules.game import Game, Phase, Result
from isla_voice.settings import Name, Pace, Spyglass, Variant

_MOST_SEEDS = 200
# For logbooks from before there were stars.
_STARS_FOR_AN_OLD_WIN = 2
_LONGEST_OLD_CHALLENGE = 12


class Voyage(Frozen):
    game: Game
    crew: tuple[Name, ...] = Field(min_length=1, max_length=MOST_PLAYERS)
    story: str
    level: Level
    variant: Variant
    spyglass: Spyglass | None = None  # These two are not in older saves.
    pace: Pace | None = None
    list_begun: bool = False  # With the game still in its study phase, the list was cut short.
    pirates: tuple[Name, ...] = ()  # Those of the crew's names that the Captain gave.
    lines_told: NonNegativeInt = 0  # Of the story's lines at sea.
    theme: Theme = Field(default=Theme(), exclude=True)  # A save tells it by its pack and things.

    @property
    def holder(self) -> str:
        return self.crew[self.game.holder]

    @property
    def over(self) -> bool:
        return self.game.phase is Phase.OVER

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        """A file may be well-formed and still describe a game that the rules never reach."""
        game, elements = self.game, self.game.elements
        in_view = game.spyglass[0] if game.spyglass else None
        fits_phase = {
            Phase.STUDY: in_view is not None and not game.kept,
            Phase.CALL: in_view is not None and len(game.kept) < game.goal,
            Phase.DECIDE: isinstance(in_view, str) and len(game.kept) < game.goal,
            Phase.FIRE: isinstance(in_view, int) and len(game.kept) < game.goal,
            Phase.LAND: len(game.kept) == game.goal,
            Phase.OVER: True,
        }
        playable = (
            fits_phase[game.phase],
            self.over == (game.result is not None),
            self.over or game.sails > 0,
            0 <= game.holder < game.players == len(self.crew),
            0 < game.goal <= len(set(elements)) == len(elements),
            all(token in (1, 2) for token in game.spyglass if isinstance(token, int)),
            game.decided is None or game.decided in elements,
            game.decided is None or game.phase in (Phase.CALL, Phase.DECIDE, Phase.LAND),
            game.phase is not Phase.LAND or game.decided in (None, *game.kept),
            bool(game.die),
        )
        if not all(playable):
            raise ValueError("the rules cannot reach this position")
        return self


class Record(Frozen):
    def as_file(self) -> str:
        return self.model_dump_json(indent=2) + "\n"


class Save(Record):
    format: Literal[1, 2] = 2
    voyage: Voyage
    language: str
    pack: str | None  # The folder of a family's own pack.
    seeded: bool
    saved_at: float  # Seconds since 1970.
    ending_heard: bool = False

    @model_validator(mode="after")
    def _migrated(self) -> Self:
        """Format 1 shows only what is still in the sea, or was put back in the spyglass."""
        if self.format == 2:
            return self
        game = self.voyage.game
        refilled = [token for token in game.spyglass if game.refills and isinstance(token, str)]
        thrown_back = sorted((*refilled, *game.discarded), key=lambda it: it == game.decided)
        game = replace(game, thrown_back=tuple(thrown_back))
        return self.but(format=2, voyage=self.voyage.but(game=game))


class Logbook(Record):
    format: Literal[1, 2, 3] = 3
    voyages: NonNegativeInt = 0
    wins: NonNegativeInt = 0
    streak: NonNegativeInt = 0
    best_streak: NonNegativeInt = 0
    level_streaks: dict[Level, NonNegativeInt] = {}
    challenge_wins: NonNegativeInt = 0  # Of the crew that played it last.
    treasures: tuple[str, ...] = ()  # The stories whose treasure was found.
    stories_heard: tuple[str, ...] = ()
    cards_used: tuple[str, ...] = ()
    last_set: str = ""  # Of islands.
    lessons: tuple[str, ...] = ()
    told: dict[str, NonNegativeInt] = {}  # Where each line had got to in its wordings.
    last_voyage: int | None = None  # By its seed, so that a crash cannot log a voyage twice.
    earlier_voyages: tuple[int, ...] = ()
    crews: tuple[Standing, ...] = ()  # The latest to sail comes last.

    @model_validator(mode="after")
    def _migrated(self) -> Self:
        """Before format 3 no crew was named, so the next one to sail has what was won."""
        if self.format == 3:
            return self
        longest = min(FIRST_CHALLENGE + self.challenge_wins - 1, _LONGEST_OLD_CHALLENGE)
        earned = Standing(
            stars=self.wins * _STARS_FOR_AN_OLD_WIN,
            streak=self.streak,
            challenge_wins=self.challenge_wins,
            best_challenge=longest if self.challenge_wins else 0,
        )
        return self.but(format=3, crews=(earned,) if self.wins else ())

    def standing(self, crew: Crew) -> Standing:
        return crews.find(self.crews, crew) or Standing()

    def with_lesson(self, lesson: str) -> Self:
        return self.but(lessons=_adding(self.lessons, lesson))

    def with_card(self, card: str) -> Self:
        return self.but(cards_used=_adding(self.cards_used, card))

    def with_story(self, story: str, shelf: tuple[str, ...]) -> Self:
        """Once the whole shelf has been heard, the round starts again without this story."""
        heard = _adding(self.stories_heard, story)
        if set(shelf) <= set(heard):
            heard = tuple(other for other in heard if other not in shelf or other == story)
        return self.but(stories_heard=heard)

    def with_voyage(self, voyage: Voyage, crew: Crew) -> Self:
        logged = (*self.earlier_voyages, *([] if self.last_voyage is None else [self.last_voyage]))
        if voyage.game.seed in logged:
            return self
        won = voyage.game.result is Result.WON

        def extended(streak: int) -> int:
            return streak + 1 if won else 0

        old = self.standing(crew)
        page = old.after(voyage.game, in_challenge=voyage.variant == "challenge")
        page = page if page.crew.members else page.but(crew=crew)
        others = (it for it in self.crews if it is not old and it != Standing())
        book = self.but(
            crews=crews.within_limit([*others, page]),
            last_voyage=voyage.game.seed,
            earlier_voyages=logged[-_MOST_SEEDS:],
            voyages=self.voyages + 1,
            wins=self.wins + won,
            streak=extended(self.streak),
            best_streak=max(self.best_streak, extended(self.streak)),
            treasures=_adding(self.treasures, voyage.story) if won else self.treasures,
        )
        if voyage.variant == "challenge":
            return book.but(challenge_wins=page.challenge_wins)
        streak = extended(self.level_streaks.get(voyage.level, 0))
        return book.but(level_streaks={**self.level_streaks, voyage.level: streak})

    def with_blank_page(self) -> Self:
        """For a crew that says it is new, and so is not the last one under other names."""
        return self if Standing() in self.crews else self.but(crews=(*self.crews, Standing()))

    def for_new_crew(self) -> Self:
        """Newcomers are taught, and start their own streaks. The treasures stay.

        So do the stars of any crew that gave names, since it can be known again.
        """
        named = tuple(page for page in self.crews if page.crew.names)
        return self.but(lessons=(), streak=0, level_streaks={}, challenge_wins=0, crews=named)


# A change to the logbook. It is stored as a change, since other games may keep the same book.
Entry = Callable[[Logbook], Logbook]


def _adding(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return names if name in names else (*names, name)

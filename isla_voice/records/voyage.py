"""A voyage under way, and the file that keeps it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, model_validator

from isla_voice.frozen import Frozen
from isla_voice.messages import Theme
from isla_voice.records.players import CheckedCrew, Crew, Id, Player
from isla_voice.rules.components import Level
from isla_voice.rules.game import Game, Phase
from isla_voice.settings import Pace, Spyglass, Variant

# Where a crew plays, in a home. Each of Home Assistant's speakers is a place too.
AT_HOME, VISITING, IMPORTED = "", "visitors", "imported"
# Of a map of the day, as `date.toordinal` counts. Any other voyage has 0.
Day = Annotated[int, Field(ge=0, le=3_000_000)]


class Voyage(Frozen):
    id: Id  # A new map makes a new voyage.
    game: Game
    crew: CheckedCrew  # Everyone who has been aboard.
    story: str
    level: Level
    variant: Variant
    spyglass: Spyglass | None = None  # These two are not in older saves.
    pace: Pace | None = None
    seeded: bool = False  # It is only practice, and stays out of the logbook.
    list_begun: bool = False  # With the game still in its study phase, the list was cut short.
    lines_told: NonNegativeInt = 0  # Of the story's lines at sea.
    away: tuple[Id, ...] = ()  # Turns pass over them.
    shares: Mapping[Id, tuple[str, ...]] = Field(default_factory=dict)
    day: Day = 0
    run: NonNegativeInt = 0  # In the endless voyage, the wins that its list was dealt for.
    theme: Theme = Field(default=Theme(), exclude=True)  # A save tells it by its pack and things.

    @property
    def aboard(self) -> Crew:
        return tuple(player for player in self.crew if player.id not in self.away)

    @property
    def holder(self) -> Player:
        return self.aboard[self.game.holder]

    def sailed_by(self, players: Crew) -> Self:
        """A newcomer goes last. If the holder leaves, the spyglass passes on."""
        crew = (*self.crew, *(it.but(lessons=()) for it in players if not it.is_among(self.crew)))
        aboard, turn = [it for it in crew if it.is_among(players)], crew.index(self.holder)
        holder = next(aboard.index(it) for it in crew[turn:] + crew[:turn] if it in aboard)
        game = replace(self.game, players=len(aboard), holder=holder)
        return self.but(crew=crew, away=tuple(it.id for it in crew if it not in aboard), game=game)

    @property
    def over(self) -> bool:
        return self.game.phase is Phase.OVER

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        """A file may be well-formed and still describe a game that the rules never reach."""
        game, elements = self.game, self.game.elements
        in_view = game.spyglass[0] if game.spyglass else None
        shared = (thing for share in self.shares.values() for thing in share)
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
            0 <= game.holder < game.players == len(self.aboard),
            all(it in game.card.elements + game.card.distractions for it in shared),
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


class Save(Frozen):
    format: Literal[4] = 4
    voyage: Voyage
    language: str
    pack: str | None = None  # The identity of a family's own pack.
    folder: str | None = None  # Where that was, in case it is not installed.
    place: str = AT_HOME
    saved_at: float  # Seconds since 1970.
    order: float  # The same, but later than every save before it, whatever the clock says.
    ending_heard: bool = False

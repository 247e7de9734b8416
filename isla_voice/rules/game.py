"""One voyage of the board game. Each move takes a game and gives the next."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from isla_voice.rules.chance import chance, pick, shuffled
from isla_voice.rules.components import Card, Components, LevelRules

Token = str | int  # An element's id, or the number of skulls on a flag.
MOST_STARS = 3


class Phase(StrEnum):
    STUDY = auto()
    CALL = auto()
    DECIDE = auto()
    FIRE = auto()
    LAND = auto()
    OVER = auto()


class Result(StrEnum):
    WON = auto()
    WRONG_ISLAND = auto()
    SUNK = auto()
    ABANDONED = auto()


class IllegalMove(ValueError):
    """The move does not belong to the game's phase."""


@dataclass(frozen=True)
class Game:
    seed: int
    card: Card
    goal: int  # Tokens to keep.
    players: int
    sails: int
    die: tuple[bool, ...]
    spyglass: tuple[Token, ...]  # The first is the one in view.
    phase: Phase = Phase.STUDY
    holder: int = 0
    kept: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    decided: str | None = None  # The element whose decision can still be undone.
    battles: tuple[tuple[bool, ...], ...] = ()  # Each battle's shots.
    refills: int = 0
    result: Result | None = None
    thrown_back: tuple[str, ...] = ()  # Each time, unless undone. A refill does not empty it.
    clue: str | None = None  # The element that one was bought for.

    @property
    def sailed(self) -> bool:
        return self.phase is not Phase.STUDY

    @property
    def token(self) -> Token:
        return self.spyglass[0]

    @property
    def under_attack(self) -> bool:
        return isinstance(self.token, int)

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(element for element in self.kept if element not in self.card.elements)

    @property
    def elements(self) -> tuple[str, ...]:
        """Every element in play, wherever it is."""
        unseen = (token for token in self.spyglass if isinstance(token, str))
        return (*unseen, *self.kept, *self.discarded)

    @property
    def missed(self) -> tuple[str, ...]:
        """The card's elements that were ever thrown back."""
        return tuple(element for element in self.card.elements if element in self.thrown_back)

    @property
    def position(self) -> "Game":
        """All that a move changes. A clue or a change of crew is none."""
        return replace(self, players=1, holder=0, clue=None)

    @property
    def stars(self) -> int:
        """None until the voyage is won, so that they can tell nothing of the card."""
        lost = len(self.missed) + bool(self.clue)
        return max(MOST_STARS - lost, 1) if self.result is Result.WON else 0


def new_game(
    components: Components, rules: LevelRules, card: Card, players: int, seed: int
) -> Game:
    tokens: list[Token] = [*rules.elements, *rules.flags]
    spyglass = shuffled(tokens, chance(seed, "spyglass"), rules.favoured)
    return Game(seed, card, rules.keep, players, components.sails, components.die, spyglass)


def set_sail(game: Game) -> Game:
    _require(game.phase is Phase.STUDY)
    return replace(game, phase=Phase.CALL)


def call(game: Game) -> Game:
    """Make the right call. The wrong one is no move at all."""
    _require(game.phase is Phase.CALL)
    return replace(game, phase=Phase.FIRE if game.under_attack else Phase.DECIDE, decided=None)


def decide(game: Game, keep: bool) -> Game:
    _require(game.phase is Phase.DECIDE)
    element = str(game.token)
    if keep:
        return _end_turn(replace(game, kept=(*game.kept, element), decided=element))
    return _end_turn(_discard(game, element))


def buy_clue(game: Game) -> Game:
    _require(game.phase is Phase.DECIDE and not game.clue)
    return replace(game, clue=str(game.token))


def fire(game: Game) -> Game:
    """One skull takes one hit in one shot. Two skulls take two hits in three."""
    _require(game.phase is Phase.FIRE)
    skulls = int(game.token)
    luck = chance(game.seed, "battle", len(game.battles))
    shots = tuple(pick(game.die, luck) for _ in range(2 * skulls - 1))
    sails = game.sails - (sum(shots) < skulls)
    game = replace(game, sails=sails, battles=(*game.battles, shots))
    return _end_turn(game) if sails else _finish(game, Result.SUNK)


def throw_back(game: Game, element: str) -> Game:
    _require(game.phase is Phase.LAND and element in game.kept)
    return _look_ahead(_discard(replace(game, kept=_without(game.kept, element)), element))


def undo(game: Game) -> Game:
    """Put the element last decided back in view. The token glimpsed since then stays next."""
    element = game.decided
    if element is None:
        raise IllegalMove
    return replace(
        game,
        phase=Phase.DECIDE,
        holder=(game.holder - 1) % game.players,
        # A refill may already have shuffled it back in.
        spyglass=(element, *(token for token in game.spyglass if token != element)),
        kept=_without(game.kept, element),
        discarded=_without(game.discarded, element),
        thrown_back=game.thrown_back if element in game.kept else game.thrown_back[:-1],
        decided=None,
    )


def land(game: Game) -> Game:
    _require(game.phase is Phase.LAND)
    return _finish(game, Result.WRONG_ISLAND if game.mistakes else Result.WON)


def abandon(game: Game) -> Game:
    _require(game.phase is not Phase.OVER)
    return _finish(game, Result.ABANDONED)


def _discard(game: Game, element: str) -> Game:
    discarded, thrown_back = (*game.discarded, element), (*game.thrown_back, element)
    return replace(game, discarded=discarded, thrown_back=thrown_back, decided=element)


def _end_turn(game: Game) -> Game:
    game = replace(game, spyglass=game.spyglass[1:], holder=(game.holder + 1) % game.players)
    return replace(game, phase=Phase.LAND) if len(game.kept) == game.goal else _look_ahead(game)


def _look_ahead(game: Game) -> Game:
    if game.spyglass:
        return replace(game, phase=Phase.CALL)
    spyglass = shuffled(game.discarded, chance(game.seed, "refill", game.refills))
    if spyglass[0] == game.decided:
        # An undo takes this element out again, and must not change the token in view.
        spyglass = (*spyglass[1:], spyglass[0])
    return replace(
        game, phase=Phase.CALL, spyglass=spyglass, discarded=(), refills=game.refills + 1
    )


def _finish(game: Game, result: Result) -> Game:
    return replace(game, phase=Phase.OVER, result=result, decided=None)


def _without(elements: tuple[str, ...], unwanted: str) -> tuple[str, ...]:
    return tuple(element for element in elements if element != unwanted)


def _require(legal: bool) -> None:
    if not legal:
        raise IllegalMove

"""Handing a list out among the players. A player's reach is how many things they can manage."""

from collections.abc import Sequence
from itertools import islice

from isla_voice.rules.cards import reading_order
from isla_voice.rules.chance import chance, shuffled
from isla_voice.rules.game import Game, Result

FIRST_REACH, STEP = 2.0, 0.5


def sizes(length: int, reaches: Sequence[float]) -> list[int]:
    """One each, youngest first, and the rest in proportion. The older player takes a tie."""
    given = [int(place < length) for place in range(len(reaches))]
    for _ in range(length - sum(given)):
        given[max(range(len(given)), key=lambda at: (reaches[at] / (given[at] + 0.5), at))] += 1
    return given


def hand_out(game: Game, reaches: Sequence[float]) -> list[tuple[str, ...]]:
    """Nobody gets only distractions, and no thing's place in a share tells that it is one."""
    card, luck = game.card, chance(game.seed, "shares")
    elements, players = shuffled(card.elements, luck), len(reaches)
    rest = iter(shuffled(elements[players:] + card.distractions, luck))
    shares = [
        {*elements[at : at + 1], *islice(rest, size - (at < len(elements)))}
        for at, size in enumerate(sizes(card.length, reaches))
    ]
    return [tuple(it for it in reading_order(card, game.seed) if it in own) for own in shares]


def reach_after(game: Game, share: Sequence[str], reach: float) -> float:
    """It grows to one more than they have managed. A wrong keep is in nobody's share."""
    if slips := len({*share} & {*game.missed}):
        return max(reach - STEP * min(slips, 2), 1)
    grown = min(max(reach, len(share)) + STEP, len(share) + 1)
    return max(reach, grown) if game.result is Result.WON else reach

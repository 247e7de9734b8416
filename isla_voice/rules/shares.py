"""Handing a list out among the players. A player's reach is how many things they can manage."""

from collections.abc import Sequence
from itertools import islice

from isla_voice.rules.cards import reading_order
from isla_voice.rules.chance import chance, shuffled
from isla_voice.rules.game import Game

FIRST_REACH = 2.0
GAIN, LOSS = 0.25, 0.75  # For each thing of a share that was kept, and that was thrown back.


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
    """It comes to rest where three things in four are remembered, or at one more than the share.

    A wrong keep is in nobody's share, and a thing that never came into view tells nothing.
    """
    slips, found = {*share} & {*game.missed}, {*share} & {*game.kept}
    change = max(GAIN * len(found - slips) - LOSS * len(slips), -1)
    return max(min(reach + change, max(reach, len(share) + 1)), 1)

"""Dealing treasure cards, and inventing islands once the cards are used up."""

from collections.abc import Container
from dataclasses import replace

from isla_voice.rules.chance import chance, pick, shuffled
from isla_voice.rules.components import Card, Components, LevelRules
from isla_voice.rules.game import Game

FIRST_CHALLENGE = 4  # Elements on the list before any win.


def deal(components: Components, rules: LevelRules, used: Container[str], seed: int) -> Card:
    fresh = [card for card in rules.cards if card.id not in used]
    return pick(fresh, chance(seed, "card")) if fresh else invent(components, rules, seed)


def invent(components: Components, rules: LevelRules, seed: int) -> Card:
    luck = chance(seed, "island")
    elements = shuffled(rules.elements, luck)[: rules.listed]
    fair = shuffled(
        (name for name, like in components.distractions.items() if like not in elements), luck
    )
    near_misses = [name for name in fair if components.distractions[name] in rules.elements]
    chosen = dict.fromkeys([*near_misses[: rules.distractions - 1], *fair])
    return Card("", elements, tuple(chosen)[: rules.distractions])


def challenge(rules: LevelRules, wins: int) -> LevelRules:
    """The list grows by one with each win."""
    listed = min(FIRST_CHALLENGE + wins, longest_challenge(len(rules.elements)))
    return replace(rules, listed=listed, keep=min(listed, max(3, listed - 2)), cards=())


def longest_challenge(elements: int) -> int:
    """The list of the last voyage, which leaves only three elements off."""
    return max(1, elements - 3)


def is_last_challenge(game: Game) -> bool:
    return len(game.card.elements) >= longest_challenge(len(game.elements))


def reading_order(card: Card, seed: int) -> tuple[str, ...]:
    return shuffled(card.elements + card.distractions, chance(seed, "reading"))

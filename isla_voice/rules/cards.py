"""Dealing treasure cards, and inventing islands once the cards are used up."""

from collections.abc import Container
from dataclasses import replace

from isla_voice.rules.chance import chance, pick, shuffled
from isla_voice.rules.components import Card, Components, Level, LevelRules
from isla_voice.rules.game import Game

FIRST_CHALLENGE, FIRST_ENDLESS = 4, 7  # Elements on the list before any win.
# Like a thing of another set: "donkey" in English, "molino" in Spanish and "coco" in French.
SOUND_ALIKE = ("monkey", "cuckoo_clock")


def deal(components: Components, rules: LevelRules, used: Container[str], seed: int) -> Card:
    fresh = [card for card in rules.cards if card.id not in used]
    return pick(fresh, chance(seed, "card")) if fresh else invent(components, rules, seed)


def invent(components: Components, rules: LevelRules, seed: int) -> Card:
    luck = chance(seed, "island")
    elements = shuffled(rules.elements, luck, rules.favoured)[: rules.listed]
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


def endless(rules: LevelRules, wins: int, seed: int) -> LevelRules:
    """The list grows until it holds 7 in 10 of all there is. Up to as many are not on it."""
    distinct = [it for it in rules.elements if it not in SOUND_ALIKE]
    listed = max(min(FIRST_ENDLESS + wins, len(distinct) * 7 // 10), 1)
    elements = shuffled(distinct, chance(seed, "endless"))[: 2 * listed]
    return replace(rules, listed=listed, keep=(2 * listed + 1) // 3, elements=elements, cards=())


def drill(rules: LevelRules, level: Level, tricky: tuple[str, ...], seed: int) -> LevelRules:
    """A spyglass of the usual size, out of a list of words."""
    drawn = shuffled(rules.elements, chance(seed, "drill"), tricky)
    return replace(
        rules, elements=drawn[: 7 if level is Level.EASY else 15], favoured=tricky, cards=()
    )


def seed_of_day(day: int, level: str) -> int:
    return int(chance(0, day, level).random() * 2**48)


def longest_challenge(elements: int) -> int:
    """The list of the last voyage, which leaves only three elements off."""
    return max(1, elements - 3)


def is_last_challenge(game: Game) -> bool:
    return len(game.card.elements) >= longest_challenge(len(game.elements))


def reading_order(card: Card, seed: int) -> tuple[str, ...]:
    return shuffled(card.elements + card.distractions, chance(seed, "reading"))

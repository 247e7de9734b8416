"""What box.toml would hold, for a theme that gives only its things."""

from collections import Counter
from collections.abc import Mapping

from isla_voice.packs.formats import ThingForm
from isla_voice.text.toml import Toml

FEWEST_ELEMENTS = 4
_MOST_ON_EASY = 7


def derived_components(things: Mapping[str, ThingForm], drills: bool) -> Toml:
    """Fifteen elements get the built-in counts. Words to learn are all met at every level."""
    elements = [key for key, thing in things.items() if not thing.is_distraction]
    distractions = {
        key: thing.near_miss_for if thing.near_miss_for in elements else ""
        for key, thing in things.items()
        if thing.is_distraction
    }
    easy = elements if drills else elements[:_MOST_ON_EASY]
    normal = _level(elements, most_listed=7, most_kept=5)
    spare = spare_distractions(distractions, elements, normal["listed"])
    levels = {
        "easy": _level(easy, most_listed=4, most_kept=3),
        "normal": normal,
        "expert": normal | {"distractions": min(3, spare)},
    }
    return {"levels": levels, "distractions": distractions}


def spare_distractions(near_misses: Mapping[str, str], elements: list[str], listed: int) -> int:
    """At worst, a card holds the elements that have the most near misses, and rules those out."""
    near = Counter(element for element in near_misses.values() if element in elements)
    return len(near_misses) - sum(count for _, count in near.most_common(listed))


def _level(elements: list[str], most_listed: int, most_kept: int) -> Toml:
    listed = max(2, min(most_listed, (len(elements) + 1) // 2))
    return {"elements": elements, "listed": listed, "keep": min(most_kept, listed - 1)}

"""The ladder that a crew climbs with its stars."""

# The stars that each rank takes. Thirty voyages bring some sixty.
RANKS = {
    "deck_scrubber": 0,
    "knot_twister": 3,
    "lookout": 8,
    "navigator": 15,
    "treasure_hunter": 24,
    "first_mate": 35,
    "commander": 47,
    "admiral": 60,
    "pirate_scarer": 80,
    "storm_tamer": 110,
    "legend": 150,
}
STARS_FOR_AN_ANCHOR = 25  # Past the top rank, a crew collects golden anchors.

_TOP = max(RANKS.values())


def rank(stars: int) -> str:
    return [name for name, needed in RANKS.items() if needed <= stars][-1]


def next_rank(stars: int) -> str | None:
    return next((name for name, needed in RANKS.items() if needed > stars), None)


def anchors(stars: int) -> int:
    return max(stars - _TOP, 0) // STARS_FOR_AN_ANCHOR


def stars_to_go(stars: int) -> int:
    """To the next rank, or else to the next anchor."""
    above = next_rank(stars)
    return (RANKS[above] if above else _TOP + (anchors(stars) + 1) * STARS_FOR_AN_ANCHOR) - stars

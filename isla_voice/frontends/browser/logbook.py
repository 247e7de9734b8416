"""The logbook as the page shows it. `web/src/view.ts` has the types."""

from collections.abc import Iterable

from isla_voice.language.pack import Pack
from isla_voice.language.wording import word
from isla_voice.records.logbook import Logbook
from isla_voice.records.players import Crew, Player
from isla_voice.rules import ranks

View = dict[str, object]


def view(book: Logbook, aboard: Crew, pack: Pack, today: int, other_packs: Iterable[Pack]) -> View:
    """Another pack is opened only while a treasure is still to be found."""
    home, stories, others = book.standing(), {**pack.stories}, iter(other_packs)
    while any(it not in stories for it in home.treasures) and (other := next(others, None)):
        stories = {**{it: s for it, s in other.stories.items() if it in home.treasures}, **stories}
    found = [stories[it] for it in home.treasures if it in stories]
    ashore = (it for it in reversed(book.players) if not it.is_among(aboard))
    known = (it for it in ashore if not it.pirate or book.standing(it).voyages)
    return {
        **home.model_dump(include={"voyages", "wins", "streak", "best_streak"}),
        "days": home.run_of_days(today),
        "players": [_player(book, it, it in aboard, pack, today) for it in (*aboard, *known)],
        "treasures": [{"name": story.treasure, "story": story.title} for story in found],
        "stories": len(stories),
    }


def _player(book: Logbook, player: Player, aboard: bool, pack: Pack, today: int) -> View:
    standing = book.standing(player)
    stars, above = standing.stars, ranks.next_rank(standing.stars)
    return {
        "id": player.id,
        "name": player.name,
        "aboard": aboard,
        "stars": stars,
        "rank": word(pack, f"rank_{ranks.rank(stars)}"),
        "next_rank": word(pack, f"rank_{above}") if above else "",
        "next_at": stars + ranks.stars_to_go(stars),
        "anchors": ranks.anchors(stars),
        "best_challenge": standing.best_challenge,
        "best_endless": standing.best_endless,
        "days": standing.run_of_days(today),
    }

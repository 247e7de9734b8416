"""The game as the page shows it. `web/src/view.ts` has the types."""

from isla_voice.crews import Standing
from isla_voice.language.pack import Pack
from isla_voice.language.wording import joined, word
from isla_voice.messages import Command, Intent
from isla_voice.records import Logbook
from isla_voice.rules import ranks
from isla_voice.table.reply import Reply

View = dict[str, object]


def buttons(reply: Reply) -> View:
    pack, keys = reply.pack, {command: key for key, command in reply.pack.keys.items()}
    lists_stories = any(command.intent == Intent.STORY for command in reply.choices)

    def button(command: Command) -> View:
        turns_the_page = lists_stories and command.intent == Intent.LIST_STORIES
        return {
            "intent": command.intent,
            "slot": command.slot,
            "label": word(pack, "page_more_stories") if turns_the_page else label(pack, command),
            "key": keys.get(command, ""),
            "scanned": command == reply.scanned,
        }

    def fits(command: Command) -> bool:
        """The page has its own settings, which only a switch cannot reach."""
        is_needed = command.intent != Intent.SETTINGS or reply.settings.switch
        return is_needed and command.intent in reply.prompt.listens

    return {
        "answers": [button(command) for command in reply.choices],
        "extras": [button(command) for command in reply.extras if fits(command)],
    }


def label(pack: Pack, command: Command) -> str:
    return pack.phrases.get(command, (command.intent,))[0]


def logbook(book: Logbook, pack: Pack) -> View:
    found = [pack.stories[story] for story in book.treasures if story in pack.stories]
    return {
        **book.model_dump(include={"voyages", "wins", "streak", "best_streak"}),
        "crews": [_standing(page, pack) for page in reversed(book.crews)],
        "treasures": [{"name": story.treasure, "story": story.title} for story in found],
        "stories": len(pack.stories),
    }


def lines(pack: Pack) -> dict[str, str]:
    """A family's pack may reword the page, or translate it."""
    return {name: it.wordings[0] for name, it in pack.lines.items() if name.startswith("page_")}


def _standing(page: Standing, pack: Pack) -> View:
    stars, crew, above = page.stars, page.crew, ranks.next_rank(page.stars)
    unnamed = [word(pack, "unnamed_players", count=crew.pirates)] if crew.pirates else []
    return {
        "name": joined(pack, [*crew.names, *unnamed], "list_and") if crew.members else "",
        "stars": stars,
        "rank": word(pack, f"rank_{ranks.rank(stars)}"),
        "next_rank": word(pack, f"rank_{above}") if above else "",
        "next_at": stars + ranks.stars_to_go(stars),
        "anchors": ranks.anchors(stars),
        "best_challenge": page.best_challenge,
    }

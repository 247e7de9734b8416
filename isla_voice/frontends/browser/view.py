"""The game as the page shows it. `web/src/view.ts` has the types."""

from isla_voice.dialogue.moments import UNDER_WAY, Moment
from isla_voice.language.pack import Pack
from isla_voice.messages import Command
from isla_voice.records import Logbook
from isla_voice.rules.game import Result
from isla_voice.table.reply import Reply

View = dict[str, object]

_SCENES: dict[Moment | None, str] = {
    **dict.fromkeys(UNDER_WAY, "sea"),
    **dict.fromkeys((Moment.LISTENING, Moment.SAIL), "list"),
    **dict.fromkeys((Moment.FLAG, Moment.FIRE), "battle"),
    Moment.LAND: "landing",
}
_ENDINGS = {Result.WON: "won", Result.WRONG_ISLAND: "lost", Result.SUNK: "sunk"}


def scene(reply: Reply) -> View:
    """Where the boat is."""
    if not (progress := reply.progress):
        return {"scene": "harbour", "title": "", "voyage": None}
    ending = progress.result and _ENDINGS.get(progress.result)
    shown = ("kept", "goal", "sails", "holder", "islands")
    return {
        "scene": ending or _SCENES.get(reply.moment, "harbour"),
        "title": progress.story,
        "voyage": {name: getattr(progress, name) for name in shown},
    }


def buttons(reply: Reply) -> View:
    keys = {command: key for key, command in reply.pack.keys.items()}

    def button(command: Command) -> View:
        return {
            "intent": command.intent,
            "slot": command.slot,
            "label": label(reply.pack, command),
            "key": keys.get(command, ""),
            "scanned": command == reply.scanned,
        }

    return {
        "paused": reply.paused,
        "answers": [button(command) for command in reply.choices],
        "extras": [button(it) for it in reply.extras if it.intent in reply.prompt.listens],
    }


def label(pack: Pack, command: Command) -> str:
    return pack.phrases.get(command, (command.intent,))[0]


def logbook(book: Logbook, pack: Pack) -> View:
    found = [pack.stories[story] for story in book.treasures if story in pack.stories]
    return {
        **book.model_dump(include={"voyages", "wins", "streak", "best_streak"}),
        "treasures": [{"name": story.treasure, "story": story.title} for story in found],
        "stories": len(pack.stories),
    }


def lines(pack: Pack) -> dict[str, str]:
    """A family's pack may reword the page, or translate it."""
    return {name: it.wordings[0] for name, it in pack.lines.items() if name.startswith("page_")}

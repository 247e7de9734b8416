"""The game as the page shows it. `web/src/view.ts` has the types."""

from isla_voice.language.pack import Pack
from isla_voice.language.wording import word
from isla_voice.messages import Command, Intent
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

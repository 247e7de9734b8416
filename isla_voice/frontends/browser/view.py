"""The game as the page shows it. `web/src/view.ts` has the types."""

from isla_voice.conduct.captions import Caption, Layer
from isla_voice.conduct.conductor import Conductor
from isla_voice.frontends.browser.context import Context
from isla_voice.frontends.browser.scene import Scene
from isla_voice.intents import Intent
from isla_voice.language.wording import phrase, word
from isla_voice.messages import Command, Say, Sound
from isla_voice.table.reply import Reply

View = dict[str, object]


def play(
    conductor: Conductor, context: Context, scene: Scene, whispers: bool, written: bool
) -> View:
    heard_by, talk = microphone(conductor, context), "open" if conductor.listens else "closed"
    return {
        **scene.view(),
        **_buttons(conductor.reply),
        **({"answers": []} if scene.hides_the_ending else {}),
        "paused": conductor.reply.paused,
        "secret": {"whispers": whispers} if conductor.peek.secret else None,
        "peek": _peek(conductor.peek.shown) if conductor.peek.shown else None,
        "captions": [_caption(line) for line in conductor.captions.lines],
        "heard": conductor.captions.heard,
        "voiced": not written,
        "speaking": conductor.narrating and not (written or conductor.silenced),
        "microphone": heard_by,
        "listens": conductor.listens,
        "talk": talk if conductor.push_to_talk and heard_by not in ("off", "loading") else None,
    }


def microphone(conductor: Conductor, context: Context) -> str:
    hearing = context.hearing
    if context.microphone != "ready" or not hearing:
        return context.microphone
    if not hearing.knows(conductor.reply.pack.language):
        return "off"
    if context.devices.microphone == "closed":
        return "closed"
    return "waiting" if hearing.shut else "hearing" if hearing.speaking else "listening"


def _caption(line: Caption) -> View:
    kind, shows = ("speech", line.cue.shows) if isinstance(line.cue, Say) else ("sound", "")
    marks = {"aside": line.layer is Layer.ANSWER, "secret": line.cue.secret}
    return {"id": line.id, "text": line.text, "kind": kind, "shows": shows, **marks}


def _peek(secret: tuple[Say | Sound, ...]) -> View:
    lines = [cue for cue in secret if isinstance(cue, Say)]
    pirates = any(isinstance(cue, Sound) and cue.name == "glimpse_flag" for cue in secret)
    return {"lines": [line.text for line in lines], "pirates": pirates, "shows": lines[0].shows}


def _buttons(reply: Reply) -> View:
    pack, keys = reply.pack, {command: key for key, command in reply.pack.keys.items()}
    lists_stories = any(command.intent == Intent.STORY for command in reply.choices)

    def button(command: Command) -> View:
        turns_the_page = lists_stories and command.intent == Intent.LIST_STORIES
        return {
            "intent": command.intent,
            "slot": command.slot,
            "label": word(pack, "page_more_stories") if turns_the_page else phrase(pack, command),
            "key": keys.get(command, ""),
            "scanned": command == reply.scanned,
        }

    def fits(command: Command) -> bool:
        """The page has its own settings, which only a switch cannot reach."""
        is_needed = command.intent != Intent.SETTINGS or reply.settings.switch
        return is_needed and command.intent in reply.prompt.listens

    extras = dict.fromkeys((*reply.extras, *_crew_commands(reply)))
    return {
        "answers": [button(command) for command in reply.choices],
        "extras": [button(command) for command in extras if fits(command)],
    }


def _crew_commands(reply: Reply) -> list[Command]:
    """A switch has these in its round of the settings."""
    aboard = (
        [name for name, is_aboard in reply.progress.crew if is_aboard] if reply.progress else []
    )
    intents = (Intent.LEAVE, *(Intent.FEWER, Intent.MORE) * reply.settings.shares)
    return [Command(intent, name) for name in aboard for intent in intents if aboard[1:]]

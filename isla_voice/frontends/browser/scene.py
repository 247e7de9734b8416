"""What the chart shows. It never gives anything away before the Captain does."""

from collections.abc import Iterable

from isla_voice.dialogue.moments import UNDER_WAY, Moment
from isla_voice.frontends.browser.narrator import Caption
from isla_voice.frontends.browser.view import View
from isla_voice.messages import Cue, Sound
from isla_voice.rules.game import Result
from isla_voice.table.reply import Reply

_SCENES: dict[Moment | None, str] = {
    **dict.fromkeys(UNDER_WAY, "sea"),
    **dict.fromkeys((Moment.LISTENING, Moment.SAIL), "list"),
    **dict.fromkeys((Moment.FLAG, Moment.FIRE), "battle"),
    Moment.LAND: "landing",
}
_ENDINGS = {Result.WON: "won", Result.WRONG_ISLAND: "lost", Result.SUNK: "sunk"}
_FANFARES = ("victory", "defeat")
_OUTCOMES = ("hit", "miss", "torn_sail", *_FANFARES)


class Scene:
    def __init__(self) -> None:
        self._shown: View = {}
        self._next: View = {}
        self._awaited: Sound | None = None  # The sound that tells how it came out.
        self._thing = ""

    @property
    def hides_the_ending(self) -> bool:
        return self._awaited is not None and self._awaited.name in _FANFARES

    def follow(self, reply: Reply, voiced: bool) -> None:
        self._next = _scene(reply)
        outcomes = [it for it in reply.cues if isinstance(it, Sound) and it.name in _OUTCOMES]
        if outcomes and voiced and self._shown:
            self._awaited = outcomes[-1]
        else:
            self.catch_up()

    def reach(self, cue: Cue) -> None:
        if cue is self._awaited:
            self.catch_up()
        elif self._awaited and isinstance(cue, Sound) and cue.name == "cannon":
            self._shown = {**self._shown, "scene": "battle"}

    def catch_up(self) -> None:
        self._shown, self._awaited = self._next, None

    def view(self, reply: Reply, captions: Iterable[Caption]) -> View:
        """A thing's name stays up while the crew thinks, once everyone has been told it."""
        thing = reply.pack.things.get(reply.prompt.in_view)
        said = " ".join(it.text for it in captions if it.kind == "speech").casefold()
        if not thing or reply.moment is not Moment.DECIDE:
            self._thing = ""
        elif self._thing != thing.name:
            self._thing = thing.name if thing.bare.casefold() in said else ""
        return {**self._shown, "thing": self._thing}


def _scene(reply: Reply) -> View:
    if not (progress := reply.progress):
        return {"scene": "harbour", "title": "", "voyage": None}
    scene = _SCENES.get(reply.moment, "harbour")
    shown = ("kept", "goal", "sails", "holder", "islands", "stars")
    return {
        "scene": _ENDINGS.get(progress.result, scene) if progress.result else scene,
        "title": progress.story,
        "voyage": {name: getattr(progress, name) for name in shown},
    }

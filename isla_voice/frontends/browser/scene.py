"""What the chart shows. It never gives anything away before the Captain does."""

from isla_voice.dialogue.state import UNDER_WAY, Moment
from isla_voice.messages import Say, Sound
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
_SHOTS = ("hit", "miss", "torn_sail")
_VERDICTS = ("progress", "splash")


class Scene:
    def __init__(self, opening: Reply) -> None:
        self._shown = _chart(opening)
        self._awaited: Sound | None = None  # The sound that tells how it came out.
        self._named = self._picture = ""  # Of what is in the spyglass.
        self._turned = self._judged = 0  # Of the kept things, at the landing.
        self._reply = opening

    @property
    def hides_the_ending(self) -> bool:
        return bool(self._awaited and self._awaited.name in _FANFARES and not self._reply.paused)

    def follow(self, reply: Reply) -> None:
        self._reply = reply
        if reply.moved:
            self._named = self._picture = ""
        sounds = [cue for cue in reply.cues if isinstance(cue, Sound)]
        fanfares = [it for it in sounds if it.name in _FANFARES]
        if outcomes := fanfares or [it for it in reversed(sounds) if it.name in _SHOTS]:
            self._awaited, self._turned, self._judged = outcomes[0], 0, 0
        elif not self._awaited or (reply.cues and not reply.paused):  # A pause only puts it off.
            self._catch_up()

    def reach(self, cue: Say | Sound) -> None:
        thing = self._reply.pack.things.get(self._reply.prompt.in_view)
        if cue is self._awaited:
            self._catch_up()
        elif isinstance(cue, Say):
            self._picture = cue.shows or self._picture
            self._turned += cue.shows != ""
            if thing and thing.bare.casefold() in cue.text.casefold():
                self._named = thing.name
        elif cue.name in _VERDICTS:
            self._judged += 1
        elif self._awaited and cue.name == "cannon":
            self._shown = {**self._shown, "scene": "battle"}

    def view(self) -> dict[str, object]:
        """A thing stays up while the crew thinks, once everyone has been told its name."""
        reply, flag = self._reply, self._picture.startswith("flag_")
        deciding = reply.moment is Moment.DECIDE and not self._awaited
        pictured = self._shown["scene"] == "battle" if flag else deciding
        return {
            **self._shown,
            "thing": self._named if deciding else "",
            "picture": self._picture if pictured else "",
            "landed": self._landed(),
        }

    def _landed(self) -> list[dict[str, object]]:
        reply = self._reply
        landed = reply.progress.landed if reply.progress else ()
        judged = self._judged if self._awaited else len(landed)
        pictured = reply.settings.pictures and reply.settings.variant != "sea_wolves"
        return [
            {
                "thing": thing if pictured else "",
                "name": reply.pack.things[thing].name,
                "right": right if place < judged else None,
            }
            for place, (thing, right) in enumerate(landed[: max(judged, self._turned)])
        ]

    def _catch_up(self) -> None:
        self._shown, self._awaited = _chart(self._reply), None


def _chart(reply: Reply) -> dict[str, object]:
    if not (progress := reply.progress):
        return {"scene": "harbour", "title": "", "voyage": None}
    scene = _SCENES.get(reply.moment, "harbour")
    shown = ("kept", "goal", "sails", "holder", "islands", "stars")
    return {
        "scene": _ENDINGS.get(progress.result, scene) if progress.result else scene,
        "title": progress.story,
        "voyage": {name: getattr(progress, name) for name in shown},
    }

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
        self._reply, self._shown = opening, _chart(opening)
        self._awaited: Sound | None = None  # The sound that tells how it came out.
        self._untold: list[Say | Sound] = []  # What is still to come of the latest answer.
        self._named = ""  # What the Captain has last shown.

    @property
    def hides_the_ending(self) -> bool:
        return bool(self._awaited and self._awaited.name in _FANFARES and not self._reply.paused)

    def follow(self, reply: Reply) -> None:
        self._reply = reply
        cues = [cue for cue in reply.cues if isinstance(cue, Say | Sound)]
        if cues and not reply.paused:  # A pause only puts the news off.
            sounds = [cue for cue in cues if isinstance(cue, Sound)]
            fanfares = [it for it in sounds if it.name in _FANFARES]
            outcomes = fanfares or [it for it in reversed(sounds) if it.name in _SHOTS]
            self._awaited, self._untold = next(iter(outcomes), None), cues if outcomes else []
        if not self._awaited:
            self._shown, self._named = _chart(reply), "" if reply.moved else self._named

    def reach(self, cue: Say | Sound) -> None:
        self._untold = [it for it in self._untold if it is not cue]
        if cue is self._awaited:
            self._shown, self._awaited = _chart(self._reply), None
        elif isinstance(cue, Say):
            self._named = cue.shows or self._named
        elif self._awaited and cue.name == "cannon":
            self._shown = {**self._shown, "scene": "battle"}

    def view(self) -> dict[str, object]:
        """A thing stays up while the crew thinks, once everyone has been told its name."""
        reply, named = self._reply, self._named
        in_view = reply.moment is Moment.DECIDE and named == reply.prompt.in_view != ""
        in_battle = named.startswith("flag_") and (self._awaited or reply.moment is Moment.FIRE)
        return {
            **self._shown,
            "thing": reply.pack.things[named].name if in_view else "",
            "picture": named if in_view or in_battle else "",
            "landed": self._landed(),
            "promoted": self._promoted(),
        }

    def _landed(self) -> list[dict[str, object] | None]:
        """A card is face down until its thing is named, and is marked at the sound after that."""
        progress, things = self._reply.progress, self._reply.pack.things
        landed = progress.landed if progress else ()
        untold = self._untold[: self._untold.index(self._awaited)] if self._awaited else []
        unnamed = {cue.shows for cue in untold if isinstance(cue, Say)}
        judged = len(landed) - sum(isinstance(it, Sound) and it.name in _VERDICTS for it in untold)
        return [
            None
            if thing in unnamed
            else {
                "thing": thing,
                "name": things[thing].name,
                "right": right if n < judged else None,
            }
            for n, (thing, right) in enumerate(landed)
        ]

    def _promoted(self) -> dict[str, object] | None:
        """The latest rank that has been awarded, and to whom."""
        promoted = self._reply.progress.promoted if self._reply.progress else ()
        ranks = [*dict.fromkeys(rank for _, rank in promoted)]
        told = len(ranks) - sum(isinstance(it, Say) and it.shows == "rank" for it in self._untold)
        if told < 1:
            return None
        rank = ranks[told - 1]
        return {"rank": rank, "players": [name for name, theirs in promoted if theirs == rank]}


def _chart(reply: Reply) -> dict[str, object]:
    if not (progress := reply.progress):
        return {"scene": "harbour", "title": "", "voyage": None}
    scene = _SCENES.get(reply.moment, "harbour")
    away = [name for name, is_aboard in progress.crew if not is_aboard]
    shown = ("kept", "goal", "sails", "holder", "islands", "stars")
    return {
        "scene": _ENDINGS.get(progress.result, scene) if progress.result else scene,
        "title": progress.story,
        "voyage": {name: getattr(progress, name) for name in shown} | {"away": away},
    }

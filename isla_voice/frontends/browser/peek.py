"""The secret spyglass on a phone that is passed round. The page has it only during a look."""

from math import inf

from isla_voice.frontends.browser.view import View
from isla_voice.messages import Cue, Say, Sound
from isla_voice.table.reply import Reply

_GLANCE = 10.0  # Seconds, for a player who cannot hold a button down.


def is_private(cue: Cue) -> bool:
    return isinstance(cue, Say | Sound) and cue.private


class Peek:
    def __init__(self) -> None:
        self.secret: tuple[Cue, ...] = ()
        self.unseen = False
        self._token: tuple[Cue, ...] = ()
        self._left = 0.0  # Seconds.
        self._taught = False

    @property
    def shown(self) -> View | None:
        if not (self.secret and self._left):
            return None
        sounds = [cue.name for cue in self.secret if isinstance(cue, Sound)]
        lines = [cue.text for cue in self.secret if isinstance(cue, Say)]
        return {"lines": lines, "pirates": "glimpse_flag" in sounds}

    def follow(self, reply: Reply) -> None:
        """The next secret is another player's, so a finger that stays down does not show it."""
        if reply.peek != self._token:
            self.secret = self._token = reply.peek
            self.close()
        if reply.cues:
            told = tuple(filter(is_private, reply.cues))  # It may add an explanation.
            self.secret, self.unseen = told or self.secret, bool(told)

    def lesson(self, by_switch: bool, whispers: bool) -> list[str]:
        """The lines to say in place of a secret."""
        if not self.unseen:
            return []
        taught, self._taught = self._taught, True
        if by_switch:
            return ["browser_peek_switch"]
        return [] if taught else ["browser_peek", *(["browser_whisper"] if whispers else [])]

    def open(self, held: bool) -> None:
        self.unseen, self._left = False, inf if held else _GLANCE

    def close(self) -> None:
        self._left = 0.0

    def tick(self, seconds: float) -> bool:
        """Whether that has closed it."""
        before, self._left = self._left, max(self._left - seconds, 0.0)
        return before > 0 == self._left

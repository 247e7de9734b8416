"""The secret spyglass on a screen that others can see. Nothing shows until the holder asks."""

from collections.abc import Callable, Sequence
from math import inf

from isla_voice.language.wording import word
from isla_voice.messages import Say, Sound
from isla_voice.settings import Settings
from isla_voice.table import Reply

Secret = tuple[Say | Sound, ...]
# The ids of the lines that say how to look, by whether that has been said before.
Lesson = Callable[[Settings, bool], Sequence[str]]


def with_enter(settings: Settings, taught: bool) -> Sequence[str]:
    first = "peek_with_reader" if settings.screen_reader else "peek_first"
    return ["peek_offer" if taught else first]


class Peek:
    def __init__(self, lesson: Lesson | None = None, glance: float = inf) -> None:
        """With no `lesson`, the host has no such screen. A `glance` lasts so many seconds."""
        self.secret: Secret = ()
        self.unseen = False
        self._lesson, self._glance = lesson, glance
        self._token: Secret = ()
        self._left = 0.0  # Seconds.
        self._held = self._taught = False

    @property
    def shown(self) -> Secret:
        return self.secret if self._left > 0 else ()

    def follow(self, reply: Reply, asked: bool) -> list[Say]:
        """The lines to say in place of a secret. The crew may have `asked` for this reply."""
        if not self._lesson:
            return []
        if reply.peek != self._token:  # It is another player's, even if the finger stays down.
            self.secret = self._token = reply.peek
            self.unseen = False
            self.close()
        elif asked and reply.cues and not self._held:
            self.close()
        if not (told := [it for it in reply.cues if isinstance(it, Say | Sound) and it.private]):
            return []
        lesson = self._lesson(reply.settings, self._taught)
        self.secret, self.unseen, self._taught = tuple(told), True, True  # It may explain more.
        return [Say(word(reply.pack, line)) for line in lesson]

    def press(self, needed: bool = False) -> bool:
        """Whether that showed or hid it. If the key is `needed` for more, an offer is one look."""
        if self.shown:
            self.close()
        elif self.unseen or (self.secret and not needed):
            self.open()
        else:
            return False
        return True

    def open(self, held: bool = False) -> None:
        self.unseen, self._held, self._left = False, held, inf if held else self._glance

    def close(self) -> None:
        self._left = 0.0

    def tick(self, seconds: float) -> None:
        self._left -= seconds

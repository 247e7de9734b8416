"""The secret spyglass on a screen that the whole crew can see."""

from dataclasses import replace

from isla_voice.frontends.terminal.screen import Screen
from isla_voice.language.wording import word
from isla_voice.messages import Say, Sound
from isla_voice.table import Reply


class ScreenPeek:
    """Nothing shows until Enter is pressed, so the others have time to look away."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._latest: Reply | None = None
        self._offered = self._taught = False

    def follow(self, reply: Reply) -> Reply:
        """Hide an old secret, and add to the reply how to see a new one."""
        changed = self._latest and self._latest.peek != reply.peek
        if changed or (reply.cues and reply.scanned is None):
            self._screen.hide_secret()
        self._latest = reply
        if not any(isinstance(cue, Say | Sound) and cue.private for cue in reply.cues):
            return reply
        lesson = "peek_with_reader" if reply.settings.screen_reader else "peek_first"
        offer = Say(word(reply.pack, "peek_offer" if self._taught else lesson))
        self._offered = self._taught = True
        return replace(reply, cues=(*reply.cues, offer))

    def press(self, needed: bool = False) -> bool:
        """Whether Enter showed or hid it. If it is `needed` for more, an offer gives one look."""
        if self._screen.hide_secret():
            return True
        reply = self._latest
        if not (reply and reply.peek) or (needed and not self._offered):
            return False
        self._offered = False
        self._screen.show_secret(reply.peek, word(reply.pack, "peek_hide"))
        return True

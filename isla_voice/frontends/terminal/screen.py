"""Captions and progress, as plain lines that are only ever appended."""

import os
import shutil
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import TextIO

from isla_voice.conduct.effects import Acknowledge, Effect, Reveal, Show, Wait
from isla_voice.language.pack import Pack
from isla_voice.language.wording import sentences, word
from isla_voice.messages import Cue, Say, Sound
from isla_voice.realtime.worker import BackgroundWorker
from isla_voice.settings import Settings
from isla_voice.table import Reply
from isla_voice.text.plain import without_controls

READER_WIDTH = 80  # Two full lines of a usual braille display.

_BOLD, _REVERSE, _PLAIN = "\x1b[1m", "\x1b[1;7m", "\x1b[0m"
# The list and the holder's secret go on the terminal's spare page, which has no scrollback. Wiping
# it before leaving also covers the terminals that have no such page.
_OPEN_SPARE_PAGE, _CLOSE_SPARE_PAGE = "\x1b[?1049h\x1b[H", "\x1b[2J\x1b[H\x1b[?1049l"
_OBEY_CODES = 4  # A Windows console prints them as they are, until it is put in this mode.


class Screen:
    def __init__(self, settings: Settings, aloud: bool, out: TextIO | None = None) -> None:
        self._out = out or sys.stdout
        self._for_reader = settings.screen_reader
        self._terminal = self._out.isatty() and _takes_codes()
        self._styled = self._terminal and not self._for_reader and not os.environ.get("NO_COLOR")
        # A list that is heard need not be written where it could not be erased.
        self._shows_list = self._terminal or self._for_reader or not aloud
        self._list_open = False
        self._held: list[str] | None = None  # What waits while the holder's secret is shown.
        # A terminal that is slow, or stopped by Ctrl-S, must not stop the sound.
        self._writer = BackgroundWorker() if aloud else None
        self._progress = ""

    @property
    def erases(self) -> bool:
        return self._terminal

    def perform(self, effect: Effect) -> None:
        match effect:
            case Show(cue):
                self.show(cue)
            case Reveal(secret, pack):
                self.peek(secret, pack)
            case Acknowledge(text, pack):
                self._print(word(pack, "screen_heard", text=text))
            case Wait(reply):
                self.wait(reply)

    def show(self, cue: Cue) -> None:
        if isinstance(cue, Say | Sound) and cue.private:
            return
        if isinstance(cue, Say) and (self._shows_list or not cue.secret):
            self._turn_page(cue.secret or (cue.trouble and self._list_open))
            self._print(cue.text, _BOLD)
        elif isinstance(cue, Sound) and cue.caption and not cue.secret:
            self._turn_page(False)
            self._print(f"({cue.caption})")

    def peek(self, secret: Sequence[Say | Sound], pack: Pack) -> None:
        if secret and self._held is None:
            self._turn_page(False)
            self._write(_OPEN_SPARE_PAGE)
            for cue in secret:
                if isinstance(cue, Say):
                    self._print(cue.text, _BOLD)
            self._print(word(pack, "peek_hide"))
            self._held = []
        elif not secret:
            self._hide_secret()

    def tell(self, text: str) -> None:
        self._print(text)

    def wait(self, reply: Reply) -> None:
        """Show the boat's progress when it changes. A reader's last line stays the question."""
        boat, progress = reply.progress, ""
        if boat and boat.under_way and not self._for_reader:
            progress = word(reply.pack, "screen_progress", **asdict(boat))
        if progress and progress != self._progress:
            self._print(f"[{progress}]", _REVERSE)
        self._progress = progress

    def invite_typing(self) -> None:
        if self._terminal and not self._for_reader and self._held is None:
            self._write("> ")

    def close(self) -> None:
        with suppress(OSError):
            self._hide_secret()
            self._turn_page(False)
        if self._writer:
            self._writer.shutdown()

    def _hide_secret(self) -> None:
        held, self._held = self._held, None
        if held is not None:
            self._write("".join((_CLOSE_SPARE_PAGE, *held)))

    def _turn_page(self, secret: bool) -> None:
        if self._terminal and secret != self._list_open:
            self._write(_OPEN_SPARE_PAGE if secret else _CLOSE_SPARE_PAGE)
            self._list_open = secret

    def _print(self, text: str, style: str = "") -> None:
        text = without_controls(text)
        if self._for_reader:
            lines = [line for sentence in sentences(text) for line in _wrap(sentence, READER_WIDTH)]
        elif self._terminal:
            lines = _wrap(text, shutil.get_terminal_size().columns - 1)
        else:
            lines = [text]
        for line in lines:
            self._write(f"{style}{line}{_PLAIN}\n" if style and self._styled else f"{line}\n")

    def _write(self, text: str) -> None:
        if self._held is not None:
            self._held.append(text)
        elif self._writer:
            self._writer.submit(self._send, text)
        else:
            self._send(text)

    def _send(self, text: str) -> None:
        self._out.write(text)
        self._out.flush()


def _wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(width, 20), break_long_words=False, break_on_hyphens=False)


def _takes_codes() -> bool:
    if sys.platform == "win32":
        from ctypes import byref, c_ulong, c_void_p, windll
        from msvcrt import get_osfhandle

        kernel, console, mode = windll.kernel32, c_void_p(get_osfhandle(1)), c_ulong()
        is_console = kernel.GetConsoleMode(console, byref(mode))
        return bool(is_console and kernel.SetConsoleMode(console, mode.value | _OBEY_CODES))
    return os.environ.get("TERM") != "dumb"

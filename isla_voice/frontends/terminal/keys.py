"""The keyboard, or a switch, beside voice play."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Queue
from threading import Thread

from isla_voice.frontends.terminal.lines import typed_lines
from isla_voice.messages import Signal


class Keys:
    def __init__(self, switch: bool = False) -> None:
        self._typed: Queue[str | Signal] = Queue(maxsize=100)
        Thread(target=self._read, args=(switch,), daemon=True).start()

    def poll(self) -> str | Signal | None:
        return None if self._typed.empty() else self._typed.get()

    def _read(self, switch: bool) -> None:
        for line in typed_lines(space_ends_empty_line=switch):
            self._typed.put(line if line.strip() else Signal.PRESS)


@contextmanager
def keyboard(switch: bool) -> Iterator[Keys]:
    """Most switches send a space, which a terminal hands over at once only if it is told to."""
    if sys.platform == "win32" or not (switch and sys.stdin and sys.stdin.isatty()):
        yield Keys(switch)
        return
    import termios
    import tty

    usual = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin)
        yield Keys(switch)
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, usual)

"""The keyboard, or a switch, beside voice play."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty, Queue
from threading import Thread

from isla_voice.frontends.terminal.lines import typed_lines
from isla_voice.messages import Signal

BOUNCE = 0.6  # Seconds. A key that is held down, or pressed with a tremor, counts once.


class Keys:
    def __init__(self, switch: bool = False) -> None:
        self._typed: Queue[str | Signal] = Queue(maxsize=100)
        Thread(target=self._read, args=(switch,), daemon=True).start()

    def poll(self) -> str | Signal | None:
        try:
            return self._typed.get_nowait()
        except Empty:
            return None

    def _read(self, switch: bool) -> None:
        pressed = -BOUNCE
        for line in typed_lines(space_ends_empty_line=switch):
            if line.strip():
                self._typed.put(line)
                continue
            if time.monotonic() - pressed >= BOUNCE:
                self._typed.put(Signal.PRESS)
            pressed = time.monotonic()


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

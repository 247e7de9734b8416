"""The box's log. It holds what the box did, and nothing that was said in the room."""

import logging
import time
from collections import deque
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from isla_voice.conduct.effects import Effect, Show
from isla_voice.messages import Say
from isla_voice.realtime.worker import BackgroundWorker
from isla_voice.text.plain import one_line

LARGEST_LOG = 100_000  # Bytes. One older file of this size is kept too.
# For the journal. systemd's own limit, `LogRateLimitBurst`, is ignored in a user's service.
MOST_LINES_AN_HOUR = 200


class _QuietFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full or read-only disk must not stop the box, and the game warns of one already."""


class Log:
    """Stands in for the screen that a box lacks, and drops the captions."""

    def __init__(self, folder: Path) -> None:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        self._file = _QuietFile(folder / "box.log", "a", LARGEST_LOG, 1, "utf-8", delay=True)
        self._file.setFormatter(logging.Formatter("{asctime} {msg}", "%Y-%m-%d %H:%M:%S", "{"))
        self._latest = ""
        self._printed: deque[float] = deque(maxlen=MOST_LINES_AN_HOUR)
        self._writer = BackgroundWorker()  # A slow disk or journal must not stop the sound.

    def tell(self, text: str) -> None:
        """A trouble that goes on is logged once."""
        if text != self._latest:
            self._latest = text
            self._writer.submit(self._write, one_line(text), time.monotonic())

    def perform(self, effect: Effect) -> None:
        if isinstance(effect, Show) and isinstance(effect.cue, Say) and effect.cue.trouble:
            self.tell(effect.cue.text)

    def close(self) -> None:
        self._writer.shutdown()
        with suppress(OSError):
            self._file.close()

    def _write(self, line: str, now: float) -> None:
        self._file.handle(logging.makeLogRecord({"msg": line}))
        if len(self._printed) < MOST_LINES_AN_HOUR or now - self._printed[0] >= 60 * 60:
            self._printed.append(now)
            print(line, flush=True)

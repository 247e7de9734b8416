"""Notices when nothing is happening."""

from isla_voice.messages import Signal

LULL, SILENCE, LONG_SILENCE = 2.5, 30.0, 300.0  # Seconds.
SHORT_LULL = 1.2  # Any longer, and whoever may have given a command says it again.
READING = 15  # Letters a second, or about 170 words a minute.


class Timers:
    def __init__(self, tick_seconds: float) -> None:
        self._tick_seconds = tick_seconds
        self._short_lull = round(SHORT_LULL / tick_seconds)
        self._after_quiet = {
            round(LULL / tick_seconds): Signal.LULL,
            round(SILENCE / tick_seconds): Signal.SILENCE,
        }
        self._quiet = 0  # Ticks since anybody spoke. It is below zero while there is more to read.
        self._unattended: int | None = 0  # Ticks since the last command. None once that is told.

    def attended(self) -> None:
        """The crew gave a command, or touched a key."""
        self._unattended = self._quiet = 0

    def allow_for(self, text: str, speed: float) -> None:
        """Nothing tells when a screen reader has finished, so the quiet starts when it may have."""
        self._quiet = min(self._quiet, 0) - round(len(text) / READING / speed / self._tick_seconds)

    def tick(self, busy: bool, talking: bool, unsure: bool) -> Signal | None:
        if self._unattended is not None:
            self._unattended += 1
            if self._unattended * self._tick_seconds >= LONG_SILENCE and not busy:
                self._unattended = None
                return Signal.LONG_SILENCE
        self._quiet = 0 if talking or (busy and self._quiet >= 0) else self._quiet + 1
        if unsure and self._quiet == self._short_lull:
            return Signal.LULL
        return self._after_quiet.get(self._quiet)

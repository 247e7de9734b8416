"""Notices when nothing is happening."""

from isla_voice.messages import Signal

LULL, SILENCE, LONG_SILENCE = 2.5, 30.0, 300.0  # Seconds.
SHORT_LULL = 1.2  # Any longer, and whoever may have given a command says it again.


class Timers:
    def __init__(self, tick_seconds: float) -> None:
        self._tick_seconds = tick_seconds
        self._short_lull = round(SHORT_LULL / tick_seconds)
        self._after_quiet = {
            round(LULL / tick_seconds): Signal.LULL,
            round(SILENCE / tick_seconds): Signal.SILENCE,
        }
        self._quiet = 0  # Ticks since anybody spoke.
        self._unattended: int | None = 0  # Ticks since the last command. None once that is told.

    def attended(self) -> None:
        """The crew gave a command, or touched a key."""
        self._unattended = 0

    def tick(self, *, narrating: bool, talking: bool, unsure: bool = False) -> Signal | None:
        if self._unattended is not None:
            self._unattended += 1
            if self._unattended * self._tick_seconds >= LONG_SILENCE and not narrating:
                self._unattended = None
                return Signal.LONG_SILENCE
        self._quiet = 0 if narrating or talking else self._quiet + 1
        if unsure and self._quiet == self._short_lull:
            return Signal.LULL
        return self._after_quiet.get(self._quiet)

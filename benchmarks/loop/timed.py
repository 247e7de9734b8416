"""Hearing that takes as long in the simulated room as it took on the processor."""

import time
from collections import deque
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from unittest.mock import patch

from isla_voice.realtime import audio_input
from isla_voice.simulator.simulation import Simulation


class _Timed(Executor):
    def __init__(self):
        self._waiting, self._running, self._free_at = deque(), None, 0.0

    def submit(self, job):
        self._waiting.append((Future(), job))
        return self._waiting[-1][0]

    def catch_up(self, now):
        while now >= self._free_at and (self._running or self._waiting):
            if self._running:
                (future, result), self._running = self._running, None
                future.set_result(result)
            elif (order := self._waiting.popleft())[0].set_running_or_notify_cancel():
                began = time.process_time()
                self._running = order[0], order[1]()
                self._free_at = now + time.process_time() - began


@contextmanager
def in_real_time():
    timed, tick, open_listener = _Timed(), Simulation.tick, audio_input.open_listener

    def timed_tick(room):
        timed.catch_up(room.now)
        tick(room)

    with (
        patch.object(Simulation, "tick", timed_tick),
        patch.object(audio_input, "open_listener", lambda *it: open_listener(*it[:2], timed)),
    ):
        yield

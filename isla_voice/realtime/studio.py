"""Turns sentences into sound, the most urgent first, and keeps the latest."""

from collections import OrderedDict
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from isla_voice.faults import Fault
from isla_voice.realtime.clock import silence
from isla_voice.realtime.engine_room import EngineRoom
from isla_voice.realtime.loudness import for_the_road
from isla_voice.realtime.ports import Equipment
from isla_voice.settings import SYSTEM_VOICE, Settings
from isla_voice.speech import SPEAKING_RATE, Samples, Voice

MOST_KEPT = 180 * SPEAKING_RATE  # Three minutes, or 17 MB.


@dataclass(frozen=True)
class Take:
    sentence: str
    speed: float
    for_a_car: bool = False

    def render(self, voice: Voice) -> Samples:
        speech = voice.render(self.sentence, self.speed)
        return for_the_road(speech) if self.for_a_car else speech


class Studio:
    """One voice. It has one job at a time, so a take that is no longer wanted is never begun."""

    def __init__(self, equipment: Equipment, settings: Settings, language: str) -> None:
        chosen = partial(equipment.voice, settings, language)
        spare = partial(equipment.voice, settings.but(voice=SYSTEM_VOICE), language)
        self._room: EngineRoom[Voice] = EngineRoom(
            equipment, (chosen, chosen, spare, spare), lambda voice: voice.close()
        )
        self._kept: OrderedDict[Take, Samples] = OrderedDict()
        self._job: tuple[Take, Voice, Future[Samples]] | None = None

    @property
    def faults(self) -> list[Fault]:
        return self._room.faults or ([Fault("voice_failed")] if self._room.given_up else [])

    def fetch(self, take: Take) -> Samples | None:
        """The take's sound, or None for now. With no voice left it is empty, and captions go on."""
        self.prepare([take])
        if take in self._kept:
            self._kept.move_to_end(take)
            return self._kept[take]
        return silence(0) if self._room.given_up else None

    def prepare(self, takes: Iterable[Take]) -> None:
        """Begin on the first of `takes` that is not ready, unless a job is running."""
        self._collect()
        voice = self._room.engine()
        if self._job and self._job[1] is not voice:
            self._job = None  # Its voice hung, and has been left behind.
        if self._job or voice is None:
            return
        if take := next((take for take in takes if take not in self._kept), None):
            self._job = take, voice, self._room.worker.submit(take.render, voice)
            self._collect()

    def close(self, wait: bool = True) -> None:
        self._room.close(wait)

    def _collect(self) -> None:
        if not (self._job and self._job[2].done()):
            return
        (take, _, job), self._job = self._job, None
        if error := job.exception():
            self._room.failed(error)
            return
        self._room.worked()
        self._kept[take] = job.result()
        while len(self._kept) > 1 and sum(map(len, self._kept.values())) > MOST_KEPT:
            self._kept.popitem(last=False)

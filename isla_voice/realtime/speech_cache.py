"""Turns sentences into sound, the most urgent first, and keeps the latest."""

from collections import OrderedDict
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from isla_voice.faults import Fault
from isla_voice.ports.speech import Voice
from isla_voice.realtime.clock import silence
from isla_voice.realtime.ports import Engines
from isla_voice.realtime.supervisor import Supervisor
from isla_voice.settings import SYSTEM_VOICE, Settings
from isla_voice.sound.loudness import for_the_road
from isla_voice.sound.samples import SPEAKING_RATE, Samples

MOST_KEPT = 180 * SPEAKING_RATE  # Three minutes, or 17 MB.


@dataclass(frozen=True)
class Sentence:
    text: str
    speed: float
    over_road_noise: bool = False

    def render(self, voice: Voice) -> Samples:
        speech = voice.render(self.text, self.speed)
        return for_the_road(speech) if self.over_road_noise else speech


class SpeechCache:
    """One voice. It has one job at a time, so a take that is no longer wanted is never begun."""

    def __init__(self, engines: Engines, settings: Settings, language: str) -> None:
        chosen = partial(engines.voice, settings, language)
        spare = partial(engines.voice, settings.but(voice=SYSTEM_VOICE), language)
        self.supervisor: Supervisor[Voice] = Supervisor(
            engines,
            (chosen, chosen, spare, spare),
            Fault("voice_failed"),
            lambda voice: voice.close(),
        )
        self._kept: OrderedDict[Sentence, Samples] = OrderedDict()
        self._job: tuple[Sentence, Voice, Future[Samples]] | None = None

    def fetch(self, sentence: Sentence) -> Samples | None:
        """Its sound, or None for now. With no voice left it is empty, and captions go on."""
        self.prepare([sentence])
        if sentence in self._kept:
            self._kept.move_to_end(sentence)
            return self._kept[sentence]
        return silence(0) if self.supervisor.given_up else None

    def prepare(self, sentences: Iterable[Sentence]) -> None:
        """Begin on the first of `sentences` that is not ready, unless a job is running."""
        self._collect()
        voice = self.supervisor.engine()
        if self._job and self._job[1] is not voice:
            self._job = None  # Its voice hung, and has been left behind.
        if self._job or voice is None:
            return
        if sentence := next((each for each in sentences if each not in self._kept), None):
            self._job = sentence, voice, self.supervisor.worker.submit(sentence.render, voice)
            self._collect()

    def _collect(self) -> None:
        if not (self._job and self._job[2].done()):
            return
        (sentence, _, job), self._job = self._job, None
        if error := job.exception():
            self.supervisor.failed(error)
            return
        self.supervisor.worked()
        self._kept[sentence] = job.result()
        while len(self._kept) > 1 and sum(map(len, self._kept.values())) > MOST_KEPT:
            self._kept.popitem(last=False)

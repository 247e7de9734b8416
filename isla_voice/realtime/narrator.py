"""Plays one cue after another through the mixer, and renders those to come."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from isla_voice.conduct.effects import Play
from isla_voice.conduct.script import CHIME
from isla_voice.faults import Fault
from isla_voice.language.wording import sentences
from isla_voice.messages import Cue, Gap, Mark, Say, Sound
from isla_voice.realtime.clips import recording
from isla_voice.realtime.clock import TICK, silence
from isla_voice.realtime.mixer import Mixer
from isla_voice.realtime.ports import Engines
from isla_voice.realtime.speech_cache import Sentence, SpeechCache
from isla_voice.shipped import AUDIO
from isla_voice.sound.samples import Samples
from isla_voice.table import Reply

BREATH = 0.3  # Seconds between sentences, at the usual speed.

_MOST_AHEAD = 16  # Sentences rendered before they are due. They must all fit the speech cache.


class Narrator:
    def __init__(self, mixer: Mixer, engines: Engines, reply: Reply) -> None:
        self.lately: deque[str] = deque(maxlen=4)  # The sentences that may still be in the air.
        self._mixer, self._engines = mixer, engines
        self._decoder = engines.worker()
        # The game's own sounds are short. A family's may be minutes long.
        self._sounds, self._recordings = lru_cache(24)(self._decode), lru_cache(2)(self._decode)
        self._speech: SpeechCache | None = None
        self._voice: tuple[str, str] | None = None
        self.begin(reply)

    @property
    def faults(self) -> list[Fault]:
        return self._speech.supervisor.faults if self._speech else []

    def begin(self, reply: Reply, kept_ready: Iterable[Say] = ()) -> None:
        """Cut off whatever is being said, and take up the reply's voice."""
        self._settings, self._pack = settings, pack = reply.settings, reply.pack
        self._mixer.cut()
        self._cue: Cue | None = None
        self._unqueued: Play | None = None
        self._end = self._mixer.position + TICK  # Where all that is queued will have been played.
        self._foreseen = [it for say in (*kept_ready, *reply.likely) for it in self._sentences(say)]
        silent = settings.screen_reader and not settings.spyglass_device
        voice = None if silent else (settings.voice, pack.language)
        if voice != self._voice:
            if self._speech:
                self._speech.supervisor.close(wait=False)
            self._voice = voice
            self._speech = SpeechCache(self._engines, settings, pack.language) if voice else None

    def play(self, play: Play) -> None:
        self._cue, self._unqueued = play.cue, play

    def outcome(self, played: int) -> bool | None:
        """Whether the cue could be played, once it is time for the next. Until then, None."""
        cue, play = self._cue, self._unqueued
        if play and (sound := self._sound(play.cue)) is not None:
            self._unqueued = None
            if isinstance(cue, Say) and cue.recording and not sound.size:
                self._cue = None
                return False
            self._queue(play.cue, sound * play.gain)
        is_due = played >= self._end if isinstance(cue, Mark) else self._mixer.queued < TICK
        if self._unqueued or not (cue and is_due):
            return None
        self._cue = None
        return True

    def prepare(self, upcoming: Iterable[Cue]) -> None:
        cues = list(islice(upcoming, 3 * _MOST_AHEAD))  # Most are gaps and sounds.
        if self._speech and self._engines.renders_ahead and (cues or self._foreseen):
            due = (it for cue in cues if isinstance(cue, Say) for it in self._sentences(cue))
            self._speech.prepare(islice(chain(due, self._foreseen), _MOST_AHEAD))
        if path := next(filter(None, map(self._file, cues)), None):
            self._clip(path)

    def close(self) -> None:
        self._decoder.shutdown(wait=False)
        if self._speech:
            self._speech.supervisor.close()

    def _sound(self, cue: Cue) -> Samples | None:
        """None if it is not ready yet."""
        if isinstance(cue, Say) and not cue.recording and self._speech:
            return self._speech.fetch(self._sentence(cue, cue.text))
        path = self._file(cue)
        return self._clip(path) if path else silence(cue.seconds if isinstance(cue, Gap) else 0)

    def _clip(self, path: Path) -> Samples | None:
        job = (self._sounds if path.parent == AUDIO else self._recordings)(path)
        return job.result() if job.done() else None

    def _decode(self, path: Path) -> Future[Samples]:
        return self._decoder.submit(recording, path)

    def _queue(self, cue: Cue, sound: Samples) -> None:
        if cue == CHIME:
            self._mixer.chime = sound
        else:
            self._mixer.add(sound, getattr(cue, "private", self._mixer.private))
        if isinstance(cue, Say) and not cue.private:
            self.lately.append(cue.text)
        if self._mixer.queued:
            self._end = self._mixer.position + self._mixer.queued

    def _file(self, cue: Cue) -> Path | None:
        if isinstance(cue, Sound):
            return self._pack.sounds.get(cue.name)
        return cue.recording if isinstance(cue, Say) else None

    def _sentences(self, say: Say) -> list[Sentence]:
        return [] if say.recording else [self._sentence(say, it) for it in sentences(say.text)]

    def _sentence(self, say: Say, text: str) -> Sentence:
        return Sentence(text, self._settings.speed * say.pace, self._settings.traits.road_noise)

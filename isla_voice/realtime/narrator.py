"""Performs a reply's cues through the mixer, and knows how far the speaker has really got."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from isla_voice.faults import Fault
from isla_voice.language.pack import Pack
from isla_voice.language.wording import sentences
from isla_voice.messages import Cue, Gap, Mark, Say, Signal, Sound
from isla_voice.realtime.clips import ClipCache
from isla_voice.realtime.clock import TICK
from isla_voice.realtime.mixer import Mixer
from isla_voice.realtime.ports import Engines
from isla_voice.realtime.speech_cache import Sentence, SpeechCache
from isla_voice.samples import Samples
from isla_voice.settings import Settings

BREATH = 0.3  # Seconds between sentences, at the usual speed.

_MOST_AHEAD = 16  # Sentences rendered before they are due. They must all fit the speech cache.

# A line is spoken sentence by sentence, so that a long one starts as soon as a short one does.
_Part = Cue | Sentence


class Narrator:
    def __init__(self, mixer: Mixer, engines: Engines, settings: Settings, pack: Pack) -> None:
        self.earbud = False  # Without one, the holder's cues make no sound and take no time.
        self._speech: SpeechCache | None = None
        self.lately: deque[str] = deque(maxlen=4)  # The sentences that may still be in the air.
        self._mixer = mixer
        self._engines = engines
        self._clips = ClipCache(engines.worker())
        self._chime_due = False
        self._voice: tuple[str, str] | None = None
        self._script: deque[_Part] = deque()
        self._foreseen: list[Sentence] = []
        self._marks: deque[tuple[int, Signal]] = deque()
        self._end = 0  # The position at which the last thing queued will have been played.
        self.follow(settings, pack)

    @property
    def faults(self) -> list[Fault]:
        return self._speech.faults if self._speech else []

    def follow(self, settings: Settings, pack: Pack) -> None:
        self._settings, self._pack = settings, pack
        self._mixer.follow(settings)
        silent = settings.screen_reader and not settings.spyglass_device
        voice = None if silent else (settings.voice, pack.language)
        if voice != self._voice:
            if self._speech:
                self._speech.close(wait=False)
            self._voice = voice
            self._speech = SpeechCache(self._engines, settings, pack.language) if voice else None

    def perform(self, cues: Iterable[Cue]) -> None:
        """Cut off whatever is being said. Marks that were not reached are never handed back."""
        self._mixer.cut()
        self._marks.clear()
        self._script = deque(self._parts(cues))
        self._foreseen = []
        self._end = self._mixer.position + TICK

    def interject(self, *cues: Cue) -> None:
        """Put something before the rest of the reply."""
        self._script.extendleft(reversed([*self._parts(cues), Gap(BREATH)]))

    def chime(self) -> None:
        """Signal that the crew may speak."""
        self._chime_due = True

    def foresee(self, lines: Iterable[Say]) -> None:
        self._foreseen = [part for part in self._parts(lines) if isinstance(part, Sentence)]

    def busy(self, played: int) -> bool:
        return bool(self._script or self._marks) or played < self._end

    def reached(self, played: int) -> Signal | None:
        if self._marks and self._marks[0][0] <= played:
            return self._marks.popleft()[1]
        return None

    def advance(self) -> list[Say | Sound]:
        """Keep the mixer supplied for one more tick, and return the cues that start in it."""
        if self._chime_due and (chime := self._effect("listening")) is not None:
            self._chime_due = False
            self._mixer.chime(chime)
        started: list[Say | Sound] = []
        while self._script and self._mixer.queued < TICK and self._queue(self._script[0]):
            if isinstance(part := self._script.popleft(), Say | Sound):
                started.append(part)
        if self._mixer.queued:
            self._end = self._mixer.position + self._mixer.queued
        if self._speech and self._engines.renders_ahead and (self._script or self._foreseen):
            due = (part for part in self._script if isinstance(part, Sentence))
            self._speech.prepare(islice(chain(due, self._foreseen), _MOST_AHEAD))
        if path := next(filter(None, map(self._file, self._script)), None):
            self._clips.fetch(path)
        return started

    def close(self) -> None:
        self._clips.close()
        if self._speech:
            self._speech.close()

    def _queue(self, part: _Part) -> bool:
        """Hand a part to the mixer. False if its sound is not ready."""
        match part:
            case Sentence() | Say() if not self._is_voiced(part):
                pass
            case Sentence() if self._speech:
                if (speech := self._speech.fetch(part)) is None:
                    return False
                self._add_speech(speech, part)
            case Say(recording=None) if self._speech:
                # Its caption and its event wait for its first word.
                return all(
                    self._speech.fetch(sentence) is not None
                    for sentence in self._sentences(part)[:1]
                )
            case Say() if self._speech:
                return self._queue_recording(part)
            case Sound(name) if self._settings.effects and (self.earbud or not part.private):
                if (sound := self._effect(name)) is None:
                    return False
                self._mixer.add_effect(sound, part.private)
            case Gap(seconds) if not self._settings.screen_reader or self._mixer.private:
                self._mixer.add_gap(seconds)
            case Mark(signal):
                self._marks.append((self._mixer.position + self._mixer.queued, signal))
        return True

    def _queue_recording(self, say: Say) -> bool:
        if (sound := self._clips.fetch(say.recording)) is None:
            return False
        if not sound.size:  # It cannot be played, so the voice reads the line instead.
            self._script.popleft()
            self._script.extendleft(reversed([*self._parts([replace(say, recording=None)])]))
            return False
        self._add_speech(sound, say)
        return True

    def _add_speech(self, speech: Samples, part: Say | Sentence) -> None:
        self._mixer.add_voice(speech, part.private)
        if not part.private:
            self.lately.append(part.text)

    def _is_voiced(self, part: Say | Sentence) -> bool:
        """A screen reader takes the room's lines, but cannot reach the earbud."""
        return self.earbud if part.private else not self._settings.screen_reader

    def _effect(self, name: str) -> Samples | None:
        return self._clips.fetch(self._pack.sounds.get(name))

    def _file(self, part: _Part) -> Path | None:
        if isinstance(part, Sound):
            return self._pack.sounds.get(part.name)
        return part.recording if isinstance(part, Say) else None

    def _parts(self, cues: Iterable[Cue]) -> Iterator[_Part]:
        after_speech = False
        for cue in cues:
            if not isinstance(cue, Say):
                after_speech = after_speech and isinstance(cue, Mark)
                yield cue
                continue
            if not self._is_voiced(cue):
                yield cue
                continue
            breath = Gap(BREATH / self._settings.speed)
            if after_speech:
                yield breath
            after_speech = True
            yield cue
            if cue.recording:
                continue
            for index, sentence in enumerate(self._sentences(cue)):
                yield from (breath, sentence) if index else (sentence,)

    def _sentences(self, say: Say) -> list[Sentence]:
        speed, road = self._settings.speed * say.pace, self._settings.traits.road_noise
        return [Sentence(words, speed, road, say.private) for words in sentences(say.text)]

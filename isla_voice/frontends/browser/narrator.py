"""Performs cues with the device's own voice, and knows what has really been said."""

import asyncio
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from isla_voice.frontends.browser.ports import Page
from isla_voice.language.pack import Pack
from isla_voice.language.wording import sentences
from isla_voice.messages import Cue, Gap, Say, Sound
from isla_voice.settings import Settings, gain
from isla_voice.shipped import AUDIO

_LOUDEST = gain(10)  # A device's voice can be turned down, but never up.
_SEA, _SEA_DUCKED = 0.16, 0.06
_WHISPER = 0.15  # Of the usual loudness.
_BREATH = 0.15  # Seconds between sentences. An engine adds a pause of its own.
_TRIES, _BETWEEN_TRIES = 3, 0.7

_caption_ids = count(1)


class NoVoice(Exception):
    """The device would not say a sentence."""


@dataclass(frozen=True)
class Air:
    """What the speaker was doing as a frame of sound was recorded."""

    narrating: bool = False
    saying: str = ""


@dataclass(frozen=True)
class Caption:
    id: int
    text: str
    kind: str
    secret: bool


class Narrator:
    """To cut it off, cancel the call that is under way, and then `hush`."""

    def __init__(self, page: Page, pack: Pack, settings: Settings) -> None:
        self.pack, self.settings = pack, settings
        self.saying = ""
        self._page = page

    @property
    def voiced(self) -> bool:
        return not self.settings.screen_reader

    async def perform(self, cue: Cue) -> None:
        match cue:
            case Say() if self.voiced or cue.private:
                await self._say(cue)
            case Sound(name, private=private) if self.settings.effects:
                await self._play(name, gain(self.settings.effects) * (_WHISPER if private else 1))
            case Gap(seconds) if self.voiced:
                await asyncio.sleep(seconds)

    async def chime(self) -> None:
        """It is heard even when effects are off."""
        await self._play("listening", gain(self.settings.effects or self.settings.volume))

    def load_sea(self) -> None:
        if path := self.pack.sounds.get("sea"):
            self._page.load_sea(path.read_bytes())

    def set_sea(self, at_sea: bool, ducked: bool) -> None:
        swell = (_SEA_DUCKED if ducked else _SEA) if at_sea else 0.0
        self._page.set_sea(swell * gain(self.settings.effects) / _LOUDEST)

    def hush(self) -> None:
        self.saying = ""
        self._page.hush()

    async def _say(self, say: Say) -> None:
        settings = self.settings
        loudness = gain(settings.volume) * settings.traits.voice_gain / _LOUDEST
        loudness *= _WHISPER if say.private else 1
        self.saying = say.text
        recording = say.recording and say.recording.read_bytes()
        if not (recording and await self._page.play(recording, loudness, False)):
            # One at a time, since some engines fall silent in a long utterance.
            for place, sentence in enumerate(sentences(say.text)):
                # That the microphone misses a whisper is no proof that echo is cancelled.
                self.saying = "" if say.private else sentence
                await asyncio.sleep(_BREATH / settings.speed if place else 0)
                await self._say_sentence(sentence, settings.speed * say.pace, loudness)
        self.saying = ""

    async def _say_sentence(self, sentence: str, rate: float, loudness: float) -> None:
        line = sentence, self.pack.language, self.settings.voice, rate, loudness
        for _ in range(_TRIES):
            if await self._page.say(*line) == "spoken":
                return
            await asyncio.sleep(_BETWEEN_TRIES)  # If a call has cut in, this is cancelled.
        self.saying = ""
        raise NoVoice

    async def _play(self, name: str, loudness: float) -> None:
        if path := self.pack.sounds.get(name):
            await self._page.play(path.read_bytes(), loudness / _LOUDEST, path.parent == AUDIO)


class Script:
    """What is left of a reply, and the captions of all that went before."""

    def __init__(self, cues: Iterable[Cue] = ()) -> None:
        self.captions: list[Caption] = []
        self._left = deque(cues)
        self._shown = 0  # Of those left.

    def __iter__(self) -> Iterator[Cue]:
        while self._left:
            self._show(1)
            self._shown -= 1
            yield self._left.popleft()

    def interject(self, say: Say) -> None:
        """The page shows a trouble by itself, so it has no caption."""
        self._left.appendleft(say)
        self._shown += 1

    def show_all(self) -> None:
        self._show(len(self._left))

    def skip(self) -> None:
        self._left.clear()
        self._shown = 0

    def _show(self, cues: int) -> None:
        for cue in list(self._left)[self._shown : cues]:
            if isinstance(cue, Say):
                self.captions.append(Caption(next(_caption_ids), cue.text, "speech", cue.secret))
            elif isinstance(cue, Sound) and cue.caption:
                self.captions.append(Caption(next(_caption_ids), cue.caption, "sound", cue.secret))
        self._shown = max(self._shown, cues)

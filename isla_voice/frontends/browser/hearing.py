"""The microphone's side of a sitting: from its sound to what the crew meant. It needs numpy."""

import asyncio
import json
from collections.abc import Mapping
from io import BytesIO

import numpy as np

from isla_voice.conduct.conductor import Ear
from isla_voice.frontends.browser.echo import Echo
from isla_voice.frontends.browser.ports import Models, Numbers
from isla_voice.frontends.browser.silero import Silero
from isla_voice.frontends.browser.speaker import Playback
from isla_voice.frontends.browser.whisper import Whisper
from isla_voice.hearing.listener import Heard, Listener, Work
from isla_voice.hearing.mute import MuteWatch
from isla_voice.hearing.quoting import quotes
from isla_voice.hearing.voice_activity import VoiceActivity
from isla_voice.hearing.whisper.scoring import PhraseScorer
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Prompt
from isla_voice.settings import Settings
from isla_voice.sound.samples import HEARING_RATE


class Hearing:
    def __init__(self, models: Models, tables: Mapping[str, memoryview]) -> None:
        self.shut = True  # To keep the narrator out.
        vocabulary = json.loads(bytes(tables["vocabulary.json"]))
        self._whisper = Whisper(models, vocabulary, np.load(BytesIO(tables["silence.npy"])))
        self._silero = dict(np.load(BytesIO(tables["silero.npz"])))
        self._echo, self._mute = Echo(), MuteWatch()
        self._activity = VoiceActivity(Silero(self._silero))
        self._decoding = asyncio.Lock()
        self._scorer: PhraseScorer | None = None
        self._listener: Listener | None = None
        self._phrasebook: Phrasebook | None = None
        self._prompt: Prompt | None = None

    @property
    def speaking(self) -> bool:
        return bool(self._listener and self._listener.speaking)

    def knows(self, language: str) -> bool:
        return self._whisper.knows(language)

    def ear(self, language: str, settings: Settings) -> Ear:
        if not self.knows(language):
            return Ear.NEVER
        return Ear.ALWAYS if settings.interruption and self._echo.cancelled else Ear.BETWEEN_LINES

    def listener(self, language: str, phrasebook: Phrasebook, inline: bool = False) -> Listener:
        """One that decodes inline can take a recording faster than it was made."""
        start = None if inline else self._start
        return Listener(self._recogniser(language), Silero(self._silero), phrasebook, start)

    async def warm_up(self, language: str) -> None:
        """A browser compiles well only the code that has already run for a while."""
        if self.knows(language):
            await self._recogniser(language).recognise(np.zeros(HEARING_RATE, np.float32), ())

    def expect(self, language: str, phrasebook: Phrasebook, prompt: Prompt) -> None:
        if not self._listener or phrasebook is not self._phrasebook:
            self.forget()
            self._listener, self._phrasebook = self.listener(language, phrasebook), phrasebook
            phrasebook.understand("ahoy", prompt)  # The first call compiles its patterns.
        self._listener.expect(prompt)
        if prompt is not self._prompt:
            self._prompt = prompt
            self._whisper.expect(phrasebook.phrases(prompt.expects))

    async def hear(self, frame: Numbers, playback: Playback, settings: Settings) -> list[Heard]:
        listener, phrasebook = self._listener, self._phrasebook
        assert listener
        assert phrasebook
        samples, echo = np.asarray(frame, np.float32), self._echo
        watching = playback.narrating or echo.in_the_air
        voiced = watching and await self._activity.is_voiced(samples - samples.mean())
        echo.follow(voiced, playback.narrating, playback.saying, settings.traits.has_driver)
        if echo.drowns_the_crew and self.ear(self._whisper.language, settings) is not Ear.ALWAYS:
            self.forget()
            return []
        self.shut = False
        return [
            heard
            for heard in await listener.hear(samples)
            if not quotes(echo.overheard(listener.seconds_since(heard)), heard, phrasebook)
        ]

    def finds_it_muted(self, frame: Numbers, awaited: bool) -> bool:
        return self._mute.muted(np.asarray(frame, np.float32), awaited)

    def forget(self) -> None:
        """Drop what was half heard."""
        if self._listener and not self.shut:
            self._listener.reset()
        self.shut = True

    def doubt_the_echo(self) -> None:
        self._echo.doubt()

    def _recogniser(self, language: str) -> PhraseScorer:
        if not self._scorer or self._whisper.language != language:
            self._whisper.language, self._scorer = language, PhraseScorer(self._whisper)
        return self._scorer

    def _start(self, work: Work) -> asyncio.Task[Heard]:
        async def in_turn() -> Heard:
            async with self._decoding:
                return await work()

        return asyncio.create_task(in_turn())

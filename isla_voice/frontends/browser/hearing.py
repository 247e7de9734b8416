"""The microphone's side of a sitting: from its sound to what the crew meant. It needs numpy."""

import asyncio
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from io import BytesIO
from typing import Any

import numpy as np

from isla_voice.conduct.conductor import Ear
from isla_voice.frontends.browser.echo import Echo
from isla_voice.frontends.browser.ports import Models, Numbers
from isla_voice.frontends.browser.silero import Silero
from isla_voice.frontends.browser.speaker import Playback
from isla_voice.frontends.browser.whisper import Whisper
from isla_voice.hearing.decoding import Heard
from isla_voice.hearing.jobs import Work
from isla_voice.hearing.listener import Listener
from isla_voice.hearing.mute import MuteWatch
from isla_voice.hearing.network import FRAME, WINDOW, Network, find_turns
from isla_voice.hearing.quoting import quotes
from isla_voice.hearing.voice_activity import VoiceActivity
from isla_voice.hearing.whisper.scoring import PhraseScorer
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Prompt
from isla_voice.ports.speech import Features, Logs, Recognition
from isla_voice.settings import Settings
from isla_voice.sound.samples import HEARING_RATE, Samples


class Recogniser:
    """It writes nothing down until Whisper has arrived."""

    def __init__(self) -> None:
        self.whisper: Whisper | None = None
        self._scorer: PhraseScorer | None = None

    def expect(self, language: str, phrases: Iterable[str] = ()) -> None:
        if self.whisper and self.whisper.knows(language):
            if not self._scorer or self.whisper.language != language:
                self.whisper.language, self._scorer = language, PhraseScorer(self.whisper)
            self.whisper.expect(phrases)

    async def recognise(
        self, utterance: Samples, phrases: Sequence[str], matters: Callable[[str], object] = bool
    ) -> Recognition:
        if not self._scorer:
            return Recognition("", {})
        return await self._scorer.recognise(utterance, phrases, matters)

    def unknown_words(self, phrases: Sequence[str]) -> list[str]:
        return []


class Hearing:
    def __init__(self, models: Models, tables: Mapping[str, memoryview]) -> None:
        self.shut = True  # To keep the narrator out.
        self._models = models
        described = bytes(tables["listener.toml"]), bytes(tables["listener.npz"])
        self._network = Network.of(self._run_network, *described)
        self._recogniser = Recogniser()
        self._silero = dict(np.load(BytesIO(tables["silero.npz"])))
        self._echo, self._mute = Echo(), MuteWatch()
        self._activity = VoiceActivity(Silero(self._silero))
        self._in_turn = asyncio.Lock()
        self._language = ""
        self._listener: Listener | None = None
        self._phrasebook: Phrasebook | None = None
        self._prompt: Prompt | None = None

    @property
    def speaking(self) -> bool:
        return bool(self._listener and self._listener.speaking)

    def knows(self, language: str) -> bool:
        whisper = self._recogniser.whisper
        return not whisper or whisper.knows(language)

    def ear(self, language: str, settings: Settings) -> Ear:
        if not self.knows(language):
            return Ear.NEVER
        return Ear.ALWAYS if settings.interruption and self._echo.cancelled else Ear.BETWEEN_LINES

    def listener(self, phrasebook: Phrasebook, inline: bool = False) -> Listener:
        """One that runs its models inline can take a recording faster than it was made."""
        start = None if inline else self._start
        return Listener(self._network, self._recogniser, Silero(self._silero), phrasebook, start)

    async def warm_up(self) -> None:
        """A browser compiles well only the code that has already run for a while."""
        await find_turns(self._network, np.zeros(WINDOW, np.float32), 0)

    async def fit_whisper(self, tables: Mapping[str, memoryview], language: str) -> None:
        vocabulary = json.loads(bytes(tables["vocabulary.json"]))
        whisper = Whisper(self._models, vocabulary, np.load(BytesIO(tables["silence.npy"])))
        self._recogniser.whisper, self._prompt = whisper, None
        self._recogniser.expect(language)
        await self._start(lambda: self._recogniser.recognise(np.zeros(HEARING_RATE, "f4"), ()))

    def expect(self, language: str, phrasebook: Phrasebook, prompt: Prompt) -> None:
        if not self._listener or phrasebook is not self._phrasebook:
            self.forget()
            self._listener, self._phrasebook = self.listener(phrasebook), phrasebook
            phrasebook.understand("ahoy", prompt)  # The first call compiles its patterns.
        self._listener.expect(prompt)
        if prompt is not self._prompt or language != self._language:
            self._language, self._prompt = language, prompt
            self._recogniser.expect(language, phrasebook.phrases(prompt.expects))

    async def hear(self, frame: Numbers, playback: Playback, settings: Settings) -> list[Heard]:
        listener, phrasebook = self._listener, self._phrasebook
        assert listener
        assert phrasebook
        samples, echo = np.asarray(frame, np.float32), self._echo
        watching = playback.narrating or echo.in_the_air
        voiced = watching and await self._activity.is_voiced(samples)
        echo.follow(voiced, playback.narrating, playback.saying, settings.traits.has_driver)
        if echo.drowns_the_crew and self.ear(self._language, settings) is not Ear.ALWAYS:
            self.forget()
            return []
        return [
            heard
            for heard in await self.hear_all(samples)
            if not quotes(echo.overheard(listener.seconds_since(heard)), heard, phrasebook)
        ]

    async def hear_all(self, frame: Numbers) -> list[Heard]:
        """With no guard against the narrator's echo."""
        assert self._listener
        self.shut = False
        return await self._listener.hear(np.asarray(frame, np.float32))

    def finds_it_muted(self, frame: Numbers, awaited: bool) -> bool:
        return self._mute.muted(np.asarray(frame, np.float32), awaited)

    def forget(self) -> None:
        """Drop what was half heard."""
        if self._listener and not self.shut:
            self._listener.reset()
        self.shut = True

    def doubt_the_echo(self) -> None:
        self._echo.doubt()

    async def _run_network(self, features: Features) -> Logs:
        frames = await self._models.listen(features.ravel(), len(features))
        return np.asarray(frames, np.float32).reshape(WINDOW // FRAME, -1)

    def _start(self, work: Work[Any]) -> asyncio.Task[Any]:
        async def in_turn() -> Any:
            async with self._in_turn:
                return await work()

        return asyncio.create_task(in_turn())

"""Takes the page's messages, one at a time."""

import asyncio
import json
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from isla_voice.frontends.browser.check import SoundCheck
from isla_voice.frontends.browser.context import Context
from isla_voice.frontends.browser.errands import ERRANDS, Errands
from isla_voice.frontends.browser.home import Home
from isla_voice.frontends.browser.household import Household
from isla_voice.frontends.browser.ports import Database, Devices, Models, Numbers, Page, Upload
from isla_voice.frontends.browser.sitting import Sitting
from isla_voice.frontends.browser.speaker import Playback
from isla_voice.messages import Signal

_MOST_UNHEARD = 600  # Frames, or about 20 seconds. So far behind, the models have stopped.


async def launch(page: Page, database: Database, setup: str, folder: str = "/isla") -> "App":
    given, context = json.loads(setup), Context(page)
    household = Household(context, Home(Path(folder), database), given["system_language"])
    await household.open()
    return App(context, household, given["seed"])


class App:
    def __init__(self, context: Context, household: Household, seed: int | None) -> None:
        self.context = context
        self._household, self._errands = household, Errands(household)
        self._seed = seed
        self._sitting: Sitting | None = None
        self._check: SoundCheck | None = None
        self._in_order = asyncio.Lock()
        self._frames: asyncio.Queue[tuple[Numbers, Playback]] = asyncio.Queue(_MOST_UNHEARD)
        self._listening: asyncio.Task[None] | None = None

    def receive(self, message: str, uploads: Sequence[Upload] = ()) -> None:
        async def in_order() -> None:
            async with self._in_order:
                await self._obey(json.loads(message), uploads)

        self.context.start(in_order())

    async def fit_hearing(self, models: Models, tables: Mapping[str, memoryview]) -> None:
        from isla_voice.frontends.browser.hearing import Hearing

        await (hearing := Hearing(models, tables)).warm_up()
        self.context.hearing, self.context.hearing_failed = hearing, False
        self._frames = asyncio.Queue(_MOST_UNHEARD)
        self._listening = self.context.start(self._listen())
        if self._sitting:
            self._sitting.follow_devices(self.context.devices)

    async def fit_whisper(self, tables: Mapping[str, memoryview]) -> None:
        if self.context.hearing:
            await self.context.hearing.fit_whisper(tables, self._household.pack.language)

    def hear(self, frame: Numbers) -> None:
        if self.context.hearing and (listener := self._check or self._sitting):
            try:
                self._frames.put_nowait((frame, listener.playback))
            except asyncio.QueueFull:
                self._lose_hearing()

    async def _obey(self, message: Mapping[str, Any], uploads: Sequence[Upload]) -> None:
        match message["type"]:
            case "play":
                await self._play()
            case "devices":
                await self._follow_devices(Devices(**message["devices"]))
            case errand if errand in ERRANDS:
                await self._errands.run(message, uploads)
            case "check":
                self._end_check()
                self._check = SoundCheck(
                    self.context, self._household.pack, self._household.settings
                )
            case "cover":
                self._end_check()
                self.context.show(notice=None, check=None)
            case "storage_lost":
                await self._household.home.store_afresh()
            case "hearing_failed":
                self._lose_hearing()
            case "new_route" if self.context.hearing:
                self.context.hearing.doubt_the_echo()
        if self._sitting:
            self._sitting.receive(message)

    async def _play(self) -> None:
        if self._sitting:
            return
        seed, self._seed = self._seed, None
        table = await self._household.lay_table(seed)
        await table.take(Signal.PRIVATE_ON)
        self._sitting = Sitting(self.context, table, await table.open(), self._follow_sitting)
        self._household.sitting = self._sitting
        self._sitting.open()

    def _follow_sitting(self) -> None:
        if self._sitting and self._sitting.over:
            self._sitting = self._household.sitting = None
        self.context.start(self._household.show())

    async def _follow_devices(self, devices: Devices) -> None:
        before, self.context.devices = self.context.devices, devices
        if self.context.hearing and devices.microphone != before.microphone:
            self.context.hearing.forget()  # Or the next track would finish this one's words.
        if self._sitting:
            self._sitting.follow_devices(before)
        if devices.voices != before.voices:
            await self._household.show()

    def _end_check(self) -> None:
        if self._check:
            self._check.close()
        self._check = None

    async def _listen(self) -> None:
        try:
            while True:
                frame, playback = await self._frames.get()
                if listener := self._check or self._sitting:
                    await listener.hear(frame, playback)
        except Exception:  # Whatever a model raises, the voyage must outlive it.
            traceback.print_exc()
            self._lose_hearing()

    def _lose_hearing(self) -> None:
        if self._listening:
            self._listening.cancel()
        self.context.hearing, self.context.hearing_failed = None, True
        self.context.page.trouble("hearing_failed", True)
        if self._sitting:
            self._sitting.follow_devices(self.context.devices)

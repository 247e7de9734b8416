"""Takes the page's messages, one at a time."""

import asyncio
import json
import traceback
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from isla_voice.faults import Fault
from isla_voice.frontends.browser import view
from isla_voice.frontends.browser.check import SoundCheck
from isla_voice.frontends.browser.context import Context
from isla_voice.frontends.browser.home import BrowserStore, Home
from isla_voice.frontends.browser.narrator import Air
from isla_voice.frontends.browser.ports import Database, Devices, Models, Numbers, Page, Upload
from isla_voice.frontends.browser.sitting import Sitting
from isla_voice.language.allowed import allowed
from isla_voice.language.choice import best_language
from isla_voice.language.pack import Pack
from isla_voice.language.wording import describe, word
from isla_voice.messages import FIRST_SET, Command, Signal
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.settings import Settings
from isla_voice.table import Host, Request, Table, Venue

_MOST_UNHEARD = 600  # Frames, or about 20 seconds. So far behind, the models have stopped.


async def launch(page: Page, database: Database, setup: str, folder: str = "/isla") -> "App":
    given, home = json.loads(setup), Home(Path(folder), database, page)
    has_files = await home.restore()
    page.has_files(has_files)
    if given["had_files"] and not has_files:
        page.trouble("storage_cleared", True)
    for old in list(home.shelf.glob("????????/*/[Pp][Aa][Cc][Kk].*")):
        from isla_voice.frontends.browser.transfer import adopt_first_pack

        with suppress(Fault):  # It then stays as it is, and can be removed.
            await adopt_first_pack(home, old.parent)
    app = App(Context(page), home, given["system_language"], given["seed"])
    await app.show_household()
    return app


class App:
    def __init__(self, context: Context, home: Home, language: str, seed: int | None) -> None:
        self.context = context
        self._home = home
        self._store = BrowserStore(home)
        self._system_language, self._seed = language, seed
        self._settings = Settings()
        self._pack: Pack
        self._sitting: Sitting | None = None
        self._check: SoundCheck | None = None
        self._in_order = asyncio.Lock()
        self._frames: asyncio.Queue[tuple[Numbers, Air]] = asyncio.Queue(_MOST_UNHEARD)
        self._listening: asyncio.Task[None] | None = None

    def receive(self, message: str, uploads: Sequence[Upload] = ()) -> None:
        async def in_order() -> None:
            async with self._in_order:
                await self._obey(json.loads(message), uploads)

        self.context.start(in_order())

    def fit_hearing(self, models: Models, tables: Mapping[str, memoryview]) -> None:
        self._listening = self.context.start(self._listen(models, tables))

    def hear(self, frame: Numbers) -> None:
        if self.context.hearing and (listener := self._check or self._sitting):
            try:
                self._frames.put_nowait((frame, listener.air))
            except asyncio.QueueFull:
                self._lose_hearing()

    async def show_household(self) -> None:
        store = self._store
        self._settings = settings = await store.read_settings()
        self._pack = pack = self._choose_pack()
        if self._sitting:  # A saved voyage brings its own.
            played = self._sitting.reply.settings
            settings = settings.but(spyglass=played.spyglass, pace=played.pace)
        self.context.show(
            language=pack.language,
            lines=view.lines(pack),
            settings={**settings.model_dump(mode="json"), "language": pack.language},
            logbook=view.logbook(await store.read_logbook(), pack),
            voices=[{"value": name, "label": name} for name in self._voices(pack.language)],
            themes=[{"value": key, "label": name} for key, name in pack.themes.items()],
            packs=[{"value": it.id, "label": it.name} for it in self._home.packs],
            languages=pack.languages
            if self._sitting
            else sorted({*pack.languages, *languages_of()}),
        )

    def _choose_pack(self) -> Pack:
        if self._sitting:
            return self._sitting.reply.pack
        language, usual = self._settings.language, self._home.pack(self._settings.theme)
        wishes = [language, self._system_language]
        with suppress(Fault):  # The Captain tells of a pack that no longer loads.
            if usual and language in ("", *(spoken := languages_of(usual.path))):
                return self._load_pack(best_language(wishes, spoken), usual.path)
        return self._load_pack(best_language(wishes, languages_of()))

    def _load_pack(self, language: str, path: Path | None = None, islands: str = FIRST_SET) -> Pack:
        return load_pack(
            language, path, islands, tuple((it.id, it.name) for it in self._home.packs)
        )

    async def _obey(self, message: Mapping[str, Any], uploads: Sequence[Upload]) -> None:
        match message["type"]:
            case "play":
                await self._play()
            case "devices":
                await self._follow_devices(Devices(**message["devices"]))
            case "set":
                await self._report(self._set(message["settings"]))
            case "add_pack" | "remove_pack" | "import" | "export":
                await self._report(self._transfer(message, uploads))
            case "check":
                self._end_check()
                self._check = SoundCheck(self.context, self._pack, self._settings)
            case "cover":
                self._end_check()
                self.context.show(notice=None, check=None)
            case news:
                await self._note(news)
        if self._sitting:
            await _pass_on(message, self._sitting)

    async def _note(self, news: str) -> None:
        if news == "storage_lost":
            self.context.page.trouble("storage_cleared", True)
            await self._home.store_afresh()
        elif news == "hearing_failed":
            self._lose_hearing()
        elif news == "new_route" and self.context.hearing:
            self.context.hearing.doubt_the_echo()

    async def _play(self) -> None:
        if self._sitting:
            return
        seed, self._seed = self._seed, None
        request = Request(Venue.ALOUD, seed=seed, system_language=self._system_language)
        packs = {pack.id: pack.path for pack in self._home.packs}
        host = Host(
            self._store, self._load_pack, languages_of, installed=packs, voices=self._voices
        )
        table = await Table.lay(request, host)
        await table.take(Signal.PRIVATE_ON)
        self._sitting = Sitting(self.context, table, await table.open(), self._follow_sitting)
        await self._sitting.open()

    def _follow_sitting(self) -> None:
        if self._sitting and self._sitting.over:
            self._sitting = None
            self.context.show(play=None)
        self.context.start(self.show_household())

    async def _follow_devices(self, devices: Devices) -> None:
        before, self.context.devices = self.context.devices, devices
        if self._sitting:
            await self._sitting.follow_devices(before)
        if devices.voices != before.voices:
            await self.show_household()

    def _voices(self, language: str) -> Sequence[str]:
        return self.context.devices.voices.get(language, ())

    async def _report(self, errand: Coroutine[Any, Any, str]) -> None:
        self.context.show(notice=None)  # So that the same news is announced again.
        try:
            text, failed = await errand, False
        except Fault as fault:
            text, failed = describe(self._pack, fault), True
        await self.show_household()
        self.context.show(notice={"text": text, "failed": failed} if text else None)

    async def _set(self, wishes: Mapping[str, object]) -> str:
        try:
            checked = Settings.model_validate(wishes)
        except ValidationError as invalid:
            name = str(invalid.errors()[0]["loc"][0])
            raise Fault("browser_setting_wrong", allowed=allowed(self._pack, name)) from None
        changes = {name: getattr(checked, name) for name in wishes}
        if self._sitting:
            await self._sitting.adjust(changes)
        else:
            await self._store.change_settings(changes)
        return ""

    async def _transfer(self, message: Mapping[str, str], uploads: Sequence[Upload]) -> str:
        from isla_voice.frontends.browser import transfer  # Seldom needed, so not at the start.

        errand, home = message["type"], self._home
        if errand == "export":
            self.context.page.offer("isla-voice-saves.zip", transfer.exported(home))
            return word(self._pack, "browser_exported")
        if self._sitting:
            self._sitting.close()  # Its voyage is saved.
        if errand == "import":
            await transfer.import_saves(home, uploads, home.pack(self._settings.theme))
            self._store = BrowserStore(home)  # So that the new settings' errors are told.
            return word(await self._fresh_pack(), "browser_imported")
        if errand == "add_pack":
            pack = await transfer.add_pack(home, uploads)
            await self._store.change_settings({"theme": pack.id})
            return word(await self._fresh_pack(), "browser_pack_added", name=pack.name)
        if old := home.pack(message["pack"]):
            await home.replace_pack(old.id, {})
            if self._settings.theme == old.id:
                await self._store.change_settings({"theme": ""})
        return word(await self._fresh_pack(), "browser_pack_removed")

    async def _fresh_pack(self) -> Pack:
        await self.show_household()
        return self._pack

    def _end_check(self) -> None:
        if self._check:
            self._check.close()
        self._check = None

    async def _listen(self, models: Models, tables: Mapping[str, memoryview]) -> None:
        try:
            from isla_voice.frontends.browser.hearing import Hearing

            hearing = Hearing(models, tables)
            del tables  # This coroutine lasts as long as the page.
            await hearing.warm_up(self._pack.language)
            self.context.hearing, self.context.hearing_failed = hearing, False
            self._frames = asyncio.Queue(_MOST_UNHEARD)
            if self._sitting:
                self._sitting.follow_hearing()
            while True:
                frame, air = await self._frames.get()
                if listener := self._check or self._sitting:
                    await listener.hear(frame, air)
        except Exception:  # Whatever a model raises, the voyage must outlive it.
            traceback.print_exc()
            self._lose_hearing()

    def _lose_hearing(self) -> None:
        if self._listening:
            self._listening.cancel()
        self.context.hearing, self.context.hearing_failed = None, True
        self.context.page.trouble("hearing_failed", True)
        if self._sitting:
            self._sitting.follow_hearing()


async def _pass_on(message: Mapping[str, Any], sitting: Sitting) -> None:
    match message["type"]:
        case "choose":
            await sitting.choose(Command(message["intent"], message["slot"]))
        case "press":
            await sitting.choose(Signal.PRESS)
        case "peek":
            await sitting.peek(message["how"])
        case "interrupt":
            await sitting.interrupt()
        case "talk":
            await sitting.talk()
        case "cover":
            await sitting.cover(message["covered"])
        case "try_voice":
            await sitting.try_voice()
        case "tell":
            sitting.tell(f"page_trouble_{message['trouble']}")

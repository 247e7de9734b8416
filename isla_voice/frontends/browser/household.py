"""What the page shows and changes outside a voyage: settings, players, packs and saves."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from pydantic import ValidationError

from isla_voice.crews import Standing
from isla_voice.faults import Fault
from isla_voice.frontends.browser.context import Context
from isla_voice.frontends.browser.home import BrowserStore, Home
from isla_voice.frontends.browser.ports import Upload
from isla_voice.language.allowed import allowed
from isla_voice.language.choice import best_language
from isla_voice.language.pack import Pack
from isla_voice.language.wording import describe, joined, word
from isla_voice.messages import FIRST_SET
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.records import Logbook
from isla_voice.rules import ranks
from isla_voice.settings import Settings
from isla_voice.table import Host, Reply, Request, Table, Venue

ERRANDS = ("set", "add_pack", "remove_pack", "import", "export")
View = dict[str, object]


class Sitting(Protocol):
    @property
    def reply(self) -> Reply: ...

    async def adjust(self, changes: Mapping[str, object], /) -> None: ...

    def close(self) -> None: ...


class Household:
    def __init__(self, context: Context, home: Home, system_language: str) -> None:
        self.home = home
        self.settings = Settings()
        self.pack: Pack
        self.sitting: Sitting | None = None
        self._context = context
        self._store = BrowserStore(home)
        self._system_language = system_language

    async def open(self, had_files: bool) -> None:
        has_files = await self.home.restore()
        self._context.page.has_files(has_files)
        if had_files and not has_files:
            self._context.page.trouble("storage_cleared", True)
        await self.show()

    async def lay_table(self, seed: int | None) -> Table:
        request = Request(Venue.ALOUD, seed=seed, system_language=self._system_language)
        packs = {pack.id: pack.path for pack in self.home.packs}
        host = Host(
            self._store, self._load_pack, languages_of, installed=packs, voices=self._voices
        )
        return await Table.lay(request, host)

    async def show(self) -> None:
        self.settings = settings = await self._store.read_settings()
        self.pack = pack = self._choose_pack()
        if self.sitting:  # A saved voyage brings its own.
            played = self.sitting.reply.settings
            settings = settings.but(spyglass=played.spyglass, pace=played.pace)
        self._context.show(
            language=pack.language,
            lines=lines(pack),
            settings={**settings.model_dump(mode="json"), "language": pack.language},
            logbook=logbook(await self._store.read_logbook(), pack),
            voices=[{"value": name, "label": name} for name in self._voices(pack.language)],
            themes=[{"value": key, "label": name} for key, name in pack.themes.items()],
            packs=[{"value": it.id, "label": it.name} for it in self.home.packs],
            languages=pack.languages
            if self.sitting
            else sorted({*pack.languages, *languages_of()}),
        )

    async def obey(self, message: Mapping[str, Any], uploads: Sequence[Upload]) -> None:
        self._context.show(notice=None)  # So that the same news is announced again.
        is_setting = message["type"] == "set"
        errand = self._set(message["settings"]) if is_setting else self._transfer(message, uploads)
        try:
            text, failed = await errand, False
        except Fault as fault:
            text, failed = describe(self.pack, fault), True
        await self.show()
        self._context.show(notice={"text": text, "failed": failed} if text else None)

    def _choose_pack(self) -> Pack:
        if self.sitting:
            return self.sitting.reply.pack
        language, usual = self.settings.language, self.home.pack(self.settings.theme)
        wishes = [language, self._system_language]
        with suppress(Fault):  # The Captain tells of a pack that no longer loads.
            if usual and language in ("", *(spoken := languages_of(usual.path))):
                return self._load_pack(best_language(wishes, spoken), usual.path)
        return self._load_pack(best_language(wishes, languages_of()))

    def _load_pack(self, language: str, path: Path | None = None, islands: str = FIRST_SET) -> Pack:
        return load_pack(language, path, islands, tuple((it.id, it.name) for it in self.home.packs))

    def _voices(self, language: str) -> Sequence[str]:
        return self._context.devices.voices.get(language, ())

    async def _set(self, wishes: Mapping[str, object]) -> str:
        try:
            checked = Settings.model_validate(wishes)
        except ValidationError as invalid:
            name = str(invalid.errors()[0]["loc"][0])
            raise Fault("browser_setting_wrong", allowed=allowed(self.pack, name)) from None
        changes = {name: getattr(checked, name) for name in wishes}
        if self.sitting:
            await self.sitting.adjust(changes)
        else:
            await self._store.change_settings(changes)
        return ""

    async def _transfer(self, message: Mapping[str, str], uploads: Sequence[Upload]) -> str:
        from isla_voice.frontends.browser import transfer  # Seldom needed, so not at the start.

        errand, home = message["type"], self.home
        if errand == "export":
            self._context.page.offer("isla-voice-saves.zip", transfer.exported(home))
            return word(self.pack, "browser_exported")
        if self.sitting:
            self.sitting.close()  # Its voyage is saved.
        if errand == "import":
            await transfer.import_saves(home, uploads, home.pack(self.settings.theme))
            self._store = BrowserStore(home)  # So that the new settings' errors are told.
            return word(await self._fresh_pack(), "browser_imported")
        if errand == "add_pack":
            pack = await transfer.add_pack(home, uploads)
            await self._store.change_settings({"theme": pack.id})
            return word(await self._fresh_pack(), "browser_pack_added", name=pack.name)
        if old := home.pack(message["pack"]):
            await home.replace_pack(old.id, {})
            if self.settings.theme == old.id:
                await self._store.change_settings({"theme": ""})
        return word(await self._fresh_pack(), "browser_pack_removed")

    async def _fresh_pack(self) -> Pack:
        await self.show()
        return self.pack


def logbook(book: Logbook, pack: Pack) -> View:
    found = [pack.stories[story] for story in book.treasures if story in pack.stories]
    return {
        **book.model_dump(include={"voyages", "wins", "streak", "best_streak"}),
        "crews": [_standing(page, pack) for page in reversed(book.crews)],
        "treasures": [{"name": story.treasure, "story": story.title} for story in found],
        "stories": len(pack.stories),
    }


def lines(pack: Pack) -> dict[str, str]:
    """A family's pack may reword the page, or translate it."""
    return {name: it.wordings[0] for name, it in pack.lines.items() if name.startswith("page_")}


def _standing(page: Standing, pack: Pack) -> View:
    stars, crew, above = page.stars, page.crew, ranks.next_rank(page.stars)
    unnamed = [word(pack, "unnamed_players", count=crew.pirates)] if crew.pirates else []
    return {
        "name": joined(pack, [*crew.names, *unnamed], "list_and") if crew.members else "",
        "stars": stars,
        "rank": word(pack, f"rank_{ranks.rank(stars)}"),
        "next_rank": word(pack, f"rank_{above}") if above else "",
        "next_at": stars + ranks.stars_to_go(stars),
        "anchors": ranks.anchors(stars),
        "best_challenge": page.best_challenge,
    }

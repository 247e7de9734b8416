"""What the page shows outside a voyage: settings, players, packs and saves."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path

from isla_voice.faults import Fault
from isla_voice.frontends.browser import logbook
from isla_voice.frontends.browser.context import Context
from isla_voice.frontends.browser.home import Home
from isla_voice.frontends.browser.sitting import Sitting
from isla_voice.language.choice import best_language
from isla_voice.language.pack import Pack
from isla_voice.language.wording import joined, word
from isla_voice.messages import FIRST_SET
from isla_voice.packs.installed import identity
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.records.logbook import Logbook
from isla_voice.records.players import Crew, Player
from isla_voice.records.roster import Roster
from isla_voice.records.voyage import AT_HOME
from isla_voice.settings import Settings
from isla_voice.table import Host, Request, Table, Venue


class Household:
    def __init__(self, context: Context, home: Home, system_language: str) -> None:
        self.context, self.home = context, home
        self.settings = Settings()
        self.pack: Pack
        self.roster = Roster(Logbook(), (), AT_HOME)
        self.aboard: Crew = ()
        self.sitting: Sitting | None = None
        self._system_language = system_language
        self._new_id = cache(lambda name, seat: secrets.token_hex(8))  # The same at each showing.
        self._logged: tuple[object, ...] = ()  # What the page's logbook was last worked out from.

    async def open(self) -> None:
        await self.home.restore()
        await self.show()

    async def lay_table(self, seed: int | None) -> Table:
        request = Request(Venue.ALOUD, seed=seed, system_language=self._system_language)
        packs = {pack.id: pack.path for pack in self.home.packs}
        host = Host(
            self.home, self._load_pack, languages_of, identity, installed=packs, voices=self._voices
        )
        return await Table.lay(request, host)

    async def change_settings(self, changes: Mapping[str, object]) -> None:
        await (self.sitting.adjust if self.sitting else self.home.change_settings)(changes)

    def end_sitting(self) -> None:
        """Its voyage is saved."""
        if self.sitting:
            self.sitting.close()

    def naming(self, crew: Crew) -> dict[str, object]:
        names = [player.name for player in self.roster.book.latest(crew)]
        return {"count": len(names), "crew": joined(self.pack, names)}

    async def show(self) -> None:
        self.settings = settings = await self.home.read_settings()
        self.pack = pack = self._choose_pack()
        played = self.sitting.reply.settings if self.sitting else settings
        settings = settings.but(spyglass=played.spyglass, pace=played.pace)  # A voyage has its own.
        await self._show_logbook(played)
        waiting = [] if self.sitting else self.roster.unfinished
        self.context.show(
            language=pack.language,
            lines=lines(pack),
            settings={**settings.model_dump(mode="json"), "language": pack.language},
            waiting=word(pack, "saved_voyage", **self.naming(waiting[0].voyage.crew))
            if waiting
            else "",
            voices=[{"value": name, "label": name} for name in self._voices(pack.language)],
            themes=[{"value": key, "label": name} for key, name in pack.themes.items()],
            packs=[{"value": it.id, "label": it.name} for it in self.home.packs],
            languages=pack.languages
            if self.sitting
            else sorted({*pack.languages, *languages_of()}),
        )

    async def _show_logbook(self, played: Settings) -> None:
        book = await self.home.read_logbook()
        saves = self.roster.saves if self.sitting else await self.home.read_saves()
        self.roster = Roster(book, saves, AT_HOME)
        at_sea = self.sitting.aboard if self.sitting else ()
        self.aboard = aboard = book.latest(at_sea) or self.roster.usual(played, self._newcomer)
        today = date.today().toordinal()
        sources = (book.players, book.voyages, book.old, aboard, self.pack, self.home.packs, today)
        if sources != self._logged:
            self._logged = sources
            self.context.show(logbook=logbook.view(book, aboard, self.pack, today, self._packs()))

    def _newcomer(self, name: str, besides: Crew) -> Player:
        key = self._new_id(name, len(besides))
        return self.roster.newcomer(key, name, besides, self.pack.pirates)

    def _packs(self) -> Iterator[Pack]:
        for path in (None, *(pack.path for pack in self.home.packs)):
            with suppress(Fault):
                yield self._load_pack(best_language([self.pack.language], languages_of(path)), path)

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
        return self.context.devices.voices.get(language, ())


def lines(pack: Pack) -> dict[str, str]:
    """A family's pack may reword the page, or translate it."""
    return {name: it.wordings[0] for name, it in pack.lines.items() if name.startswith("page_")}

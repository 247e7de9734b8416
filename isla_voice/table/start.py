"""From a request and what is stored to the dialogue's first state."""

import secrets
import time
from collections.abc import Mapping
from pathlib import Path

from isla_voice.dialogue.state import Party, State, Venue
from isla_voice.faults import Fault
from isla_voice.language.choice import best_language, require_language
from isla_voice.language.pronunciation import unreadable_names
from isla_voice.messages import FIRST_SET, Theme
from isla_voice.records import Logbook, Save
from isla_voice.rules.chance import next_seed
from isla_voice.rules.components import Level
from isla_voice.rules.game import Result
from isla_voice.settings import Settings
from isla_voice.table.host import Host, Request
from isla_voice.table.settings_errors import unknown_language, unknown_words
from isla_voice.table.themes import Themes

LONG_BREAK = 6 * 60 * 60  # Seconds, after which a list is taken to be forgotten.
# The same flags must give the same seeded voyage, whatever was remembered.
_SEEDED = {
    "language": "",
    "level": Level.NORMAL,
    "variant": "classic",
    "crew": None,
    "players": (),
    "theme": "",
    "spyglass": "open",
    "pace": "full",
}


def merge_settings(
    stored: Settings, flags: Mapping[str, object], seeded: bool = False, resumed_in: str = ""
) -> Settings:
    """The one order of precedence: the file, then a seed or a resumed voyage, then the flags."""
    resumed = {"language": resumed_in} if resumed_in else {}
    return stored.but(**{**(_SEEDED if seeded else {}), **resumed, **flags})


class Start:
    def __init__(self, request: Request, host: Host) -> None:
        self.request, self.host = request, host
        self.themes = Themes(host, request.pack)  # A resumed voyage may bring its own pack.
        self.save: Save | None = None
        self.visitors_save: Save | None = None
        self.faults: list[Fault] = []

    async def first_state(self) -> State:
        request, store = self.request, self.host.store
        stored = await store.read_settings()
        if request.resume or request.seed is None:
            await self._take_voyage(merge_settings(stored, request.overrides))
        save = self.save
        seeded = request.seed is not None and save is None

        wished = merge_settings(stored, request.overrides, seeded)
        choice = self._theme_choice(wished)
        theme = save.voyage.theme if save else self._first_theme(choice, wished.language)
        languages = self.host.languages_of(theme.pack)
        flagged = str(request.overrides.get("language", ""))
        require_language(flagged, languages)
        wishes = [flagged] if seeded else [flagged, request.system_language]
        usual = best_language(wishes, languages)
        settings = self._settings(stored, seeded, languages).but(theme=choice)
        if request.venue.listens and not flagged:
            settings = self._with_hearing(settings, settings.language or usual, languages)
        pack = self.host.load_pack(settings.language or usual, theme.pack, theme.islands)
        self.faults += unknown_words(settings, pack)
        if request.venue.listens:
            self.faults += unreadable_names(settings.players, pack)
        return State(
            venue=request.venue,
            settings=settings,
            logbook=Logbook() if seeded else await store.read_logbook(),
            seed=self._first_seed(),
            usual_language=usual,
            seeded=seeded,
            practice_seed=save.voyage.game.seed if save and save.seeded else None,
            private=request.venue is Venue.TYPED,
            flagged=frozenset(request.overrides),
            long_break=_is_old(save),
            theme=theme,
            voyage=save.voyage if save else None,
            away=await self._visitors(settings, pack.language, theme),
        )

    def _theme_choice(self, settings: Settings) -> str:
        """A flag that cannot be obeyed stops the game. A setting is only passed over."""
        if not settings.theme:
            return ""
        wishes = [settings.language, self.request.system_language]
        try:
            return self.themes.require(settings.theme, wishes)
        except Fault as fault:
            if "theme" in self.request.overrides:
                raise
            if not self.themes.pinned:  # A pack on the command line outranks the setting.
                self.faults.append(fault)
            return ""

    def _first_theme(self, choice: str, language: str) -> Theme:
        path = self.themes.pinned or self.host.installed.get(choice)
        is_default = not self.themes.pinned and "theme" not in self.request.overrides
        gives_way = is_default and language and language not in self.host.languages_of(path)
        return Theme(None if gives_way else path)

    def _settings(self, stored: Settings, seeded: bool, languages: tuple[str, ...]) -> Settings:
        if not seeded and (unknown := list(unknown_language(stored, languages))):
            self.faults += unknown
            stored = stored.but(language="")
        save, request = self.save, self.request
        follows_save = request.resume and request.venue is not Venue.REMOTE
        resumed_in = save.language if save and follows_save and save.language in languages else ""
        return merge_settings(stored, request.overrides, seeded, resumed_in)

    def _with_hearing(self, settings: Settings, wish: str, languages: tuple[str, ...]) -> Settings:
        """A language that cannot be heard could not even be changed, so take one that can."""
        if model := self.host.missing_model(settings, wish):
            for language in languages:
                if not self.host.missing_model(settings, language):
                    self.faults.append(Fault("language_unheard", name=model))
                    return settings.but(language=language)
        return settings

    async def _take_voyage(self, settings: Settings) -> None:
        request = self.request

        def rank(save: Save) -> tuple[bool, float] | None:
            # `--resume` takes the latest. Otherwise a family's voyage comes before a script's.
            order = request.resume or not save.seeded, save.saved_at
            return order if self._is_wanted(save, settings) else None

        self.save = await self.host.store.take_voyage(rank)
        if self.save:
            try:
                self.save = self._with_theme(self.save)
                if not self.themes.allows(path := self.save.voyage.theme.pack):
                    self.themes = Themes(self.host, path)
            except Fault as fault:
                self.faults.append(fault)
                self.host.store.leave_voyage()
                self.save = None
        elif request.resume and request.venue is not Venue.REMOTE:
            self.faults.append(Fault("nothing_to_resume"))

    async def _visitors(self, settings: Settings, language: str, theme: Theme) -> Party | None:
        if not (store := self.host.visitors_store):
            return None

        def rank(save: Save) -> tuple[float] | None:
            try:
                playable = self._has_same_pack(save) and self._is_spoken(
                    self._with_theme(save), language
                )
            except Fault:
                return None
            return (save.saved_at,) if playable and not save.voyage.over else None

        found = await store.take_voyage(rank)
        save = self.visitors_save = found and self._with_theme(found)
        voyage = save.voyage if save else None
        return Party(settings, await store.read_logbook(), voyage, _is_old(save), theme)

    def _is_wanted(self, save: Save, settings: Settings) -> bool:
        request = self.request
        if request.resume and request.venue is Venue.REMOTE:
            return True  # Even a finished voyage has a question open there.
        if save.ending_heard or save.voyage.game.result is Result.ABANDONED:
            return False
        if request.resume:
            return self._has_same_pack(save) or not self.themes.pinned or self._has_lost_pack(save)
        crew_is_given = request.venue is Venue.BOX or "players" in request.overrides
        return self._has_same_pack(save) and (not crew_is_given or _is_sailed_by(save, settings))

    def _has_same_pack(self, save: Save) -> bool:
        return self.themes.allows(_pack_of(save))

    def _is_spoken(self, save: Save, language: str) -> bool:
        return language in self.host.languages_of(save.voyage.theme.pack)

    def _has_lost_pack(self, save: Save) -> bool:
        try:
            self.host.languages_of(_pack_of(save))
        except Fault as fault:
            return fault.line == "pack_missing"
        return False

    def _with_theme(self, save: Save) -> Save:
        """The pack that a voyage was played with, and the set that still has all its things."""
        pinned = self.themes.pinned
        path = pinned if pinned and self._has_lost_pack(save) else _pack_of(save)
        language = best_language([save.language], self.host.languages_of(path))
        game = save.voyage.game
        named = {*game.card.elements, *game.card.distractions, *game.kept, *game.discarded}
        named |= {token for token in game.spyglass if isinstance(token, str)}
        for islands in self.host.load_pack(language, path, FIRST_SET).sets or (FIRST_SET,):
            if named <= self.host.load_pack(language, path, islands).things.keys():
                return save.but(voyage=save.voyage.but(theme=Theme(path, islands)))
        raise Fault("save_other_pack")

    def _first_seed(self) -> int:
        if self.save and self.save.seeded and self.request.resume:
            return next_seed(self.save.voyage.game.seed)
        return secrets.randbits(48) if self.request.seed is None else self.request.seed


def _pack_of(save: Save) -> Path | None:
    return Path(save.pack) if save.pack else None


def _is_old(save: Save | None) -> bool:
    return save is not None and time.time() - save.saved_at > LONG_BREAK


def _is_sailed_by(save: Save, settings: Settings) -> bool:
    """A crew that has given no names is known only by its size."""
    crew, names = save.voyage.crew, {name.casefold() for name in settings.players}
    if names:
        return any(name.casefold() in names for name in crew)
    return settings.crew in (None, len(crew))

"""From a request and what is stored to the dialogue's first state."""

import secrets
from collections.abc import Mapping
from dataclasses import replace

from isla_voice.dialogue.state import State, Venue
from isla_voice.dialogue.themes import OWN_ISLANDS
from isla_voice.faults import Fault
from isla_voice.language.choice import best_language, require_language
from isla_voice.language.pronunciation import unreadable_names
from isla_voice.messages import FIRST_SET, Theme
from isla_voice.records.voyage import Save
from isla_voice.rules.chance import next_seed
from isla_voice.rules.components import Level
from isla_voice.settings import Settings
from isla_voice.table.host import Host, Request
from isla_voice.table.persistence import Persistence
from isla_voice.table.settings_errors import unknown_language, unknown_words
from isla_voice.table.themes import Themes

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
    "shares": False,
}


def merge_settings(
    stored: Settings, flags: Mapping[str, object], seeded: bool = False, resumed_in: str = ""
) -> Settings:
    """The one order of precedence: the file, then a seed or a resumed voyage, then the flags."""
    resumed = {"language": resumed_in} if resumed_in else {}
    merged = stored.but(**{**(_SEEDED if seeded else {}), **resumed, **flags})
    return merged.but(players=merged.players[: merged.crew]) if "crew" in flags else merged


class Start:
    def __init__(self, request: Request, host: Host) -> None:
        self.request, self.host = request, host
        self.faults = [*host.faults]
        self.themes = Themes(host, request.pack, self.faults)  # A resumed voyage may bring a pack.
        self.persistence = Persistence(host.store, host.identity, self.faults)

    async def first_state(self) -> State:
        request, stored = self.request, await self.host.store.read_settings()
        state = State(request.venue, stored, seed=0, serial=secrets.randbits(63))
        state, save = await self._with_records(state)
        seeded = request.seed is not None and save is None

        wished = merge_settings(stored, request.overrides, seeded)
        choice = self._theme_choice(wished)
        theme = save.voyage.theme if save else self._first_theme(choice, wished.language)
        languages = self.host.languages_of(theme.pack)
        flagged = str(request.overrides.get("language", ""))
        require_language(flagged, languages)
        wishes = [flagged] if seeded else [flagged, request.system_language]
        usual = best_language(wishes, languages)
        settings = self._settings(stored, seeded, languages, save).but(theme=choice)
        is_asked_for = request.pack or "theme" in request.overrides
        if is_asked_for and settings.variant in OWN_ISLANDS and "variant" not in request.overrides:
            settings = settings.but(variant="classic")  # Or the theme would never come up.
        if request.venue.listens and not flagged:
            settings = self._with_hearing(settings, settings.language or usual, languages)
        pack = self.host.load_pack(settings.language or usual, theme.pack, FIRST_SET)
        self.faults += unknown_words(settings, pack)
        if request.venue.listens:
            self.faults += unreadable_names(settings.players, pack)
        seed = secrets.randbits(48) if request.seed is None else request.seed
        return replace(
            state,
            settings=settings,
            seed=next_seed(save.voyage.game.seed) if save and save.voyage.seeded else seed,
            usual_language=usual,
            seeded=seeded,
            private=request.venue is Venue.TYPED,
            flagged=frozenset(() if request.venue is Venue.REMOTE else request.overrides),
            home_place=request.place,
            theme=theme,
            voyage=save.voyage if save else None,
        )

    async def _with_records(self, state: State) -> tuple[State, Save | None]:
        """With the voyage that `--resume` asks for: the latest that can be played."""
        await self.persistence.open()
        state = await self.persistence.brought_up_to_date(state)
        for save in state.waiting if self.request.resume else ():
            if (voyage := self.themes.opened(save, tell=True, seeking=True)) and (
                await self.persistence.hold(voyage)
            ):
                return state, save.but(voyage=voyage)
        if self.request.resume and not self.faults:
            self.faults.append(Fault("nothing_to_resume"))
        if self.request.seed is not None:
            self.persistence.set_logbook_aside()
        return await self.persistence.brought_up_to_date(state), None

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

    def _settings(
        self, stored: Settings, seeded: bool, languages: tuple[str, ...], save: Save | None
    ) -> Settings:
        if not seeded and (unknown := list(unknown_language(stored, languages))):
            self.faults += unknown
            stored = stored.but(language="")
        resumed_in = save.language if save and save.language in languages else ""
        return merge_settings(stored, self.request.overrides, seeded, resumed_in)

    def _with_hearing(self, settings: Settings, wish: str, languages: tuple[str, ...]) -> Settings:
        """A language that cannot be heard could not even be changed, so take one that can."""
        if model := self.host.missing_model(settings, wish):
            for language in languages:
                if not self.host.missing_model(settings, language):
                    self.faults.append(Fault("language_unheard", name=model))
                    return settings.but(language=language)
        return settings

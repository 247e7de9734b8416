"""What a family changes on the page. Whatever would lose something is asked about first."""

import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from isla_voice.dialogue.themes import OWN_ISLANDS
from isla_voice.faults import MOST_COMPLAINTS, Fault
from isla_voice.frontends.browser.household import Household
from isla_voice.intents import Intent
from isla_voice.language.allowed import allowed
from isla_voice.language.wording import describe, word
from isla_voice.lint.names import about_words
from isla_voice.messages import Command
from isla_voice.packs.formats import FORMAT
from isla_voice.packs.installed import Installed, install, plan, remove
from isla_voice.packs.loading import languages_of
from isla_voice.packs.word_list import theme_of_words
from isla_voice.records.logbook import Logbook
from isla_voice.records.players import Crew, Player, crew_settings
from isla_voice.records.voyage import AT_HOME, Save
from isla_voice.rules.components import MOST_PLAYERS
from isla_voice.settings import LONGEST_NAME, Settings
from isla_voice.storage import transfer
from isla_voice.storage.unpacking import Upload, unpacked

ERRANDS = (
    *("set", "answer", "import", "export", "add_pack", "add_words", "remove_pack"),
    *("add_player", "rename_player", "board", "remove_player"),
)
Deed = Callable[[], Awaitable[str]]  # It gives its news, if any.


@dataclass(frozen=True)
class _Question:
    text: str
    yes: str  # The lines on its two buttons.
    if_yes: Deed
    no: str = "browser_cancel"
    if_no: Deed | None = None


class Errands:
    def __init__(self, household: Household) -> None:
        self._household, self._home = household, household.home
        self._question: _Question | None = None

    async def run(self, message: Mapping[str, Any], uploads: Sequence[Upload]) -> None:
        show = self._household.context.show
        show(notice=None)  # So that the same news is announced again.
        try:
            outcome, failed = await self._errand(message, uploads), False
        except Fault as fault:
            outcome, failed = describe(self._household.pack, fault), True
        await self._household.show()
        if isinstance(outcome, _Question):
            self._question, yes, no = outcome, self._word(outcome.yes), self._word(outcome.no)
            show(question={"text": outcome.text, "yes": yes, "no": no})
        else:
            self._question = None
            show(question=None, notice={"text": outcome, "failed": failed} if outcome else None)
        if "change" in message:
            show(changed=message["change"])

    async def _errand(  # noqa: C901
        self, message: Mapping[str, Any], uploads: Sequence[Upload]
    ) -> str | _Question:
        household, aboard = self._household, self._household.aboard
        everyone = (*aboard, *household.roster.players)
        player = next((it for it in everyone if message.get("player") in it.ids), None)
        at_sea = household.sitting if household.sitting and household.sitting.aboard else None
        match message:
            case {"type": "set", "settings": wishes}:
                await household.change_settings(self._checked(wishes))
            case {"type": "answer", "yes": yes} if self._question:
                deed = self._question.if_yes if yes else self._question.if_no
                return await deed() if deed else ""
            case {"type": "add_player", "name": name} if at_sea:
                return await at_sea.obey(Command(Intent.JOIN, _name(name)))
            case {"type": "board", "aboard": boards} if at_sea and player:
                command = (Intent.JOIN, player.name) if boards else (Intent.LEAVE, player.id)
                return await at_sea.obey(Command(*command))
            case {"type": "add_player", "name": name}:
                return await self._add_player(_name(name))
            case {"type": "rename_player", "name": name} if player:
                await self._board(aboard, player.renamed(_name(name)))
            case {"type": "board", "aboard": boards} if player:
                others = tuple(it for it in aboard if it != player)
                await self._board((*others, player) if boards else others, player)
            case {"type": "remove_player"} if player:
                return await self._ask_to_remove_player(player)
            case {"type": "add_pack"}:
                return await self._add_pack([(name, it and bytes(it)) for name, it in uploads])
            case {"type": "add_words", "text": text}:
                return await self._add_pack(self._pack_of_words(text))
            case {"type": "remove_pack", "pack": key} if pack := self._home.pack(key):
                warning = await transfer.stranding(pack, None, self._home, household.pack)
                text = f"{warning} {self._word('ask_remove_pack', name=pack.name)}".strip()
                return _Question(text, "browser_remove", partial(self._remove_pack, pack))
            case {"type": "export"}:
                return await self._export()
            case {"type": "import"}:
                return await self._import(uploads)
        return ""

    def _word(self, line: str, /, **details: object) -> str:
        return word(self._household.pack, line, **details)

    def _checked(self, wishes: Mapping[str, object]) -> dict[str, object]:
        try:
            checked = Settings.model_validate(wishes)
        except ValidationError as invalid:
            takes = allowed(self._household.pack, str(invalid.errors()[0]["loc"][0]))
            raise Fault("browser_setting_wrong", allowed=takes) from None
        return {name: getattr(checked, name) for name in wishes}

    async def _add_player(self, name: str) -> str:
        """Everyone of that name is in plain view, so this is somebody else."""
        roster, aboard = self._household.roster, self._household.aboard
        namesakes = tuple(it.id for it in (*aboard, *roster.players) if it.is_called(name))
        player = Player(ids=(secrets.token_hex(8),), name=name, apart=namesakes)
        await self._board((*aboard, player)[:MOST_PLAYERS], player)
        return self._word("browser_player_added", player=name)

    async def _board(self, crew: Crew, *changed: Player) -> None:
        if len(crew) > MOST_PLAYERS:
            raise Fault("browser_boat_full", most=MOST_PLAYERS)
        await self._home.change_logbook(
            [lambda book: book.with_aboard(AT_HOME, crew).with_players(*changed)]
        )
        book = await self._home.read_logbook()
        await self._household.change_settings(crew_settings(book.latest(crew)))

    async def _ask_to_remove_player(self, player: Player) -> _Question:
        household, book = self._household, self._household.roster.book
        saves = await transfer.unlogged(self._home)
        theirs = [save for save in saves if player.is_among(save.voyage.crew)]
        stars = book.standing(player).stars
        lines = [
            self._word("browser_ask_remove_player", player=player.name, stars=stars),
            *(
                self._word("browser_voyage_goes_too", **household.naming(save.voyage.crew))
                for save in theirs[:MOST_COMPLAINTS]
            ),
        ]
        deed = partial(self._remove_player, player, theirs)
        return _Question(" ".join(lines), "browser_remove", deed)

    async def _remove_player(self, player: Player, theirs: Sequence[Save]) -> str:
        others = tuple(it for it in self._household.aboard if not it.is_among([player]))
        self._household.end_sitting()
        endings = [partial(Logbook.with_voyage, voyage=save.voyage) for save in theirs]
        await self._home.change_logbook([*endings, partial(Logbook.without, player=player)])
        await self._board(others)
        return self._word("browser_player_removed", player=player.name)

    def _pack_of_words(self, text: str) -> list[Upload]:
        """It has no id, so the family is asked before it replaces last week's."""
        language, name = self._household.pack.language, self._word("words_name")
        files = theme_of_words(text, language, format=FORMAT, name=name)
        return [(f"words/{path.as_posix()}", content) for path, content in files.items()]

    async def _add_pack(self, uploads: Sequence[Upload]) -> str | _Question:
        with unpacked(uploads) as scratch:
            folder = _playable_pack(scratch)
            planned, pack = plan(folder, self._home.folder), self._household.pack
            warning = await transfer.replacing(planned, folder, self._home, pack)
        replace = partial(self._install, uploads, False)
        if not (warning and planned.replaces):
            return await replace()
        text = f"{warning} {self._word('ask_replace_pack', name=planned.replaces.name)}"
        if planned.doubtful:
            keep_both = partial(self._install, uploads, True)
            return _Question(text, "browser_replace", replace, "browser_keep_both", keep_both)
        return _Question(text, "browser_replace", replace)

    async def _install(self, uploads: Sequence[Upload], keep_both: bool) -> str:
        self._household.end_sitting()
        async with self._home.changing_packs():
            with unpacked(uploads) as scratch:
                pack = install(_pack_in(scratch), self._home.folder, keep_both)
        is_hidden = self._household.settings.variant in OWN_ISLANDS
        classic = {"variant": "classic"} if is_hidden else {}
        await self._home.change_settings({"theme": pack.id, **classic})
        await self._household.show()
        if self._household.pack.language in (spoken := languages_of(pack.path)):
            words = about_words(self._household.pack) if self._household.pack.drills else []
            return " ".join([self._word("browser_pack_added", name=pack.name), *words])
        return self._word("browser_pack_waits", name=pack.name, languages=", ".join(spoken))

    async def _remove_pack(self, pack: Installed) -> str:
        self._household.end_sitting()
        async with self._home.changing_packs():
            remove(pack)
        if self._household.settings.theme == pack.id:
            await self._home.change_settings({"theme": ""})
        await self._household.show()
        return self._word("browser_pack_removed")

    async def _export(self) -> str:
        content = await transfer.exported(self._home, self._home.folder)
        how = await self._household.context.page.offer(f"{transfer.EXPORT}.zip", content)
        if how == "unsaved":
            raise Fault("browser_export_unsaved")
        return self._word("browser_export_shared" if how == "shared" else "browser_exported")

    async def _import(self, uploads: Sequence[Upload]) -> str:
        with unpacked(uploads) as scratch:
            self._household.end_sitting()
            async with self._home.changing_packs():
                await transfer.import_from(scratch, self._home, self._home.folder)
        await self._household.show()
        return self._word("browser_imported")


def _name(typed: str) -> str:
    try:
        (name,) = Settings.model_validate({"players": [typed]}).players
    except ValueError:
        raise Fault("browser_name_wrong", letters=LONGEST_NAME) from None
    return name


def _pack_in(scratch: Path) -> Path:
    manifests = [path for path in scratch.rglob("*") if path.name.lower().startswith("pack.")]
    if not manifests:
        raise Fault("browser_no_pack")
    return min(manifests, key=lambda path: len(path.parts)).parent


def _playable_pack(scratch: Path) -> Path:
    """Its author may have no computer, so its errors are told as `isla pack check` tells them."""
    from isla_voice.lint.explanation import errors_in  # Seldom needed, so not at the start.

    folder = _pack_in(scratch)
    try:
        errors = errors_in(folder)
    except Fault as fault:
        details = {k: str(it).removeprefix(f"{folder.parent}/") for k, it in fault.details.items()}
        raise Fault(fault.line, **details) from fault
    if errors:
        told = " ".join(errors[:MOST_COMPLAINTS]).replace(f"{folder}/", "")
        raise Fault("browser_pack_broken", pack=folder.name, errors=told)
    return folder

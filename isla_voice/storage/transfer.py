"""Taking saves from one home to another. An import is a union, so it can never lose anything."""

import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from isla_voice.faults import Fault
from isla_voice.language.pack import Pack
from isla_voice.language.wording import joined, word
from isla_voice.packs.installed import Installation, Installed, identity, install, installed, plan
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.records import migration
from isla_voice.records.logbook import Logbook
from isla_voice.records.voyage import AT_HOME, IMPORTED, Save
from isla_voice.settings import Settings
from isla_voice.storage.disk import Disk, LeaveAlone
from isla_voice.storage.file_store import FileStore
from isla_voice.storage.logbook_file import LOGBOOK
from isla_voice.storage.save_slots import SAVE
from isla_voice.storage.settings_file import FILE_NAME, SettingsFile
from isla_voice.table.themes import theme_of

EXPORT = "isla-voice-saves"  # The zip's one folder, so that unzipping it overwrites nothing.
# A phone names a second download "logbook (1).json".
_RECORD = re.compile(r"(logbook|voyage)(-\d+|-spare|-replaced)?( ?\(\d+\))?\.json(\.txt)?")
# These belong to a device, and to whoever must work it.
_DEVICES_OWN = {
    *("screen_reader", "switch", "push_to_talk", "clap", "pictures", "profile", "interruption"),
    *("voice", "recogniser", "input_device", "output_device", "spyglass_device", "wake_phrase"),
}


@dataclass
class _Found:
    books: dict[Path, Logbook] = field(default_factory=dict)
    saves: dict[Path, Save | None] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)


async def exported(store: FileStore, home: Path) -> bytes:
    """The logbook, the settings, each voyage that is not yet logged, and those voyages' packs."""
    book, saves = await store.read_logbook(), await unlogged(store)
    if not (saves or book.players or book.old):
        raise Fault("nothing_to_export")
    files = {"logbook.json": book.model_dump_json()}
    files |= {f"voyage-{n}.json": save.model_dump_json(indent=2) for n, save in enumerate(saves, 1)}
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"{EXPORT}/{name}", text)
        with suppress(OSError):
            archive.writestr(f"{EXPORT}/{FILE_NAME}", (home / FILE_NAME).read_bytes())
        for number, folder in enumerate(_packs_of(saves, home), 1):
            with suppress(Fault):  # A pack that cannot be played here would not play there.
                for name, content in plan(folder, home).files():
                    archive.writestr(f"{EXPORT}/packs/{number}/{name}", content)
    return packed.getvalue()


async def unlogged(store: FileStore) -> list[Save]:
    book = await store.read_logbook()
    saves = [save for save in await store.read_saves() if not book.has(save.voyage)]
    return [save for save in saves if not (save.voyage.seeded and save.voyage.over)]


async def stranding(old: Installed, successor: Path | None, store: FileStore, words: Pack) -> str:
    """A warning, if an unfinished voyage needs a pack that is to be removed or replaced."""
    book = await store.read_logbook()
    for save in await unlogged(store):
        needs_it = save.pack == old.identity and save.voyage.game.sailed and not save.voyage.over
        if needs_it and not (successor and theme_of(save, successor, load_pack, languages_of)):
            crew = joined(words, [player.name for player in book.latest(save.voyage.crew)])
            return word(words, "voyage_needs_pack", crew=crew, name=old.name)
    return ""


async def replacing(planned: Installation, path: Path, store: FileStore, words: Pack) -> str:
    """A warning, if installing the pack at `path` would lose anything."""
    if not (old := planned.replaces):
        return ""
    doubt = word(words, "pack_may_differ", name=old.name) if planned.doubtful else ""
    return f"{doubt} {await stranding(old, path, store, words)}".strip()


async def import_from(folder: Path, store: FileStore, home: Path) -> None:
    """Raises a Fault, before anything has changed, if any file cannot be read."""
    records = [path for path in folder.rglob("*") if _is_record(path)]
    if not records:  # A settings file that comes alone is meant for this device.
        given = (path.parent for path in folder.rglob("*") if FILE_NAME in path.name.lower())
        if not (source := next(given, None)):
            raise Fault("no_saves_there")
        await _take_settings(source, Settings.model_fields, store)
        return
    top = min(records, key=lambda path: len(path.parts)).parent
    sources = {top: AT_HOME, **_earlier_places(top)}
    found = [_read(source, place) for source, place in sources.items()]
    for fault in (fault for each in found for fault in each.faults):
        raise fault
    for pack in sorted(top.glob("packs/[!.]*/")):
        if identity(pack) not in {ours.identity for ours in installed(home)}:
            install(pack, home, keep_both=True)
    for each in found:
        await _merge(each, store)
    if not (await store.read_settings()).model_dump(exclude=_DEVICES_OWN, exclude_defaults=True):
        await _take_settings(top, Settings.model_fields.keys() - _DEVICES_OWN - {"theme"}, store)


async def gather(store: FileStore, home: Path) -> list[Fault]:
    """Takes in an export that was unzipped here, and what visitors and speakers kept apart."""
    faults = []
    try:
        for export in home.glob(f"{EXPORT}*/"):
            await import_from(export, store, home)
            shutil.rmtree(export)
        for folder, place in _earlier_places(home).items():
            await _merge(found := _read(folder, place), store)
            faults += found.faults
            for path in (*found.books, *found.saves):
                path.unlink()
    except Fault as fault:
        faults.append(fault)
    except OSError:
        pass  # What was taken in adds nothing the next time.
    return faults


def _earlier_places(home: Path) -> dict[Path, str]:
    return {folder: folder.name for folder in (*home.glob("visitors/"), *home.glob("speakers/*/"))}


def _is_record(path: Path) -> bool:
    return bool(_RECORD.fullmatch(path.name.lower())) and path.is_file()


def _read(folder: Path, place: str) -> _Found:
    found = _Found()
    save = replace(SAVE, parse=partial(migration.save, place=place))
    logbook = replace(LOGBOOK, parse=partial(migration.logbook, place=place))
    for path in sorted(filter(_is_record, folder.iterdir())):
        disk = Disk(folder, hands_off=True)
        try:
            if path.name.lower().startswith("voyage"):
                found.saves[path] = disk.read(path, save)
            elif book := disk.read(path, logbook):
                found.books[path] = book
        except LeaveAlone:
            is_newer = any(fault.line.endswith("_newer") for fault in disk.notices)
            line = "import_newer" if is_newer else "import_damaged"
            found.faults.append(Fault(line, file=path.name))
    return found


async def _take_settings(folder: Path, names: Collection[str], store: FileStore) -> None:
    """Only those that were changed from their defaults, so that nothing here is ever reset."""
    ours, theirs = await store.read_settings(), SettingsFile(Disk(folder, hands_off=True)).read()
    theirs = theirs.but(words={k: it for k, it in theirs.words.items() if k not in ours.words})
    if changes := theirs.model_dump(include={*names}, exclude_defaults=True):
        await store.change_settings(changes)


async def _merge(found: _Found, store: FileStore) -> None:
    saves = list(filter(None, found.saves.values()))

    def change(book: Logbook) -> Logbook:
        for other in found.books.values():
            book = book.merged(other)
        for voyage in (save.voyage for save in saves if not save.voyage.seeded):
            is_unlogged = voyage.over and not any(voyage.id in old.ids for old in book.old)
            book = book.with_voyage(voyage) if is_unlogged else book
        return book

    written = not (found.books or saves) or await store.change_logbook([change])
    book, ours = await store.read_logbook(), {s.voyage.id: s for s in await store.read_saves()}
    for save in sorted(saves, key=lambda it: it.order):
        known = ours.get(save.voyage.id)
        if not book.has(save.voyage) and (known is None or known.order < save.order):
            place = known.place if known else save.place or IMPORTED
            written &= await store.save_voyage(save.but(place=place), lambda old: False)
    store.leave_voyage()
    if not written:
        raise Fault("import_unsaved")


def _packs_of(saves: list[Save], home: Path) -> Iterator[Path]:
    folders = {save.pack: Path(save.folder) for save in saves if save.pack and save.folder}
    folders |= {pack.identity: pack.path for pack in installed(home)}
    return (folder for key, folder in folders.items() if key in {save.pack for save in saves})

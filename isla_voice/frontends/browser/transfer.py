"""Files that a family brings or takes away: packs, and saves in the desktop's formats."""

import re
import zlib
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import TypeVar
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from isla_voice.faults import Fault
from isla_voice.frontends.browser.home import Home, write_files
from isla_voice.frontends.browser.ports import Upload
from isla_voice.language.spelling import plain_words
from isla_voice.packs.formats import MOST_FILES
from isla_voice.packs.installed import MOST_INSTALLED, Installed, install
from isla_voice.plain_text import one_line
from isla_voice.records import Logbook, Save
from isla_voice.storage.disk import Disk, LeaveAlone
from isla_voice.storage.file_store import FileStore
from isla_voice.storage.settings_file import FILE_NAME, SettingsText

MOST_MEGABYTES = 40  # Of all packs together, since they are held in a phone's memory.

Files = dict[PurePosixPath, bytes]
Record = TypeVar("Record", Save, Logbook)

# A phone names a second download "logbook (1).json".
_RECORD = re.compile(r"(settings|logbook|voyage)(-\d+)?( ?\(\d+\))?\.(toml|json)(\.txt)?")


async def add_pack(home: Home, uploads: Sequence[Upload]) -> Installed:
    """A pack that cannot be played raises a Fault, and changes nothing."""
    files = _unpacked(uploads)
    manifests = [path for path in files if path.name.lower().startswith("pack.")]
    if not manifests:
        raise Fault("browser_no_pack")
    root = min(manifests, key=lambda path: len(path.parts)).parent
    own = {str(path.relative_to(root)): it for path, it in files.items() if root in path.parents}
    name = one_line(root.name).strip(". ")[:60] or "pack"
    pack, copy = _installed(name, own)
    others = [other for other in home.packs if other.id != pack.id]
    if len(others) >= MOST_INSTALLED:
        raise Fault("pack_too_many", limit=MOST_INSTALLED)
    sizes = (path.stat().st_size for other in others for path in other.path.rglob("*"))
    if sum(sizes) + sum(map(len, copy.values())) > MOST_MEGABYTES * 1e6:
        raise Fault("browser_packs_too_large", megabytes=MOST_MEGABYTES)
    if not await home.replace_pack(pack.id, copy):
        raise Fault("page_trouble_storage_full")
    return pack


def exported(home: Home) -> bytes:
    """Unzipped into a computer's home folder, it is that game's own."""
    if not (records := home.records()):
        raise Fault("browser_nothing_to_export")
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in records.items():
            archive.writestr(name, content)
    return packed.getvalue()


async def import_saves(home: Home, uploads: Sequence[Upload], usual: Installed | None) -> None:
    """Takes all or none. Voyages are added, and whatever is replaced is kept beside."""
    files = _unpacked(uploads)
    kinds = {path: kind[1] for path in files if (kind := _RECORD.fullmatch(path.name.lower()))}
    if not kinds:
        raise Fault("browser_no_saves")
    top = min(len(path.parts) for path in kinds)  # A box keeps its visitors' further down.
    saves, replacements = [], {}
    for path in (path for path in kinds if len(path.parts) == top):
        if kinds[path] == "voyage":
            saves.append(_read(path.name, files[path], Save))
        elif kinds[path] == "logbook":
            replacements["logbook.json"] = _read(path.name, files[path], Logbook).as_file().encode()
        else:
            SettingsText(files[path], path.name)  # Raises a Fault if it is damaged.
            replacements[FILE_NAME] = files[path]
    old = home.records()
    replaced = (name for name in replacements if old.get(name) not in (None, replacements[name]))
    write_files(home.folder, [(name.replace(".", "-replaced."), old[name]) for name in replaced])
    write_files(home.folder, replacements.items())
    for save in saves:
        await _add_voyage(home, save.but(pack=save.pack and _pack_here(home, save.pack, usual)))
    if not await home.keep():
        raise Fault("page_trouble_storage_full")


async def _add_voyage(home: Home, save: Save) -> None:
    store, seed = FileStore(home.folder, shared=False), save.voyage.game.seed
    same = await store.take_voyage(lambda it: (0,) if it.voyage.game.seed == seed else None)
    if same is None or same.saved_at <= save.saved_at:
        await store.save_voyage(save)


def _pack_here(home: Home, path: str, usual: Installed | None) -> str:
    """The one that has the folder's name, or else the one in use."""
    pack = home.pack("_".join(plain_words(PureWindowsPath(path).name))) or usual
    return str(pack.path) if pack else path


def _read(name: str, content: bytes, model: type[Record]) -> Record:
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, name)).write_bytes(content)
        try:
            record = Disk(path.parent, shared=False).read(path, model, "save")
        except LeaveAlone:
            raise Fault("browser_save_newer", file=name) from None
    if record is None:
        raise Fault("browser_save_damaged", file=name)
    return record


def _installed(name: str, files: dict[str, bytes]) -> tuple[Installed, dict[str, bytes]]:
    """What the desktop would install, with each file by its path in the home folder."""
    with TemporaryDirectory() as scratch:
        folder, home = Path(scratch, "given", name), Path(scratch, "home")
        try:
            write_files(folder, files.items())
            return install(folder, home), _files_in(home)
        except OSError as error:
            raise Fault("browser_unreadable") from error
        except Fault as fault:
            line = "browser_pack_broken" if fault.line == "pack_broken" else fault.line
            details = {
                k: str(v).removeprefix(f"{folder.parent}/") for k, v in fault.details.items()
            }
            raise Fault(line, **details) from fault


def _files_in(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _unpacked(uploads: Sequence[Upload]) -> Files:
    """Each file by its path, with a zip opened as a folder of its own name."""
    _refuse_too_much([len(content) if content is not None else None for _, content in uploads])
    files = {name: bytes(content or b"") for name, content in uploads}
    if len(files) == 1 and (name := next(iter(files))).lower().endswith(".zip"):
        try:
            with ZipFile(BytesIO(files[name])) as archive:
                members = [member for member in archive.infolist() if not member.is_dir()]
                _refuse_too_much([member.file_size for member in members])
                files = {f"{name[:-4] or 'pack'}/{it.filename}": archive.read(it) for it in members}
        except (BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError) as error:
            raise Fault("browser_unreadable") from error
    paths = {PurePosixPath(name.replace("\\", "/").lstrip("/")): files[name] for name in files}
    # This leaves out "..", and so any path that would climb out of its folder.
    return {p: it for p, it in paths.items() if not any(map(_is_hidden, p.parts))}


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX"))


def _refuse_too_much(sizes: Sequence[int | None]) -> None:
    if len(sizes) > MOST_FILES or None in sizes or sum(filter(None, sizes)) > MOST_MEGABYTES * 1e6:
        raise Fault("browser_too_much", megabytes=MOST_MEGABYTES, files=MOST_FILES)

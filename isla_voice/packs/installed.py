"""The packs that a family has installed: each a checked copy, in a folder of its own."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

from isla_voice.faults import Fault, reported_as
from isla_voice.language.spelling import plain_words
from isla_voice.messages import ANY_THEME
from isla_voice.packs.folder import as_toml, write_files
from isla_voice.packs.formats import LONGEST_ID
from isla_voice.packs.loading import forget_packs, languages_of, load_pack
from isla_voice.packs.reader import STAND_IN
from isla_voice.packs.sets import set_ids
from isla_voice.packs.source import Source

MOST_INSTALLED = 20


@dataclass(frozen=True)
class Installed:
    id: str  # Its folder's name, for flags and settings in this home.
    name: str  # What the crew says to choose it. No two in a home have the same.
    path: Path
    identity: str  # The same in every home.


@dataclass(frozen=True)
class Installation:
    """What installing a pack would do."""

    source: Source
    pack: Installed
    replaces: Installed | None = None
    doubtful: bool = False  # What it replaces may be a different pack, and not an earlier version.

    def files(self) -> Iterator[tuple[str, bytes]]:
        """The copy, with each file by its path in the pack's folder."""
        source, folder = self.source, self.source.folder
        for path in folder.files():
            content = path.read_bytes()
            if path == folder.texts["pack",] and self.pack.identity != _identity(source):
                manifest = source.manifest.but(id=self.pack.identity)
                content = as_toml(manifest.model_dump(exclude_defaults=True))
            yield path.relative_to(folder.root).as_posix(), content


def identity(path: Path) -> str:
    """Which pack this is, wherever its folder lies. Raises a Fault if there is none."""
    return _identity(Source.at(path))


def installed(home: Path) -> list[Installed]:
    """One that has been damaged since keeps its id, so that it can be told of, and removed."""
    shelf, folders = _shelf(home), []
    with suppress(OSError):
        for old in shelf.glob(".*.old"):  # An install was cut short.
            if not (place := shelf / old.stem[1:]).exists():
                old.rename(place)
    with suppress(OSError):
        folders = sorted(shelf.glob("[!.]*/"))[:MOST_INSTALLED]
    packs: list[Installed] = []
    for path in folders:
        name = known_as = path.name
        with suppress(Fault):
            source = Source.at(path)
            name, known_as = source.name.strip(STAND_IN) or name, _identity(source) or known_as
        taken = {*(other.name for other in folders), *(_key(pack.name) for pack in packs)}
        packs.append(Installed(path.name, _told_apart(name, taken, path.name), path, known_as))
    return packs


def plan(path: Path, home: Path, keep_both: bool = False) -> Installation:
    """Raises a Fault if the pack cannot be played. `keep_both` spares a doubtful replacement."""
    forget_packs()
    for language in languages_of(path):
        load_pack(language, path)
    source, packs = Source.at(path), installed(home)
    if _key(source.name) in ("", ANY_THEME, *set_ids()):
        raise Fault("pack_name_taken", name=source.name)
    own, contents = _identity(source), _contents(path)
    stem = f"{own[: LONGEST_ID - 9]}--"  # Of each copy that was kept beside one of this identity.
    kin = [pack for pack in packs if pack.identity == own or pack.identity.startswith(stem)]
    old = min(kin, key=lambda pack: len(_contents(pack.path) ^ contents), default=None)
    taken = {key for pack in packs if pack != old for key in (pack.id, _key(pack.name))}
    if old:
        pack = replace(old, name=_told_apart(source.name, taken, old.id))
        # Without an id, or with one that came with a copied folder, only the contents can tell.
        is_same = bool(source.id and pack.name == old.name) or _contents(old.path) <= contents
        if is_same or not keep_both:
            return Installation(source, pack, old, doubtful=not is_same)
        taken |= {old.id, _key(old.name)}
        own = f"{stem}{crc32(repr((sorted(contents), old.identity, len(kin))).encode()) >> 4:07x}"
    if len(packs) >= MOST_INSTALLED:
        raise Fault("pack_too_many", limit=MOST_INSTALLED)
    name = _told_apart(source.name, taken)
    return Installation(source, Installed(_key(name), name, _shelf(home) / _key(name), own))


def install(path: Path, home: Path, keep_both: bool = False) -> Installed:
    """Does what `plan` says. Wherever it is cut short, the old copy or the new one is whole."""
    installation = plan(path, home, keep_both)
    place = installation.pack.path
    new, old = _beside(place, "new"), _beside(place, "old")
    try:
        _discard(old, new)
        write_files(new, installation.files())
        if place.exists():
            place.rename(old)
        new.rename(place)
        _discard(old)
    except OSError as error:
        shutil.rmtree(new, ignore_errors=True)
        raise Fault("pack_unwritable", pack=place) from error
    return installation.pack


def find(name: str, home: Path) -> Installed:
    for pack in installed(home):
        if plain_words(name) in (plain_words(pack.id), plain_words(pack.name)):
            return pack
    raise Fault("pack_not_installed", name=name)


def remove(pack: Installed) -> None:
    with reported_as(Fault("pack_unwritable", pack=pack.path), OSError):
        _discard(_beside(pack.path, "old"), pack.path)


def _identity(source: Source) -> str:
    return source.id or _key(source.name)


def _key(name: str) -> str:
    return "_".join(plain_words(name))[:LONGEST_ID]


def _told_apart(name: str, taken: Collection[str], folder: str = "") -> str:
    """The name, or else "Our stories 2". A pack keeps the number that its folder has."""
    stem = name if len(_key(name)) <= LONGEST_ID - 3 else _key(name)[:-3].replace("_", " ")
    names = [name, *(f"{stem} {number}" for number in range(2, 3 * MOST_INSTALLED))]
    return min(names, key=lambda each: (_key(each) != folder, _key(each) in taken))


def _contents(path: Path) -> set[tuple[str, ...]]:
    """What a later version of a pack would still hold: its files, its stories and its things."""
    found: set[tuple[str, ...]] = set()
    with suppress(Fault):
        source = Source.at(path)
        found |= {*source.folder.texts, *source.folder.recordings, *source.folder.pictures}
        for words in map(source.words, source.languages):
            found |= {(story.value.title, story.value.opening) for story in words.stories.values()}
            found |= {(thing.value.name,) for thing in words.things.values()}
    return found


def _discard(*folders: Path) -> None:
    """Each is renamed first, so that half of one is never taken for a pack."""
    for folder in filter(Path.exists, folders):
        shutil.rmtree(waste := folder.with_name(".waste"), ignore_errors=True)
        shutil.rmtree(folder.rename(waste))


def _beside(place: Path, ending: str) -> Path:
    return place.with_name(f".{place.name}.{ending}")


def _shelf(home: Path) -> Path:
    return home.resolve() / "packs"

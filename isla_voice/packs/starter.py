"""New packs: valid as they stand, with comments that say what to change."""

import os
import re
import secrets
from pathlib import Path

from isla_voice.faults import Fault, Misuse, reported_as
from isla_voice.packs.folder import Folder, write_files
from isla_voice.packs.formats import ENGLISH, LANGUAGE_CODE, LONGEST_NAME
from isla_voice.packs.source import built_in

STARTERS = Path(__file__).with_name("starters")
MANIFEST, WORDINGS = Path("pack.toml"), Path("wordings.toml")

Files = dict[Path, bytes]


def story() -> Files:
    return _copies(STARTERS / "story")


def theme() -> Files:
    """One file of things to write, and a manifest that needs no change."""
    return _copies(STARTERS / "theme")


def translation(language: str) -> Files:
    """Every line and phrase, to translate or to reword. A new language gets a few wordings too."""
    if not LANGUAGE_CODE.fullmatch(code := language.lower()):
        raise Misuse("pack_bad_language", language=language)
    is_new = code not in built_in().languages
    words = _copies(built_in().folder.root / (ENGLISH if is_new else code))
    del words[WORDINGS]  # A pack's wordings join the built-in ones, so a copy would add nothing.
    if is_new:
        words[WORDINGS] = (STARTERS / WORDINGS).read_bytes()
    return _copies(STARTERS / "translation") | {code / name: text for name, text in words.items()}


def write(files: Files, folder: Path) -> None:
    """Writes every file, or none if one is in the way. The pack is named after its folder."""
    title = " ".join(re.findall(r"[^\W_]+", folder.resolve().name))[:LONGEST_NAME].capitalize()
    head = (STARTERS / MANIFEST).read_text("utf-8")  # What every starter's manifest begins with.
    head = head.format(id=secrets.token_hex(8), name=title or "Our pack")
    with reported_as(Fault("pack_unwritable", pack=folder), OSError):
        if folder.is_file():
            raise Fault("pack_in_the_way", file=folder)
        for taken in filter(os.path.lexists, map(folder.joinpath, files)):
            raise Fault("pack_in_the_way", file=taken)
        write_files(folder, (files | {MANIFEST: head.encode() + files[MANIFEST]}).items())


def _copies(folder: Path) -> Files:
    paths = Folder(folder, trusted=True).texts.values()
    return {path.relative_to(folder): path.read_bytes() for path in paths}

"""One pack as it was written, before it is laid over another."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

from isla_voice import shipped
from isla_voice.faults import Fault
from isla_voice.intents import Intent
from isla_voice.messages import Command
from isla_voice.packs import formats
from isla_voice.packs.folder import Folder, Key
from isla_voice.packs.formats import LANGUAGE_FILES, TOP_FILES
from isla_voice.packs.problems import Cause, Place, Problem, Unknown
from isla_voice.packs.reader import STAND_IN, Located, Reader
from isla_voice.packs.wordings import wordings
from isla_voice.rules.components import Level


class Words:
    """One language's folder."""

    about: Located[formats.LanguageForm] | None
    things: dict[str, Located[formats.ThingForm]]
    stories: dict[str, Located[formats.StoryForm]]

    def __init__(self, folder: Folder, language: str) -> None:
        read = Reader(folder)
        file = partial(read.file, language)
        spoken = read.sections(file("commands"), "table", "commands", "keys", "manners")
        self.about = read.valid(file("language"), formats.LanguageForm)
        self.things = read.entries(file("things"), formats.ThingForm, 4 * formats.MOST_TOKENS)
        self.islands: dict[str, Located[str]] = read.entries(file("islands"), formats.Name)
        self.stories = read.entries(file("stories"), formats.StoryForm, formats.MOST_STORIES)
        self.recordings = {  # By story and part.
            (key[2], key[3]): path
            for key, path in folder.recordings.items()
            if key[:2] == (language, "recordings") and len(key) == 4
        }
        self.lines = _lines(read, language)
        self.commands = dict(_commands(read, spoken.get("commands")))
        self.keys: dict[str, Located[Intent]] = read.entries(spoken.get("keys"), formats.KeyCommand)
        self.manners = read.valid(spoken.get("manners"), formats.MannersForm)
        self.templates = list(wordings(read, language))
        self.glossary = read.entries(file("glossary"), formats.TermForm)
        self.problems = read.problems


class Source:
    def __init__(self, folder: Folder) -> None:
        self.folder, self.place = folder, folder.place
        # Read on first use, so that play pays only for the languages that it needs.
        self.words = cache(partial(Words, folder))
        self.manifest = manifest = _manifest(read := Reader(folder))
        self.id, self.name, self.replaces = manifest.id, manifest.name, manifest.replaces
        self.components = read.file("box")  # Validated once overlaid, since it may be partial.
        self.cards: dict[tuple[Level, str], Located[formats.CardForm]] = {
            (Level(level), key): card
            for level, cards in read.sections(read.file("cards"), "level", *Level).items()
            for key, card in read.entries(cards, formats.CardForm).items()
        }
        self.sounds = {
            key[1]: path for key, path in folder.recordings.items() if key[:-1] == ("sounds",)
        }
        self.pictures = {key[1]: path for key, path in folder.pictures.items()}
        codes = sorted({key[0] for key in folder.texts if _in_a_language(key)})
        self.languages = tuple(codes[: formats.MOST_LANGUAGES])
        for code in codes[formats.MOST_LANGUAGES :]:
            cause = f"A pack holds at most {formats.MOST_LANGUAGES} languages. Split it."
            read.report(Place(folder.root / code), cause)
        self.problems = [*folder.problems, *read.problems, *_strays(folder)]

    @classmethod
    def at(cls, path: Path) -> Self:
        """The pack in a folder, which may also be named by its `pack.toml`."""
        with suppress(OSError, RuntimeError, ValueError):
            root = path.resolve()
            if root.name.lower().startswith("pack.") and root.is_file():
                root = root.parent
            # Looked for first, so that a wrong path does not list a whole home folder.
            if any(root.glob("[Pp][Aa][Cc][Kk].*")):
                return cls(Folder(root))
        raise Fault("pack_missing", pack=path)

    def has(self, *key: str) -> bool:
        return key in self.folder.texts

    def holds(self, place: Place) -> bool:
        return place.file.is_relative_to(self.folder.root)


@cache
def built_in() -> Source:
    return Source(Folder(shipped.CONTENT, trusted=True))


def _manifest(read: Reader) -> formats.ManifestForm:
    if ("pack",) not in read.folder.texts:
        read.report(read.folder.place("pack"), "This file is missing. Copy one from a starter.")
    written = read.file("pack")
    version = written and written.value.get("format")
    if isinstance(version, int) and version > formats.FORMAT:
        raise Fault("pack_too_new", pack=read.folder.root)
    manifest = read.valid(written, formats.ManifestForm)
    return manifest.value if manifest else formats.ManifestForm(format=1, name=STAND_IN)


def _lines(read: Reader, language: str) -> dict[str, Located[formats.LineForm]]:
    lines: dict[str, Located[formats.LineForm]] = {}
    for key in (key for key in read.folder.texts if key[:-1] == (language, "lines")):
        if len(lines) >= formats.MOST_ENTRIES:
            cause = f"A language holds at most {formats.MOST_ENTRIES} lines. Remove some."
            read.report(read.folder.place(*key), cause)
            break
        for name, part in read.parts(read.file(*key)):
            if name in lines:
                other = lines[name].place.file.name
                cause = f"This line is also in {other}, which the game uses. Remove one of the two."
                read.report(part.place, cause, harmless=True)
            elif line := _line(read, part):
                lines[name] = line
    return lines


def _line(read: Reader, part: Located[Any]) -> Located[formats.LineForm] | None:
    if isinstance(part.value, dict):
        return read.valid(part, formats.LineForm)
    texts = read.valid(part, formats.Wordings)
    return texts and Located(formats.LineForm.model_construct(wordings=texts.value), part.place)


def _commands(
    read: Reader, table: Located[Any] | None
) -> Iterator[tuple[Command, Located[list[str]]]]:
    for intent, part in read.sections(table, "command", *Intent).items():
        if isinstance(part.value, dict):
            for slot, phrases in read.entries(part, formats.Phrases, formats.MOST_TOKENS).items():
                yield Command(intent, slot), phrases
        elif plain := read.valid(part, formats.Phrases):
            yield Command(intent), plain


def _in_a_language(key: Key) -> bool:
    return len(key) > 1 and bool(formats.LANGUAGE_CODE.fullmatch(key[0]))


def _strays(folder: Folder) -> Iterator[Problem]:
    """Text files that the game would never open."""
    used = [key for key in folder.texts if not _why_stray(key)]
    for key, path in folder.texts.items():
        if cause := _why_stray(key):
            yield Place(path).problem(cause, harmless=not _is_only_copy(key, used))


def _why_stray(key: Key) -> Cause | None:
    name = key[-1]
    if len(key) == 1 and name in LANGUAGE_FILES:
        return "This file belongs in a language's folder. Move it into one, such as en."
    if len(key) == 1:
        return None if name in TOP_FILES else Unknown("pack file", name, TOP_FILES)
    if not _in_a_language(key):
        return "This folder is no language. Name it with a code of two or three letters, like en."
    if len(key) == 2 and name in TOP_FILES:
        return "This file serves every language. Move it up, beside pack.toml."
    if len(key) == 2:
        return None if name in LANGUAGE_FILES else Unknown("language file", name, LANGUAGE_FILES)
    return None if key[1:-1] == ("lines",) else "Only lines have a folder. Move this into lines."


def _is_only_copy(stray: Key, used: list[Key]) -> bool:
    """Whether play would lack what a file holds, as with "storys", but not "stories - Copy"."""
    name = "lines" if "lines" in stray else stray[-1]
    names = (*TOP_FILES, *LANGUAGE_FILES, "lines")
    meant = {*get_close_matches(name, names, cutoff=0.7), *(n for n in names if n in name)}
    if _in_a_language(stray):
        used = [key for key in used if len(key) == 1 or key[0] == stray[0]]
    return bool(meant) and not any(meant.intersection(key) for key in used)

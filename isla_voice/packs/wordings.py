"""Reads a language's wordings.toml, and migrates the templates.toml that came before it."""

import re
from collections.abc import Iterator
from typing import Any

from isla_voice.intents import KEEP_OR_DISCARD, Intent
from isla_voice.language.pack import (
    ANYWHERE,
    ASKED,
    AT,
    CLASSES,
    LOOSE,
    NEVER,
    OPINION,
    TALK,
)
from isla_voice.language.template import DOUBTFUL
from isla_voice.packs import formats
from isla_voice.packs.reader import Located, Reader

Entry = tuple[str, str, Located[list[str]]]  # After its key, and its intent or class.

# Packs may hold hints for the recogniser, some in sections of their own. They are passed over.
_HINTS, _SECTIONS = "hints", (TALK, *Intent, "before", "after")
# templates.toml had a table for each of today's keys, and kept every class under [words].
_OLD_TABLES: dict[str, str] = {
    "words": CLASSES,
    "answers": ASKED,
    "opinions": OPINION,
    "anywhere": ANYWHERE,
    "answer_cues": LOOSE,
    "cues": LOOSE,
    "hints": _HINTS,
    "more_hints": _HINTS,
    **{topic.value: key for topic, key in AT.items()},
}
_OLD_CLASSES = {
    "keep_it": "keep.it",
    "throw_it": "discard.it",
    "was_there": "keep.was_there",
    "not_there": "discard.not_there",
    "about": "story.about",
    "nickname": "throw_back.nickname",
}


def wordings(read: Reader, language: str) -> Iterator[Entry]:
    for name, entries in (("wordings", _entries), ("templates", _migrated)):
        file = read.file(language, name)
        if file and len(str(file.value)) > (most := formats.MOST_TEMPLATE_TEXT):
            read.report(file.place, f"This holds over {most} characters of templates. Remove some.")
        else:
            yield from (entry for entry in entries(read, file) if entry[0] != _HINTS)


def _entries(read: Reader, file: Located[Any] | None) -> Iterator[Entry]:
    sections = read.sections(file, "command", CLASSES, *_SECTIONS)
    for name, texts in read.entries(sections.pop(CLASSES, None), formats.Templates).items():
        yield CLASSES, name, texts
    for intent, section in sections.items():
        keys = [CLASSES, ASKED, ANYWHERE, LOOSE, *AT.values(), NEVER, _HINTS]
        parts = read.sections(section, "key", *keys, *[OPINION] * (intent in KEEP_OR_DISCARD))
        for name, texts in read.entries(parts.pop(CLASSES, None), formats.Templates).items():
            yield CLASSES, f"{intent}.{name}", texts
        for key, part in parts.items():
            if valid := read.valid(part, formats.Templates):
                yield key, intent, valid


def _migrated(read: Reader, file: Located[Any] | None) -> Iterator[Entry]:
    for table, section in read.sections(file, "table", *_OLD_TABLES).items():
        is_classes = table == CLASSES
        parts = read.parts(section) if is_classes else read.sections(section, "command", *_SECTIONS)
        for name, part in dict(parts).items():
            if valid := read.valid(part, formats.Templates):
                texts = Located(_migrated_texts(table, valid.value), valid.place)
                yield _OLD_TABLES[table], _OLD_CLASSES.get(name, name), texts


def _migrated_texts(table: str, texts: list[str]) -> list[str]:
    if _OLD_TABLES[table] == LOOSE:  # Each was looked for among other words.
        texts = [f"{DOUBTFUL} ... ({text.lstrip(DOUBTFUL)}) ..." for text in texts]
    return [
        re.sub(r"(?<=<)\w+(?=>)", lambda name: _OLD_CLASSES.get(name[0], name[0]), text.lower())
        for text in texts
    ]

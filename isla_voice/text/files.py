"""Reads a text file, as Notepad and TextEdit really save one."""

import math
import re
from codecs import BOM_UTF8
from pathlib import Path

from isla_voice.faults import Fault, reported_as
from isla_voice.text.plain import without_controls

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]  # The last takes any byte.
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")


class Unreadable(Fault):
    """Its details always hold `file`, and `line` too (from 1) when one line is to blame."""

    def __init__(self, cause: str, path: Path, **details: object) -> None:
        super().__init__(cause, file=without_controls(str(path)), **details)


def read_text(path: Path, limit: int, encoding: str = "") -> str:
    """A file's text, with plain newlines and no control codes."""
    data = read_bytes(path, limit)
    return without_controls(text_of(data, path, limit, encoding or encoding_of(data)))


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`."""
    with reported_as(Unreadable("file_locked", path), OSError):
        if path.is_dir():
            raise Unreadable("file_is_folder", path)
        if not path.is_file():  # Opening a pipe would wait for ever.
            raise Unreadable("file_not_text" if path.exists() else "file_missing", path)
        with path.open("rb") as file:
            return file.read(limit + 1)


def text_of(data: bytes, path: Path, limit: int, codec: str, errors: str = "replace") -> str:
    if len(data) > limit:
        raise Unreadable("file_too_big", path, kilobytes=limit // 1000)
    if data.startswith(_DOCUMENTS):
        raise Unreadable("file_rich_text", path)
    text = data.decode(codec, errors)
    if "\x00" in text:
        raise Unreadable("file_not_text", path)
    return re.sub("\r\n?|[\u2028\u2029]", "\n", text)


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes  # The game's own content does without it.

    # Shown one letter, it goes by what decodes. Shown more, it judges "€5" to be Windows-1252.
    found = from_bytes(data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS)
    return "utf_8" if data.startswith(BOM_UTF8) else found[0].encoding  # Even with a bad byte.

"""Reads the files that people write by hand, as Notepad and TextEdit really save them."""

import math
import re
import tomllib
from codecs import BOM_UTF8
from collections.abc import Callable
from pathlib import Path
from typing import Any

from isla_voice.faults import Fault, reported_as
from isla_voice.plain_text import without_controls

Toml = dict[str, Any]

DEEPEST = 8  # Brackets within brackets, or parts of one dotted key.
MOST_VALUES = 20_000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]  # The last takes any byte.
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
_STRING_OR_COMMENT = re.compile(
    r'''\#.*|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?"""
)
_QUOTE = '["“”„«»]'
_VALUE_ENDS = rf"(?=[ \xa0]*+(?:$|[\]}}#=]|,[ \xa0]*+(?:$|[\]#]|{_QUOTE})))"
# In turn: what to leave alone, a hard space or a pasted code fence, long text, good text, curly
# text, the rest of a line.
_TYPED = re.compile(
    rf"\#.*|'[^'\n]*+'|(?P<space>[\xa0\u202f]|^```\w*+$)"
    rf"|{_QUOTE}{{3}}(?P<long>[\s\S]*?)(?P<closed>{_QUOTE}{{3}}(?!{_QUOTE})|\Z)"
    rf'|"(?:[^"\\\n]|\\.)*+"{_VALUE_ENDS}'
    rf'|{_QUOTE}(?P<short>(?:(?!{_QUOTE} ++{_QUOTE})[^"\n])*?){_QUOTE}{_VALUE_ENDS}|{_QUOTE}.*',
    re.MULTILINE,
)
# How tomllib's complaints begin, and the line that explains each.
_CAUSES = {
    "Cannot overwrite": "file_repeats",
    "Cannot declare": "file_repeats",
    "Duplicate": "file_repeats",
    "Illegal character": "file_open_quote",
    "Unterminated string": "file_open_quote",
    "Expected newline": "file_runs_on",
    "Invalid value": "file_bad_value",
    "Unclosed array": "file_open_list",
    "Unescaped": "file_backslash",
    "Invalid hex": "file_backslash",
}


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


def straightened(text: str) -> str:
    """With straight quotes, where a word processor has put its own."""
    return _TYPED.sub(_straighten, text)


def mended(text: str, path: Path, mend: Callable[[str], str] = straightened) -> tuple[str, Toml]:
    """The text, mended if it is not TOML as it stands, and its table with keys in lower case."""
    try:
        return text, _parse(text, path)
    except Unreadable:
        if (better := mend(text)) == text:
            raise
    return better, _parse(better, path)


def _straighten(typed: re.Match[str]) -> str:
    if typed["space"]:
        return " "
    if typed["long"] is not None and typed["closed"]:
        return f'"""{typed["long"]}"""'
    if typed["short"] is not None:
        return '"' + typed["short"].strip("\xa0\u202f") + '"'
    return typed[0]


def _parse(text: str, path: Path) -> Toml:
    _refuse_costly(text, path)
    try:
        table: Toml = _tidy(tomllib.loads(text), path)
    except ValueError as error:
        complaint = str(error)
        cause = next((c for start, c in _CAUSES.items() if complaint.startswith(start)), None)
        raise Unreadable(cause or "file_syntax", path, line=_line(complaint, text)) from error
    return table


def _line(complaint: str, text: str) -> int:
    if place := re.search(r"\(at line (\d+), column \d+\)$", complaint):
        return int(place[1])
    left_open = complaint.startswith("Unterminated") and text.count('"""') % 2
    return text.count("\n", 0, text.rfind('"""') if left_open else len(text.rstrip())) + 1


def _refuse_costly(text: str, path: Path) -> None:
    """tomllib recurses on brackets, and needs a lot of memory for tables and dotted keys."""
    bare = _STRING_OR_COMMENT.sub(lambda skipped: "\n" * skipped[0].count("\n"), text)
    if sum(map(bare.count, "[{.,=")) > MOST_VALUES:
        raise Unreadable("file_too_full", path, limit=MOST_VALUES)
    line, depth, dots = 1, 0, 0
    for sign in re.findall(r"[\[\]{}.,=\n]", bare):
        line += sign == "\n"
        depth += (sign in "[{") - (sign in "]}")
        dots = dots + 1 if sign == "." else 0
        if depth > DEEPEST or dots >= DEEPEST:
            raise Unreadable("file_too_deep", path, line=line, limit=DEEPEST)


def _tidy(value: Any, path: Path) -> Any:
    """Escapes can spell control codes that the raw text did not hold."""
    if isinstance(value, str):
        return without_controls(value)
    if isinstance(value, list):
        return [_tidy(item, path) for item in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for written, item in value.items():
        key = without_controls(written).lower()
        if key in table:
            raise Unreadable("file_repeats_name", path, name=key)
        table[key] = _tidy(item, path)
    return table

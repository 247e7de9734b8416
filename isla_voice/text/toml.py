"""Parses TOML that was typed in a word processor, and names the line that cannot be read."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from isla_voice.text.files import Unreadable
from isla_voice.text.plain import without_controls

Toml = dict[str, Any]

DEEPEST = 8  # Brackets within brackets, or parts of one dotted key.
MOST_VALUES = 20_000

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

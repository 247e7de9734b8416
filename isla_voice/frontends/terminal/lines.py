"""Lines from standard input, however they were typed or saved."""

import codecs
import os
import sys
from collections.abc import Iterator
from itertools import chain

from isla_voice.text.files import encoding_of

LONGEST_LINE = 1000  # Characters. The rest of a longer line is dropped; it is no command anyway.


def typed_lines(space_ends_empty_line: bool = False) -> Iterator[str]:
    line, after_return = "", False
    for letter in chain.from_iterable(_typed_text()):
        if letter == "\n" and after_return:
            pass
        elif letter in "\r\n" or (letter == " " and space_ends_empty_line and not line):
            yield line
            line = ""
        elif letter in "\b\x7f":
            line = line[:-1]
        elif len(line) < LONGEST_LINE and letter != "\ufeff":
            line += letter
        after_return = letter == "\r"
    if line:
        yield line


def _typed_text() -> Iterator[str]:
    chunks = _chunks()
    first = next(chunks, b"")
    encoding = sys.stdin.encoding if os.isatty(0) else encoding_of(first)
    return codecs.iterdecode(chain([first], chunks), encoding, "replace")


def _chunks() -> Iterator[bytes]:
    # Unbuffered, since Python cannot shut down while a thread waits inside a buffered reader.
    try:
        if sys.platform == "win32" and sys.stdin.isatty():
            yield from (line.encode(errors="replace") for line in sys.stdin)  # Keeps accents.
        else:
            yield from iter(lambda: os.read(0, 65_536), b"")
    except OSError:
        return

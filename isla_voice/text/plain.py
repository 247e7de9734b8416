"""Makes people's own text safe to print and to say."""

import re
import unicodedata

# Terminal codes, and the invisible marks that reorder or hide text.
_CONTROLS = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|"
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
# Composed in short runs, since a long pile of accents takes quadratic time.
_ACCENTED = re.compile("[\x00-\xff]?[^\x00-\xff]{1,100}")


def without_controls(text: str) -> str:
    return _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), _CONTROLS.sub("", text))


def one_line(text: str) -> str:
    """Safe to print and to say, even a file's name that holds bytes which are not text."""
    return " ".join(without_controls(text.encode(errors="replace").decode()).split())

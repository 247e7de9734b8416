"""A line of the crew's, split into the words that templates are matched against."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

_CLAUSE_BREAK = re.compile(r"[,.;:!?¡¿…—–]|\s-")
_SENTENCE_BREAK = re.compile("[.!?¡¿]")
JOINERS = ("'", "’", "‘", "`", "´", "-")


@dataclass(frozen=True)
class Token:
    text: str  # As written, with the apostrophe or hyphen that joins it to the token before.
    form: str  # As compared.
    clause: int
    opens_sentence: bool  # So its capital says nothing.

    @property
    def is_joined(self) -> bool:
        return self.text.startswith(JOINERS)


def tokens(text: str, form: Callable[[str], str]) -> list[Token]:
    """An apostrophe parts two tokens, so that "l'île" holds "île"."""
    found: list[Token] = []
    clause, gap = 0, ""
    for is_word, signs in groupby(unicodedata.normalize("NFC", text), _is_in_a_word):
        run = "".join(signs)
        if not is_word:
            clause, gap = clause + bool(_CLAUSE_BREAK.search(run)), run
        elif form(run):
            joiner = gap if found and gap in JOINERS else ""
            opens = not found or bool(_SENTENCE_BREAK.search(gap))
            found.append(Token(joiner + run, form(run), clause, opens))
    return found


def _is_in_a_word(sign: str) -> bool:
    """To `re`, the vowel signs of राम are no letters."""
    return unicodedata.category(sign)[0] in "LMN"

"""Whisper's byte-pair encoding. The library for browsers needs 55 MB to load its vocabulary."""

import re
from collections.abc import Sequence
from itertools import pairwise

from isla_voice.ports.speech import Tokens

_WORD = re.compile(r"'(?:[stmd]|re|ve|ll)| ?[^\W\d_]+| ?\d+| ?(?:[^\s\w]|_)+|\s+(?!\S)|\s+")


class Tokenizer:
    def __init__(self, spellings: Sequence[str]) -> None:
        """Each token's bytes, as Latin-1. The earlier a token, the sooner its halves are joined."""
        self._spellings = spellings
        self._tokens = {spelling: token for token, spelling in enumerate(spellings)}

    def tokens(self, text: str) -> Tokens:
        return tuple(token for word in _WORD.findall(text) for token in self._split(word))

    def text(self, tokens: Tokens) -> str:
        """Whisper's own markers are left out."""
        pieces = (self._spellings[token] for token in tokens if token < len(self._spellings))
        return "".join(pieces).encode("latin-1").decode(errors="replace")

    def _split(self, word: str) -> list[int]:
        known, pieces = self._tokens, list(word.encode(errors="replace").decode("latin-1"))
        while joins := [
            (known[pair], at)
            for at, pair in enumerate(map("".join, pairwise(pieces)))
            if pair in known
        ]:
            token, at = min(joins)
            pieces[at : at + 2] = [self._spellings[token]]
        return [known[piece] for piece in pieces]

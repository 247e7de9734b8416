"""Whisper, on the graphs that the page runs."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import islice
from typing import Any

import numpy as np

from isla_voice.frontends.browser.ports import Models
from isla_voice.frontends.browser.tokenizer import Tokenizer
from isla_voice.ports.speech import Decoding, Encoded, Features, Logs, Tokens

_MOST_GUESSES = 12
_MOST_ROWS = 32  # In one run of the decoder. A row needs half a megabyte.


class Rule(IntEnum):
    """Which tokens may come next. The decoder's graph knows them."""

    FIRST = 0
    LATER = 1
    FORCED = 2  # As on the desktop, a token is weighed against other text, not against stopping.


class Whisper:
    """Its `language` may be changed between sounds."""

    def __init__(self, models: Models, vocabulary: Mapping[str, Any], silence: Encoded) -> None:
        self.silence = silence
        self.language = "en"
        self._models = models
        self._tokenizer = Tokenizer(vocabulary["spellings"])
        self._markers = vocabulary["markers"]
        self._end = self._markers["<|endoftext|>"]
        self._endings = [self.tokens(mark) for mark in ".!"]
        self._expected: list[Tokens] = []
        self._projected: dict[str, Encoded] = {}

    def knows(self, language: str) -> bool:
        return f"<|{language}|>" in self._markers

    def expect(self, phrases: Iterable[str]) -> None:
        """The first few are transcribed sooner, though they are no likelier to be."""
        likeliest = islice(phrases, _MOST_GUESSES)
        self._expected = [self.tokens(f" {text[:1].upper()}{text[1:]}") for text in likeliest]

    def tokens(self, text: str) -> Tokens:
        return self._tokenizer.tokens(text)

    def text(self, tokens: Tokens) -> str:
        return self._tokenizer.text(tokens)

    async def encode(self, features: Features) -> Encoded:
        encoded = await self._models.encode(features.ravel(), len(features))
        return np.asarray(encoded, np.float32).reshape(-1, self.silence.shape[1])

    async def transcribe(self, sound: Encoded, most_tokens: int) -> Decoding:
        """Each run of the decoder also tries guesses at what follows. A right one saves a run."""
        tokens: Tokens = ()
        logs: list[float] = []
        best_after: dict[Tokens, tuple[int, float]] = {}
        while len(tokens) < most_tokens:
            if tokens not in best_after:
                texts = self._guesses(tokens)
                rules = [Rule.LATER if text else Rule.FIRST for text in texts]
                rows = await self._decode(sound, texts, rules)
                best = zip(rows["best"], rows["best_logs"], strict=True)
                best_after = dict(zip(texts, best, strict=True))
                if not tokens:
                    openings = np.asarray(rows["first_row"], np.float32)
            token, log = best_after[tokens]
            if token == self._end:
                break
            tokens += (token,)
            logs.append(log)
        return Decoding(tokens, np.array(logs), openings)

    async def force(self, sound: Encoded, texts: Sequence[Tokens]) -> list[Logs]:
        """Texts that begin alike share that work."""
        steps = [[(text[:at], token) for at, token in enumerate(text)] for text in texts]
        every_step = sorted({step for text in steps for step in text})
        starts = sorted({start for start, _ in every_step})
        logs: dict[tuple[Tokens, int], float] = {}
        for first in range(0, len(starts), _MOST_ROWS):
            batch = starts[first : first + _MOST_ROWS]
            wanted = [(start, token) for start, token in every_step if start in batch]
            picks = [(batch.index(start), min(token, self._end - 1)) for start, token in wanted]
            rows = await self._decode(sound, batch, [Rule.FORCED] * len(batch), picks)
            logs.update(zip(wanted, rows["picked"], strict=True))
        return [np.array([logs[step] for step in text]) for text in steps]

    def _guesses(self, tokens: Tokens) -> list[Tokens]:
        """`tokens`, and then what they may grow into."""
        texts = [text for text in self._expected if text[: len(tokens)] == tokens]
        if tokens and tokens[-1] in tokens[:-1]:  # Whisper often repeats itself.
            texts.append(tokens + tokens[tokens.index(tokens[-1]) + 1 :])
        guesses = [tokens]
        for text in texts or [tokens]:
            guesses += (text[:end] for end in range(len(tokens), len(text) + 1))
            guesses += (text + ending for ending in self._endings)
        return list(dict.fromkeys(guesses))[:_MOST_GUESSES]

    async def _decode(
        self,
        sound: Encoded,
        texts: Sequence[Tokens],
        rules: Sequence[Rule],
        picks: Sequence[tuple[int, int]] = ((0, 0),),
    ) -> Mapping[str, Any]:
        """There is a row for what follows each text. A pick is a row and a token."""
        name = "silence" if sound is self.silence else "speech"
        if self._projected.get(name) is not sound:
            self._projected[name] = sound  # The page goes on with it even if this is cancelled.
            await self._models.project(name, sound.ravel(), len(sound))
        task = ("startoftranscript", self.language, "transcribe", "notimestamps")
        prompt = tuple(self._markers[f"<|{marker}|>"] for marker in task)
        wholes = [prompt + text for text in texts]
        tree = sorted({whole[: at + 1] for whole in wholes for at in range(len(whole))})
        inputs = {
            "tokens": [branch[-1] for branch in tree],
            "positions": [len(branch) - 1 for branch in tree],
            "sees": [branch[: len(other)] == other for branch in tree for other in tree],
            "asked": [tree.index(whole) for whole in wholes],
            "rules": rules,
            "picks": picks,
        }
        flat = [(key, np.array(values, np.int32).ravel()) for key, values in inputs.items()]
        return await self._models.decode(name, flat)

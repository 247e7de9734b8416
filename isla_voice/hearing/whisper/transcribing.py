"""Whisper on a few seconds of sound, instead of its usual thirty.

A short window is ten times as quick, but the decoder then misses the silence that tells it to
stop, and repeats itself. So a thin sample of encoded silence stands in for the other seconds.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from isla_voice.hearing.whisper.features import BANDS, FRAMES_A_SECOND, log_mel
from isla_voice.language.spelling import letters, without_repeats
from isla_voice.ports.speech import Encoded, Features, Logs, Tokens, WhisperModel
from isla_voice.sound.samples import HEARING_RATE, Samples

_FULL_WINDOW = 30  # Seconds, as are the next three.
_SHORTEST_WINDOW = 3.0
_BEFORE = 0.4  # Whisper is surer of a word that does not open the window.
_AFTER = 1.0
_SILENT_BAND = -0.6  # What `log_mel` gives for silence beside speech.
_THINNING, _THINNING_AGAIN = 8, 2  # Installed models hold silence that was thinned once.

_FEWEST_TOKENS, _TOKENS_A_SECOND = 7, 5
_ENDS_A_SENTENCE = (".", "!", "?")
_LONGEST_TEXT = 100  # Tokens. The decoder has no position for one beyond 448.


@dataclass(frozen=True)
class Transcript:
    text: str
    tokens: Tokens
    logs: Logs  # Of each token.
    openings: Logs  # Of every token that the text could have begun with.
    repeats: bool  # Whisper wrote the text, or its end, over and over. This is its first saying.


async def encode_silence(encoder: Callable[[Features], Awaitable[Encoded]]) -> Encoded:
    window = np.full((BANDS, _FULL_WINDOW * FRAMES_A_SECOND), _SILENT_BAND, np.float32)
    return (await encoder(window))[::_THINNING]


async def encode(model: WhisperModel, utterance: Samples) -> Encoded:
    centred = utterance - utterance.mean() if len(utterance) else utterance
    sound = np.pad(centred, (round(_BEFORE * HEARING_RATE), 0))
    seconds = min(max(_SHORTEST_WINDOW, len(sound) / HEARING_RATE + _AFTER), _FULL_WINDOW)
    encoded = await model.encode(log_mel(sound, seconds))
    return np.concatenate([encoded, model.silence[len(encoded) // _THINNING :: _THINNING_AGAIN]])


async def transcribe(model: WhisperModel, sound: Encoded, seconds: float) -> Transcript:
    most_tokens = int(_FEWEST_TOKENS + _TOKENS_A_SECOND * seconds)
    decoding = await model.transcribe(sound, most_tokens)
    tokens, words = decoding.tokens, model.text(decoding.tokens).split()
    ran_on = len(tokens) >= most_tokens
    once = _before_loop(words) if ran_on else len(without_repeats([*map(letters, words)]))
    if repeats := once < len(words):
        words = words[:once]
        tokens = tokens[: len(tokens_of(model, " ".join(words)))]
    logs = decoding.logs[: len(tokens)]
    return Transcript(" ".join(words), tokens, logs, decoding.openings, repeats)


def _before_loop(words: Sequence[str]) -> int:
    """How many words a decoder that never stopped wrote before it went round again."""
    spelt = [*map(letters, words)]
    whole = spelt[:-1]  # The last may be cut.
    for start in range(len(whole)):  # It may have gone round its last sentence only.
        if (end := start + len(without_repeats(whole[start:]))) < len(whole):
            return end
    # A long sentence leaves room for only the beginning of its repeat.
    ends = [at for at, word in enumerate(words[:-1], 1) if word.endswith(_ENDS_A_SENTENCE)]
    for start, end in combinations([0, *ends], 2):
        if "".join(spelt[start:end]).startswith("".join(spelt[end:])):
            return end
    return len(words)


def tokens_of(model: WhisperModel, text: str) -> Tokens:
    return model.tokens(f" {text}")[:_LONGEST_TEXT]

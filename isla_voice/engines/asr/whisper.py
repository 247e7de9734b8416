"""Whisper on CTranslate2."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import numpy.typing as npt
from tokenizers import Tokenizer

from isla_voice.awaiting import run_blocking
from isla_voice.faults import Fault, reported_as
from isla_voice.hearing.whisper.scoring import PhraseScorer
from isla_voice.hearing.whisper.transcribing import encode_silence
from isla_voice.ports.speech import Decoding, Encoded, Features, Logs, Tokens

_SILENCE_FILE = "silence.npy"
_DAMAGE = (OSError, ValueError, RuntimeError, EOFError, MemoryError)


class WhisperRecogniser(PhraseScorer):
    def __init__(self, model_folder: Path, language: str) -> None:
        with reported_as(Fault("model_damaged", name=model_folder.name), *_DAMAGE):
            super().__init__(NativeWhisper(model_folder, language))


class NativeWhisper:
    def __init__(self, folder: Path, language: str) -> None:
        self._model = load_model(folder)
        self.silence: Encoded = np.load(folder / _SILENCE_FILE)[0]
        self._tokenizer = Tokenizer.from_file(folder / "tokenizer.json").compile()
        names = ("startoftranscript", language, "transcribe", "notimestamps")
        self._prompt = [self._tokenizer.token_to_id(f"<|{name}|>") for name in names]
        if None in self._prompt:
            raise Fault("recogniser_lacks_language", name=folder.name, language=language)

    def tokens(self, text: str) -> Tokens:
        encoding = self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True
        )
        return tuple(encoding.ids)

    def text(self, tokens: Tokens) -> str:
        return str(self._tokenizer.decode(tokens))

    async def encode(self, features: Features) -> Encoded:
        return await _encode(self._model, features)

    async def transcribe(self, sound: Encoded, most_tokens: int) -> Decoding:
        (result,) = self._model.generate(
            view(sound[None]),
            [self._prompt],
            beam_size=1,
            max_length=2 * most_tokens,  # CTranslate2 keeps half of it for a prompt.
            return_logits_vocab=True,
        )
        tokens = tuple(result.sequences_ids[0])
        steps = [_log_softmax(np.array(logits)) for logits in result.logits[0]]
        logs = np.array([step[token] for step, token in zip(steps, tokens, strict=False)])
        return Decoding(tokens, logs, steps[0])

    async def force(self, sound: Encoded, texts: Sequence[Tokens]) -> list[Logs]:
        """From `align`, which is meant for timing words."""
        if not texts:
            return []
        results = self._model.align(
            view(np.stack([sound] * len(texts))),
            self._prompt[:-1],  # It adds the last itself.
            list(map(list, texts)),
            num_frames=4,
            median_filter_width=1,
        )
        return [np.log(np.maximum(result.text_token_probs, 1e-12)) for result in results]


def load_model(folder: Path) -> Any:
    # A second thread gains little on so small a model, and would take the core that speaks.
    return ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)


def view(array: npt.NDArray[np.float32]) -> Any:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(array))


def save_silence(folder: Path) -> None:
    """Done once, on conversion, because it takes a second."""
    silence = run_blocking(encode_silence(partial(_encode, load_model(folder))))
    np.save(folder / _SILENCE_FILE, silence[None])


async def _encode(model: Any, features: Features) -> Encoded:
    encoded: Encoded = np.array(model.encode(view(features[None])))[0]
    return encoded


def _log_softmax(logits: npt.NDArray[np.float32]) -> Logs:
    shifted = logits - logits.max()
    logs: Logs = shifted - np.log(np.exp(shifted).sum())
    return logs

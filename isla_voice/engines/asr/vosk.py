"""Vosk, with the phrases as its grammar and an open decode to keep that grammar honest."""

import contextlib
import json
import re
import sys
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from isla_voice.faults import Fault, reported_as
from isla_voice.language.similarity import likeness
from isla_voice.language.spelling import letters, without_repeats
from isla_voice.ports.speech import Recognition
from isla_voice.sound.samples import HEARING_RATE, Samples

with reported_as(Fault("recogniser_will_not_load", name="Vosk"), ImportError, OSError):
    import vosk

_OTHER_SPEECH = "[unk]"
_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")
_ONLY_ERRORS = -2
_PEAK = 16_000
_MARGIN = HEARING_RATE // 5  # Kaldi clips a word that touches either end.

# A grammar turns any speech into its own words, so the open decode must sound this much alike.
# One letter makes a short word another word, so short phrases must agree more closely.
_AGREEMENT, _MORE_IF_ONE_LETTER = 0.6, 0.7
_CHANCES = (-0.4, 0, 0.3), (0, 0.85, 0.99)  # By how much it agrees more than that.


class VoskRecogniser:
    def __init__(self, model_folder: Path) -> None:
        vosk.SetLogLevel(_ONLY_ERRORS)
        # Vosk raises nothing more exact.
        with reported_as(Fault("model_damaged", name=model_folder.name), Exception):
            self._model = _open(model_folder)
            self._open_decoder = vosk.KaldiRecognizer(self._model, HEARING_RATE)
        self._grammar = lru_cache(maxsize=4)(self._compile)
        self._transcribe = lru_cache(maxsize=1)(partial(_decode, self._open_decoder))

    async def recognise(
        self, utterance: Samples, phrases: Sequence[str], matters: Callable[[str], object] = bool
    ) -> Recognition:
        scaled = utterance * (_PEAK / max(float(np.abs(utterance).max(initial=0)), 1e-4))
        sound = np.pad(scaled, _MARGIN).astype(np.int16).tobytes()
        transcript = self._transcribe(sound)
        spoken, decoder = self._grammar(tuple(phrases))
        phrase = spoken.get(_once(_decode(decoder, sound))) if spoken else None
        if phrase is None:
            return Recognition(transcript, {})
        return Recognition(transcript, {phrase: _chance(phrase, transcript)})

    def unknown_words(self, phrases: Sequence[str]) -> list[str]:
        words = (word for phrase in phrases for word in self._words(phrase))
        return [word for word in dict.fromkeys(words) if not self._knows(word)]

    def _compile(self, phrases: tuple[str, ...]) -> tuple[dict[str, str], Any]:
        """Each phrase by the words that the model would write for it, and a decoder of those.

        Vosk would drop an unknown word and so match the rest of its phrase. It dies on an empty
        grammar, and does not read JSON's escapes.
        """
        spoken = {
            " ".join(words): phrase
            for phrase in reversed(phrases)
            if (words := self._words(phrase)) and all(map(self._knows, words))
        }
        if not spoken:
            return spoken, None
        grammar = json.dumps([*spoken, *filter(self._knows, [_OTHER_SPEECH])], ensure_ascii=False)
        return spoken, vosk.KaldiRecognizer(self._model, HEARING_RATE, grammar)

    def _words(self, phrase: str) -> list[str]:
        """Models differ on whether "garde-le" and "l'histoire" are one word or two."""
        written = _WORD.findall(unicodedata.normalize("NFC", phrase).lower().replace("’", "'"))
        return [
            part
            for word in written
            for part in ([word] if self._knows(word) else re.findall("[^'-]+'?", word))
        ]

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)


def _open(folder: Path) -> Any:
    if sys.platform != "win32":
        return vosk.Model(str(folder))
    with contextlib.chdir(folder):  # There, Kaldi cannot open a path with an accent in it.
        return vosk.Model(".")


def _decode(decoder: Any, sound: bytes) -> str:
    """Given all at once, the sound is one result. A final result leaves the decoder fresh."""
    decoder.AcceptWaveform(sound)
    return str(json.loads(decoder.FinalResult())["text"])


def _chance(phrase: str, transcript: str) -> float:
    agreement = likeness(letters(phrase), letters(_once(transcript))) / 100
    needed = _AGREEMENT + _MORE_IF_ONE_LETTER / max(len(letters(phrase)), 2)
    return float(np.interp(agreement - needed, *_CHANCES))


def _once(text: str) -> str:
    return " ".join(without_repeats(text.split()))

"""Whisper on CTranslate2: a free transcript, and a score for each phrase that it might be."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import numpy as np
from rapidfuzz import fuzz
from tokenizers import Tokenizer

from isla_voice.engines.whisper_features import log_mel
from isla_voice.faults import Fault
from isla_voice.speech import HEARING_RATE, Recognition, Samples


class WhisperRecogniser:
    def __init__(self, model_folder: Path, language: str) -> None:
        try:
            self._model = ctranslate2.models.Whisper(
                str(model_folder), compute_type="int8", intra_threads=1
            )
            self._tokens = Tokenizer.from_file(model_folder / "tokenizer.json").compile()
        except (RuntimeError, ValueError, OSError) as error:
            raise Fault("model_damaged", name=model_folder.name) from error
        names = ("startoftranscript", language, "transcribe", "notimestamps")
        self._start = [self._tokens.token_to_id(f"<|{name}|>") for name in names]

    def recognise(self, utterance: Samples, phrases: Sequence[str]) -> Recognition:
        seconds = len(utterance) / HEARING_RATE
        features = log_mel(
            utterance * (0.5 / (np.abs(utterance).max() + 1e-6)), max(8, seconds + 1)
        )
        sound = self._model.encode(ctranslate2.StorageView.from_array(features[None]))
        (free,) = self._model.generate(
            sound, [self._start], beam_size=1, max_length=int(12 + 12 * seconds)
        )
        transcript = self._tokens.decode(free.sequences_ids[0]).strip()
        likely = sorted(
            phrases, key=lambda phrase: -fuzz.ratio(phrase.lower(), transcript.lower())
        )[:4]
        if not likely:
            return Recognition(transcript, {})
        forced = [
            list(
                self._tokens.encode(
                    f" {p[:1].upper()}{p[1:].rstrip('.?! ')}.", add_special_tokens=False
                ).ids
            )
            for p in likely
        ]
        copies = np.repeat(np.array(sound), len(likely), axis=0)
        results = self._model.align(
            ctranslate2.StorageView.from_array(copies),
            self._start[:3],
            forced,
            4,
            median_filter_width=1,
        )
        return Recognition(
            transcript,
            {
                p: 2.5 + float(np.log(np.add(r.text_token_probs, 1e-12)).mean())
                for p, r in zip(likely, results, strict=True)
            },
        )

    def unknown_words(self, phrases: Sequence[str]) -> list[str]:
        """None: Whisper spells any word from pieces."""
        return []

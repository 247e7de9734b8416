"""Kokoro, a warmer voice than Piper and a much slower one."""

import json
import os
from pathlib import Path
from typing import cast

import numpy as np
import piper
from piper.phonemize_espeak import ESPEAK_DATA_DIR

from isla_voice.engines.onnx import open_session
from isla_voice.engines.tts.espeak_data import readable_name
from isla_voice.engines.tts.piper import MOST_PHONEMES, Phonemes, PiperVoice
from isla_voice.faults import Fault, reported_as
from isla_voice.sound.samples import Samples

# For each language, espeak-ng's name for it and Kokoro's voice.
_VOICES = {"en": ("en-us", "af_heart"), "fr": ("fr", "ff_siwis"), "es": ("es", "ef_dora")}
_RATE = 24_000
_STYLE_SIZE = 256
_MOST_THREADS = 4


class KokoroVoice(PiperVoice):
    def __init__(self, folder: Path, language: str, style_file: Path | None = None) -> None:
        """`style_file` is another of Kokoro's voices. Any of them can speak any language."""
        accent, usual = _VOICES[language]
        # Through Piper, which starts espeak-ng once and guards it. A second start can crash it.
        config = piper.PiperConfig(0, 1, _RATE, accent, {}, piper.PhonemeType.ESPEAK)
        self._voice = piper.PiperVoice(None, config, readable_name(ESPEAK_DATA_DIR))
        with reported_as(Fault("model_damaged", name=folder.name), Exception):
            self._ids = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
            styles = np.fromfile(style_file or folder / f"{usual}.bin", "<f4")
            # A style for each number of phonemes.
            self._styles = styles.reshape(-1, 1, _STYLE_SIZE)[range(MOST_PHONEMES + 1)]
            threads = min(os.cpu_count() or 1, _MOST_THREADS)
            self._session = open_session(folder / "model_quantized.onnx", threads)

    def _say(self, phonemes: Phonemes) -> Samples:
        ids = [self._ids[phoneme] for phoneme in phonemes if phoneme in self._ids]
        inputs = {
            "input_ids": np.array([[0, *ids, 0]], np.int64),
            "style": self._styles[len(ids)],
            "speed": np.ones(1, np.float32),
        }
        return cast(Samples, self._session.run(None, inputs)[0].ravel())

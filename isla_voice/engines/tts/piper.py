"""Piper, the usual voice. It says a line a few seconds at a time."""

import json
import logging
from pathlib import Path
from typing import cast

import numpy as np
import piper
from piper.phonemize_espeak import ESPEAK_DATA_DIR

from isla_voice.engines.onnx import open_session
from isla_voice.engines.tts.espeak_data import readable_name
from isla_voice.engines.tts.postprocess import deliver, plain, trim
from isla_voice.faults import Fault, reported_as
from isla_voice.settings import language_code
from isla_voice.sound.samples import Samples

# About four seconds. Piper takes 30 MB for each second that it renders in one go.
MOST_PHONEMES = 80

_AFTER_A_SENTENCE, _AFTER_A_PIECE = 0.3, 0.12  # Seconds.
# Without its random noise, the model is clearer, and says a line the same way every time.
_STEADY = piper.SynthesisConfig(noise_scale=0, noise_w_scale=0)

logging.getLogger("piper").setLevel(logging.ERROR)  # It warns of each sound that a voice lacks.

Phonemes = list[str]


class PiperVoice:
    def __init__(self, model: Path) -> None:
        """`model` is a voice's `.onnx` file, with its `.onnx.json` beside it."""
        phonemes = readable_name(ESPEAK_DATA_DIR)
        # The errors of onnxruntime share no other base.
        with reported_as(Fault("model_damaged", name=model.stem), Exception):
            config = piper.PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
            self._voice = piper.PiperVoice(open_session(model), config, espeak_data_dir=phonemes)

    def render(self, text: str, speed: float = 1.0) -> Samples:
        config, parts = self._voice.config, [np.zeros(0, np.float32)]
        words, rate = plain(text, language_code(config.espeak_voice)), config.sample_rate
        for sentence in filter(None, self._voice.phonemize(words)):
            for piece in in_pieces(sentence):
                parts += [trim(self._say(piece)), np.zeros(round(_AFTER_A_PIECE * rate), "f4")]
            parts[-1] = np.zeros(round(_AFTER_A_SENTENCE * rate), "f4")
        return deliver(np.concatenate(parts), rate, speed)

    def close(self) -> None:
        """The model's memory goes with the last reference to it."""

    def _say(self, phonemes: Phonemes) -> Samples:
        ids = self._voice.phonemes_to_ids(phonemes)
        return cast(Samples, self._voice.phoneme_ids_to_audio(ids, _STEADY))


def in_pieces(phonemes: Phonemes) -> list[Phonemes]:
    """Cut a long sentence near its middle: after a clause if it has one, or else after a word."""
    if len(phonemes) <= MOST_PHONEMES:
        return [phonemes]

    def merit(cut: int) -> tuple[bool, bool, float]:
        after_clause, after_word = phonemes[cut - 2] in ",;:", phonemes[cut - 1] == " "
        return after_clause and after_word, after_word, -abs(cut - len(phonemes) / 2)

    cut = max(range(2, len(phonemes)), key=merit)
    return in_pieces(phonemes[:cut]) + in_pieces(phonemes[cut:])

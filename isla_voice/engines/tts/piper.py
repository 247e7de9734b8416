"""Piper, the usual voice. It says a line a few seconds at a time."""

import ctypes
import json
import logging
import platform
from pathlib import Path
from typing import cast

import numpy as np
import onnxruntime
import piper
from piper.phonemize_espeak import ESPEAK_DATA_DIR

from isla_voice.engines.tts.espeak_data import readable_name
from isla_voice.engines.tts.postprocess import deliver, plain, trim
from isla_voice.faults import Fault, reported_as
from isla_voice.settings import language_code
from isla_voice.sound.samples import Samples

# About four seconds. Piper takes 30 MB for each second that it renders in one go.
MOST_PHONEMES = 80

_AFTER_A_SENTENCE, _AFTER_A_PIECE = 0.3, 0.12  # Seconds.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_MEGABYTE = 2**20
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


def open_session(model: Path, threads: int = 2) -> onnxruntime.InferenceSession:
    _return_large_blocks()
    options = onnxruntime.SessionOptions()
    # Each of these would hold on to the memory of the longest sentence.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = options.enable_mem_reuse = False
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def in_pieces(phonemes: Phonemes) -> list[Phonemes]:
    """Cut a long sentence near its middle: after a clause if it has one, or else after a word."""
    if len(phonemes) <= MOST_PHONEMES:
        return [phonemes]

    def merit(cut: int) -> tuple[bool, bool, float]:
        after_clause, after_word = phonemes[cut - 2] in ",;:", phonemes[cut - 1] == " "
        return after_clause and after_word, after_word, -abs(cut - len(phonemes) / 2)

    cut = max(range(2, len(phonemes)), key=merit)
    return in_pieces(phonemes[:cut]) + in_pieces(phonemes[cut:])


def _return_large_blocks() -> None:
    """Have large blocks go back to the system when they are freed.

    Left alone, glibc moves them to the heap, where any small block that outlives them pins them.
    Piper frees so many that the game doubles in size within one voyage.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 4 * _MEGABYTE)
        mallopt(_M_TRIM_THRESHOLD, 16 * _MEGABYTE)

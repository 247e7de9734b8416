"""What Piper and Kokoro share: ONNX Runtime, and a line said a few seconds at a time."""

import ctypes
import platform
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import onnxruntime

from isla_voice.engines.tts.postprocess import trim
from isla_voice.samples import Samples

# About four seconds. Piper takes 30 MB for each second that it renders in one go.
MOST_PHONEMES = 80

_AFTER_A_SENTENCE, _AFTER_A_PIECE = 0.3, 0.12  # Seconds.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_MEGABYTE = 2**20

Phonemes = list[str]


def open_session(model: Path, threads: int = 2) -> onnxruntime.InferenceSession:
    _return_large_blocks()
    options = onnxruntime.SessionOptions()
    # Each of these would hold on to the memory of the longest sentence.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = options.enable_mem_reuse = False
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def say_all(
    sentences: Iterable[Phonemes], say: Callable[[Phonemes], Samples], rate: int
) -> Samples:
    parts = [np.zeros(0, np.float32)]
    for sentence in filter(None, sentences):
        for piece in in_pieces(sentence):
            parts += [trim(say(piece)), np.zeros(round(_AFTER_A_PIECE * rate), np.float32)]
        parts[-1] = np.zeros(round(_AFTER_A_SENTENCE * rate), np.float32)
    return np.concatenate(parts)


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

"""Opens a model in onnxruntime, so that it takes little memory and leaves idle cores idle."""

import ctypes
import platform
from pathlib import Path

import onnxruntime

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_MEGABYTE = 2**20


def open_session(model: Path, threads: int = 2) -> onnxruntime.InferenceSession:
    _return_large_blocks()
    options = onnxruntime.SessionOptions()
    # Each of these would hold on to the memory of the longest sentence.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = options.enable_mem_reuse = False
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _return_large_blocks() -> None:
    """Have large blocks go back to the system when they are freed.

    Left alone, glibc moves them to the heap, where any small block that outlives them pins them.
    Piper frees so many that the game doubles in size within one voyage.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _MEGABYTE)
        mallopt(_M_TRIM_THRESHOLD, 16 * _MEGABYTE)
        mallopt(_M_ARENA_MAX, 1)  # Or what one thread frees is of no use to another.

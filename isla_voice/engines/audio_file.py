"""Reads sound files, even those whose recorder never wrote down their length."""

import io
import mmap
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile
import soxr

from isla_voice.engines.downmix import Downmix
from isla_voice.faults import Fault, reported_as
from isla_voice.packs.formats import HIGHEST_RATE, LONGEST_RECORDING, MOST_CHANNELS
from isla_voice.sound.samples import HEARING_RATE, Samples

_USUAL_RATES = range(4_000, 384_001)
_BLOCK = 8192  # Frames.
_LONGEST_HEADER = 8192  # Bytes.


def read_recording(path: Path) -> Iterator[Samples]:
    """Mono blocks at HEARING_RATE, so that a recording of any length takes little memory."""
    with _opened(path) as sound:
        yield from _blocks(sound, path, HEARING_RATE)


def read_clip(path: Path, rate: int) -> Samples:
    """All of a pack's recording, in mono. Reading stops just after LONGEST_RECORDING."""
    with _opened(path) as sound:
        if sound.channels > MOST_CHANNELS or sound.samplerate > HIGHEST_RATE:
            raise Fault("recording_too_rich", file=path, kilohertz=HIGHEST_RATE // 1000)
        blocks, length = [], 0
        for block in _blocks(sound, path, rate):
            blocks.append(block)
            if (length := length + len(block)) > LONGEST_RECORDING * rate:
                break
    return np.concatenate(blocks)


def _blocks(sound: "_Stream", path: Path, rate: int) -> Iterator[Samples]:
    downmix = Downmix(sound.samplerate, sound.channels)
    resampler = soxr.ResampleStream(sound.samplerate, rate, num_channels=1)
    with reported_as(Fault("recording_unfinished", file=path), soundfile.SoundFileError):
        while len(block := sound.read(_BLOCK, dtype="float32", always_2d=True)):
            yield resampler.resample_chunk(downmix.mono(block))
    yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


@contextmanager
def _opened(path: Path) -> Iterator["_Stream"]:
    try:
        if not path.is_file():  # Opening a pipe would wait for ever.
            raise Fault("recording_unreadable" if path.exists() else "recording_missing", file=path)
        # Opened here, since soundfile would go by the name's ending and not by what is inside.
        with io.FileIO(path) as file, _Stream(_source(file), closefd=False) as sound:
            if sound.samplerate not in _USUAL_RATES:
                raise Fault("recording_rate", file=path, rate=sound.samplerate)
            if not sound.frames and path.stat().st_size > _LONGEST_HEADER:
                raise Fault("recording_unfinished", file=path)
            yield sound
    except OSError as error:
        raise Fault("file_locked", file=path) from error
    except soundfile.SoundFileError as error:
        raise Fault("recording_unreadable", file=path) from error


def _source(file: io.FileIO) -> int | mmap.mmap:
    """A WAV that states too short a length is shown with its true one, and so read to its end."""
    at = _wrong_wav_length(file)
    file.seek(0)
    if not at:
        return file.fileno()
    copy = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    copy[at : at + 4] = (min(len(copy) - at - 4, 0xFFFFFFFF) & ~1).to_bytes(4, "little")
    return copy


def _wrong_wav_length(file: io.FileIO) -> int | None:
    """Where a WAV states its length, if more sound follows the end that it states."""
    if not re.fullmatch(rb"(?s)RIFF....WAVE", file.read(12)):
        return None
    while len(chunk := file.read(8)) == 8 and file.tell() < _LONGEST_HEADER:
        at, size = file.tell() - 4, int.from_bytes(chunk[4:], "little")
        file.seek(size + size % 2, io.SEEK_CUR)
        if chunk.startswith(b"data"):
            is_finished = re.fullmatch(rb"[\w ]{3}|.?", file.read(3))  # A tag follows, or nothing.
            return None if size and is_finished else at
    return None


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """soundfile would seek after each read, which fails in a FLAC of no stated length."""
        return False

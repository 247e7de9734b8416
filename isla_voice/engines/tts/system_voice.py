"""The operating system's own voice, through pyttsx3.

pyttsx3 can hang, prints as it works, and on Windows says only its first line. So each line gets
a process of its own, started ahead of time so that nobody waits for it.
"""

import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import numpy as np
import soundfile

from isla_voice.engines.child_process import start_child
from isla_voice.engines.tts import system_voice_child
from isla_voice.engines.tts.postprocess import deliver, plain
from isla_voice.faults import Fault
from isla_voice.sound.samples import Samples

_TRIES = 2


class SystemVoice:
    def __init__(self, language: str, patience: float = 10.0) -> None:
        """A line that takes over `patience` seconds is given to a new process."""
        self._language = language
        self._patience = patience
        self._turn = threading.Lock()
        self._waiting = self._start()

    def render(self, text: str, speed: float = 1.0) -> Samples:
        words = plain(text, self._language)
        if not words:
            return np.zeros(0, np.float32)
        with self._turn:
            for _ in range(_TRIES):
                child, self._waiting = self._waiting, self._start()
                if recording := self._record(child, words):
                    return deliver(*recording, speed)
        raise Fault("system_voice_failed")

    def close(self) -> None:
        with self._turn, self._waiting as child:
            child.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        return start_child(system_voice_child, self._language, stdout=subprocess.DEVNULL)

    def _record(self, child: subprocess.Popen[bytes], words: str) -> tuple[Samples, int] | None:
        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, child:
                # macOS writes AIFF whatever the name. soundfile goes by what is in the file.
                file = Path(folder, "line.aiff" if sys.platform == "darwin" else "line.wav")
                try:
                    child.communicate(f"{words}\n{file}".encode(), self._patience)
                finally:
                    child.kill()
                if child.returncode == system_voice_child.NO_ENGINE:
                    raise Fault("system_voice_missing")
                sound, rate = soundfile.read(file, dtype="float32", always_2d=True)
        except (OSError, subprocess.TimeoutExpired, soundfile.SoundFileError):
            return None
        return sound.mean(axis=1), rate

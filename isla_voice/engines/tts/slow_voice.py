"""Two wrappers for a voice that is slow: one keeps its lines on disk, and one times it."""

import hashlib
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import soundfile

from isla_voice import __version__
from isla_voice.faults import Fault
from isla_voice.ports.speech import Voice
from isla_voice.sound.samples import SPEAKING_RATE, Samples

LARGEST_CACHE = 100_000_000  # Bytes, or about an hour of speech.
# Seconds of work for a second of speech. The rest is for hearing, and for getting ahead.
SLOWEST_PACE = 0.7
MOST_LAG = 4.0  # Seconds behind that pace, so that one busy moment is forgiven.

_DISK_ERRORS = (OSError, soundfile.SoundFileError)


@dataclass
class CachedVoice:
    """The lines least lately used are dropped first. With a bad disk it is only slower."""

    voice: Voice
    name: str
    folder: Path
    limit: int = LARGEST_CACHE

    def render(self, text: str, speed: float = 1.0) -> Samples:
        key = ascii((__version__, self.name, text, round(speed, 3)))
        file = self.folder / f"{hashlib.sha256(key.encode()).hexdigest()}.flac"
        with suppress(*_DISK_ERRORS):
            sound: Samples = soundfile.read(file, dtype="float32")[0]
            file.touch()
            return sound
        sound = self.voice.render(text, speed)
        with suppress(*_DISK_ERRORS):
            self._keep(sound, file)
        return sound

    def close(self) -> None:
        self.voice.close()

    def _keep(self, sound: Samples, file: Path) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(suffix=".flac", dir=self.folder, delete=False) as draft:
            soundfile.write(draft, sound, SPEAKING_RATE, format="FLAC")
        Path(draft.name).replace(file)
        room = self.limit
        files = {each: each.stat() for each in self.folder.glob("*.flac")}
        for each in sorted(files, key=lambda each: -files[each].st_mtime_ns):
            if (room := room - files[each].st_size) < 0:
                each.unlink()


@dataclass
class TimedVoice:
    """Raises the fault that `too_slow` gives, once the voice has shown that it cannot keep up."""

    voice: Voice
    too_slow: Callable[[], Fault]
    _lag: float = 0.0

    def try_out(self, text: str) -> None:
        """Fail now, rather than in the middle of a story."""
        self.render(text)
        if self._lag:
            raise self.too_slow()

    def render(self, text: str, speed: float = 1.0) -> Samples:
        if self._lag > MOST_LAG:
            raise self.too_slow()
        began = time.monotonic()
        sound = self.voice.render(text, speed)
        allowed = SLOWEST_PACE * speed * len(sound) / SPEAKING_RATE
        self._lag = max(0.0, self._lag + time.monotonic() - began - allowed)
        return sound

    def close(self) -> None:
        self.voice.close()

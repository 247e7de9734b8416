"""The speaker, the microphone and the earbud, through sounddevice.

PortAudio sees no new device until it is restarted, and can hang or abort when a device or the
sound server goes. So each stream has a process of its own, which is replaced when it falls silent.
"""

import json
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, Full, Queue, SimpleQueue
from types import ModuleType
from typing import IO, Any, ClassVar, Self, cast

import numpy as np
import soxr

from isla_voice.engines import earbud_child, sound_card_child
from isla_voice.engines.child_process import start_child
from isla_voice.engines.downmix import Downmix
from isla_voice.engines.sound_card_child import BLOCKS_A_SECOND, LENGTH, SAMPLE_BYTES
from isla_voice.faults import Fault
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE, Samples

STALE = 1.5  # Seconds after which sound is too old to answer, and a wait is no mere hiccup.

_WAKING = 12.0  # Seconds for a device to start. Bluetooth takes a few.
_STALLED = 3.0  # Seconds for which a running device may do nothing.
_FIRST_RETRY, _SLOWING = 0.2, 1.05
_PROOF = BLOCKS_A_SECOND // 3
_BACKLOG = 30 * BLOCKS_A_SECOND
_CUSHION = 4  # Blocks that the earbud keeps in hand, since it does not set the pace.
_REST = BLOCKS_A_SECOND // 2  # Blocks of silence that are no pause within a line.


class NoSoundDevice(Fault):
    """A device cannot be opened."""


@dataclass(frozen=True)
class DeviceFacts:
    name: str
    rate: int
    latency: float
    channels: int = 1


class _Stream:
    """A child process, and the threads that keep it from ever blocking the game."""

    def __init__(self, kind: str, script: ModuleType, *arguments: str) -> None:
        self.incoming: Queue[bytes] = Queue(_BACKLOG)
        self.outgoing: SimpleQueue[bytes] = SimpleQueue()
        self.greeting: dict[str, Any] = {}
        self.blocks = 0  # That the device has given or taken.
        self.ended = False
        self._kind = kind
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False
        words = [each.replace("\0", "") for each in arguments]
        threading.Thread(target=self._run, args=(script, *words), daemon=True).start()

    def close(self) -> None:
        self._closed = True
        self.outgoing.put(b"")
        if self._child:
            self._child.kill()

    def _run(self, script: ModuleType, *arguments: str) -> None:
        with (
            suppress(OSError, ValueError, KeyError),
            start_child(script, *arguments, stdout=subprocess.PIPE) as child,
        ):
            assert child.stdout
            self._child = child
            threading.Thread(target=self._write, args=(child.stdin,), daemon=True).start()
            try:
                self._read(child.stdout)
            finally:
                self.ended = True  # Stuck in a driver, it may never be reaped.
                child.kill()
        self.ended = True

    def _read(self, pipe: IO[bytes]) -> None:
        if self._closed:
            return
        self.greeting = facts = json.loads(pipe.readline())
        block = facts["rate"] // BLOCKS_A_SECOND * facts["channels"] * SAMPLE_BYTES
        size = block if self._kind == "input" else 1
        while len(message := pipe.read(size)) == size:
            self.blocks += 1
            with suppress(Full):
                self.incoming.put_nowait(message)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError, ValueError):
            while message := self.outgoing.get():
                pipe.write(message)
                pipe.flush()


class _Device:
    """A device that is opened in the background, and again whenever it has gone."""

    _KIND: ClassVar[str]
    _ROLE: ClassVar[str]  # It starts the ids of its faults, such as "speaker_missing".
    _LAST_RETRY: ClassVar[float]  # Seconds. Each try costs the start of a process.

    def __init__(self, name: str = "") -> None:
        self.facts: DeviceFacts | None = None  # Known while it is open.
        self.fault: NoSoundDevice | None = None  # Why it is not, once that is known.
        self._name = name
        self._stream: _Stream | None = self._start()
        self._retry = _FIRST_RETRY
        self._due = time.monotonic() + _WAKING  # For a sign of life, or for the next try.
        self._tended = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._stream:
            self._stream.close()

    @property
    def working(self) -> bool:
        """Whether sound is flowing. A sleeping device opens, and then takes one bufferful."""
        return bool(self.facts and self._stream and self._stream.blocks > _PROOF)

    def require(self, patience: float = 0.0) -> DeviceFacts:
        """Wait until it is open. A device that is missing gets `patience` seconds to turn up."""
        deadline = time.monotonic() + patience
        while not self.facts:
            self._tend()
            if self.fault and time.monotonic() >= deadline:
                raise self.fault
            time.sleep(0.005)
        return self.facts

    def hurry(self) -> None:
        """If it is missing, look for it now, and often for a while."""
        self._retry = _FIRST_RETRY
        if self._stream is None:
            self._due = time.monotonic()

    @property
    def _patience(self) -> float:
        return _STALLED if self.working else _WAKING

    def _start(self) -> _Stream:
        return _Stream(self._KIND, sound_card_child, self._KIND, self._name)

    def _tend(self) -> None:
        stream, now = self._stream, time.monotonic()
        unwatched, self._tended = now - self._tended, now
        if stream and unwatched > STALE:  # The game was frozen, and perhaps the device with it.
            self._due = now + self._patience
        if stream is None:
            if now >= self._due:
                self._stream, self._due = self._start(), now + _WAKING
        elif stream.ended or (now >= self._due and stream.incoming.empty()):
            stream.close()
            self._stream, self.facts, self.fault = None, None, self._explain(stream.greeting)
            self._due = now + self._retry
            self._retry = min(_SLOWING * self._retry, self._LAST_RETRY)
        elif not self.facts and "rate" in stream.greeting:
            self.facts, self.fault = DeviceFacts(**stream.greeting), None
            self._opened(self.facts)

    def _receive(self, patience: float = 0.0) -> list[bytes]:
        messages: list[bytes] = []
        if self._stream and self.facts:
            with suppress(Empty):
                messages.append(self._stream.incoming.get(timeout=patience))
                while not self._stream.incoming.empty():
                    messages.append(self._stream.incoming.get())
        if messages:
            self._due = time.monotonic() + self._patience
        if self.working:
            self._retry = _FIRST_RETRY
        return messages

    def _explain(self, greeting: dict[str, Any]) -> NoSoundDevice:
        cause = greeting.get("trouble", "missing")
        line = "portaudio_missing" if cause == "portaudio" else f"{self._ROLE}_{cause}"
        return NoSoundDevice(line, name=self._name, names=greeting.get("names", ""))

    def _opened(self, facts: DeviceFacts) -> None:
        raise NotImplementedError


class Microphone(_Device):
    _KIND, _ROLE = "input", "microphone"
    _LAST_RETRY = 4.0

    def read(self) -> Samples:
        """What it has recorded since the last call, at HEARING_RATE. This never waits.

        A stale backlog is dropped, since working through it would only leave the game later.
        """
        self._tend()
        blocks = self._receive()
        if not (self.facts and 0 < len(blocks) <= STALE * BLOCKS_A_SECOND):
            return np.zeros(0, np.float32)
        frames = np.frombuffer(b"".join(blocks), np.float32).reshape(-1, self.facts.channels)
        return cast(Samples, self._resampler.resample_chunk(self._downmix.mono(frames)))

    def _opened(self, facts: DeviceFacts) -> None:
        self._downmix = Downmix(facts.rate, facts.channels)
        self._resampler = soxr.ResampleStream(facts.rate, HEARING_RATE, 1)


class Speaker(_Device):
    _KIND, _ROLE = "output", "speaker"
    _LAST_RETRY = 0.5
    _waiting = 0

    def write(self, *blocks: Samples) -> None:
        """Queue blocks of sound at SPEAKING_RATE. With no device they are dropped."""
        if not (self._stream and self.facts):
            return
        if not self._waiting:
            self._due = time.monotonic() + self._patience
        resampled = [self._resampler.resample_chunk(block).tobytes() for block in blocks]
        self._stream.outgoing.put(b"".join(LENGTH.pack(len(each)) + each for each in resampled))
        self._waiting += len(blocks)

    def backlog(self, most: int, patience: float) -> int:
        """How many blocks are still queued, after waiting a moment if that is over `most`."""
        if self.facts and not self._waiting:
            self._due = time.monotonic() + self._patience  # Given nothing, it owes nothing.
        self._tend()
        if not self.facts:
            time.sleep(patience)
            return 0
        self._waiting -= len(self._receive(patience if self._waiting > most else 0))
        return self._waiting

    def _opened(self, facts: DeviceFacts) -> None:
        # The finer qualities hold back 40 ms of sound, which would make every answer that late.
        self._resampler = soxr.ResampleStream(SPEAKING_RATE, facts.rate, 1, quality="LQ")
        self._waiting = 0


class Earbud(Speaker):
    """A second output, for the holder of the spyglass. It is never the room's own speaker."""

    _ROLE = "earbud"
    _LAST_RETRY = 5.0
    ABSENT = "earbud_missing", "earbud_unknown"

    def __init__(self, name: str, speaker: Speaker) -> None:
        self._speaker, self._speaker_name = speaker, ""
        self._silent = _REST  # Blocks since the last sound.
        super().__init__(name)

    def keep_step(self, blocks: list[Samples]) -> None:
        """Play beside the speaker. Bluetooth would clip a first syllable, so silence is played too.

        The two devices' clocks differ, and a long silence stretches or shrinks to make up for it.
        """
        wanted = max(0, len(blocks) + _CUSHION - self.backlog(_BACKLOG, 0))
        self._silent = 0 if any(block.any() for block in blocks) else self._silent + len(blocks)
        if self._silent < _REST:
            self.write(*blocks)
        elif wanted:
            self.write(*blocks[:1] * wanted)

    def _start(self) -> _Stream:
        if facts := self._speaker.facts:
            self._speaker_name = facts.name
        return _Stream(self._KIND, earbud_child, self._name, self._speaker_name)

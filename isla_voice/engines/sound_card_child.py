"""One PortAudio stream, in a process of its own: `sound_card_child.py input|output NAME`.

It writes one line of JSON, which describes the device or says why there is none. After that a
microphone writes its blocks of samples. A speaker reads blocks, each after its length, and
writes one byte for every block that the device has taken. It imports nothing of the game.
"""

import json
import os
import struct
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, BinaryIO, NamedTuple

LENGTH = struct.Struct("<I")
SAMPLE_BYTES = 4
BLOCKS_A_SECOND = 50
# Seconds. Less crackles on a small board, and more is heard as a late answer. Windows' usual
# interface, MME, needs what PortAudio's makers allow it.
_LATENCY = 0.09 if sys.platform == "win32" else 0.06
_LONGEST_MME_NAME = 31


class Trouble(Exception):
    """Why there is no stream, and the devices to choose from."""

    def __init__(self, cause: str, names: Sequence[str] = ()) -> None:
        self.facts = {"trouble": cause, "names": ", ".join(dict.fromkeys(names))}


class Opened(NamedTuple):
    stream: Any
    name: str
    channels: int = 1


def serve(kind: str, opener: Callable[[], Opened]) -> None:
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    with os.fdopen(os.dup(1), "wb") as game:
        os.dup2(2, 1)  # Whatever the sound libraries print must not land among the samples.
        try:
            stream, name, channels = opener()
        except Trouble as trouble:
            _tell(game, **trouble.facts)
            return
        rate = round(stream.samplerate)
        _tell(game, name=name, rate=rate, latency=stream.latency, channels=channels)
        (_record if kind == "input" else _play)(stream, game)


def devices(kind: str) -> list[dict[str, Any]]:
    try:
        import sounddevice
    except OSError:
        raise Trouble("portaudio") from None
    found = [each for each in sounddevice.query_devices() if each[f"max_{kind}_channels"]]
    if sys.platform == "win32":  # Each is listed again under DirectSound, which would be silent.
        found = [each for each in found if each["hostapi"] == sounddevice.default.hostapi]
    return found


def fits(wanted: str, known: str) -> bool:
    cut_short = len(known) == _LONGEST_MME_NAME and wanted.startswith(known)
    return wanted in known or (cut_short and sys.platform == "win32")


def choose(devices: list[dict[str, Any]], name: str) -> dict[str, Any] | None:
    """The device called `name`, or else the first whose name contains it."""
    wanted = name.strip().casefold()
    fitting = [device for device in devices if fits(wanted, device["name"].casefold())]
    return min(fitting, key=lambda device: device["name"].casefold() != wanted, default=None)


def start(kind: str, device: dict[str, Any] | None) -> Opened:
    """With no device, it is the system's default."""
    import sounddevice

    try:
        chosen = device or sounddevice.query_devices(kind=kind)
        rate = round(chosen["default_samplerate"])
        opener = sounddevice.RawInputStream if kind == "input" else sounddevice.RawOutputStream
        # Opened as one channel, a stereo microphone gives only its left.
        channels = min(chosen["max_input_channels"], 2) if kind == "input" else 1
        stream = opener(rate, 0, chosen["index"], channels, dtype="float32", latency=_LATENCY)
        stream.start()
    except sounddevice.PortAudioError:
        raise Trouble("missing") from None
    return Opened(stream, chosen["name"], channels)


def _open(kind: str, name: str) -> Opened:
    known = devices(kind)
    if name and not (device := choose(known, name)):
        raise Trouble("unknown" if known else "missing", [each["name"] for each in known])
    return start(kind, device if name else None)


def _end_with(game: int) -> None:
    """Hung on a device that has gone, this would never see a killed game's pipes close."""
    while os.getppid() == game:
        time.sleep(2)
    os._exit(0)


def _tell(game: BinaryIO, **facts: object) -> None:
    game.write(json.dumps(facts).encode() + b"\n")
    game.flush()


def _record(stream: Any, game: BinaryIO) -> None:
    while True:
        game.write(stream.read(round(stream.samplerate) // BLOCKS_A_SECOND)[0])
        game.flush()


def _play(stream: Any, game: BinaryIO) -> None:
    while header := sys.stdin.buffer.read(LENGTH.size):
        if block := sys.stdin.buffer.read(*LENGTH.unpack(header)):
            stream.write(block)
        game.write(b".")
        game.flush()


if __name__ == "__main__":
    serve(sys.argv[1], lambda: _open(*sys.argv[1:]))

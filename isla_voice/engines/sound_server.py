"""PulseAudio, or PipeWire in its place, for what PortAudio cannot do on Linux.

PortAudio does not list the server's outputs, which is where Bluetooth is. And when an output goes,
the server moves its streams to the room's speaker, unless they were opened as unmovable.
"""

import ctypes
import os
from collections.abc import Iterator
from contextlib import suppress
from ctypes import c_char_p, c_int, c_int64, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any

_FLOAT32 = 5
_NO_AUTOSPAWN = 0x1
_DONT_MOVE, _ADJUST_LATENCY = 0x200, 0x2000
_CONTEXT_READY, _STREAM_READY = 4, 2  # Earlier states lead there, and later ones are failures.
_ANY = 0xFFFFFFFF
_BETWEEN_LOOKS = 0.25  # Seconds, in case a change came between two waits.


def connect() -> Any:
    """The server, or None."""
    with suppress(ImportError, OSError):  # Another system, or a Linux with no libpulse.
        import pulsectl

        server = pulsectl.Pulse("isla", connect=False)
        with suppress(pulsectl.PulseError):
            server.connect(autospawn=False)
            return server
    return None


def own_sink(server: Any) -> Any:
    """Where this process is playing, if that is through the server."""
    used = [it.sink for it in server.sink_input_list() if _process(it) == os.getpid()]
    return next((sink for sink in server.sink_list() if sink.index in used), None)


def is_shared(server: Any, sink: Any) -> bool:
    """Whether another of the game's children plays there."""
    others = {_process(it) for it in server.sink_input_list() if it.sink == sink.index}
    return os.getppid() in map(_parent, others - {os.getpid()})


def changes(server: Any) -> Iterator[None]:
    server.event_mask_set("sink", "sink_input")
    server.event_callback_set(lambda _: server.event_listen_stop())
    while True:
        yield server.event_listen(_BETWEEN_LOOKS)


def jack_is_empty(sink: Any) -> bool:
    """A laptop's jack and its speaker are one sink, which turns to the speaker by itself."""
    jacks = [port.name for port in sink.port_list if "headphones" in port.name.lower()]
    return bool(jacks) and sink.port_active.name not in jacks


def _process(stream: Any) -> int:
    return int(stream.proplist.get("application.process.id", 0))


def _parent(process: int) -> int | None:
    with suppress(OSError):
        return int(Path(f"/proc/{process}/stat").read_bytes().rpartition(b")")[2].split()[1])
    return None


class PinnedStream:
    """Plays on one sink, and ends with it. Raises ConnectionError from then on."""

    samplerate, latency = 48_000, 0.08

    def __init__(self, sink: str) -> None:
        self._pa = pa = ctypes.CDLL("libpulse.so.0")
        for maker in ("mainloop_new", "mainloop_get_api", "context_new", "stream_new"):
            getattr(pa, f"pa_{maker}").restype = c_void_p
        pa.pa_stream_writable_size.restype = c_size_t
        self._loop = c_void_p(pa.pa_mainloop_new())
        context = c_void_p(pa.pa_context_new(c_void_p(pa.pa_mainloop_get_api(self._loop)), b"isla"))
        pa.pa_context_connect(context, None, _NO_AUTOSPAWN, None)
        while not _is_ready(pa.pa_context_get_state(context), _CONTEXT_READY):
            self._iterate(wait=True)
        mono = _SampleSpec(_FLOAT32, self.samplerate, 1)
        self._stream = c_void_p(pa.pa_stream_new(context, b"Spyglass", ctypes.byref(mono), None))
        buffer = (c_uint32 * 5)(_ANY, round(self.latency * self.samplerate) * 4, _ANY, _ANY, _ANY)
        flags = _DONT_MOVE | _ADJUST_LATENCY
        pa.pa_stream_connect_playback(self._stream, sink.encode(), buffer, flags, None, None)
        self._wait_for_room()

    def write(self, block: bytes) -> None:
        self._wait_for_room()
        self._pa.pa_stream_write(
            self._stream, c_char_p(block), c_size_t(len(block)), None, c_int64(0), 0
        )
        while self._iterate(wait=False) > 0:
            pass

    def _wait_for_room(self) -> None:
        while not (
            _is_ready(self._pa.pa_stream_get_state(self._stream), _STREAM_READY)
            and self._pa.pa_stream_writable_size(self._stream)
        ):
            self._iterate(wait=True)

    def _iterate(self, wait: bool) -> int:
        return int(self._pa.pa_mainloop_iterate(self._loop, wait, None))


class _SampleSpec(ctypes.Structure):
    _fields_ = (("format", c_int), ("rate", c_uint32), ("channels", ctypes.c_uint8))


def _is_ready(state: int, ready: int) -> bool:
    if not 0 < state <= ready:
        raise ConnectionError
    return state == ready

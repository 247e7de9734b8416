"""The earbud's stream, in a process of its own: `earbud_child.py NAME SPEAKER`.

It talks to the game as `sound_card_child.py` does for a speaker. It plays only on the one device
that NAME fits, and never on the room's, which PortAudio calls SPEAKER.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from isla_voice.engines import sound_card_child as card
from isla_voice.engines import sound_server
from isla_voice.engines.sound_card_child import Opened, Trouble

_FIRST_CARD = {"default", "sysdefault", "dmix"}  # With no server, ALSA has these names for it.


def candidates(name: str, sinks: Sequence[Any], devices: Callable[[], list[Any]]) -> list[Any]:
    """What `name` fits best. A whole name beats a part, and a sink beats a PortAudio device."""
    wanted = name.strip().casefold()

    def fitting(fits: Callable[[str], bool], outputs: Iterable[Any]) -> list[Any]:
        return [each for each in outputs if any(fits(known.casefold()) for known in _names(each))]

    return (
        fitting(wanted.__eq__, sinks)
        or fitting(wanted.__eq__, devices())
        or fitting(lambda known: wanted in known, sinks)
        or fitting(lambda known: card.fits(wanted, known), devices())
    )


def _names(output: Any) -> tuple[str, ...]:
    return (output["name"],) if isinstance(output, dict) else (output.description, output.name)


def _labels(outputs: Sequence[Any]) -> list[str]:
    """What people call them, unless that does not tell them apart."""
    friendly = [_names(each)[0] for each in outputs]
    return [_names(each)[-1 if friendly.count(_names(each)[0]) > 1 else 0] for each in outputs]


def _open(name: str, speaker: str) -> Opened:
    server = sound_server.connect()
    sinks = server.sink_list() if server else []
    found = candidates(name, sinks, lambda: card.devices("output"))
    if not found:
        known = _labels(sinks or card.devices("output"))
        raise Trouble("unknown" if known else "missing", known)
    if len(found) > 1:
        raise Trouble("ambiguous", _labels(found))
    sink = found[0]
    if isinstance(device := sink, dict):
        opened = card.start("output", device)
        sink = server and sound_server.own_sink(server)  # ALSA's names may lead to the server too.
        if not sink:
            if device["name"] == speaker or {device["name"], speaker} <= _FIRST_CARD:
                raise Trouble("is_speaker")
            return opened
        opened.stream.close()
    _require_private(server, sink)
    threading.Thread(target=_guard, args=(server, sink), daemon=True).start()
    return Opened(sound_server.PinnedStream(sink.name), sink.description)


def _require_private(server: Any, sink: Any) -> None:
    if sound_server.is_shared(server, sink):
        raise Trouble("is_speaker")
    if sound_server.jack_is_empty(server.sink_info(sink.index)):
        raise Trouble("missing")


def _guard(server: Any, sink: Any) -> None:
    """Ends the process on any doubt. The game starts another, which says what is wrong."""
    try:
        for _ in sound_server.changes(server):
            _require_private(server, sink)
    finally:
        os._exit(0)


if __name__ == "__main__":
    card.serve("output", lambda: _open(*sys.argv[1:]))

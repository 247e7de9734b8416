"""Takes a server to ten times each of its limits, then plays a voyage on it.

Run with `python -m benchmarks.assist.limits`, on Linux.
"""

import asyncio
import json
import resource
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.assist.speakers import peak_megabytes
from isla_voice.frontends.assist.satellites import MOST_KNOWN
from isla_voice.frontends.assist.server import LARGEST_MESSAGE, MOST_CONNECTIONS
from tests.support.assist import LOOPBACK, Crew, say, serving

TIMES = 10
SECONDS = 120


async def nothing(port):
    return []


async def idle_connections(port):
    return [await asyncio.open_connection(LOOPBACK, port) for _ in range(TIMES * MOST_CONNECTIONS)]


async def large_messages(port):
    size = TIMES * LARGEST_MESSAGE
    header = json.dumps({"type": "transcript", "data_length": size}).encode() + b"\n"
    connections = await idle_connections(port)
    for nth, (_, writer) in enumerate(connections[-MOST_CONNECTIONS:]):
        with suppress(ConnectionError):
            writer.write((header if nth % 2 else b"") + b"a" * size)
            await writer.drain()
    return connections


async def new_speakers(port):
    for words in ("hello", "quit the game"):  # The house's own speaker is known before the flood.
        await say(port, words, "new_speakers")
    for nth in range(TIMES * MOST_KNOWN):
        await say(port, "hello", f"speaker {nth}")
    return []


async def trial(server, home, strain):
    started = time.perf_counter()
    async with asyncio.timeout(SECONDS):
        connections = await strain(server.port)
        crew = await Crew().play(server.port, strain.__name__)
    files = len(list(Path(f"/proc/{server.pid}/fd").iterdir()))
    kept = len(list(Path(home, "speakers").iterdir()))
    cells = (
        f"{time.perf_counter() - started:.1f}",
        files,
        kept,
        peak_megabytes(server),
        crew.ending,
    )
    print("|", " | ".join(map(str, (strain.__name__.replace("_", " "), *cells))), "|")
    for _, writer in connections:
        writer.close()


def main():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print("| Strain | Seconds | Open files | Speakers kept | Peak MB | A voyage then |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home, serving(home) as server:
        for strain in (nothing, idle_connections, large_messages, new_speakers):
            asyncio.run(trial(server, home, strain))


if __name__ == "__main__":
    main()

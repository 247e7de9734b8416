"""Fifty speakers play a voyage each at once, beside a Wyoming server that only echoes.

Run with `python -m benchmarks.assist.speakers`, on Linux. A turn is timed from opening its
connection to reading its answer, and includes saving the move. Each crew checks that every
reply follows from its own move and its own list, so a lost or crossed move stops the run.
"""

import asyncio
import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.support.assist import Crew, say, serving

SPEAKERS = 50
LANGUAGES = ("en", "fr", "es")
ECHO = (sys.executable, "-m", "benchmarks.assist.echo")
ECHO_TURNS = 20
# The most seconds between a reply and the next move. A real reply takes several just to say.
PACES = {"a move a second each": 2.0, "no pause at all": 0.0}


async def speaker(port, number, pause, echo):
    crew, luck, times = Crew(LANGUAGES[number % len(LANGUAGES)]), random.Random(number), []
    while len(times) < ECHO_TURNS if echo else not crew.ending:
        await asyncio.sleep(luck.uniform(0, pause))
        started = time.perf_counter()
        handled = await say(port, crew.words(), f"speaker {number}", crew.language)
        times.append(1000 * (time.perf_counter() - started))
        if not echo:
            crew.hear(handled.text)
    return times


async def crowd(port, pause, echo):
    speakers = (speaker(port, number, pause, echo) for number in range(SPEAKERS))
    return [turn for times in await asyncio.gather(*speakers) for turn in times]


def peak_megabytes(server):
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 // 10**6


def measure(pace, echo):
    options = {"command": ECHO} if echo else {}
    with tempfile.TemporaryDirectory() as home, serving(home, **options) as server:
        times = asyncio.run(crowd(server.port, PACES[pace], echo))
        megabytes = peak_megabytes(server)
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    name = "echo" if echo else "isla serve"
    print(f"| {pace} | {name} | {len(times)} | {median:.1f} | {slow:.1f} | {megabytes} |")


def main():
    print("| Pace | Server | Turns | Median, ms | 95th percentile, ms | Peak MB |")
    print("|---|---|---|---|---|---|")
    for pace in PACES:
        measure(pace, echo=True)
        measure(pace, echo=False)
    print(f"\nAll {len(PACES) * SPEAKERS} voyages ended, with no move lost or crossed.")


if __name__ == "__main__":
    main()

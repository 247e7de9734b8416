"""Record a synthetic crew playing a whole voyage by voice. It needs no sound device."""

import argparse
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from isla_voice.cli import options
from isla_voice.cli.reporting import tell
from isla_voice.frontends.demo import demonstrate
from isla_voice.frontends.hosting import lay_table
from isla_voice.simulator.crew import Event, follow
from isla_voice.storage.event_log import EventLog
from isla_voice.table import Venue


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("voyage.wav"),
        metavar="FILE",
        help="the recording to write, as WAV, FLAC or Ogg (default: voyage.wav)",
    )
    options.add_voyage_flags(parser)
    parser.epilog = """Your own saves, settings and logbook are neither read nor changed.

examples:
  isla demo --out voyage.wav
  isla demo --out voyage.ogg --language fr --players Ana,Ben --level expert
  isla demo --out secret.wav --spyglass secret --players Ana,Ben
  isla demo --out quick.wav --spyglass ear --pace brisk --theme cinnamon
  isla demo --out family.wav --shares --players Poppy,Sam
  isla demo --out drive.wav --profile car"""


def run(flags: argparse.Namespace) -> None:
    if flags.shares and not (flags.players or flags.crew):
        flags.crew = 2
    with TemporaryDirectory() as scratch, closing(EventLog(flags.events)) as log:
        home, events = Path(scratch), Path(scratch, "events")
        with (
            closing(lay_table(options.request(flags, Venue.ALOUD), home, events)) as table,
            closing(follow(events)) as news,
        ):
            demonstrate(table, _logged(news, log), flags.out, tell)


def _logged(news: Iterator[list[Event]], log: EventLog) -> Iterator[list[Event]]:
    for events in news:
        for event in events:
            log.write(event)
        yield events

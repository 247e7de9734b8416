"""Offer the game to Home Assistant, as a Wyoming handle service."""

import argparse
import asyncio
import errno
import signal
from contextlib import closing, suppress
from functools import partial
from ipaddress import ip_address
from urllib.parse import urlsplit

from isla_voice.cli import options
from isla_voice.cli.reporting import report
from isla_voice.cli.system_language import system_language
from isla_voice.faults import Fault, Misuse
from isla_voice.frontends.assist.satellites import Satellites
from isla_voice.frontends.assist.server import Server
from isla_voice.frontends.assist.service import respond
from isla_voice.language.pack import Pack
from isla_voice.language.wording import word
from isla_voice.storage.folders import home_folder
from isla_voice.table import Request, Venue

USUAL_URI = "tcp://127.0.0.1:10580"
# What cannot be said to a speaker comes from the family's settings file.
SHARED_SETTINGS = {"players", "words"}
EXAMPLES = """examples:
  isla serve                              for a Home Assistant on this machine
  isla serve --uri tcp://0.0.0.0:10580    for one on another machine
  isla serve --pack our-stories

The Wyoming protocol has no authentication: whoever can reach the port can play."""


def describe(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument("--uri", default=USUAL_URI, help="where to listen (default: %(default)s)")
    options.add_flags(parser, "pack")


def run(flags: argparse.Namespace) -> None:
    host, port = _address(flags.uri)
    settings, pack = options.saved_settings(), options.pack_for_messages(flags)
    for trouble in options.settings_troubles(options.chosen_pack(flags, settings)):
        report(trouble, pack, aloud_with=None)
    request = Request(
        venue=Venue.REMOTE,
        overrides=settings.model_dump(include=SHARED_SETTINGS, exclude_defaults=True),
        pack=flags.pack.resolve() if flags.pack else None,
        system_language=settings.language or system_language(),
    )
    with closing(Satellites(request, home_folder())) as satellites:
        server = Server(partial(respond, satellites))
        if callable(signal.getsignal(signal.SIGINT)):
            # Only then does asyncio take Ctrl-C between two steps, and not in the middle of one.
            signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            asyncio.run(server.run(host, port, partial(announce, pack)))
        except (OSError, UnicodeError) as error:
            taken = getattr(error, "errno", None) == errno.EADDRINUSE
            raise Fault("serve_port_taken" if taken else "serve_refused", uri=flags.uri) from error


def _address(uri: str) -> tuple[str, int]:
    with suppress(ValueError):
        parts = urlsplit(uri)
        if parts.scheme == "tcp" and parts.hostname and parts.port is not None:
            return parts.hostname, parts.port
    raise Misuse("serve_bad_uri", uri=uri, example=USUAL_URI)


def announce(pack: Pack, host: str, port: int) -> None:
    print(word(pack, "serve_listening", host=host, port=port))
    print(word(pack, "serve_private" if ip_address(host).is_loopback else "serve_open"), flush=True)

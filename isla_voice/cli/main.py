"""The `isla` command: picks a subcommand, and turns each fault into a sentence."""

import argparse
import io
import math
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from importlib import import_module

from isla_voice import __version__
from isla_voice.faults import Fault, as_fault

# Each is a module here, with `describe(parser)`. Its `run(flags)`, or that of one of its actions,
# may return an exit status.
COMMANDS = {
    "play": "play by microphone and speaker, or by typing (the default)",
    "demo": "record a synthetic crew playing a whole voyage",
    "hear": "print what the game would understand in recordings",
    "check": "test the speaker, microphone, voice and recogniser",
    "models": "list, get or remove speech models",
    "pack": "start, check or install a pack of your own content",
    "saves": "export your players and voyages, or import them",
    "box": "stay on, and sleep until woken by voice",
    "serve": "offer the game to Home Assistant",
}
OVERVIEW = """examples:
  isla                         play by voice
  isla play --text             play by typing
  isla demo --out voyage.wav   hear how a voyage sounds
  isla play --help             every option of one command

ISLA_HOME moves the saves, settings and logbook. ISLA_MODELS moves the speech models.
Exit status: 0 for a finished or saved game, 1 for a fault, 2 for bad usage."""
INTERRUPTED = 130
_CLOSING = 2.0  # Seconds after a Ctrl-C in which another is taken for the same one.


def main(arguments: Sequence[str] | None = None) -> int:
    """With no `arguments` this is the program itself, and sees to its signals and its exit."""
    if arguments is not None:
        return _run(arguments)
    _on_stop_signals(_Interrupt())
    status = _run(sys.argv[1:])
    _on_stop_signals(signal.SIG_IGN)
    if threading.active_count() > 1:
        # A thread that comes back from native code while Python shuts down aborts the process.
        _flush_or_drop_output()
        os._exit(status)
    return status


class _Interrupt:
    """Raises KeyboardInterrupt, but not into the tidying up after the last one."""

    _last = -math.inf

    def __call__(self, *_: object) -> None:
        if time.monotonic() - self._last > _CLOSING:
            self._last = time.monotonic()
            raise KeyboardInterrupt


def _on_stop_signals(handler: _Interrupt | signal.Handlers) -> None:
    signal.signal(signal.SIGTERM, handler)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # As it is for a shell's background job.
        signal.signal(signal.SIGINT, handler)


def _run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    flags = argparse.Namespace()
    try:
        flags = parse(arguments)
        status: int = flags.run(flags) or 0
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _flush_or_drop_output()
        return 1
    except Exception as error:
        if os.environ.get("ISLA_DEBUG") and not isinstance(error, Fault):
            raise
        _flush_or_drop_output()
        return _report(as_fault(error), flags)


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    words = list(arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    parser = argparse.ArgumentParser(
        prog="isla",
        description="Isla a la Vista: a co-operative memory game, played by voice and offline.",
        epilog=OVERVIEW,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"isla {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=summary,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # Or a new flag could break a script that shortened an old one.
        )
        if name == words[0]:  # Loading only this one keeps the start quick.
            module = import_module(f"isla_voice.cli.{name}")
            command.description = module.__doc__
            command.set_defaults(run=getattr(module, "run", None))
            module.describe(command)
    return parser.parse_args(words)


def _flush_or_drop_output() -> None:
    """Python would otherwise complain, on the way out, that it cannot flush."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _report(fault: Fault, flags: argparse.Namespace) -> int:
    from isla_voice.cli.options import fault_settings, pack_for_messages
    from isla_voice.cli.reporting import report

    by_voice = getattr(flags, "command", "") == "play" and not flags.text
    return report(fault, pack_for_messages(flags), fault_settings(flags) if by_voice else None)

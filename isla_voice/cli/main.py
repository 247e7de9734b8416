"""The `isla` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from isla_voice import __version__

# Each is a module here, with `describe(parser)` and `run(flags) -> exit status`.
COMMANDS = ("play", "demo", "hear", "check", "models", "pack", "box", "serve")


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser = argparse.ArgumentParser(prog="isla")
    parser.add_argument("--version", action="version", version=f"isla {__version__}")
    parser.add_argument("command", choices=COMMANDS)
    name = parser.parse_args(words[:1]).command
    command = import_module(f"isla_voice.cli.{name}")
    parser = argparse.ArgumentParser(prog=f"isla {name}", description=command.__doc__)
    command.describe(parser)
    status: int = command.run(parser.parse_args(words[1:]))
    return status

"""Tells a player the news in writing, and a fault aloud too where there may be no screen."""

import sys

from isla_voice.faults import Fault, Misuse
from isla_voice.language.pack import Pack
from isla_voice.language.wording import describe
from isla_voice.settings import Settings
from isla_voice.text.plain import without_controls


def tell(text: str) -> None:
    print(without_controls(text), flush=True)


def report(fault: Fault, pack: Pack, aloud_with: Settings | None) -> int:
    """Returns the exit status."""
    message = without_controls(describe(pack, fault))
    print(message, file=sys.stderr, flush=True)
    if aloud_with:
        from isla_voice.frontends.voice import say_fault

        say_fault(message, pack.language, aloud_with)
    return 2 if isinstance(fault, Misuse) else 1

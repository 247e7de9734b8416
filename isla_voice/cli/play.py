"""Play a voyage by microphone and speaker, or by typing."""

import argparse
import sys
from contextlib import closing, suppress

from isla_voice.cli import options
from isla_voice.cli.reporting import report
from isla_voice.faults import Fault
from isla_voice.frontends.terminal.keys import keyboard
from isla_voice.frontends.terminal.screen import Screen
from isla_voice.frontends.terminal.typed import play_typed
from isla_voice.language import wording
from isla_voice.settings import Settings
from isla_voice.table import Table, Venue


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--text", action="store_true", help="type and read; needs no sound or model"
    )
    parser.add_argument("--resume", action="store_true", help="carry on the latest saved voyage")
    options.add_voyage_flags(parser)
    options.add_player_flags(parser)
    parser.epilog = """examples:
  isla play --players Ana,Ben --level easy
  isla play --profile car
  isla play --players Ana,Ben --spyglass secret --spyglass-device Buds
  isla play --text --screen-reader"""


def run(flags: argparse.Namespace) -> int:
    with suppress(KeyboardInterrupt):  # The voyage was saved at its last move.
        no_sound = None if flags.text else _lack_of_sound(options.chosen_settings(flags))
        aloud = not (flags.text or no_sound)
        with closing(options.open_table(flags, Venue.ALOUD if aloud else Venue.TYPED)) as table:
            try:
                with closing(Screen(table.settings, aloud)) as screen:
                    if no_sound:
                        screen.tell(wording.describe(table.pack, no_sound))
                        screen.tell(wording.word(table.pack, "typing_instead"))
                    if aloud:
                        _play_aloud(table, screen)
                    else:
                        play_typed(table, screen, logged=flags.events is not None)
            except Fault as fault:  # From here on, the crew's own language and speaker are known.
                return report(fault, table.pack, table.settings if aloud else None)
    return 0


def _lack_of_sound(settings: Settings) -> Fault | None:
    from isla_voice.frontends.voice import NoSoundDevice, require_sound

    try:
        require_sound(settings)
    except NoSoundDevice as fault:
        return fault
    return None


def _play_aloud(table: Table, screen: Screen) -> None:
    from isla_voice.frontends.voice import play_aloud

    can_peek = bool(screen.erases and sys.stdin and sys.stdin.isatty())
    with keyboard(table.settings.switch) as keys:
        play_aloud(table, screen.perform, screen.tell, keys.poll, can_peek)

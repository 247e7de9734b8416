"""Play a voyage by microphone and speaker, or by typing."""

import argparse
from contextlib import closing, suppress

from isla_voice.cli import options
from isla_voice.cli.reporting import report
from isla_voice.faults import Fault
from isla_voice.frontends.terminal.keys import keyboard
from isla_voice.frontends.terminal.screen import Screen
from isla_voice.frontends.terminal.typed import play_typed
from isla_voice.language import wording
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
  isla play --text --screen-reader"""


def run(flags: argparse.Namespace) -> int:
    with (
        suppress(KeyboardInterrupt),  # The voyage was saved at its last move.
        closing(options.open_table(flags, Venue.TYPED)) as table,
    ):
        aloud = not flags.text and _has_sound(table)
        try:
            with closing(Screen(table, aloud)) as screen:
                (_play_aloud if aloud else play_typed)(table, screen)
        except Fault as fault:  # From here on, the crew's own language and speaker are known.
            return report(fault, table.pack, table.settings if aloud else None)
    return 0


def _has_sound(table: Table) -> bool:
    from isla_voice.frontends.voice import NoSoundDevice, require_sound

    try:
        require_sound(table.settings)
    except NoSoundDevice as fault:
        screen = Screen(table, aloud=False)
        screen.tell(wording.describe(table.pack, fault))
        screen.tell(wording.word(table.pack, "typing_instead"))
        return False
    return True


def _play_aloud(table: Table, screen: Screen) -> None:
    from isla_voice.frontends.voice import play_aloud

    table.move_to(Venue.ALOUD)
    with keyboard(table.settings.switch) as keys:
        play_aloud(table, screen, keys)

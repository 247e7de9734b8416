"""Test the speaker, the microphone, the voice and the recognisers, and hear what to change."""

import argparse

from isla_voice.cli import options
from isla_voice.cli.reporting import tell
from isla_voice.frontends.check.report import report
from isla_voice.frontends.check.sound_check import SoundCheck


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--report", action="store_true", help="end with facts to paste into a bug report"
    )
    options.add_flags(parser, "language", *options.DEVICES)
    parser.epilog = """It takes about a minute, and asks you to call out once.

examples:
  isla check
  isla check --input-device USB --output-device USB
  isla check --report"""


def run(flags: argparse.Namespace) -> int:
    settings = options.chosen_settings(flags)
    pack = options.chosen_pack(flags, settings)
    sound_check = SoundCheck(pack, settings, tell)
    sound_check.run(options.settings_troubles(pack))
    if flags.report:
        for line in ("", *report(settings, pack.language, sound_check.facts)):
            tell(line)
    return 0 if sound_check.passed else 1

"""Stay on, and sleep until somebody says "Ahoy, Captain!"."""

import argparse
import getpass
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from isla_voice.cli import options
from isla_voice.engines import factory
from isla_voice.faults import Fault, Misuse
from isla_voice.frontends.box import service
from isla_voice.frontends.box.log import Log
from isla_voice.frontends.box.standby import Standby
from isla_voice.frontends.voice import NoSoundDevice, play_aloud, say_fault
from isla_voice.language import wording
from isla_voice.storage.folders import home_folder
from isla_voice.table import Venue

# A box has no keys and no screen, whatever its settings say for `isla play`.
_HANDS_FREE = {"screen_reader": False, "push_to_talk": False, "switch": False}
# Seconds. systemd restarts the service at once, and it would repeat its fault all night.
_REST_AFTER_A_FAULT = 60 * 60
_LOOK_AGAIN = 3.0  # Seconds, for a speaker that is not there yet.


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action",
        nargs="?",
        choices=("install", "uninstall"),
        help="add or remove a systemd user service that runs the box, with these flags, from boot",
    )
    group = parser.add_argument_group("the box")
    group.add_argument("--wake-phrase", metavar="WORDS", help="replaces the usual wake phrase")
    options.add_flags(group, *options.DEVICES)
    options.add_voyage_flags(parser)
    parser.set_defaults(**_HANDS_FREE)
    parser.epilog = """examples:
  isla box
  isla box install --wake-phrase "Wake up, pirate"
  isla box install --profile car
  isla box uninstall"""


def run(flags: argparse.Namespace) -> None:
    {"install": _install, "uninstall": _uninstall, None: _stay_on}[flags.action](flags)


def _stay_on(flags: argparse.Namespace) -> None:
    with suppress(KeyboardInterrupt), closing(Log(home_folder())) as log:
        try:
            lay_table = partial(options.open_table, flags, Venue.BOX)
            with closing(Standby(lay_table, options.home_pack(flags), log.tell)) as box:
                _play_forever(box, log)
        except Fault as fault:
            pack = options.pack_for_messages(flags)
            message = wording.describe(pack, fault)
            if service.is_this_process():
                log.tell(message)
                say_fault(message, pack.language, options.fault_settings(flags))
                time.sleep(_REST_AFTER_A_FAULT)
            elif not isinstance(fault, Misuse):
                say_fault(message, pack.language, options.fault_settings(flags))
            raise


def _play_forever(box: Standby, log: Log) -> None:
    """Once sound has started, the loop sees to lost devices."""
    while True:
        try:
            play_aloud(box, log.perform, log.tell)
        except NoSoundDevice as fault:
            log.tell(wording.word(box.pack, "box_waiting", cause=wording.describe(box.pack, fault)))
            time.sleep(_LOOK_AGAIN)


def _install(flags: argparse.Namespace) -> None:
    """Whatever can go wrong should do so now, while somebody is at a keyboard."""
    with closing(options.open_table(flags, Venue.BOX)) as table:
        for notice in table.take_notices():
            print(notice.text)
    service.require_systemd()
    factory.fetch_defaults(table.pack.language, print, table.settings)
    starts_at_boot = service.install(_arguments(flags))
    line = "service_installed" if starts_at_boot else "service_needs_linger"
    print(wording.word(table.pack, line, user=getpass.getuser()))


def _uninstall(flags: argparse.Namespace) -> None:
    line = "service_removed" if service.uninstall() else "service_absent"
    print(wording.word(options.pack_for_messages(flags), line))


def _arguments(flags: argparse.Namespace) -> list[str]:
    """The flags that were given, as a service that starts in another folder needs them."""
    describe(parser := argparse.ArgumentParser())
    arguments = []
    for name, usual in vars(parser.parse_args([flags.action])).items():
        if (value := getattr(flags, name)) == usual:
            continue
        if name == "variant":
            name, value = value, True
        flag = ("--no-" if value is False else "--") + name.replace("_", "-")
        value = value.absolute() if isinstance(value, Path) else value
        arguments.append(flag if isinstance(value, bool) else f"{flag}={value}")
    return arguments

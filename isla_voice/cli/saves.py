"""Take your players, stars and voyages to another computer or a phone, or bring them here."""

import argparse
from contextlib import nullcontext
from pathlib import Path

from isla_voice.awaiting import run_blocking
from isla_voice.cli.options import pack_for_messages
from isla_voice.cli.reporting import tell
from isla_voice.faults import Fault, reported_as
from isla_voice.language.wording import word
from isla_voice.storage import transfer
from isla_voice.storage.file_store import FileStore
from isla_voice.storage.folders import home_folder
from isla_voice.storage.unpacking import MOST_MEGABYTES, unpacked
from isla_voice.text.files import read_bytes

EXAMPLES = """examples:
  isla saves export
  isla saves import isla-voice-saves.zip"""


def describe(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    actions = parser.add_subparsers(dest="action", required=True)
    about = "write the logbook, the unfinished voyages and their packs to a new zip"
    export = actions.add_parser("export", help=about, description=about)
    export.add_argument("path", type=Path, nargs="?", default=Path(f"{transfer.EXPORT}.zip"))
    about = "add an export, or another home folder, to what is here"
    actions.add_parser("import", help=about, description=about).add_argument("path", type=Path)


def run(flags: argparse.Namespace) -> None:
    home, path = home_folder(), flags.path
    store, pack = FileStore(home), pack_for_messages(flags)
    run_blocking(transfer.gather(store, home))
    if flags.action == "export":
        content = run_blocking(transfer.exported(store, home))
        with reported_as(Fault("export_unwritable", file=path), OSError), path.open("xb") as file:
            file.write(content)
        tell(word(pack, "saves_exported", file=path))
        return
    largest = MOST_MEGABYTES * 1_000_000
    source = (
        nullcontext(path) if path.is_dir() else unpacked([(path.name, read_bytes(path, largest))])
    )
    with source as folder:
        run_blocking(transfer.import_from(folder, store, home))
    tell(word(pack, "saves_imported"))

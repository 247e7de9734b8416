"""Take your players, stars and voyages to another computer or a phone, or bring them here."""

import argparse
from contextlib import nullcontext
from pathlib import Path

from isla_voice.awaiting import run_blocking
from isla_voice.cli.options import add_actions, pack_for_messages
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
    export, source = add_actions(parser, _export, _import)
    export.add_argument("path", type=Path, nargs="?", default=Path(f"{transfer.EXPORT}.zip"))
    source.add_argument("path", type=Path)


def _export(flags: argparse.Namespace) -> None:
    """Write the logbook, the unfinished voyages and their packs to a new zip."""
    path, content = flags.path, run_blocking(transfer.exported(_store(), home_folder()))
    with reported_as(Fault("export_unwritable", file=path), OSError), path.open("xb") as file:
        file.write(content)
    tell(word(pack_for_messages(flags), "saves_exported", file=path))


def _import(flags: argparse.Namespace) -> None:
    """Add an export, or another home folder, to what is here."""
    path, store, pack = flags.path, _store(), pack_for_messages(flags)
    largest = MOST_MEGABYTES * 1_000_000
    source = (
        nullcontext(path) if path.is_dir() else unpacked([(path.name, read_bytes(path, largest))])
    )
    with source as folder:
        run_blocking(transfer.import_from(folder, store, home_folder()))
    tell(word(pack, "saves_imported"))


def _store() -> FileStore:
    store = FileStore(home_folder())
    run_blocking(transfer.gather(store, home_folder()))
    return store

"""Lays a table on this computer: its files, its packs and its speech models."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from isla_voice.awaiting import run_blocking
from isla_voice.engines.factory import model_needed_to_hear, voice_names
from isla_voice.packs.installed import identity, installed
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.records.voyage import AT_HOME
from isla_voice.storage.event_log import EventLog
from isla_voice.storage.file_store import FileStore
from isla_voice.storage.transfer import gather
from isla_voice.table import Host, Request, Table

SPEAKERS = "speakers"  # Each of Home Assistant's has a folder in this one, named as its place.


def lay_table(request: Request, home: Path, events: Path | None = None) -> Table:
    log = EventLog(events)
    is_speaker = request.place != AT_HOME
    store = FileStore(home, settings_in=home / SPEAKERS / request.place if is_speaker else None)
    faults = () if is_speaker else run_blocking(gather(store, home))
    packs = installed(home)
    host = Host(
        store,
        partial(load_pack, installed=tuple((pack.id, pack.name) for pack in packs)),
        languages_of,
        identity,
        events=log.write,
        installed={pack.id: pack.path for pack in packs},
        faults=faults,
        voices=voice_names,
        missing_model=model_needed_to_hear,
        close=log.close,
    )
    request = replace(request, pack=request.pack and request.pack.resolve())
    return run_blocking(Table.lay(request, host))

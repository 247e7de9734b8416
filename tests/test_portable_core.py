"""The core needs only Python, pydantic and numpy, and a host whose store takes its time."""

import asyncio
import sys
from functools import reduce

import grimp

from isla_voice.messages import Signal, Typed
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.records.logbook import Logbook
from isla_voice.settings import Settings
from isla_voice.table import Host, Request, Table, Venue
from tests.support.tables import ONE_TURN

CORE = ("rules", "dialogue", "language", "hearing", "table", "conduct", "ports")


class MemoryStore:
    def __init__(self):
        self.logbook, self.save = Logbook(), None
        self.writable = asyncio.Event()
        self.writable.set()

    async def read_settings(self):
        return Settings()

    async def change_settings(self, changes):
        return True

    async def read_logbook(self):
        return self.logbook

    async def change_logbook(self, entries):
        self.logbook = reduce(lambda book, entry: entry(book), entries, self.logbook)
        return True

    async def read_saves(self):
        return []

    async def take_voyage(self, key):
        return None

    async def save_voyage(self, save, is_spent):
        await self.writable.wait()
        self.save = save
        return True

    def take_faults(self, pack):
        return []


async def sailing(store, events):
    host = Host(store, load_pack, languages_of, lambda path: path.name, events.append)
    table = await Table.lay(Request(Venue.TYPED), host)
    await table.open()
    for line in ("just play", "ready"):
        await table.take(Typed(line))
    return table


def test_the_core_imports_no_library_but_pydantic_and_numpy():
    graph = grimp.build_graph("isla_voice", include_external_packages=True, cache_dir=None)
    imported = {
        module.partition(".")[0]
        for package in CORE
        for module in graph.find_upstream_modules(f"isla_voice.{package}", as_package=True)
    }
    assert imported - sys.stdlib_module_names == {"isla_voice", "pydantic", "numpy"}


def test_a_whole_voyage_is_played_on_a_store_in_memory():
    async def play():
        store = MemoryStore()
        table = await sailing(store, [])
        for line in ("ready", *(*ONE_TURN, "land ho") * 20):
            if (await table.take(Typed(line))).prompt.kind == "again":
                break
        await table.take(Signal.PLAYED)
        return store

    store = asyncio.run(play())
    assert (store.save.voyage.over, store.save.ending_heard) == (True, True)
    assert len(store.logbook.voyages) == 1


def test_a_reply_is_released_only_once_the_store_has_the_move():
    async def play():
        store, events = MemoryStore(), []
        table = await sailing(store, events)
        store.writable.clear()
        events.clear()
        move = asyncio.ensure_future(table.take(Typed("ready")))
        await asyncio.sleep(0)
        assert (move.done(), events, store.save.voyage.game.sailed) == (False, [], False)
        store.writable.set()
        assert (await move).prompt.kind == "call"
        assert store.save.voyage.game.sailed

    asyncio.run(play())

"""Keeps each move in the store. What could not be written is tried again."""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial, reduce
from pathlib import Path

from isla_voice.dialogue.state import State, Unsaved
from isla_voice.dialogue.turn import Turn
from isla_voice.faults import Fault
from isla_voice.ports.store import Store
from isla_voice.records.logbook import Change, Logbook
from isla_voice.records.voyage import Save, Voyage
from isla_voice.rules.game import Result


class Persistence:
    def __init__(self, store: Store, identity: Callable[[Path], str], faults: list[Fault]) -> None:
        self._store, self._faults = store, faults
        self._identity = identity
        self._seeded = False
        self._saves: dict[str, Save] = {}  # By id, as they stand.
        self._unwritten: dict[str, Save] = {}
        self._held = ""  # The id of the voyage in play.
        self._read = self._book = Logbook()  # As the store gave it, and with the changes below.
        self._stored = Logbook()  # As it was when no change was last waiting to be written.
        self._changes: list[Change] = []
        self._settings: dict[str, object] = {}

    async def open(self) -> None:
        """An ending is saved before it is logged, so one that never was is logged now."""
        await self.look_for_saves()
        book = await self._logbook()
        for voyage in (save.voyage for save in self._saves.values()):
            if voyage.over and not (voyage.seeded or book.has(voyage)):
                self._change(partial(Logbook.with_voyage, voyage=voyage))

    async def look_for_saves(self) -> None:
        """Another game in this home may have left one."""
        ours = {key: it for key, it in self._saves.items() if key in (self._held, *self._unwritten)}
        self._saves = {save.voyage.id: save for save in await self._store.read_saves()} | ours

    def set_logbook_aside(self) -> None:
        """A seeded sitting starts from an empty one, which is never written."""
        self._seeded, self._book, self._changes = True, Logbook(), []

    async def brought_up_to_date(self, state: State) -> State:
        """Other games and the page write in the logbook too."""
        saves = () if self._seeded else sorted(self._saves.values(), key=lambda it: -it.order)
        book, now = await self._logbook(), time.time()
        return replace(
            state, logbook=book, saves=tuple(saves), now=now, today=date.today().toordinal()
        )

    async def hold(self, voyage: Voyage | None) -> bool:
        """False if another game has taken this saved voyage, or has moved it on."""
        known = self._saves.get(voyage.id) if voyage else None
        if known is None or known.voyage.id in (self._held, *self._unwritten):
            return True
        if fresh := await self._store.take_voyage(key := known.voyage.id):
            self._saves[key], self._held = fresh, key
        else:
            self._faults.append(Fault("voyage_in_play"))
            del self._saves[key]
        return fresh == known

    async def keep(self, turn: Turn) -> Unsaved:
        """Returns what would be lost if the game closed now."""
        has_moved = self._follow_voyage(turn)
        for change in turn.changes:
            self._change(change)
        if not turn.state.visiting:
            self._settings |= turn.remembered
        if turn.cues or turn.remembered or turn.changes or has_moved:
            await self._write(turn.state)
        waiting = [save.voyage for save in self._unwritten.values() if self._is_needed(save)]
        if any(voyage.game.result is Result.WON for voyage in waiting):
            return Unsaved.STARS
        return Unsaved.VOYAGE if any(not voyage.over for voyage in waiting) else Unsaved.NOTHING

    async def _logbook(self) -> Logbook:
        if not self._seeded and (read := await self._store.read_logbook()) is not self._read:
            self._read = read
            self._book = reduce(lambda book, change: change(book), self._changes, read)
        if not self._changes:
            self._stored = self._read
        return self._book

    def _change(self, change: Change) -> None:
        self._book = change(self._book)
        if not self._seeded:
            self._changes.append(change)

    async def _write(self, state: State) -> None:
        for key, save in [*self._unwritten.items()]:
            is_wanted = key == self._held or self._is_needed(save)
            if not is_wanted or await self._store.save_voyage(save, self._is_spent):
                del self._unwritten[key]
        is_practice = state.voyage and state.voyage.seeded
        if self._changes and not is_practice and await self._store.change_logbook(self._changes):
            self._changes = []
            await self._logbook()
        if self._settings and await self._store.change_settings(self._settings):
            self._settings = {}

    def _is_needed(self, save: Save) -> bool:
        """A voyage that was given up is not, and nor is one whose result is safely logged."""
        voyage = save.voyage
        if voyage.seeded:
            return voyage.id == self._held and not voyage.over
        return not (self._stored.has(voyage) or (not voyage.over and self._book.has(voyage)))

    def _is_spent(self, old: Save) -> bool:
        """Whether the voyage in play may have its slot. An ending that was not heard is kept."""
        ours = self._saves.get(old.voyage.id, old)
        is_told = ours.ending_heard or not ours.voyage.over
        if old.voyage.seeded:
            return old.voyage.over or self._saves[self._held].voyage.seeded
        return is_told and not self._is_needed(ours)

    def _follow_voyage(self, turn: Turn) -> bool:
        """Returns whether there is anything new to write."""
        state, voyage, last = turn.state, turn.state.voyage, self._saves.get(self._held)
        if voyage is None:
            return False
        if last and last.voyage.id != voyage.id and last.voyage.over:
            self._saves[self._held] = last.but(ending_heard=True)  # The crew has gone on from it.
        self._held, old = voyage.id, self._saves.get(voyage.id)
        save, pack = old, voyage.theme.pack
        if not old or old.voyage.but(theme=voyage.theme) != voyage or "language" in turn.remembered:
            save = Save(
                voyage=voyage,
                language=state.language,
                pack=self._identity(pack) if pack else None,
                folder=str(pack) if pack else None,
                place=state.place,
                saved_at=(now := time.time()),
                order=max([now, *(other.order + 0.001 for other in self._saves.values())]),
            )
        assert save
        if turn.ending_heard and voyage.over and not save.ending_heard:
            save = save.but(ending_heard=True)
        if save is not old:
            self._saves[voyage.id] = self._unwritten[voyage.id] = save
        return save is not old

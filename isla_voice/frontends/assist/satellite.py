"""One satellite's game, which goes on from turn to turn and across restarts of the server."""

import os
import shutil
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from isla_voice.awaiting import run_blocking
from isla_voice.dialogue.bookmark import Bookmark
from isla_voice.faults import as_fault
from isla_voice.frontends.assist.prose import prose
from isla_voice.frontends.assist.wake_word import without_wake_word
from isla_voice.frontends.hosting import lay_table
from isla_voice.language.wording import describe
from isla_voice.messages import PromptKind, Signal, Typed
from isla_voice.packs.loading import load_pack
from isla_voice.records import Record
from isla_voice.storage.disk import Disk, LeaveAlone
from isla_voice.table import Reply, Request, Table

HEARD = "heard"  # An empty file, stamped at every turn.
LONG_QUIET = 30 * 60  # Seconds. Whoever speaks after that is greeted, and asked to carry on.
MOST_MISSES = 3  # Then the satellite stops listening, so that a crew can debate in peace.


class Visit(Record):
    format: Literal[1] = 1
    bookmark: Bookmark | None = None  # None once the crew has said goodbye.


@dataclass(frozen=True)
class Answer:
    text: str
    keep_listening: bool


class Satellite:
    def __init__(self, request: Request, home: Path) -> None:
        self._request, self._home = request, home
        self._disk = Disk(home)
        self._file = home / "visit.json"
        self._table: Table | None = None
        self._visit: Visit | None = None  # As it is on disk, once that has been read.
        self._misses = 0

    def answer(self, text: str, language: str) -> Answer:
        try:
            return run_blocking(self._take_turn(text, language))
        except Exception as error:  # Whatever it was, the crew must hear of it.
            self.close()
            words = describe(load_pack(language, self._request.pack), as_fault(error))
            print(words, file=sys.stderr, flush=True)
            return Answer(words, keep_listening=False)

    def close(self) -> None:
        table, self._table = self._table, None
        if table:
            with closing(table):
                self._note(Bookmark.of(table.state))

    def forget(self) -> None:
        if self._table:
            self._table.close()
        shutil.rmtree(self._home, ignore_errors=True)

    def _bookmark(self) -> Bookmark | None:
        if self._visit is None:
            with suppress(LeaveAlone):
                self._visit = self._disk.read(self._file, Visit, "save")
        return self._visit.bookmark if self._visit else None

    async def _take_turn(self, text: str, language: str) -> Answer:
        if time.time() - last_heard(self._home) > LONG_QUIET:
            self._leave()
        elif self._table and self._table.pack.language != language:
            self.close()
        table = self._table = self._table or await self._return(language)
        if table:
            reply = await self._hear(table, without_wake_word(text))
        else:
            # These first words only called for the game, so they answer nothing.
            table = self._table = self._seat(language, resume=False)
            reply = await table.open()
        await table.take(Signal.PLAYED)
        if reply.last:
            self._leave()
        else:
            # Without what was last said it seldom changes, so most turns write only the voyage.
            self._note(Bookmark.of(table.state).but(last_said=()))
        with suppress(OSError):
            (heard := self._home / HEARD).touch()
            os.utime(heard, ns=(time.time_ns(),) * 2)  # The system's own stamp is too coarse.
        resting = reply.last or reply.prompt.kind is PromptKind.PAUSED
        return Answer(
            prose(reply.cues, table.pack.language), not resting and self._misses < MOST_MISSES
        )

    async def _hear(self, table: Table, text: str) -> Reply:
        reply = await table.take(Typed(text))
        self._misses = 0 if reply.understood else self._misses + 1
        return reply

    async def _return(self, language: str) -> Table | None:
        """The table as it was left, if the crew is still at it."""
        if (bookmark := self._bookmark()) is None:
            return None
        table = self._seat(language, resume=True)
        if bookmark.fits(table.state, table.pack):
            await table.take(bookmark)
            return table
        table.close()
        return None

    def _seat(self, language: str, resume: bool) -> Table:
        return lay_table(
            replace(self._request, system_language=language, resume=resume), self._home
        )

    def _leave(self) -> None:
        self.close()
        self._note(None)
        self._misses = 0

    def _note(self, bookmark: Bookmark | None) -> None:
        if bookmark != self._bookmark():
            self._visit = Visit(bookmark=bookmark)
            with suppress(OSError):
                self._home.mkdir(parents=True, exist_ok=True)
            self._disk.write(self._file, self._visit.as_file())


def last_heard(folder: Path) -> float:
    """When a satellite last spoke. One with nothing on disk is speaking now."""
    try:
        return (folder / HEARD).stat().st_mtime
    except OSError:
        return time.time()

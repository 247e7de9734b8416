"""One satellite's game, which goes on from turn to turn and across restarts of the server."""

import os
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from isla_voice.awaiting import run_blocking
from isla_voice.dialogue.bookmark import Bookmark
from isla_voice.dialogue.step import Opening
from isla_voice.faults import as_fault
from isla_voice.frontends.assist.prose import prose
from isla_voice.frontends.assist.wake_word import without_wake_word
from isla_voice.frontends.hosting import SPEAKERS, lay_table
from isla_voice.frozen import Frozen
from isla_voice.language.wording import describe
from isla_voice.messages import PromptKind, Signal, Typed
from isla_voice.packs.loading import load_pack
from isla_voice.storage.disk import Disk, Format, LeaveAlone
from isla_voice.table import Request, Table

HEARD = "heard"  # An empty file, stamped at every turn.
LONG_QUIET = 30 * 60  # Seconds. Whoever speaks after that is greeted, and asked to carry on.
MOST_MISSES = 3  # Then the satellite stops listening, so that a crew can debate in peace.


class Visit(Frozen):
    format: Literal[1, 2] = 2
    bookmark: Bookmark | None = None  # None once the crew has said goodbye.


_VISIT = Format("save", 2, Visit.model_validate)


@dataclass(frozen=True)
class Answer:
    text: str
    keep_listening: bool


class Satellite:
    def __init__(self, request: Request, home: Path) -> None:
        self.asked_at = 0.0
        self._request, self._home = request, home
        self._folder = home / SPEAKERS / request.place  # For its settings and its bookmark.
        self._disk = Disk(self._folder)
        self._file = self._folder / "visit.json"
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

    def _bookmark(self) -> Bookmark | None:
        if self._visit is None:
            with suppress(LeaveAlone):
                self._visit = self._disk.read(self._file, _VISIT)
        return self._visit.bookmark if self._visit else None

    async def _take_turn(self, text: str, language: str) -> Answer:
        if time.time() - last_heard(self._folder) > LONG_QUIET:
            self._leave()
        elif self._table and self._table.pack.language != language:
            self.close()
        reply = None
        if not (table := self._table):
            request = replace(self._request, system_language=language)
            table = self._table = lay_table(request, self._home)
            reply = await table.take(self._bookmark() or Opening())
        if not (reply and reply.cues):  # Or these first words only called for the game.
            reply = await table.take(Typed(without_wake_word(text)))
            self._misses = 0 if reply.understood else self._misses + 1
        await table.take(Signal.PLAYED)
        if reply.last:
            self._leave()
        else:
            # Without what was last said it seldom changes, so most turns write only the voyage.
            self._note(Bookmark.of(table.state).but(last_said=()))
        with suppress(OSError):
            (heard := self._folder / HEARD).touch()
            os.utime(heard, ns=(time.time_ns(),) * 2)  # The system's own stamp is too coarse.
        resting = reply.last or reply.prompt.kind is PromptKind.PAUSED
        return Answer(
            prose(reply.cues, table.pack.language), not resting and self._misses < MOST_MISSES
        )

    def _leave(self) -> None:
        self.close()
        self._note(None)
        self._misses = 0

    def _note(self, bookmark: Bookmark | None) -> None:
        if bookmark != self._bookmark():
            self._visit = Visit(bookmark=bookmark)
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
            self._disk.write(self._file, self._visit.model_dump_json(indent=2))


def last_heard(folder: Path) -> float:
    """When a satellite last spoke. One with nothing on disk is speaking now."""
    try:
        return (folder / HEARD).stat().st_mtime
    except OSError:
        return time.time()

"""A family's home on each host, with its real files, and a crew that talks to it in text."""

import json
from contextlib import contextmanager

from isla_voice.awaiting import run_blocking
from isla_voice.dialogue.state import Moment
from isla_voice.faults import Fault
from isla_voice.frontends.assist.satellite import Satellite
from isla_voice.frontends.browser.context import Context
from isla_voice.frontends.browser.errands import Errands
from isla_voice.frontends.browser.home import Home
from isla_voice.frontends.browser.household import Household
from isla_voice.frontends.hosting import lay_table
from isla_voice.messages import Signal, Typed
from isla_voice.storage import transfer
from isla_voice.storage.file_store import FileStore
from isla_voice.storage.unpacking import unpacked
from isla_voice.table import Request, Venue
from tests.support.tables import words

_MOVES = {
    Moment.READY: "ready",
    Moment.SAIL: "ready",
    Moment.ISLAND: "island in sight",
    Moment.FLAG: "we are under attack",
    Moment.FIRE: "fire",
    Moment.LAND: "land ho",
    Moment.AGAIN: "yes",
    Moment.AS_BEFORE: "yes",
    Moment.LEVEL: "easy",
    Moment.STORY: "surprise me",
    Moment.CREW: "just play",
}


class Crew:
    """It answers nothing about who it is, unless a test tells it to."""

    def __init__(self, table):
        self.table, self.transcript = table, []
        self._hear(run_blocking(table.open()))

    @property
    def state(self):
        return self.table.state

    @property
    def moment(self):
        return self.state.moment

    @property
    def said(self):
        return self.transcript[-1]

    @property
    def game(self):
        return self.state.voyage.game

    @property
    def names(self):
        return [player.name for player in self.state.listeners]

    def say(self, *lines):
        for line in lines:
            self.transcript.append(f"> {line}")
            self._take(line)
        assert len(self.transcript) < 2000, "\n".join(self.transcript[-8:])
        return self.said

    def tell(self, line):
        """Names are said back, and it agrees with them."""
        self.say(line)
        return self.say("yes") if self.moment is Moment.CLARIFY else self.said

    def move(self, memory=True):
        if self.moment is Moment.DECIDE:
            keeps = (self.game.token in self.game.card.elements) == memory
            return self.say("keep it" if keeps else "throw it back")
        assert self.moment in _MOVES, "\n".join(self.transcript[-6:])
        return self.say(_MOVES[self.moment])

    def play_until(self, moment, memory=True):
        self.move(memory)
        while self.moment is not moment:
            self.move(memory)
        return self

    def win(self, times=1):
        """Three stars each time. A crew that is sunk sails again."""
        while times:
            times -= self.play_until(Moment.AGAIN).game.result == "won"
        return self

    def close(self):
        self.table.close()

    def _take(self, line):
        self._hear(run_blocking(self.table.take(Typed(line))))

    def _hear(self, reply):
        said = words(reply)
        if self.moment is Moment.LISTENING:
            said += words(run_blocking(self.table.take(Signal.LIST_READ)))
        run_blocking(self.table.take(Signal.PLAYED))
        self.transcript.append(said)


class _Caller(Crew):
    """Through Home Assistant."""

    def __init__(self, satellite):
        self._satellite, self.transcript = satellite, []
        self._take("let's play Isla")

    def close(self):
        """Goodbye, so that whoever comes next is greeted."""
        if self._satellite._table:
            self._take("quit the game")
        self._satellite.close()

    def _take(self, line):
        self.transcript.append(self._satellite.answer(line, "en").text)
        self.table = self._satellite._table or self.table


class Computer:
    venue = Venue.TYPED

    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def sitting(self, **request):
        crew = self._crew(**request)
        try:
            yield crew
            crew.close()
        finally:
            crew.table.close()  # All that a kill would do.

    def stars(self):
        """Of each player who has any, as a new start would find them."""
        book = run_blocking(self._store().read_logbook())
        return sorted((it.name, n) for it in book.players if (n := book.standing(it).stars))

    def export(self):
        return run_blocking(transfer.exported(self._store(), self.folder))

    def take_in(self, export):
        with unpacked([("isla-voice-saves.zip", export)]) as folder:
            run_blocking(transfer.import_from(folder, self._store(), self.folder))

    def _store(self):
        return FileStore(self.folder)

    def _crew(self, **request):
        return Crew(lay_table(Request(self.venue, **request), self.folder))


class Box(Computer):
    venue = Venue.BOX


class Speaker(Computer):
    def _crew(self, place="kitchen", **request):
        return _Caller(Satellite(Request(Venue.REMOTE, place=place, **request), self.folder))


class Phone(Computer):
    """Each visit starts from the browser's database alone."""

    def __init__(self, folder):
        super().__init__(folder)
        self._visits = folder
        self.files, self.full, self.view, self.offered = {}, False, {}, None
        self.reload()

    def reload(self):
        self.folder = self._visits / str(len([*self._visits.glob("*")]))
        self.household = Household(Context(self), Home(self.folder, self), "en")
        self._errands = Errands(self.household)
        run_blocking(self.household.open())
        return self

    def press(self, kind, uploads=(), **fields):
        """Returns the page's question, or else its news."""
        run_blocking(self._errands.run({"type": kind, **fields}, uploads))
        return (self.view["question"] or self.view["notice"] or {"text": ""})["text"]

    @property
    def players(self):
        return self.view["logbook"]["players"]

    def id_of(self, name):
        return next(player["id"] for player in self.players if player["name"] == name)

    def export(self):
        self.reload().press("export")
        if self.view["notice"]["failed"]:
            raise Fault("nothing_to_export")
        return self.offered

    def take_in(self, export):
        news = self.reload().press("import", [("isla-voice-saves.zip", memoryview(export))])
        assert not self.view["notice"]["failed"], news

    def _store(self):
        return self.reload().household.home

    def _crew(self, seed=None):
        return Crew(run_blocking(self.reload().household.lay_table(seed)))

    # The page's side, and the database's.

    def show(self, changes):
        self.view |= json.loads(changes)

    async def offer(self, name, content):
        self.offered = content
        return "downloaded"

    async def read(self):
        return [(name, memoryview(content)) for name, content in self.files.items()]

    async def write(self, changed, removed):
        if not self.full:
            kept = {name: it for name, it in self.files.items() if name not in removed}
            self.files = kept | dict(changed)
        return not self.full


HOSTS = (Computer, Box, Speaker, Phone)


def uploads(folder):
    """A folder, as the page's picker gives it."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return [(str(it.relative_to(folder.parent)), memoryview(it.read_bytes())) for it in files]

"""The real `isla serve`, the real Wyoming client, and a crew that knows only what it is told."""

import os
import re
import subprocess
from collections import ChainMap
from contextlib import contextmanager
from functools import cache

from wyoming.asr import Transcript
from wyoming.client import AsyncTcpClient
from wyoming.handle import Handled

from isla_voice.language.wording import PLACEHOLDER, forms
from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack
from tests.support.program import ISLA

LOOPBACK = "127.0.0.1"
MOST_TURNS = 300
# The lines that can end a reply, and what each one is waiting for.
QUESTIONS = {
    "ask_crew": "crew",
    "ask_ready": "list",
    "ask_sail": "sail",
    "glimpse_island": "island",
    "glimpse_flag": "flag",
    "ask_decide": "decide",
    "teach_decide": "decide",
    "ask_fire": "fire",
    "teach_fire": "fire",
    "ask_land": "land",
    "teach_land": "land",
    "ask_again": "again",
}
# What each question is answered with, and the questions that may rightly come next.
MOVES = {
    "crew": ("just_play", {"list"}),
    "list": ("ready", {"sail"}),
    "sail": ("ready", {"island", "flag"}),
    "island": ("island_in_sight", {"decide"}),
    "flag": ("under_attack", {"fire"}),
    "decide": (None, {"island", "flag", "land"}),
    "fire": ("fire", {"island", "flag", "again"}),
    "land": ("land", {"again"}),
    "again": ("yes", {"list"}),
}


@contextmanager
def serving(home, *flags, command=(*ISLA, "serve", "--uri", f"tcp://{LOOPBACK}:0")):
    """The server's process, with its `port`."""
    with subprocess.Popen(
        [*command, *map(str, flags)],
        env=os.environ | {"ISLA_HOME": str(home), "LC_ALL": "C.UTF-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            first = process.stdout.readline()
            assert "port" in first, first + process.stdout.read()
            process.port = int(re.search(r"port (\d+)", first)[1])
            yield process
        finally:
            process.terminate()


async def say(port, text, device="kitchen", language="en"):
    """One turn on a connection of its own, as Home Assistant takes it."""
    context = {"conversation_id": os.urandom(4).hex(), "device_id": device}
    async with AsyncTcpClient(LOOPBACK, port) as client:
        await client.write_event(Transcript(text, context, language).event())
        event = await client.read_event()
    assert Handled.is_type(event.type)
    return Handled.from_event(event)


@cache
def pattern(language, path, line):
    entry = load_pack(language, path).lines[line]
    wordings = (PLACEHOLDER.split(wording)[::2] for wording in forms(*entry.wordings, *entry.one))
    return re.compile("|".join("[^.!?]*".join(map(re.escape, w)) for w in wordings))


class Crew:
    """It remembers the list perfectly, and fails at any reply that does not follow its move."""

    def __init__(self, language="en", path=None):
        self.language, self._path, self._pack = language, path, load_pack(language, path)
        sets = (load_pack(language, path, islands) for islands in self._pack.sets)
        self._things = ChainMap(self._pack.things, *(each.things for each in sets))
        self.question = self.ending = self._sighted = None
        self._listed = set()
        self.replies = []

    def words(self):
        if self.question is None:
            return self._pack.phrases[Command("wake")][0]
        decision = "keep" if self._sighted in self._listed else "discard"
        phrase = self._pack.phrases[Command(MOVES[self.question][0] or decision)][0]
        return f"{phrase.capitalize()}."

    def hear(self, reply):
        self.replies.append(reply)
        found = [(match.end(), line) for line in QUESTIONS for match in self._find(line, reply)]
        assert found, reply
        question = QUESTIONS[max(found)[1]]
        assert self.question is None or question in MOVES[self.question][1], self.replies[-2:]
        lower = reply.lower()
        names = {key: re.escape(thing.name.lower()) for key, thing in self._things.items()}
        named = {key for key, name in names.items() if re.search(rf"{name}\b", lower)}
        if self.question == "decide":
            assert self._things[self._sighted].bare.lower() in lower, self.replies[-2:]
        if question == "sail":
            self._listed = named
        elif question == "decide":
            assert len(named) == 1, reply
            (self._sighted,) = named
        endings = ("won", "sunk") if question == "again" else ()
        self.ending = next((end for end in endings if self._find(f"ending_{end}", reply)), None)
        assert self.ending or question != "again", reply
        self.question = question

    def _find(self, line, reply):
        return list(pattern(self.language, self._path, line).finditer(reply))

    async def play(self, port, device="kitchen", until="again"):
        for _ in range(MOST_TURNS):
            self.hear((await say(port, self.words(), device, self.language)).text)
            if self.question == until:
                return self
        raise AssertionError(self.replies)

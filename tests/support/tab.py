"""The web app's Python in a stand-in page, on a clock that skips every wait."""

import asyncio
import json
from selectors import DefaultSelector

from isla_voice.frontends.browser.app import launch

VOICES = {"en": ["Anne", "Bart"], "es": ["Clara"]}
SENTENCE = 1.0  # Seconds.


class _Hurried(DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        self.now += timeout
        return []


class Database:
    def __init__(self):
        self.files, self.full = {}, False

    async def read(self):
        return [(name, memoryview(content)) for name, content in self.files.items()]

    async def write(self, changed, removed):
        await asyncio.sleep(0.05)
        if not self.full:
            kept = {name: it for name, it in self.files.items() if name not in removed}
            self.files = kept | dict(changed)
        return not self.full


class Tab:
    def __init__(self, folder, database=None, seed=None, voices=VOICES):
        self.database = database or Database()
        self.view, self.troubles, self.offered = {}, set(), {}
        self.said = []  # Each sentence that was spoken to its end.
        self.started = []  # Each that was begun, with the files that were stored by then.
        self.gains = {}  # Of each sentence.
        self.shown = []  # Each change to the page.
        self.saying = "spoken"
        self._devices = {"microphone": "off", "away": False, "voices": voices}
        clock = _Hurried()
        self._loop = asyncio.SelectorEventLoop(clock)
        self._loop.time = lambda: clock.now
        setup = json.dumps({"system_language": "en", "seed": seed})
        self._app = self._loop.run_until_complete(launch(self, self.database, setup, folder))
        self.devices()

    @property
    def now(self):
        return self.view["play"]

    @property
    def answers(self):
        return [answer["intent"] for answer in self.now["answers"]]

    @property
    def captions(self):
        return " ".join(caption["text"] for caption in self.now["captions"])

    @property
    def game(self):
        return json.loads(self.database.files["voyage-1.json"])["voyage"]["game"]

    def send(self, kind, uploads=(), seconds=0.3, **fields):
        self._loop.call_soon(self._app.receive, json.dumps({"type": kind, **fields}), uploads)
        return self.wait(seconds)

    def devices(self, **changes):
        self._devices |= changes
        return self.send("devices", devices=self._devices)

    def choose(self, intent, slot=""):
        return self.send("choose", intent=intent, slot=slot)

    def move(self):
        """The right one."""
        game, token = self.game, self.game["spyglass"][0]
        if "keep" in self.answers and token not in game["card"]["elements"]:
            return self.choose("discard")
        flag = "under_attack" in self.answers and isinstance(token, int)
        return self.choose("under_attack" if flag else self.answers[0])

    def fit_hearing(self, models, tables):
        self._loop.run_until_complete(self._app.fit_hearing(models, tables))
        return self.devices(microphone="on")

    def record(self, frame, playback=None):
        """With `playback`, it was recorded a while ago, and has been waiting in line."""
        if playback:
            self._app._frames.put_nowait((frame, playback))
        else:
            self._app.hear(frame)

    def wait(self, seconds):
        self._loop.run_until_complete(asyncio.sleep(seconds))
        assert "crashed" not in self.troubles
        return self

    def listen(self):
        """Until the Captain has finished."""
        while self.now and self.now["speaking"]:
            self.wait(0.1)
        return self

    def close(self):
        for task in asyncio.all_tasks(self._loop):
            task.cancel()
        self.wait(0)._loop.close()

    # The page's side.

    def show(self, changes):
        self.shown.append(changes)
        self.view |= json.loads(changes)

    def trouble(self, name, present):
        (self.troubles.add if present else self.troubles.discard)(name)

    async def say(self, text, language, voice, rate, gain):
        self.started.append((text, self.database.files))
        self.gains[text] = gain
        await asyncio.sleep(SENTENCE)
        self.said += [text] if self.saying == "spoken" else []
        return self.saying

    async def play(self, sound, gain, balanced):
        await asyncio.sleep(0.2)
        return True

    async def offer(self, name, content):
        self.offered[name] = content
        return "downloaded"

    def hush(self, *_): ...

    load_sea = set_sea = hush

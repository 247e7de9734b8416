"""The desktop's host and the browser's, each as a player meets it, on a clock that skips waits.

The table and its files are real. The voice only hums, and the listener is told what was said.
"""

import io
import json
import re
from contextlib import ExitStack, closing
from types import SimpleNamespace

import numpy as np

from isla_voice.conduct.conductor import Ear
from isla_voice.frontends.hosting import lay_table
from isla_voice.frontends.terminal.screen import Screen
from isla_voice.language.wording import phrase, sentences
from isla_voice.messages import Command, Signal
from isla_voice.packs.loading import load_pack
from isla_voice.realtime.clock import TICK, TICK_SECONDS
from isla_voice.realtime.echo.gate import EchoGate
from isla_voice.realtime.loop import Loop
from isla_voice.realtime.worker import Worker
from isla_voice.sound.samples import HEARING_RATE
from isla_voice.table import Request, Venue
from tests.support.stage import equipment
from tests.support.tab import VOICES, Database, Tab

PACK = load_pack()
SEED = 91  # A short voyage with a battle and a thing to throw back.

_STEP = 0.1  # Seconds.
_MURMUR = np.random.default_rng(0).normal(0, 0.05, round(_STEP * HEARING_RATE)).astype("f")
_SPARE_PAGE = re.compile(r"\x1b\[\?1049h.*?\x1b\[\?1049l", re.DOTALL)
_CODE = re.compile(r"\x1b\[[?\d;]*\w")


class Ears:
    """Stands in for the desktop's listener, and for the browser's hearing."""

    shut = False

    def __init__(self):
        self.speaking, self.meaning = False, None

    async def hear(self, *_):
        if self.speaking or not self.meaning:
            return []
        meaning, self.meaning = self.meaning, None
        return [SimpleNamespace(verdict=meaning, transcript="")]

    def reset(self, *_):
        self.speaking, self.meaning = False, None

    def ear(self, language, settings):
        return Ear.ALWAYS if settings.interruption else Ear.BETWEEN_LINES

    def knows(self, language):
        return True

    def seconds_since(self, heard):
        return 0.5

    def expect(self, *_): ...

    async def warm_up(self): ...

    forget, finds_it_muted = reset, expect


class Host:
    """`told` is each sentence that has reached the player, by ear or in writing."""

    def __init__(self, written):
        self.written, self.ears = written, Ears()

    @property
    def game(self):
        return json.loads(self.save)["voyage"]["game"]

    @property
    def names(self):
        return [PACK.things[it].name.lower() for it in self.game["card"]["elements"]]

    @property
    def right_move(self):
        game = self.game
        if game["phase"] == "call":
            return "under_attack" if isinstance(game["spyglass"][0], int) else "island_in_sight"
        if game["phase"] == "decide":
            return "keep" if game["spyglass"][0] in game["card"]["elements"] else "discard"
        return "ready" if game["phase"] == "study" else game["phase"]

    def wait(self, seconds, sound=None):
        for _ in range(round(seconds / _STEP)):
            self._step(sound)
        return self

    def until(self, condition, most=300):
        for _ in range(round(most / _STEP)):
            if condition():
                return self
            self._step(None)
        raise AssertionError(f"It never happened. The last words were {self.told[-5:]}")

    def listen(self):
        """Until the Captain has finished."""
        return self.until(lambda: not self.conductor.has_the_floor)

    def say(self, meaning, seconds=0.5):
        """An intent, or a signal for talk."""
        self.ears.meaning = meaning if isinstance(meaning, Signal) else Command(meaning)
        self.ears.speaking = True
        self.wait(seconds, _MURMUR)
        self.ears.speaking = False
        return self.wait(2 * _STEP, _MURMUR)

    def sail_to(self, phase):
        """A spoken list is heard out, and so is the last line."""
        while self.game["phase"] != phase:
            if self.choose(self.right_move).game["phase"] == "study":
                self.listen()
        return self.listen()


class Desktop(Host):
    def __init__(self, folder, monkeypatch, written, **settings):
        super().__init__(written)
        self.voiced, self.chimes, self.stalled = [], 0, False
        self._home, self._out, self._keys, self._jobs = folder, io.StringIO(), [], []
        self._exits, self._sent, self._out.isatty = ExitStack(), 0, lambda: True
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setenv("COLUMNS", "500")
        monkeypatch.setattr("isla_voice.frontends.terminal.screen.BackgroundWorker", Worker)
        monkeypatch.setattr("isla_voice.realtime.audio_input.open_listener", lambda *_: self.ears)
        monkeypatch.setattr(EchoGate, "explains", lambda *_: False)  # This room has no echo.
        request = Request(Venue.ALOUD, settings | {"screen_reader": written}, SEED)
        table = self._exits.enter_context(closing(lay_table(request, folder)))
        screen = Screen(table.settings, aloud=True, out=self._out)
        voice = SimpleNamespace(render=self._render, close=lambda: None)
        engines = equipment(voice, worker=self._worker, renders_ahead=False)
        self._loop = Loop(table, engines, screen.perform, self._poll, peeks=True)
        self._exits.callback(self._loop.close)
        self.conductor, self.close = self._loop.conductor, self._exits.close
        self._spy(monkeypatch)
        self.conductor.open()
        self.wait(_STEP)

    @property
    def save(self):
        return (self._home / "voyage-1.json").read_bytes()

    @property
    def text(self):
        """What is on the terminal, whose spare page hides the usual one."""
        pages = _SPARE_PAGE.sub("", self._out.getvalue()).split("\x1b[?1049h")
        return " ".join(_CODE.sub("", pages[-1]).lower().split())

    @property
    def told(self):
        lines = _CODE.sub("", self._out.getvalue()).splitlines()
        return [it for it in lines if not it.startswith("You: ")] if self.written else self.voiced

    @property
    def sea(self):
        return self._loop._mixer._sea_gain

    @property
    def over(self):
        return self.conductor.over

    def choose(self, intent):
        """By its letter, if it has one."""
        keys = {command: key for key, command in PACK.keys.items()}
        self._keys.append(keys.get(Command(intent)) or phrase(PACK, Command(intent)))
        return self.wait(2 * _STEP)

    def press(self):
        self._keys.append(Signal.PRESS)
        return self.wait(2 * _STEP)

    talk = press

    def _poll(self):
        return self._keys.pop(0) if self._keys else None

    def _render(self, text, speed):
        return np.full(round(1 / TICK_SECONDS) * TICK, 0.1, np.float32)

    def _spy(self, monkeypatch):
        narrator = self._loop._narrator
        play = narrator.play

        def noting(effect):
            self.voiced += [effect.cue.text] if hasattr(effect.cue, "text") else []
            self.chimes += getattr(effect.cue, "name", "") == "listening"
            play(effect)

        monkeypatch.setattr(narrator, "play", noting)

    def _worker(self):
        worker = Worker()
        do = worker._take_on
        worker._take_on = lambda *job: self._jobs.append((do, job)) if self.stalled else do(*job)
        return worker

    def _step(self, sound):
        while self._jobs and not self.stalled:
            do, job = self._jobs.pop(0)
            do(*job)
        ticks = round(_STEP / TICK_SECONDS)
        for mic in np.split(_MURMUR[:0] if sound is None else sound, ticks):
            self._loop.tick(mic, self._sent)
            self._sent += TICK


class Browser(Host):
    def __init__(self, folder, monkeypatch, written, voiceless=False, **settings):
        super().__init__(written)
        monkeypatch.setattr("isla_voice.frontends.browser.hearing.Hearing", lambda *_: self.ears)
        self.tab = tab = _Tab(folder, _Database(), SEED, {} if voiceless else VOICES)
        self.close = tab.close
        tab.call(tab.app.context.start, tab.app.fit_hearing(None, {})).devices(microphone="on")
        tab.send("set", settings=settings | {"screen_reader": written and not voiceless})
        tab.send("play")
        if chosen := {name: settings[name] for name in ("pace", "spyglass") if name in settings}:
            tab.send("set", settings=chosen)  # A seed ignores those that were stored.
        self.conductor = tab.app._sitting._conductor

    save = property(lambda self: self.tab.database.files["voyage-1.json"])
    sea = property(lambda self: self.tab.sea)
    chimes = property(lambda self: self.tab.chimes)
    over = property(lambda self: self.tab.now is None)
    stalled = property(None, lambda self, stalled: setattr(self.tab.database, "stalled", stalled))

    @property
    def text(self):
        peek = self.tab.now["peek"]
        return " ".join([self.tab.captions, *(peek["lines"] if peek else ())]).lower()

    @property
    def told(self):
        if not self.written:
            return [text for text, _ in self.tab.started]
        lines = [*self.tab.written.values(), self.tab.view["farewell"]]
        return [sentence for line in lines for sentence in sentences(line)]

    def choose(self, intent):
        now = self.tab.now
        assert intent in [button["intent"] for button in (*now["answers"], *now["extras"])]
        self.tab.send("choose", seconds=2 * _STEP, intent=intent, slot="")
        return self

    def press(self):
        self.tab.send("press", seconds=2 * _STEP)
        return self

    def talk(self):
        assert self.tab.now["talk"]
        self.tab.send("talk", seconds=2 * _STEP)
        return self

    def _step(self, sound):
        if sound is not None:
            self.tab.call(self.tab.app.hear, sound)
        self.tab.wait(_STEP)


class _Database(Database):
    stalled = False

    async def write(self, changed, removed):
        while self.stalled:
            await super().write([], [])
        return await super().write(changed, removed)


class _Tab(Tab):
    sea = chimes = 0

    def __init__(self, *arguments):
        self.written = {}  # Each caption, by its id.
        super().__init__(*arguments)
        self.app = self._app

    def call(self, *call):
        self._loop.call_soon(*call)
        return self.wait(0)

    def show(self, changes):
        super().show(changes)
        captions = (self.view.get("play") or {}).get("captions", ())
        self.written |= {caption["id"]: caption["text"] for caption in captions}

    def set_sea(self, gain):
        self.sea = gain

    async def play(self, sound, gain, balanced):
        self.chimes += sound == PACK.sounds["listening"].read_bytes()
        return await super().play(sound, gain, balanced)

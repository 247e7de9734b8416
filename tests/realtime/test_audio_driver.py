"""The driver between the real loop and two devices that keep a make-believe clock."""

from contextlib import closing

import numpy as np
import pytest

from isla_voice.engines.sound_card import DeviceFacts
from isla_voice.messages import Gap, Mark, Say, Signal
from isla_voice.realtime import audio_driver
from isla_voice.realtime.audio_driver import AudioDriver
from isla_voice.realtime.loop import Loop
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE
from tests.support.stage import ScriptedGame, equipment, reply

LIST = reply(Say("a volcano and a whale"), Mark(Signal.LIST_READ))
ANSWERS = {
    Signal.SOUND_LOST: reply(Gap(0)),
    Signal.SOUND_BACK: reply(Say("back"), last=True),
    Signal.LIST_READ: reply(Say("sail"), last=True),
}


class Devices:
    """The speaker, the microphone and both clocks. At `at` seconds, `happen` is called."""

    facts, fault, working = DeviceFacts("both", SPEAKING_RATE, 0.06), None, True

    def __init__(self, at, happen):
        self.now = self.slept = self._read = 0.0
        self.wakes = []
        self._event = at, happen
        self._chance = np.random.default_rng(0)

    def monotonic(self):
        return self.now

    def time(self):
        return self.now + self.slept

    def backlog(self, most, patience):
        assert self.now < 100, "The game never ended"
        if self._event and self.now >= self._event[0]:
            self._event = self._event[1](self)
        return 0

    def write(self, *blocks):
        self.wakes.append(self.now)
        self.now += sum(map(len, blocks)) / SPEAKING_RATE

    def read(self):
        seconds, self._read = min(self.now - self._read, 1), self.now
        return self._chance.normal(0, 0.001, round(seconds * HEARING_RATE)).astype(np.float32)


@pytest.fixture
def play(monkeypatch):
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)

    def play(game, at, happen):
        devices = Devices(at, happen)
        monkeypatch.setattr(audio_driver, "time", devices)
        with closing(Loop(game, equipment(), game.screen, game.poll)) as loop:
            AudioDriver(loop, devices, devices).run()
        return devices

    return play


def jump(clock, seconds):
    return lambda devices: setattr(devices, clock, getattr(devices, clock) + seconds)


@pytest.mark.parametrize("clock", ["now", "slept"], ids=["frozen", "suspended"])
@pytest.mark.parametrize("at", [0.5, 2.52])  # The second is in the speaker's own buffer.
def test_a_stall_cuts_the_list_and_the_game_speaks_again(play, clock, at):
    game = ScriptedGame(LIST, ANSWERS)
    play(game, at, jump(clock, 60))
    assert game.taken == [Signal.SOUND_LOST, Signal.SOUND_BACK]
    assert game.said[-1] == "back"


def test_a_hiccup_is_no_cut(play):
    game = ScriptedGame(LIST, ANSWERS)
    play(game, 0.5, jump("now", 0.8))
    assert game.taken == [Signal.LIST_READ]


def test_an_idle_game_wakes_less_often_and_a_speaking_one_at_every_tick(play):
    game = ScriptedGame(reply(Gap(0)), {"quit": reply(Say("fair winds"), last=True)})
    wakes = np.array(play(game, 4, lambda _: game.keys.append("quit")).wakes)
    assert np.diff(wakes[(wakes > 1) & (wakes < 4)]) == pytest.approx(0.16)
    assert np.diff(wakes[wakes > 4.2]) == pytest.approx(0.02)

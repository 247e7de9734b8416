from pathlib import Path

import numpy as np
import soundfile

from isla_voice.awaiting import run_blocking
from isla_voice.conduct.effects import Play
from isla_voice.messages import Say, Sound
from isla_voice.realtime.clock import silence
from isla_voice.realtime.mixer import Mixer
from isla_voice.realtime.narrator import Narrator
from isla_voice.realtime.worker import Worker
from tests.support.stage import ScriptedGame, equipment, reply, run_until, staged


def test_the_tick_waits_for_no_sound_file(tmp_path, monkeypatch):
    soundfile.write(tmp_path / "gran.wav", np.full(100, 0.1), 24_000)
    jobs, do = [], Worker._take_on
    monkeypatch.setattr(Worker, "_take_on", lambda *job: jobs.append(job))
    game, mixer = ScriptedGame(reply()), Mixer(silence(0))
    narrator = Narrator(mixer, equipment(), run_blocking(game.open()))
    for cue in Sound("splash"), Say("Once.", recording=tmp_path / "gran.wav"):
        before = mixer.queued
        narrator.play(Play(cue, 1))
        assert (narrator.outcome(0), mixer.queued) == (None, before)
        while jobs:
            do(*jobs.pop())
        narrator.outcome(0)
        assert mixer.queued > before


def test_a_recording_is_decoded_once_for_its_turn_and_only_the_latest_are_kept(monkeypatch):
    decoded = []

    def recording(path):
        decoded.append(path.name)
        return silence(0.1)

    monkeypatch.setattr("isla_voice.realtime.narrator.recording", recording)
    game = ScriptedGame(reply(*(Say("Once.", recording=Path(name)) for name in "abacda")))
    with staged(game) as room:
        run_until(room, lambda: game.waits)
    assert "".join(decoded) == "abcda"

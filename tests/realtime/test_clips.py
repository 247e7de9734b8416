import numpy as np
import soundfile

from isla_voice.awaiting import run_blocking
from isla_voice.messages import Say, Sound
from isla_voice.realtime import clips
from isla_voice.realtime.clips import ClipCache
from isla_voice.realtime.clock import silence
from isla_voice.realtime.mixer import Mixer
from isla_voice.realtime.narrator import Narrator
from isla_voice.realtime.worker import Worker
from tests.support.stage import ScriptedGame, equipment, reply


def test_the_tick_waits_for_no_sound_file(tmp_path, monkeypatch):
    soundfile.write(tmp_path / "gran.wav", np.full(100, 0.1), 24_000)
    jobs, do = [], Worker._take_on
    monkeypatch.setattr(Worker, "_take_on", lambda *job: jobs.append(job))
    game, mixer = ScriptedGame(reply()), Mixer(silence(0))
    narrator = Narrator(mixer, equipment(), run_blocking(game.open()))
    for cue in Sound("splash"), Say("Once.", recording=tmp_path / "gran.wav"):
        before = mixer.queued
        narrator.play(cue)
        assert (narrator.outcome(0), mixer.queued) == (None, before)
        while jobs:
            do(*jobs.pop())
        narrator.outcome(0)
        assert mixer.queued > before


def test_only_the_latest_long_recordings_are_kept(monkeypatch):
    decoded = []
    monkeypatch.setattr(clips, "recording", lambda path: decoded.append(path) or silence(100))
    cache = ClipCache(Worker())
    for path in "abacda":
        cache.fetch(path)
    for path in "dacb":
        cache.fetch(path)
    assert "".join(decoded) == "abcdb"

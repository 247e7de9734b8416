import os

import numpy as np
import pytest
import soxr

from isla_voice.awaiting import run_blocking
from isla_voice.engines import factory
from isla_voice.engines.asr.whisper import WhisperRecogniser
from isla_voice.engines.tts.kokoro import KokoroVoice
from isla_voice.engines.tts.piper import PiperVoice
from isla_voice.engines.tts.slow_voice import CachedVoice, TimedVoice
from isla_voice.faults import Fault
from isla_voice.language.similarity import likeness
from isla_voice.language.spelling import letters
from isla_voice.settings import Settings
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE
from tests.support.models import KOKORO, NARRATOR, WHISPER, model, stock


class Hiss:
    """Every line lasts two seconds, and takes `pace` times that by its own clock."""

    def __init__(self, pace=0.0):
        self.pace, self.clock, self.rendered = pace, 0.0, []

    def render(self, text, speed=1.0):
        self.rendered.append(text)
        self.clock += 2 * self.pace
        length = round(2 * SPEAKING_RATE / speed)
        return np.random.default_rng(1).uniform(-0.5, 0.5, length).astype(np.float32)

    def close(self): ...


def test_a_line_is_rendered_once_for_each_voice_and_speed(tmp_path):
    voice = Hiss()
    first = CachedVoice(voice, "en", tmp_path).render("Ahoy")
    assert CachedVoice(voice, "en", tmp_path).render("Ahoy") == pytest.approx(first, abs=1e-4)
    assert len(voice.rendered) == 1
    CachedVoice(voice, "fr", tmp_path).render("Ahoy")
    assert len(CachedVoice(voice, "en", tmp_path).render("Ahoy", 2)) == SPEAKING_RATE
    assert len(voice.rendered) == 3


def test_a_full_cache_drops_the_line_least_lately_used(tmp_path):
    cached = CachedVoice(voice := Hiss(), "en", tmp_path, limit=10 * SPEAKING_RATE)  # Two lines.
    for text in "abacab":
        cached.render(text)
        for file in tmp_path.iterdir():
            os.utime(file, (file.stat().st_mtime - 1,) * 2)
    assert (voice.rendered, len(list(tmp_path.iterdir()))) == ([*"abcb"], 2)


@pytest.mark.parametrize("left", [0, 50, 50_000])
def test_a_line_cut_short_is_rendered_again(tmp_path, left):
    cached = CachedVoice(Hiss(), "en", tmp_path)
    whole = cached.render("Ahoy")
    os.truncate(*tmp_path.iterdir(), left)
    assert np.array_equal(cached.render("Ahoy"), whole)


def test_a_cache_that_cannot_be_written_costs_no_line(tmp_path):
    (tmp_path / "file").touch()
    assert CachedVoice(Hiss(), "en", tmp_path / "file").render("Ahoy").size


def test_one_busy_moment_is_forgiven_and_falling_behind_is_not(monkeypatch):
    timed = TimedVoice(voice := Hiss(), lambda: Fault("voice_too_slow"))
    monkeypatch.setattr("time.monotonic", lambda: voice.clock)
    for pace in (2, 0.2, 0.2, 0.2, 2, 2):
        voice.pace = pace
        timed.render("Ahoy", speed=3)
    with pytest.raises(Fault, match="voice_too_slow"):
        timed.render("Ahoy")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    model(KOKORO)
    monkeypatch.setenv("ISLA_MODELS", str(stock(tmp_path, (KOKORO, NARRATOR))))
    return tmp_path


def test_kokoro_is_never_the_default(folder):
    assert factory.voice_names("en") == (NARRATOR, "system", KOKORO)
    assert factory.voice_names("fr") == ("system", KOKORO)
    assert factory.voice_names("de") == ("system",)


@pytest.mark.parametrize(("pace", "keeps_up"), [(0.3, True), (1.0, False)])
def test_a_slow_machine_says_so_and_is_not_timed_again(folder, monkeypatch, pace, keeps_up):
    kokoro, piper, notices = Hiss(pace), Hiss(), []
    monkeypatch.setattr("isla_voice.engines.tts.kokoro.KokoroVoice", lambda *_: kokoro)
    monkeypatch.setattr("isla_voice.engines.tts.piper.PiperVoice", lambda _: piper)
    monkeypatch.setattr("time.monotonic", lambda: kokoro.clock)
    for text in ("one", "two"):
        factory.voice_for(Settings(voice="Kokoro"), "en", notices.append).render(text)
    assert piper.rendered == ([] if keeps_up else ["one", "two"])
    assert len(kokoro.rendered) == (4 if keeps_up else 1)
    assert [notice.line for notice in notices] == ([] if keeps_up else ["voice_too_slow"] * 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "line"), [("fr", "Il y a un bateau."), ("es", "Veo un barco.")]
)
def test_kokoro_is_understood(folder, language, line):
    sound = factory.voice_for(Settings(voice=KOKORO), language).render(line)
    speech = np.pad(soxr.resample(sound, SPEAKING_RATE, HEARING_RATE), HEARING_RATE // 3)
    heard = run_blocking(WhisperRecogniser(model(WHISPER), language).recognise(speech, ()))
    assert likeness(letters(heard.transcript), letters(line)) >= 80, heard.transcript


def test_kokoro_does_not_start_espeak_again(monkeypatch):
    """That frees tables which it goes on reading, so a later line may crash."""
    PiperVoice(model(NARRATOR)).render("Ahoy.")
    starts = []
    monkeypatch.setattr("piper.espeakbridge.initialize", starts.append)
    assert len(KokoroVoice(model(KOKORO), "fr").render("Oui."))
    assert starts == []

import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from isla_voice.engines.tts.piper import MOST_PHONEMES, PiperVoice, in_pieces
from isla_voice.engines.tts.system_voice import SystemVoice
from isla_voice.engines.tts.system_voice_child import choose
from isla_voice.faults import Fault
from isla_voice.sound.samples import SPEAKING_RATE
from tests.support.models import NARRATOR, model

LINE = "Ahoy! We are looking for a volcano, and a lagoon."


@pytest.fixture(scope="module", params=["piper", "system"])
def voice(request):
    voice = PiperVoice(model(NARRATOR)) if request.param == "piper" else SystemVoice("en")
    with closing(voice):
        yield voice


def pitch(sound):
    """The median over voiced frames, by autocorrelation."""
    periods = []
    for frame in np.lib.stride_tricks.sliding_window_view(sound, 960)[::120]:
        likeness = np.correlate(frame, frame, "full")[959:]
        period = 70 + likeness[70:340].argmax()
        if frame.std() > 0.05 and likeness[period] > 0.5 * likeness[0]:
            periods.append(period)
    return SPEAKING_RATE / np.median(periods)


@pytest.mark.slow
@pytest.mark.parametrize("speed", [0.7, 3.0])
def test_speed_changes_the_duration_and_not_the_pitch(voice, speed):
    usual, changed = voice.render(LINE), voice.render(LINE, speed)
    assert len(usual) / len(changed) == pytest.approx(speed, rel=0.01)
    assert pitch(changed) == pytest.approx(pitch(usual), rel=0.05)


@pytest.mark.slow
def test_a_line_starts_at_once_and_is_the_same_every_time(voice):
    first = voice.render("Cannon ready!")
    voice.render("Fire!")
    assert np.abs(first[: SPEAKING_RATE // 20]).max() > 0.002
    assert np.array_equal(voice.render("Cannon ready!"), first)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("marked", "words"),
    [("Your turn, [[Ben]]", "Your turn, Ben"), ("\x0190S Ana\0 Li", "90S Ana Li")],
)
def test_markup_is_read_as_text(voice, marked, words):
    assert np.array_equal(voice.render(marked), voice.render(words))


@pytest.mark.slow
@pytest.mark.parametrize("text", ["", " [] ", "..."])
def test_no_words_make_no_sound(voice, text):
    assert voice.render(text).size == 0


@pytest.mark.slow
@pytest.mark.parametrize("broken", [".onnx", ".onnx.json"])
def test_a_damaged_piper_voice_is_named(tmp_path, broken):
    folder = shutil.copytree(model(NARRATOR).parent, tmp_path / "voice")
    os.truncate(folder / f"{NARRATOR}{broken}", 1000)
    with pytest.raises(Fault) as raised:
        PiperVoice(folder / f"{NARRATOR}.onnx")
    assert (raised.value.line, raised.value.details) == ("model_damaged", {"name": NARRATOR})


@pytest.mark.slow
def test_piper_loads_with_telemetry_off(tmp_path):
    """With it on, onnxruntime files away a device id, and reports to send, in the user's home."""
    script = f"""
from pathlib import Path
from isla_voice.engines.tts.piper import PiperVoice
PiperVoice(Path({str(model(NARRATOR))!r}))
"""
    subprocess.run([sys.executable, "-c", script], env={"HOME": tmp_path}, check=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_system_voice_speaks_each_language_its_own_way():
    lengths = set()
    for language in ("en", "fr", "es"):
        with closing(SystemVoice(language)) as voice:
            lengths.add(len(voice.render("97")))
    assert len(lengths) == 3


@pytest.mark.slow
@pytest.mark.parametrize("mishap", [signal.SIGSTOP, signal.SIGKILL])
def test_a_hung_or_dead_system_voice_is_replaced_and_none_is_left(mishap):
    others = set(psutil.Process().children())
    with closing(SystemVoice("en", patience=3)) as voice:
        (child,) = set(psutil.Process().children()) - others
        child.send_signal(mishap)
        assert len(voice.render("Fire!")) > SPEAKING_RATE // 5
    assert set(psutil.Process().children()) <= others


@pytest.mark.slow
def test_a_missing_espeak_is_named(tmp_path, monkeypatch):
    (tmp_path / "libespeak-ng.so.1").touch()  # Hides the real library.
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    with closing(SystemVoice("en")) as voice, pytest.raises(Fault, match="system_voice_missing"):
        voice.render("Ahoy")


@pytest.mark.parametrize(
    ("sentence", "ending"),
    [("the wind blew over the sea, " * 70, "sea, "), ("far away " * 200, " "), ("a" * 2000, "a")],
    ids=["clauses", "words", "letters"],
)
def test_a_long_sentence_is_cut_at_its_best_joints(sentence, ending):
    pieces = ["".join(piece) for piece in in_pieces(list(sentence))]
    assert "".join(pieces) == sentence
    assert all(len(piece) <= MOST_PHONEMES and piece.endswith(ending) for piece in pieces)


MAC = {
    "com.apple.speech.synthesis.voice.Bells": "en_US",
    "com.apple.voice.compact.en-GB.Daniel": "en_GB",
    "com.apple.voice.compact.en-US.Samantha": "en_US",
    "com.apple.eloquence.fr-FR.Grandpa": "fr_FR",
    "com.apple.voice.compact.fr-CA.Amelie": "fr_CA",
    "com.apple.voice.compact.fr-FR.Thomas": "fr_FR",
}


@pytest.mark.parametrize(
    ("language", "usual", "chosen"),
    [("en", "Samantha", "Samantha"), ("en", "Thomas", "Daniel"), ("fr", "Samantha", "Thomas")],
)
def test_the_best_of_the_systems_voices_is_chosen(language, usual, chosen):
    voices = [SimpleNamespace(id=name, languages=[tag]) for name, tag in MAC.items()]
    ids = {name.rpartition(".")[2]: name for name in MAC}
    assert choose(voices, language, ids[usual]) == ids[chosen]
    assert choose(voices, "es", ids[usual]) is None

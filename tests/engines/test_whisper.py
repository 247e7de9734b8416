import shutil

import numpy as np
import pytest

from isla_voice.awaiting import run_blocking
from isla_voice.engines.asr.whisper import WhisperRecogniser
from isla_voice.faults import Fault
from isla_voice.hearing.whisper.features import BANDS, log_mel
from isla_voice.sound.samples import HEARING_RATE
from tests.support.models import WHISPER, model
from tests.support.talkers import Talker, silence

SPEAKER = Talker("en_US-ljspeech-medium")


@pytest.fixture(scope="module")
def whisper():
    return WhisperRecogniser(model(WHISPER), "en")


def recognise(whisper, sound, phrases):
    """As in play, where the transcript means nothing, and so is no rival."""
    return run_blocking(whisper.recognise(sound, phrases, lambda _: False))


def test_a_tone_lights_its_own_mel_band_and_only_while_it_lasts():
    tone = np.sin(2 * np.pi * 1000 * np.arange(HEARING_RATE) / HEARING_RATE).astype(np.float32)
    features = log_mel(tone, 2)
    assert features.shape == (BANDS, 200)
    assert features[:, 50].argmax() == 26  # 1 kHz is mel 15, of 45.2 in 81 steps.
    assert features[:, 150] == pytest.approx(features.max() - 2)


@pytest.mark.slow
def test_the_transcript_owes_nothing_to_the_phrases(whisper):
    speech = SPEAKER.say("The weather is fine today.")
    heard = recognise(whisper, speech, ["the feather is mine"])
    assert heard.transcript == recognise(whisper, speech, []).transcript
    assert heard.transcript == "The weather is fine today."


@pytest.mark.slow
def test_the_phrase_said_is_found_at_the_end_of_a_long_list_however_it_is_written(whisper):
    others = [f"story number {number}" for number in range(300)]
    heard = recognise(whisper, SPEAKER.say("Raise the anchors!"), [*others, "RAISE THE ANCHOR"])
    assert [it for it, chance in heard.phrases.items() if chance > 0.5] == ["RAISE THE ANCHOR"]
    assert len(heard.phrases) < 10


@pytest.mark.slow
def test_no_time_is_spent_on_a_phrase_whose_first_word_is_far_behind(whisper):
    phrases = ["throw it back", "raise the anchor", "raise the sails"]
    heard = recognise(whisper, SPEAKER.say("Raise the anchors!"), phrases)
    assert set(heard.phrases) == {"raise the anchor", "raise the sails"}


@pytest.mark.slow
@pytest.mark.parametrize("sound", [silence(0), silence(1)], ids=["empty", "silent"])
def test_no_sound_and_odd_phrases_score_nothing(whisper, sound):
    phrases = ["keep it", "<|endoftext|>", "it " * 600, "섬" * 200, "7"]
    assert all(chance < 0.5 for chance in recognise(whisper, sound, phrases).phrases.values())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["model.bin", "tokenizer.json", "silence.npy"])
def test_a_cut_file_is_named_as_a_damaged_model(tmp_path, name):
    folder = shutil.copytree(model(WHISPER), tmp_path / WHISPER)
    (folder / name).write_bytes((folder / name).read_bytes()[:1000])
    with pytest.raises(Fault, match="model_damaged"):
        WhisperRecogniser(folder, "en")


@pytest.mark.slow
def test_a_language_that_whisper_lacks_is_a_fault():
    with pytest.raises(Fault, match="recogniser_lacks_language"):
        WhisperRecogniser(model(WHISPER), "pirate")

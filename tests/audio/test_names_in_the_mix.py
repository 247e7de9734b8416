"""The real narrator, mixer and recogniser, with synthetic road noise."""

import pytest

from benchmarks.sounds.names import failures, nearest, run
from isla_voice.engines.asr.whisper import WhisperRecogniser
from isla_voice.packs.loading import load_pack
from isla_voice.settings import Settings
from tests.support.models import NARRATOR, WHISPER, model


@pytest.mark.parametrize(
    ("transcript", "thing"),
    [
        ("Abel Tower", "bell_tower"),
        ("A parrot. A parrot. A parrot.", "parrot"),
        ("1. Parrot.", "parrot"),
        ("Okay.", None),
        ("I'll see you next time.", None),
        ("", None),
    ],
)
def test_a_transcript_is_taken_only_for_a_name_that_it_resembles(transcript, thing):
    assert nearest(load_pack(), transcript) == thing


@pytest.mark.slow
@pytest.mark.parametrize("islands", load_pack().sets)
def test_the_english_names_are_made_out_over_a_road(islands):
    model(NARRATOR)  # Or else the system's voice would stand in unnoticed.
    recogniser = WhisperRecogniser(model(WHISPER), "en")
    road = list(run("en", recogniser, range(1), Settings(), islands)[1])
    assert len(road) == len(load_pack("en", None, islands).things)
    # About one trial in twenty fails, and which ones depends on the processor's arithmetic.
    assert len(failures(road)) <= 3, failures(road)

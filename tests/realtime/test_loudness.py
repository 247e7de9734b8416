import numpy as np
import pytest

from isla_voice.realtime.clock import silence
from isla_voice.simulator.acoustics import road_noise
from isla_voice.sound.loudness import SPEECH_RMS, active_rms, for_the_road, normalised
from isla_voice.sound.samples import SPEAKING_RATE
from tests.support.stage import Hum


@pytest.mark.parametrize("scale", [0.02, 1, 6])
def test_any_recording_comes_out_as_loud_as_speech(scale):
    with_a_pause = np.concatenate((Hum().render("ahoy") * scale, silence(3)))
    assert np.abs(normalised(with_a_pause)).max() == pytest.approx(SPEECH_RMS * 2**0.5, rel=0.02)


@pytest.mark.parametrize("treat", [normalised, for_the_road])
@pytest.mark.parametrize("seconds", [0, 0.001, 1])
def test_silence_stays_silent(treat, seconds):
    assert np.array_equal(treat(silence(seconds)), silence(seconds))


@pytest.mark.slow
def test_speech_for_the_road_stands_further_above_it_without_being_louder():
    from isla_voice.engines.tts.piper import PiperVoice
    from tests.support.models import NARRATOR, model

    plain = PiperVoice(model(NARRATOR)).render("A waterfall, tumbling into a secret pool.")
    treated = for_the_road(plain)
    road = 0.1 * road_noise(len(plain), rate=SPEAKING_RATE)

    def share_above_the_road(speech):
        whole = len(speech) - len(speech) % 480
        speech_power, road_power = (
            np.abs(np.fft.rfft(sound[:whole].reshape(-1, 480) * np.hanning(480)))[:, 4:120] ** 2
            for sound in (speech, road)
        )
        return np.mean(speech_power > road_power.mean(axis=0))

    assert active_rms(treated) == pytest.approx(active_rms(plain), rel=0.15)
    assert share_above_the_road(treated) > 1.5 * share_above_the_road(plain)

import numpy as np
import pytest

from isla_voice.simulator.acoustics import reverberate, road_noise, room_response
from isla_voice.sound.samples import HEARING_RATE
from tests.support.road import on_the_road, speech_rms

TONE = (0.1 * np.sin(np.arange(HEARING_RATE) * 0.3)).astype(np.float32)


def decibels(ratio):
    return 20 * np.log10(ratio)


def test_road_noise_is_seeded_and_mostly_rumble_but_reaches_the_speech_band():
    noise = road_noise(2 * HEARING_RATE, seed=1)
    assert np.array_equal(noise, road_noise(2 * HEARING_RATE, seed=1))
    assert not np.array_equal(noise, road_noise(2 * HEARING_RATE, seed=2))
    power = np.abs(np.fft.rfft(noise)) ** 2
    hertz = np.fft.rfftfreq(len(noise), 1 / HEARING_RATE)
    assert 0.1 < power[hertz > 300].sum() / power.sum() < 0.5


def test_silence_around_speech_does_not_change_the_ratio_to_noise():
    padded = np.pad(TONE, 2 * HEARING_RATE)
    assert speech_rms(padded) == pytest.approx(TONE.std(), rel=0.01)
    noise = on_the_road(padded, 5) - padded
    assert decibels(TONE.std() / noise.std()) == pytest.approx(5, abs=0.1)


def test_a_loud_mix_is_turned_down_instead_of_clipped():
    assert np.abs(on_the_road(9 * TONE, 0)).max() == pytest.approx(1)


def test_an_echo_fades_sixty_decibels_in_its_time():
    response = room_response(0.4)
    first, second = np.split(response[1:6399], 2)
    assert decibels(first.std() / second.std()) == pytest.approx(30, abs=2)
    assert reverberate(TONE, response) == pytest.approx(np.convolve(TONE, response), abs=1e-4)

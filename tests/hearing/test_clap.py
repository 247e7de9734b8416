import numpy as np

from isla_voice.hearing.clap import ClapDetector
from isla_voice.messages import Signal
from isla_voice.simulator.acoustics import road_noise
from isla_voice.sound.samples import HEARING_RATE
from tests.support.talkers import silence

CLAP = (road_noise(800) * np.linspace(0.4, 0, 800)).astype(np.float32)


def claps(*parts, noise=0.001):
    sound = np.concatenate(parts)
    sound += noise * road_noise(len(sound))
    detector = ClapDetector()
    return [clap for block in np.array_split(sound, 77) for clap in detector.feed(block)]


def test_each_clap_after_quiet_counts_even_in_a_car():
    assert claps(silence(1), CLAP, silence(1), CLAP, silence(0.1), noise=0.02) == [Signal.CLAP] * 2


def test_applause_counts_once():
    assert claps(silence(1), *[CLAP, silence(0.2)] * 10) == [Signal.CLAP]


def test_steady_or_swelling_noise_and_a_faint_rustle_do_not_count():
    assert claps(silence(3), noise=0.2) == []
    assert claps(road_noise(5 * HEARING_RATE) * np.geomspace(0.01, 0.3, 5 * HEARING_RATE)) == []
    assert claps(silence(1), CLAP / 30, silence(1)) == []

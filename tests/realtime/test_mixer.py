import numpy as np
import pytest

from isla_voice.conduct.conductor import SEA, SEA_LOWERED
from isla_voice.loudness import decibels
from isla_voice.realtime.clock import TICK
from isla_voice.realtime.mixer import Mixer
from isla_voice.settings import Settings
from tests.support.stage import Hum

WAVES = np.full(1000, 0.1, np.float32)
SPEECH = Hum().render("two whole seconds long")


def mixer(**settings):
    made = Mixer(WAVES)
    made.follow(Settings(**settings))
    return made


def mix(mixer, ticks, sea=0):
    return np.concatenate([mixer.mix(sea) for _ in range(ticks)])


def loudness(add, **settings):
    made = mixer(**settings)
    add(made, SPEECH)
    return decibels(mix(made, 50))


def test_each_step_of_volume_is_clearly_louder():
    levels = [loudness(Mixer.add_voice, volume=volume) for volume in range(1, 11)]
    assert min(np.diff(levels)) > 1.9


def test_voice_and_effects_have_separate_volumes():
    assert loudness(Mixer.add_voice, effects=0) == loudness(Mixer.add_voice)
    assert loudness(Mixer.add_effect, volume=1) == loudness(Mixer.add_effect)
    assert loudness(Mixer.add_effect, effects=0) < -100


def test_the_chime_is_heard_with_effects_off():
    assert loudness(Mixer.chime, effects=0) == pytest.approx(decibels(SPEECH), abs=0.1)


def test_nothing_clips_with_everything_at_its_loudest():
    loud = mixer(volume=10, effects=10, profile="car")
    loud.add_voice(SPEECH * 7)
    loud.chime(SPEECH * 7)
    assert 0.9 < np.abs(mix(loud, 100, SEA)).max() < 1


def test_the_sea_loops_unbroken_as_it_is_lowered_and_swells_again():
    made = mixer()
    alone, lowered, again = mix(made, 200, SEA), mix(made, 10, SEA_LOWERED), mix(made, 100, SEA)
    assert np.abs(np.diff(np.concatenate((alone, lowered, again)))).max() < 1e-4
    assert decibels(lowered[-TICK:]) < decibels(alone[-TICK:]) - 6
    assert decibels(again[-TICK:]) > decibels(alone[-TICK:]) - 2


def test_a_cut_fades_within_a_tick_and_leaves_the_sea():
    made = mixer()
    made.add_voice(np.full(500 * TICK, 0.3, np.float32))
    before = mix(made, 100, SEA_LOWERED)
    made.cut()
    after = mix(made, 2, SEA_LOWERED)
    assert np.abs(np.diff(np.concatenate((before[-1:], after)))).max() < 0.01
    assert 0 < after[TICK] < 0.02

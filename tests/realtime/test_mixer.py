import numpy as np
import pytest

from isla_voice.loudness import decibels
from isla_voice.realtime.clock import TICK
from isla_voice.realtime.mixer import Mixer
from isla_voice.settings import Settings
from tests.support.stage import Hum

SEA = np.full(1000, 0.1, np.float32)
SPEECH = Hum().render("two whole seconds long")


def mixer(at_sea=False, **settings):
    made = Mixer(SEA)
    made.follow(Settings(**settings))
    made.at_sea = at_sea
    return made


def mix(mixer, ticks):
    return np.concatenate([mixer.mix() for _ in range(ticks)])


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
    loud = mixer(at_sea=True, volume=10, effects=10, profile="car")
    loud.add_voice(SPEECH * 7)
    loud.chime(SPEECH * 7)
    assert 0.9 < np.abs(mix(loud, 100)).max() < 1


def test_the_sea_loops_unbroken_and_ducks_under_speech():
    made = mixer(at_sea=True)
    alone = mix(made, 200)
    made.add_voice(np.zeros(50 * TICK, np.float32))
    ducked = mix(made, 50)
    assert np.abs(np.diff(np.concatenate((alone, ducked)))).max() < 1e-4
    assert decibels(ducked[-TICK:]) < decibels(alone[-TICK:]) - 6


def test_the_sea_ducks_while_the_crew_speaks_and_swells_again():
    made = mixer(at_sea=True)
    alone = decibels(mix(made, 200)[-TICK:])
    made.crew_speaking = True
    assert decibels(mix(made, 10)[-TICK:]) < alone - 6
    made.crew_speaking = False
    assert decibels(mix(made, 100)[-TICK:]) > alone - 2


def test_a_cut_fades_within_a_tick_and_leaves_the_sea():
    made = mixer(at_sea=True)
    made.add_voice(np.full(500 * TICK, 0.3, np.float32))
    before = mix(made, 100)
    made.cut()
    after = mix(made, 2)
    assert np.abs(np.diff(np.concatenate((before[-1:], after)))).max() < 0.01
    assert 0 < after[TICK] < 0.02

import numpy as np

from isla_voice.conduct.conductor import SEA, SEA_LOWERED
from isla_voice.conduct.script import CHIME, gain_of
from isla_voice.messages import Say, Sound
from isla_voice.realtime.clock import TICK
from isla_voice.realtime.mixer import Mixer
from isla_voice.settings import Settings
from isla_voice.sound.loudness import decibels
from tests.support.stage import Hum

WAVES = np.full(1000, 0.1, np.float32)
SPEECH = Hum().render("two whole seconds long")


def mix(mixer, ticks, sea=0):
    return np.concatenate([mixer.mix(sea) for _ in range(ticks)])


def test_each_step_of_volume_is_clearly_louder():
    gains = [gain_of(Say("Ahoy"), Settings(volume=volume)) for volume in range(1, 11)]
    assert min(np.diff(20 * np.log10(gains))) > 1.9


def test_voice_and_effects_have_separate_volumes_and_the_chime_outlasts_the_effects():
    cues = Say("Ahoy"), Sound("splash"), CHIME
    assert [gain_of(cue, Settings(effects=0)) for cue in cues] == [1, 0, 1]
    assert [gain_of(cue, Settings(volume=1)) for cue in cues[1:]] == [1, 1]


def test_nothing_clips_with_everything_at_its_loudest():
    loud, gain = Mixer(WAVES), gain_of(Say("Ahoy"), Settings(volume=10, profile="car"))
    loud.add(SPEECH * 7 * gain)
    loud.chime = SPEECH * 7 * gain
    assert 0.9 < np.abs(mix(loud, 100, SEA * gain)).max() < 1


def test_the_sea_loops_unbroken_as_it_is_lowered_and_swells_again():
    made = Mixer(WAVES)
    alone, lowered, again = mix(made, 200, SEA), mix(made, 10, SEA_LOWERED), mix(made, 100, SEA)
    assert np.abs(np.diff(np.concatenate((alone, lowered, again)))).max() < 1e-4
    assert decibels(lowered[-TICK:]) < decibels(alone[-TICK:]) - 6
    assert decibels(again[-TICK:]) > decibels(alone[-TICK:]) - 2


def test_a_cut_fades_within_a_tick_and_leaves_the_sea():
    made = Mixer(WAVES)
    made.add(np.full(500 * TICK, 0.3, np.float32))
    before = mix(made, 100, SEA_LOWERED)
    made.cut()
    after = mix(made, 2, SEA_LOWERED)
    assert np.abs(np.diff(np.concatenate((before[-1:], after)))).max() < 0.01
    assert 0 < after[TICK] < 0.02

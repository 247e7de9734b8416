import numpy as np
import pytest

from isla_voice.sound.filters import high_pass
from isla_voice.sound.samples import HEARING_RATE


@pytest.mark.parametrize(("hertz", "left"), [(30, 0), (1000, 1), (3000, 1)])
def test_a_rumble_goes_and_a_voice_stays(hertz, left):
    tone = np.sin(2 * np.pi * hertz * np.arange(HEARING_RATE) / HEARING_RATE).astype("f4")
    assert high_pass(tone, 20) == pytest.approx(left * tone[20:-20], abs=0.15)


def test_a_constant_gives_exact_silence():
    assert not high_pass(np.full(100, 0.3, "f4"), 20).any()

import numpy as np
import pytest

from isla_voice.hearing.mute import MuteWatch
from isla_voice.sound.samples import HEARING_RATE

DEAD = np.zeros(HEARING_RATE, np.float32)
QUIET_ROOM = np.random.default_rng(0).normal(0, 3e-5, HEARING_RATE).astype(np.float32)


def warnings(watch, second, seconds, awaited=True):
    return [now + 1 for now in range(seconds) if watch.muted(second, awaited)]


@pytest.mark.parametrize("offset", [0, 0.1])
def test_a_dead_microphone_is_reported_once(offset):
    assert warnings(MuteWatch(), DEAD + offset, 500) == [10]


def test_a_quiet_room_is_not_a_dead_microphone():
    assert warnings(MuteWatch(), QUIET_ROOM, 60) == []


def test_silence_counts_only_while_an_answer_is_awaited():
    assert warnings(MuteWatch(), DEAD, 60, awaited=False) == []


def test_a_speakerphone_that_gates_its_silences_is_nagged_less_and_less():
    watch = MuteWatch()
    warnings(watch, DEAD, 10)
    warnings(watch, QUIET_ROOM, 1)
    assert warnings(watch, DEAD, 60) == [40]

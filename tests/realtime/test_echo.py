import numpy as np
import pytest

from isla_voice.realtime.clock import TICK
from isla_voice.realtime.echo.canceller import FRAMES_A_SECOND, Canceller
from isla_voice.realtime.echo.gate import EchoGate
from isla_voice.realtime.echo.reference import ECHO_FRAME
from isla_voice.simulator.room import Conditions, Room
from isla_voice.sound.loudness import decibels

pytestmark = pytest.mark.slow


def listen(conditions, seconds, speech=None):
    """The canceller, and the frames of the last second, in which `speech` is spoken."""
    echo, air, chance = Canceller(), Room(conditions), np.random.default_rng(0)
    frames, mic = [], np.zeros(0, np.float32)
    for tick in range(seconds * 50):
        block = chance.normal(0, 0.15 if tick % 15 < 10 else 0.01, TICK).astype(np.float32)
        if speech is not None and tick == (seconds - 1) * 50:
            air.speak(speech)
        echo.reference.add(block)
        mic = np.concatenate((mic, air.carry(block)))
        while len(mic) >= ECHO_FRAME:
            frames.append(echo.cancel(mic[:ECHO_FRAME], narrated=True))
            mic = mic[ECHO_FRAME:]
            if echo.now % FRAMES_A_SECOND == 0:
                echo.review()
    return echo, [np.concatenate(part) for part in zip(*frames[-FRAMES_A_SECOND:], strict=True)]


@pytest.mark.parametrize(("delay", "drift"), [(0.02, 0), (0.3, 150), (0.9, -150)])
def test_the_delay_is_found_and_the_echo_removed_though_the_clocks_drift(delay, drift):
    echo, (_, raw, subtracted, cancelled) = listen(Conditions(delay=delay, drift=drift), 14)
    assert echo.delay == pytest.approx(delay, abs=0.01)
    assert decibels(subtracted) < decibels(raw) - 12
    assert decibels(cancelled) < decibels(raw) - 25


def test_subtraction_spares_a_sound_that_is_made_over_the_echo():
    note = (0.14 * np.sin(np.arange(16_000) / 5)).astype(np.float32)
    *_, alone, _ = listen(Conditions(echo=-200), 1, note)[1]
    *_, over_echo, _ = listen(Conditions(), 10, note)[1]
    assert decibels(over_echo) == pytest.approx(decibels(alone), abs=1)


def test_headphones_have_no_delay_to_find():
    assert listen(Conditions(echo=-200), 4)[0].delay is None


def test_a_dc_offset_changes_nothing_that_is_heard():
    def heard(offset):
        gate, air, chance, passed = EchoGate(), Room(Conditions()), np.random.default_rng(0), []
        for tick in range(250):
            block = chance.normal(0, 0.15 if tick % 15 < 10 else 0.01, TICK).astype(np.float32)
            gate.echo.reference.add(block)
            passed.append(gate.filter(air.carry(block) + np.float32(offset), narrating=tick < 200))
        return gate.echo.delay, decibels(np.concatenate(passed[100:]))

    assert heard(0.2) == pytest.approx(heard(0), rel=0.02)


def test_webrtc_is_never_given_the_exact_zeros_that_slow_it(monkeypatch):
    given = []
    monkeypatch.setattr(
        "isla_voice.realtime.echo.canceller.EchoCanceller.process",
        lambda _, mic, played: given.append(played) or mic,
    )
    Canceller().cancel(np.full(ECHO_FRAME, 0.001, np.float32), narrated=True)
    assert -90 < decibels(given[0]) < -70

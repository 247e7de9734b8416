"""The earbud's device, on a real sound server."""

from types import SimpleNamespace

import numpy as np
import pytest

from isla_voice.engines.earbud_child import candidates
from isla_voice.engines.sound_card import Earbud, NoSoundDevice, Speaker
from isla_voice.engines.sound_server import jack_is_empty
from isla_voice.realtime.clock import TICK, TICK_SECONDS, silence
from tests.support.rig import Rig, wait_for

SECRET = (0.5 * np.sin(np.arange(TICK) * 20 * np.pi / TICK)).astype(np.float32)


def real_server(test):
    return pytest.mark.slow(pytest.mark.real_time(test))


@pytest.fixture
def rig(monkeypatch):
    with Rig() as rig:
        for name, value in rig.environment.items():
            monkeypatch.setenv(name, value)
        yield rig


@pytest.fixture
def speaker(rig):
    with Speaker() as speaker:
        speaker.require()
        yield speaker


def whisper_until(speaker, earbud, condition):
    def tick():
        while speaker.backlog(2, TICK_SECONDS) <= 2:
            speaker.write(silence(TICK_SECONDS))
            earbud.keep_step([SECRET])
        return condition()

    wait_for(tick)


def sounds(tap):
    return sum(samples.any() for _, samples in tap)


@real_server
@pytest.mark.parametrize("name", ["pearl", "seashell"], ids=["a sink", "an ALSA name for it"])
def test_an_earbud_that_goes_in_mid_word_leaves_the_room_silent_and_comes_back(rig, speaker, name):
    disconnect = rig.connect_earbud()
    room, ear = rig.tap("speaker"), rig.tap("earbud")
    with Earbud(name, speaker) as earbud:
        whisper_until(speaker, earbud, lambda: sounds(ear) > 20)
        disconnect()
        whisper_until(speaker, earbud, lambda: earbud.fault)
        lost = earbud.fault
        whisper_until(speaker, earbud, lambda: earbud.fault is not lost)  # It has looked again.
        assert earbud.fault.line in Earbud.ABSENT
        rig.connect_earbud()
        ear = rig.tap("earbud")
        whisper_until(speaker, earbud, lambda: sounds(ear) > 20)
    assert len(room) > 40
    assert sounds(room) == 0


@real_server
def test_only_one_output_that_is_not_the_rooms_will_do(rig, speaker):
    rig.connect_earbud()
    for name, line in {
        "ea": "earbud_ambiguous",
        "speaker": "earbud_is_speaker",
        "galley": "earbud_is_speaker",
    }.items():
        with Earbud(name, speaker) as earbud, pytest.raises(NoSoundDevice) as refusal:
            earbud.require()
        assert refusal.value.line == line

    with Earbud("Pearl", speaker) as earbud:
        assert earbud.require().name == "Pearl-Buds"
        rig.make_default("earbud")  # As many systems do when Bluetooth connects.
        whisper_until(
            speaker, earbud, lambda: earbud.fault and earbud.fault.line == "earbud_is_speaker"
        )


@pytest.mark.parametrize(
    ("name", "found"), [(" usb ", [1]), ("BUDS", [0]), ("USB B", [2]), ("s", [0]), ("hdmi", [])]
)
def test_a_whole_name_beats_a_part_and_a_sink_beats_the_card_beneath_it(name, found):
    sink = SimpleNamespace(name="alsa_output.usb", description="Pearl Buds")
    outputs = [sink, {"name": "USB"}, {"name": "USB Buds (hw:1,0)"}]
    assert candidates(name, [sink], lambda: outputs[1:]) == [outputs[place] for place in found]


def test_a_jack_that_has_turned_to_the_laptops_speaker_is_no_earbud():
    ports = [SimpleNamespace(name=f"analog-output-{name}") for name in ("headphones", "speaker")]
    sinks = [SimpleNamespace(port_list=ports, port_active=port) for port in ports]
    assert [jack_is_empty(sink) for sink in sinks] == [False, True]
    assert not jack_is_empty(SimpleNamespace(port_list=[], port_active=None))


@pytest.mark.parametrize(("backlog", "at_rest"), [(0, 5), (9, 0)], ids=["running dry", "behind"])
def test_only_a_long_silence_makes_up_for_the_earbuds_clock(monkeypatch, backlog, at_rest):
    monkeypatch.setattr(Earbud, "_start", lambda _: None)
    earbud, written = Earbud("buds", None), []
    earbud.backlog = lambda *_: backlog
    earbud.write = lambda *blocks: written.append(len(blocks))
    for block in (SECRET, *[silence(TICK_SECONDS)] * 10, SECRET):
        earbud.keep_step([block])
    assert written == [1] * 12
    for _ in range(50):
        written.clear()
        earbud.keep_step([silence(TICK_SECONDS)])
    assert sum(written) == at_rest

"""Devices that no sound server can imitate. The real library is tried in test_voice.py."""

import os

import numpy as np
import pytest

from isla_voice.engines import sound_card
from isla_voice.engines.sound_card import Earbud, Microphone, NoSoundDevice, Speaker
from isla_voice.engines.sound_card_child import BLOCKS_A_SECOND, choose
from isla_voice.realtime.clock import in_ticks
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE
from tests.support.rig import wait_for

slow = pytest.mark.slow

# A headset that opens only at the rate in a file, hums at 440 Hz, and is gone when the file is.
# Its microphone has two channels, whose gains are in another file.
STAND_IN = """
import array, math, pathlib, time
HERE = pathlib.Path(__file__).parent
class PortAudioError(Exception): pass
print("Sound libraries chatter.")

def query_devices(kind=None):
    rate = (HERE / "rate").exists() and float((HERE / "rate").read_text())
    if kind and not rate:
        raise PortAudioError
    device = dict(name="Headset", index=0, default_samplerate=rate, max_input_channels=2)
    return device if kind else [dict(device, max_output_channels=1)]

class RawInputStream:
    latency, position = 0.05, 0
    def __init__(self, samplerate, block, index, channels, **options):
        assert samplerate == float((HERE / "rate").read_text())
        self.samplerate = samplerate
        self.gains = list(map(float, (HERE / "gains").read_text().split()))[:channels]
    def start(self): pass
    def wait(self):
        time.sleep(0.002 if (HERE / "rate").exists() else 1000)
    def read(self, frames):
        self.wait()
        places = range(self.position, self.position + frames)
        self.position += frames
        hum = (math.sin(place * 880 * math.pi / self.samplerate) / 2 for place in places)
        frames = (each * gain for each in hum for gain in self.gains)
        return array.array("f", frames).tobytes(), False
    def write(self, block):
        self.wait()
        with (HERE / "played").open("ab") as file:
            file.write(block)
RawOutputStream = RawInputStream
"""


@pytest.fixture
def headset(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text(STAND_IN)
    (tmp_path / "gains").write_text("1 1")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return tmp_path


def connect(headset, rate):
    (headset / "soon").write_text(str(rate))
    (headset / "soon").rename(headset / "rate")


def pitch(sound, rate):
    return np.abs(np.fft.rfft(sound, 10 * rate)).argmax() / 10


def record(microphone):
    blocks = []
    wait_for(lambda: blocks.append(microphone.read()) or sum(map(len, blocks)) > HEARING_RATE)
    return np.concatenate(blocks)


@pytest.mark.parametrize(
    ("name", "chosen"),
    [("usb", "USB"), (" jabra ", "USB Jabra 510"), ("USB J", "USB Jabra 510"), ("hdmi", None)],
)
def test_a_device_is_chosen_by_its_name_or_part_of_it(name, chosen):
    device = choose([{"name": "USB Jabra 510"}, {"name": "USB"}], name)
    assert (device and device["name"]) == chosen


def test_a_whole_name_finds_the_device_whose_name_windows_cut_short(monkeypatch):
    devices = [{"name": "Microphone"}, {"name": "Microphone Array (Realtek(R) Au"}]
    assert choose(devices, "Microphone Array (Realtek(R) Audio)") is None
    monkeypatch.setattr("sys.platform", "win32")
    assert choose(devices, "Microphone Array (Realtek(R) Audio)") is devices[1]


@slow
@pytest.mark.parametrize("rate", [8000, 44_100])
def test_a_speaker_plays_in_tune_at_its_own_rate(headset, rate):
    connect(headset, rate)
    note = np.sin(np.arange(SPEAKING_RATE) * 880 * np.pi / SPEAKING_RATE).astype(np.float32)
    with Speaker() as speaker:
        assert speaker.require().rate == rate
        speaker.write(*in_ticks(note))
        wait_for(lambda: not speaker.backlog(0, 0.02))
    assert pitch(np.fromfile(headset / "played", np.float32), rate) == pytest.approx(440, abs=1)


@slow
def test_a_microphone_that_hangs_is_given_up_and_found_again_at_another_rate(headset, monkeypatch):
    monkeypatch.setattr(sound_card, "_STALLED", 1.0)
    connect(headset, 48_000)
    with Microphone() as microphone:
        assert pitch(record(microphone), HEARING_RATE) == pytest.approx(440, abs=1)
        (headset / "rate").unlink()
        wait_for(lambda: not microphone.read().size and microphone.fault)
        assert not microphone.working
        connect(headset, 8000)
        assert pitch(record(microphone), HEARING_RATE) == pytest.approx(440, abs=1)
        assert (microphone.facts.rate, microphone.fault) == (8000, None)


@pytest.mark.parametrize("gains", ["0 1", "1 -1"])
def test_a_stereo_microphone_is_heard_on_the_right_alone_or_in_opposite_phase(headset, gains):
    (headset / "gains").write_text(gains)
    connect(headset, 16_000)
    with Microphone() as microphone:
        assert record(microphone).std() > 0.15


def test_a_stale_backlog_is_dropped_and_fresh_sound_follows(headset):
    connect(headset, 8000)
    with Microphone() as microphone:
        microphone.require()
        wait_for(lambda: microphone._stream.blocks > 2 * sound_card.STALE * BLOCKS_A_SECOND)
        assert microphone.read().size == 0
        assert pitch(record(microphone), HEARING_RATE) == pytest.approx(440, abs=1)


@slow
def test_a_speaker_that_is_slow_to_connect_is_waited_for(headset):
    with Speaker() as speaker:
        with pytest.raises(NoSoundDevice, match="speaker_missing"):
            speaker.require()
        connect(headset, 44_100)
        assert speaker.require(patience=60).name == "Headset"


@slow
def test_a_wrong_name_gets_the_right_ones(headset):
    connect(headset, 44_100)
    with Speaker("HDMI") as speaker, pytest.raises(NoSoundDevice) as caught:
        speaker.require()
    assert caught.value.line == "speaker_unknown"
    assert caught.value.details == {"name": "HDMI", "names": "Headset"}


@slow
@pytest.mark.parametrize(("name", "line"), [("head", "is_speaker"), ("Buds", "unknown")])
def test_with_no_sound_server_an_earbud_must_be_another_device(headset, monkeypatch, name, line):
    monkeypatch.setenv("PULSE_SERVER", f"unix:{headset}/absent")
    connect(headset, 44_100)
    with Speaker() as speaker:
        speaker.require()
        with Earbud(name, speaker) as earbud, pytest.raises(NoSoundDevice, match=f"earbud_{line}"):
            earbud.require()


@slow
def test_a_missing_portaudio_is_named(headset):
    (headset / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    with Speaker() as speaker, pytest.raises(NoSoundDevice, match="portaudio_missing"):
        speaker.require()

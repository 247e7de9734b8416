import numpy as np
import pytest

from isla_voice.engines.tts.postprocess import CEILING, deliver, plain
from isla_voice.sound.loudness import SPEECH_RMS
from isla_voice.sound.samples import SPEAKING_RATE

RATE = 22_050


def hum(pitch, seconds=1.0):
    return np.sin(2 * np.pi * pitch * np.arange(int(seconds * RATE)) / RATE).astype(np.float32)


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("Zoë O'Brien, {x}!", "Zoë O'Brien, {x}!"),
        ("Zoe\u0308", "Zoë"),
        ("[[rate 900]]Ana", "rate 900 Ana"),
        ("<silence msec='9000'/>", "silence msec='9000'/"),
        ("\x01500S\x00Ben\n\udc80", "500S Ben"),
    ],
)
def test_markup_and_control_codes_become_plain_words(text, spoken):
    assert plain(text, "en") == spoken


@pytest.mark.parametrize("speed", [0.5, 0.7, 1.3, 3.0])
@pytest.mark.parametrize("pitch", [80, 220])
def test_a_change_of_speed_keeps_a_tone_pure(speed, pitch):
    sound = deliver(hum(pitch), RATE, speed)
    power = np.abs(np.fft.rfft(sound * np.hanning(len(sound)))) ** 2
    near = np.abs(np.fft.rfftfreq(len(sound), 1 / SPEAKING_RATE) - pitch) < 8
    assert len(sound) == round(SPEAKING_RATE / speed)
    assert power[near].sum() > 0.99 * power.sum()


@pytest.mark.parametrize("gain", [0.01, 1.0])
def test_quiet_and_loud_lines_come_out_alike(gain):
    assert deliver(hum(200) * gain, RATE, 1).std() == pytest.approx(SPEECH_RMS, rel=0.02)


def test_a_spike_is_not_clipped():
    sound = hum(200) * 0.05
    sound[1000] = 1
    assert np.abs(deliver(sound, RATE, 1)).max() == pytest.approx(CEILING)


def test_silence_around_a_line_is_dropped():
    assert len(deliver(np.pad(hum(200), RATE), RATE, 1)) < 1.05 * SPEAKING_RATE


@pytest.mark.parametrize("length", [0, 1, RATE])
def test_silence_alone_is_nothing(length):
    assert deliver(np.zeros(length, np.float32), RATE, 2).size == 0

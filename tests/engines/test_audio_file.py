import io

import numpy as np
import pytest
import soundfile

from isla_voice.engines.audio_file import read_recording
from isla_voice.faults import Fault
from isla_voice.language.wording import describe
from isla_voice.packs.loading import load_pack
from isla_voice.realtime.clips import recording
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE
from tests.support.packs import check, make_pack

TONE = 0.3 * np.sin(np.arange(HEARING_RATE) / 5)


def saved(kind, sound=TONE):
    soundfile.write(file := io.BytesIO(), sound, HEARING_RATE, format=kind)
    return file.getvalue()


def wav_stating(length):
    wav = saved("WAV")
    return wav[:4] + bytes(4) + wav[8:40] + length.to_bytes(4, "little") + wav[44:]


def piped_flac():
    flac = saved("FLAC")
    return flac[:22] + bytes(20) + flac[42:]  # No count of samples, and no checksum.


def unclosed_aiff():
    aiff = saved("AIFF")
    return aiff[:22] + bytes(4) + aiff[26:42] + (8).to_bytes(4, "big") + aiff[46:]


READABLE = {
    "no length": wav_stating(0),
    "the length of its first block": wav_stating(2048),
    "an endless length": wav_stating(2**32 - 1),
    "a tag after its sound": saved("WAV") + b"id3 \x00\x10\x00\x00" + b"\x7f" * 4096,
    "written to a pipe": piped_flac(),
    "one channel inverted": saved("FLAC", np.stack([TONE, -TONE], axis=1)),
}


@pytest.mark.parametrize("case", READABLE)
def test_an_untidy_recording_is_heard_played_and_passed_whole(tmp_path, case):
    path = make_pack(tmp_path, {"sounds/cannon.wav": READABLE[case]}) / "sounds/cannon.wav"
    assert np.allclose(abs(np.concatenate(list(read_recording(path)))), abs(TONE), atol=0.001)
    assert (len(recording(path)), recording(path).max() > 0.05) == (SPEAKING_RATE, True)
    assert check(tmp_path) == []


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (saved("FLAC")[:-500], "never finished"),
        (unclosed_aiff(), "never finished"),
        (b"\x00\x00\x00\x18ftypM4A " + bytes(100), "WAV, FLAC, Ogg, Opus, MP3 or AIFF"),
    ],
    ids=["cut short", "never closed", "from a phone"],
)
def test_the_cause_is_named_when_a_recording_cannot_be_read(tmp_path, data, words):
    path = make_pack(tmp_path, {"sounds/cannon.wav": data}) / "sounds/cannon.wav"
    with pytest.raises(Fault) as raised:
        list(read_recording(path))
    assert words in describe(load_pack(), raised.value)
    assert words in check(tmp_path)[0]
    assert not len(recording(path))

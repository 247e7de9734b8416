import json

import numpy as np
import pytest
import soundfile
import soxr

from isla_voice.sound.samples import HEARING_RATE
from tests.support.program import isla
from tests.support.talkers import Talker, silence

pytestmark = pytest.mark.slow

say = Talker("en_US-ljspeech-medium").say


def record(path, sound, rate=HEARING_RATE, channels=1):
    soundfile.write(path, np.tile(soxr.resample(sound, HEARING_RATE, rate), (channels, 1)).T, rate)
    return path


def hear(*arguments):
    status, output, _ = isla("hear", *arguments)
    return status, [json.loads(line) for line in output.splitlines()]


@pytest.fixture
def turn(tmp_path):
    sound = np.concatenate([say("Island in sight!"), silence(1), say("Throw it back!")])
    return record(tmp_path / "turn.wav", sound)


def test_each_file_gets_a_line_in_order_whatever_its_format(tmp_path, turn):
    call = say("We are under attack!")
    files = [
        turn,
        record(tmp_path / "stereo.flac", call, 44_100, channels=2),
        record(tmp_path / "narrow.ogg", call, 8000).rename(tmp_path / "misnamed.raw"),
        record(tmp_path / "debate.wav", say("Should we keep it?"), 48_000),
        record(tmp_path / "empty.wav", silence(0)),
    ]
    status, lines = hear(*files)
    assert status == 0
    assert [line["file"] for line in lines] == list(map(str, files))
    assert [line["intents"] for line in lines] == [
        ["island_in_sight", "discard"], ["under_attack"], ["under_attack"], [], [],
    ]  # fmt: skip
    assert list(lines[3]) == ["file", "intents", "text"]
    assert "should we keep it" in lines[3]["text"].lower()


def test_unreadable_files_get_an_error_and_the_rest_still_run(tmp_path, turn):
    (tmp_path / "notes.wav").write_text("not sound")
    slow = record(tmp_path / "slow.wav", silence(1), rate=100)
    bad = [tmp_path / "missing.wav", tmp_path / "notes.wav", tmp_path, slow]
    status, lines = hear("--expect", "Keep, discard", *bad, turn)
    assert status == 1
    assert all(set(line) == {"file", "error"} for line in lines[:-1])
    assert all(line["file"] in line["error"] for line in lines[:-1])
    assert lines[-1]["intents"] == ["discard"]


def test_listed_phrases_are_named_as_written(tmp_path, turn):
    phrases = tmp_path / "phrases.txt"
    phrases.write_text("Hoist the SAILS!\nWalk the plank\n", encoding="utf-8-sig")
    _, lines = hear("--phrases", phrases, record(tmp_path / "a.wav", say("Hoist the sails.")), turn)
    assert [line["intents"] for line in lines] == [["Hoist the SAILS!"], []]


def test_a_family_s_own_words_are_heard(tmp_path, isla_home):
    (isla_home / "settings.toml").write_text('[words]\nfire = ["big banana"]\n')
    _, (line,) = hear(record(tmp_path / "a.wav", say("Big banana!")))
    assert line["intents"] == ["fire"]


@pytest.mark.parametrize(
    ("flag", "value", "cure"), [("--expect", "keep,dance", "discard"), ("--language", "xx", "fr")]
)
def test_an_unknown_flag_value_is_bad_usage(flag, value, cure):
    status, output, complaint = isla("hear", flag, value, "any.wav")
    assert (status, output) == (2, "")
    assert value.split(",")[-1] in complaint
    assert cure in complaint

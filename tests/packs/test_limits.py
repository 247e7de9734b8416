import os

import pytest

from isla_voice.faults import Fault
from isla_voice.packs import formats
from isla_voice.packs.loading import load_pack
from tests.support.packs import check, make_pack, past_limits, record

PAST_LIMITS = past_limits(times=1)


@pytest.mark.slow
@pytest.mark.parametrize("limit", PAST_LIMITS)
def test_a_pack_just_past_a_limit_is_refused_and_told_why(tmp_path, limit):
    files, words = PAST_LIMITS[limit]
    make_pack(tmp_path, files)
    with pytest.raises(Fault):
        load_pack("en", tmp_path)
    assert any(words in problem for problem in check(tmp_path))


def test_a_huge_recording_is_refused_unread(tmp_path):
    os.truncate(record(tmp_path / "sounds" / "sea.wav"), 10 * formats.LARGEST_RECORDING)
    assert check(make_pack(tmp_path, {})) == [
        "sounds/sea.wav: This is over 50 megabytes. Shorten it, or export it as Ogg."
    ]

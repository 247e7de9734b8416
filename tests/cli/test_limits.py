"""Each stated limit on the game's own files, at ten times its size and under caps."""

import os
import resource
import shutil
from pathlib import Path

import pytest

from tests.support.program import isla

pytestmark = pytest.mark.slow

STORED = Path(__file__).parents[1] / "storage" / "format_1"


def capped(*arguments, typed=b""):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Each one reserves memory.
    return isla(*arguments, typed=typed, preexec_fn=cap, env=one_thread)


def test_swollen_files_are_set_aside_and_play_goes_on(isla_home):
    sizes = {"settings.toml": 500_000, "logbook.json": 60_000_000, "voyage-1.json": 10_000_000}
    for name, size in sizes.items():
        with Path(shutil.copy(STORED / name, isla_home)).open("a") as file:
            file.write("\n" * size)
    status, screen, _ = capped("play", "--text")
    assert status == 0
    for name in sizes:
        assert name.replace(".", "-damaged-1.") in screen


def test_a_huge_typed_line_is_no_command():
    status, screen, _ = capped("play", "--text", "--seed", 1, typed=b"help " * 2_000_000 + b"\n")
    assert (status, "For everything else" in screen) == (0, False)


@pytest.mark.parametrize("phrases", ["keep it {}\n" * 10_000, "a" * 2000], ids=["many", "long"])
def test_a_swollen_file_of_phrases_is_refused(tmp_path, phrases):
    (tmp_path / "phrases.txt").write_text(phrases.format(*range(10_000)))
    status, _, complaint = capped("hear", "--phrases", tmp_path / "phrases.txt", "call.wav")
    assert (status, "phrases.txt" in complaint) == (1, True)

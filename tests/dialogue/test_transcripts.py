"""Whole voyages, stored so that any change shows as a diff.

To accept a change, run this file with ISLA_NEW_TRANSCRIPTS=1 and read the diff.
"""

import os
from pathlib import Path

import pytest

from tests.support.sitting import voyage_ending

VOYAGES = [
    ("en", "easy", "won", {}),
    ("en", "normal", "sunk", {"crew": 3, "variant": "sea_wolves"}),
    ("en", "expert", "wrong_island", {"players": ["Ana", "Ben"]}),
    ("fr", "easy", "sunk", {"narration": "brief"}),
    ("fr", "normal", "wrong_island", {}),
    ("fr", "expert", "won", {"crew": 2}),
    ("es", "easy", "wrong_island", {"crew": 2}),
    ("es", "normal", "won", {"reading": "twice"}),
    ("es", "expert", "sunk", {"players": ["Ana", "Ben"]}),
]


@pytest.mark.slow
@pytest.mark.parametrize(("language", "level", "result", "settings"), VOYAGES)
def test_a_whole_voyage_reads_as_stored(language, level, result, settings):
    sitting = voyage_ending(result, language=language, level=level, **settings)
    transcript = "\n".join(sitting.transcript) + "\n"
    stored = Path(__file__).with_name("transcripts") / f"{language}-{level}-{result}.txt"
    if os.environ.get("ISLA_NEW_TRANSCRIPTS"):
        stored.write_text(transcript, encoding="utf-8")
    assert transcript == stored.read_text(encoding="utf-8")

"""Spoken play is watched in the same way, in `tests/frontends/test_voice.py`."""

import subprocess
import sys

import pytest

from isla_voice import shipped
from tests.support.program import PATIENCE, WITH_NO_NETWORK

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("command", "last_words"),
    [
        (["play", "--text"], "just play"),
        (["models", "list"], "whisper-tiny"),
        (["pack", "check", shipped.CONTENT], "No problems"),
        (["hear", shipped.AUDIO / "cannon.flac"], '"intents": []'),
        (["check", "--input-device", "absent", "--output-device", "absent"], "check is over"),
    ],
    ids=["play", "models", "pack", "hear", "check"],
)
def test_a_command_opens_no_connection(command, last_words):
    guarded = [sys.executable, "-c", WITH_NO_NETWORK, *command]
    done = subprocess.run(guarded, input="", capture_output=True, text=True, timeout=PATIENCE)
    assert last_words in done.stdout, done.stdout + done.stderr

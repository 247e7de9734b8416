import numpy as np
import pytest

from isla_voice.awaiting import run_blocking
from isla_voice.hearing.whisper.transcribing import transcribe
from isla_voice.ports.speech import Decoding

LONG = "All right then, we have all agreed that this one stays on board with us."


class Writes:
    """A decoder with a token for each word."""

    def __init__(self, text):
        self._words = text.split()

    def tokens(self, text):
        return tuple(range(len(text.split())))

    def text(self, tokens):
        return " ".join(self._words[token] for token in tokens)

    async def transcribe(self, _sound, most_tokens):
        tokens = tuple(range(len(self._words)))[:most_tokens]
        return Decoding(tokens, np.zeros(len(tokens)), np.zeros(1))


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Keep it. " * 20, "Keep it."),
        ("I am hungry. " + "Pirates are coming! " * 20, "I am hungry. Pirates are coming!"),
        ("Don't keep it. " + "Keep it. " * 20, "Don't keep it."),
        (f"{LONG} {LONG}", LONG),
        (f"{LONG} Or not, I think.", f"{LONG} Or not,"),
        ("Look! Fire! Fire!", "Look! Fire! Fire!"),  # It stopped by itself.
    ],
)
def test_a_decoder_that_goes_round_and_round_is_cut_short(written, kept):
    assert run_blocking(transcribe(Writes(written), None, seconds=2)).text == kept

import numpy as np
import pytest

from isla_voice.engines.listening import open_network
from isla_voice.sound.samples import HEARING_RATE
from tests.support.talkers import Talker, silence
from training.alignment import words_in


@pytest.mark.slow
def test_each_word_is_found_where_it_was_said_however_long_the_recording():
    said = {"Harbour.": "hɑɹbɚ", "Window.": "wɪndoʊ", "Biscuit.": "bɪskɪt", "Monkey.": "mʌŋki"}
    parts = [np.concatenate([Talker("en_US-ljspeech-medium").say(it), silence(0.7)]) for it in said]
    starts = np.cumsum([0, *map(len, parts)])
    words = words_in(np.concatenate(parts), list(said.values()), open_network())
    assert [it.start for it in words] == pytest.approx(starts[:-1], abs=HEARING_RATE / 4)
    ends = starts[1:] - len(silence(0.7))
    assert [it.end for it in words] == pytest.approx(ends, abs=HEARING_RATE / 4)

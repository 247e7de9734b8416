"""The shipped lexicon, given spellings that are written by hand in espeak's phonemes."""

from functools import cache

import numpy as np
import pytest

from isla_voice.engines.listening import open_network
from isla_voice.hearing.lexicon import Lexicon
from isla_voice.hearing.network import SOUNDS, Spelling, Turn
from training import script

ALPHABET = str(open_network().trees["alphabet"])


@cache
def lexicon(language="en"):
    return Lexicon.of(open_network(), language)


def read(signs, language="en", lead="  |", sure=0.9):
    """The turn is in brackets, and a bar is where one person stops and another starts."""
    signs = f"{lead}{signs}|  "
    edges, sounds = np.zeros(2 * len(signs)), np.zeros((2 * len(signs), SOUNDS))
    for at, sign in enumerate(signs):
        edges[2 * at] = sign == "|"
        if sign in ALPHABET:
            sounds[2 * at, : len(ALPHABET)] = (1 - sure) / len(ALPHABET)
            sounds[2 * at, ALPHABET.index(sign)] = sure
    own = range(2 * signs.index("["), 2 * signs.index("]"))
    return lexicon(language).read(Turn(0, 0, {}, spelling=Spelling(edges, sounds, own)))


def decides(signs, language="en", **how):
    chances = {"keep": 0, "discard": 0}
    for phrase, chance in read(signs, language, **how)[0].items():
        if (intent := getattr(script.meanings()[phrase], "intent", None)) in chances:
            chances[intent] += chance
    return [intent for intent, chance in chances.items() if chance > 0.5]


@pytest.mark.parametrize(
    ("signs", "language", "intent"),
    [
        ("[kipɪt]", "en", "keep"),
        ("[oʊkeɪ θɹoʊɪtbæk kæptɪn]", "en", "discard"),
        ("[stoʊɪɾɪnðəhoʊld]", "en", "keep"),
        ("aɪmhʌŋɡɹi|[kipɪt]|wɛɹzmaɪʃu", "en", "keep"),
        ("[ɔ̃ləʁəʒɛt]", "fr", "discard"),
        ("[noslokeðamos]", "es", "keep"),
    ],
)
def test_a_command_is_read_in_its_own_sentence(signs, language, intent):
    assert decides(signs, language) == [intent]


@pytest.mark.parametrize(
    "signs",
    [
        "[ʃʊdwikipɪt]",
        "[kipɪtɔɹnɑt]",
        "ʃʊdwi[kipɪt]",  # The network cut one sentence in two.
        "[kipɪt]ɔɹnɑt",
        "[ðəzukipɚmʌmbəld θɹoʊɪtbæk]",  # No line has such a lead.
        "kipɪt|[    ]",  # It is another turn's.
    ],
)
def test_a_command_in_a_longer_sentence_is_talk(signs):
    assert not decides(signs)


def test_a_turn_whose_first_words_have_left_the_window_is_talk():
    assert decides("[θɹoʊɪtbæk]")
    assert not decides("[θɹoʊɪtbæk]", lead="")


def test_a_misspelt_line_is_still_read_but_is_less_sure():
    (right, said), (misspelt, misread) = read("[stoʊɪɾɪnðəhoʊld]"), read("[stoʊɪdɪnəhoʊl]")
    (phrase,) = misspelt
    assert misread[phrase] == said[phrase] == "stow it in the hold"
    assert 0.3 < misspelt[phrase] < right[phrase]


def test_a_language_of_a_pack_has_none():
    assert lexicon("de") is None


@pytest.mark.parametrize("language", script.LANGUAGES)
def test_the_shipped_lexicon_was_written_from_the_recipes_lines(language):
    written = {text for text, _ in script.commands(language)}
    shipped = set(lexicon(language).wordings)
    assert shipped <= written, "The lines have changed. See training/README.md."
    assert len(shipped) > 0.9 * len(written)  # The rest sound the same as another.

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isla_voice.language.spelling import Spelling, plain_words, without_repeats


def test_case_accents_apostrophes_and_punctuation_fall_away():
    assert plain_words("We’re PRÊTS, ¡señor_Zoe\u0308!") == ("were", "prets", "senor", "zoe")


def test_a_star_stands_for_the_rest_of_a_word():
    spelling = Spelling({"site": "sight", "*ez": "é", "h*": "", "*v*": "b"})
    assert spelling.words("site sites gardez ezra hache vive") == (
        "sight", "sites", "garde", "ezra", "ache", "bibe",
    )  # fmt: skip


def test_a_whole_word_is_respelt_by_the_other_rules_too():
    spelling = Spelling({"5": "cinco", "*ci*": "si"})
    assert spelling.words("5") == spelling.words("cinco") == ("sinco",)


@given(
    st.dictionaries(st.text("ab*(.\\", max_size=4), st.text("ab\\1", max_size=4)), st.text("ab ")
)
def test_no_rules_can_lose_a_word_or_make_one_swell(rules, text):
    words = Spelling(rules).words(text)
    assert len(words) == len(text.split())
    assert all(0 < len(word) <= 16 * len(text) for word in words)


@pytest.mark.parametrize(
    ("said", "once"),
    [
        ("fire fire fire", "fire"),
        ("keep it keep it keep", "keep it"),
        ("we are under attack we are under", "we are under attack"),
        ("keep it or don't keep it", "keep it or don't keep it"),
        ("", ""),
    ],
)
def test_repeats_are_dropped_even_if_the_last_is_cut_short(said, once):
    assert without_repeats(said.split()) == once.split()

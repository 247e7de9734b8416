"""All that is shipped, as espeak-ng reads it for Piper and Kokoro."""

import re
import tomllib
from collections import defaultdict
from functools import cache

import pytest
from piper import espeakbridge
from piper.phonemize_espeak import EspeakPhonemizer

from isla_voice import shipped
from isla_voice.language.pronunciation import as_spoken
from isla_voice.language.wording import PLACEHOLDER, forms
from tests.support.packs import every_set

ACCENTS = {"en": "en-us", "fr": "fr", "es": "es"}
PAUSE = re.compile(r"\w[\"»” ]*[,.;:!?…]+[\"»” ]* [\"«“¡¿ ]*(?=\w)")
# These are meant to be spelt out.
INITIALS = {"fr", "hdmi", "https", "mb", "ng", "ok", "uri", "usb"}

pytestmark = pytest.mark.parametrize("language", ACCENTS)


@pytest.fixture(autouse=True)
def _espeak(language):
    EspeakPhonemizer().phonemize(ACCENTS[language], "")


def strings(value):
    if isinstance(value, str):
        yield from forms(" ".join(PLACEHOLDER.sub("Ana", value).split()))
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings(each)


@cache
def readings(language):
    """Each text, and its clauses. Commands are left out: they are for the crew to say."""
    files = [
        f
        for f in shipped.CONTENT.glob(f"**/{language}/**/*.toml")
        if f.stem not in ("commands", "wordings")
    ]
    texts = {text for file in files for text in strings(tomllib.loads(file.read_text("utf-8")))}
    assert len(texts) > 500
    return {text: clauses(text, language) for text in sorted(texts)}


def clauses(text, language):
    return espeakbridge.get_phonemes(as_spoken(text, language))


def phonemes(text, language):
    return " ".join(clause[0] for clause in clauses(text, language))


def test_no_word_is_read_by_the_rules_of_another_language(language):
    """To mend one, respell it in `language/pronunciation.py`."""
    switched = re.findall(r"\(\w+\)[^(]+", str(list(readings(language).values())))
    assert not [word for word in switched if not word.startswith(f"({language}")]


def test_no_pause_is_lost(language):
    def pauses(read):
        return sum(bool(mark) for _, mark, _ in read[:-1])

    read = readings(language)
    assert not [text for text in read if pauses(read[text]) < len(PAUSE.findall(text))]


def test_no_word_is_spelt_out(language):
    def is_spelt_out(word):
        sound = phonemes(word, language)
        return sound.count("ˈ") + sound.count("ˌ") >= len(word)

    words = set(re.findall(r"(?<![\w'’])[^\W\d_]{2,}(?![\w'’])", " ".join(readings(language))))
    assert {word.lower() for word in words if is_spelt_out(word)} <= INITIALS


def test_no_y_is_read_by_its_name(language):
    read = readings(language)
    assert not [text for text in read if "iɡʁˈɛk" in str(read[text])]


@pytest.mark.parametrize("name", ["BEN", "ANA", "IT", "ZOÉ", "JO-ANN", "Nguyễn"])
def test_a_name_is_read_as_a_name(language, name):
    usual = name.title().replace("ễ", "e")
    line = "{}, {} et al."
    assert clauses(line.format("Eva", name), language) == espeakbridge.get_phonemes(
        line.format("Eva", usual)
    )


def test_no_two_names_of_a_set_rhyme(language):
    """A rhyme runs from the last stressed vowel."""
    for pack in every_set(language):
        rhymes = defaultdict(list)
        for thing in pack.things.values():
            rhymes[phonemes(thing.name, language).rpartition("ˈ")[2]].append(thing.name)
        assert not [names for names in rhymes.values() if len(names) > 1]

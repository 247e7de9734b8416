"""The Captain's lines must be grammatical, and teach real commands, whatever fills them."""

import re

import pytest

from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.wording import fill, forms
from isla_voice.packs.loading import load_pack

NAMES = r"\{(things?|other|treasure|titles?|player|crew)\}"
# Words that would have to elide or contract before some of those: "de le volcan", "que Ana".
CHANGING_WORDS = {"fr": "de|à|que|le|la", "es": "de|a"}


@pytest.fixture(params=CHANGING_WORDS)
def pack(request):
    return load_pack(request.param)


def every_wording(pack):
    for line in pack.lines.values():
        yield from forms(*line.wordings, *line.one, *(line.brief or ()))


def test_a_translation_is_as_varied_as_the_english(pack):
    for name, english in load_pack().lines.items():
        line = pack.lines[name]
        assert len(set(line.wordings)) >= len(english.wordings), name
        assert len(set(line.one)) >= len(english.one), name
        assert (line.brief is None) == (english.brief is None), name


def test_nothing_has_to_elide_or_contract_before_a_name(pack):
    clash = re.compile(rf"\b({CHANGING_WORDS[pack.language]}) {NAMES}", re.IGNORECASE)
    assert not [wording for wording in every_wording(pack) if clash.search(wording)]


def test_every_command_that_is_taught_is_understood(pack):
    book = Phrasebook.of(pack)
    details = {"thing": pack.things["volcano"].the}
    taught = {
        fill(phrase, details)
        for wording in every_wording(pack)
        for phrase in re.findall("«(.*?)»", wording)
    }
    fixed = [phrase for phrase in taught if "{" not in phrase]
    assert fixed
    assert not [phrase for phrase in fixed if not book.match(phrase, book.intents)]


def test_the_captain_uses_a_childs_words_and_none_that_only_spain_uses():
    unwanted = {
        "en": r"discard\w*|yonder|alas|afresh|elements?|tokens?|overboard",
        "fr": r"éléments?|jetons?|hélas|était-ce|ai-je|dois-je|désormais|par-dessus bord",
        "es": r"descart\w+|hallazgos?|borda|os|vosotros|vuestr\w+|\w+[áé]is|decid|zumo|coge\w*"
        r"|guay|ordenador|móvil",
    }
    for language, words in unwanted.items():
        said = " ".join(every_wording(load_pack(language)))
        assert not re.findall(rf"(?i)\b(?:{words})\b", said)

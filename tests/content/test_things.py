"""What the game says about one thing must not suggest another, or sound like an order."""

import re
from functools import cache
from itertools import product

import pytest

from isla_voice.intents import Intent
from isla_voice.language.spelling import plain_words
from isla_voice.packs.loading import load_pack
from tests.support.packs import every_set

ORDERS = (Intent.READY, Intent.KEEP, Intent.DISCARD, Intent.FIRE, Intent.LAND, Intent.PAUSE)


@pytest.fixture(params=product(["en", "fr", "es"], load_pack().sets), ids="-".join)
def pack(request):
    language, islands = request.param
    return load_pack(language, None, islands)


def texts(pack, key):
    thing = pack.things[key]
    return (*thing.descriptions, thing.explanation, *pack.lines[f"sound_{key}"].wordings)


@cache
def plain(text):
    return f" {' '.join(plain_words(text))}"


def mentions(text, phrase):
    return any(f"{plain(phrase)}{ending} " in f"{plain(text)} " for ending in ("", "s"))


def test_each_thing_has_several_short_descriptions(pack):
    for key, thing in pack.things.items():
        assert len(set(thing.descriptions)) >= (3 if key in pack.components.distractions else 5), (
            key
        )
        for description in thing.descriptions:
            assert 3 <= len(description.split()) <= 7, description
            assert description[0].islower(), description
            assert description[-1].isalpha(), description


def test_an_explanation_is_two_or_three_sentences(pack):
    for key, thing in pack.things.items():
        assert len(re.findall("[.!]", thing.explanation)) in (2, 3), key


def test_nothing_said_of_one_thing_names_another(pack):
    assert not [
        (text, other)
        for key in pack.things
        for text in texts(pack, key)
        for other, thing in pack.things.items()
        if other != key and mentions(text, thing.bare)
    ]


def test_by_ear_no_riddle_names_its_answer(pack):
    assert not [
        key
        for key in pack.components.levels["expert"].elements
        if mentions(pack.lines[f"sound_{key}"].wordings[0], pack.things[key].bare)
    ]


def test_nothing_said_of_a_thing_holds_an_order(pack):
    orders = [
        phrase
        for command, phrases in pack.phrases.items()
        if command.intent in ORDERS
        for phrase in phrases
    ]
    assert not [
        (text, order)
        for key, thing in pack.things.items()
        for text in (thing.name, *texts(pack, key))
        for order in orders
        if mentions(text, order)
    ]


def test_no_thing_is_left_in_english(pack):
    english = {text for each in every_set() for key in each.things for text in texts(each, key)}
    told = {text for key in pack.things for text in texts(pack, key)} - {"pop, pop, pop"}
    assert pack.language == "en" or not told & english


def test_the_captain_always_uses_the_whole_name_that_was_on_the_list(pack):
    for thing in pack.things.values():
        without_article = re.sub("^(the |le |la |l'|el )", "", thing.the)
        assert without_article == thing.name.partition(" ")[2]
        assert thing.short in thing.aliases
        assert thing.bare in thing.short

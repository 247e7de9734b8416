from dataclasses import replace

import pytest

from isla_voice.hearing.listener import prompt_for
from isla_voice.hearing.stakes import guessed, is_answer
from isla_voice.intents import KEEP_OR_DISCARD
from isla_voice.language.hints import MOST_HINTS, THING, Hints, wordings_in
from isla_voice.language.interpreter import is_for_good
from isla_voice.language.pack import AFTER, BEFORE, HINTS, TALK
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.spelling import letters
from isla_voice.messages import Command, Opinion, Topic
from isla_voice.packs.errors import errors
from isla_voice.packs.loading import load_pack
from isla_voice.packs.overlay import Overlay
from isla_voice.packs.source import Source
from tests.support.packs import make_pack

LANGUAGES = ["en", "fr", "es"]
DECIDING = replace(
    prompt_for(["keep", "discard"]), topics=(Topic.DECIDE, Topic.DEBATE), in_view="volcano"
)


def test_choices_are_written_out():
    assert [*wordings_in(["[now,] (fire|shoot) | boom", "bang"])] == [
        *("fire", "shoot", "now, fire", "now, shoot", "boom", "bang")
    ]


def test_endless_choices_are_cut_short():
    hints = Hints({"fire": ["boom | " + "(a|b|c) " * 200 + "| bang"]}, letters)
    assert hints.nearest("boom", ["fire"]) == ["boom"]
    assert hints.nearest("bang", ["fire"]) == []


def test_only_hints_with_no_brackets_are_always_listened_for():
    hints = Hints({"fire": ["zap (them) | | boom |"]}, letters)
    assert hints.listed(["fire"]) == ["boom"]


@pytest.mark.parametrize(
    ("key", "hints", "cause"),
    [
        ("fire", "(a|b|c) " * 200, "over 500 wordings"),
        ("before", "(a|b|c|d) (e|f|g|h)", "over 12 wordings"),
        ("fire", "(zap [them]", '"(" has no meaning'),
        ("fire", "<zap> {thing}", '"<" has no meaning'),
    ],
)
def test_a_mistake_in_a_hint_is_named(tmp_path, key, hints, cause):
    make_pack(tmp_path, {"en/wordings.toml": f'[{key}]\nhints = "{hints}"'})
    [problem] = errors(Overlay(Source.at(tmp_path), "en"))
    assert cause in problem.cause
    assert problem.place.keys == (key, HINTS)


@pytest.mark.parametrize(
    ("transcript", "nearest"),
    [
        ("Chalk it in the sea.", "chuck it in the sea"),
        ("Okay, put it in the hood, can tin.", "okay, put it in the hold, Captain"),
        ("Keep the bulk, Ano.", "keep the volcano"),
    ],
)
def test_a_misspelt_answer_is_nearest_to_its_wording(transcript, nearest):
    assert Phrasebook.of(load_pack()).nearest(transcript, DECIDING)[0] == nearest


def test_other_talk_is_near_nothing_and_a_hidden_thing_is_never_named():
    book = Phrasebook.of(load_pack())
    assert book.nearest("Mum, your phone's buzzing.", DECIDING) == []
    hidden = book.nearest("Keep the volcano.", replace(DECIDING, in_view=""))
    assert hidden
    assert not any("volcano" in each or THING in each for each in hidden)


def test_debate_is_tried_with_the_fillers_of_the_decision():
    assert (
        Phrasebook.of(load_pack("fr")).hints.debate_like("bon, on le garde")[0].startswith("bon, ")
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_templates_know_every_hint_and_no_hint_of_talk_decides(language):
    book = Phrasebook.of(load_pack(language))
    for intent in book.intents:
        prompt = prompt_for([intent])
        for hint in book.hints.listed([intent]):
            assert is_answer(book.understand(hint, prompt), prompt), hint
    assert book.hints.listed(["talk"])
    for hint in book.hints.listed(["talk"]):
        assert not isinstance(book.understand(hint, DECIDING), Command), hint


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_hint_means_its_command(language):
    pack = load_pack(language)
    book, table = Phrasebook.of(pack), pack.templates[HINTS]
    for intent in table.keys() - {BEFORE, AFTER, TALK}:
        prompt = DECIDING if intent in DECIDING.expects else prompt_for([intent])
        hints = [*wordings_in(table[intent])]
        assert len(hints) <= MOST_HINTS
        for hint in hints:
            meant = book.understand(hint.replace(THING, pack.things["volcano"].short), prompt)
            if is_for_good(intent, prompt) or hint in book.hints.listed(KEEP_OR_DISCARD):
                meant = guessed(meant)  # A loose wording is confirmed, and so is "I think so".
            command = meant.decision if isinstance(meant, Opinion) else meant
            assert isinstance(command, Command), hint
            assert command.intent == intent, hint

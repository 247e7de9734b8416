from dataclasses import replace
from pathlib import Path

import pytest

from isla_voice.faults import Fault
from isla_voice.intents import Intent
from isla_voice.language import matcher
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.spelling import plain_words
from isla_voice.messages import Command, NearMiss, Prompt, PromptKind
from isla_voice.packs.errors import errors
from isla_voice.packs.loading import load_pack
from isla_voice.packs.overlay import Overlay
from isla_voice.packs.source import Source
from tests.support.packs import make_pack

FIRE = Command("fire")
AT_THE_CANNON = Prompt(PromptKind.FIRE, (Intent.FIRE,), (Intent.FIRE, Intent.PAUSE))
MARKS = {"doubt": "not", "retraction": "but"}
DEBATE = Path(__file__).parents[2] / "benchmarks" / "hearing" / "debate.txt"


def meaning(template, text, **classes):
    words = {name: (each,) for name, each in (MARKS | classes).items()}
    pack = replace(load_pack(), templates={"words": words, "asked": {"fire": (template,)}})
    return Phrasebook.of(pack).understand(text, AT_THE_CANNON)


@pytest.mark.parametrize(
    ("template", "text", "expected"),
    [
        ("[big] (bang|pop)+", "okay, big bang pop bang!", FIRE),
        ("[big] (bang|pop)+", "big", None),
        ("blast*", "Blasting", FIRE),
        ("l'assaut", "l assaut", FIRE),
        ("... bang", "a loud bang", FIRE),
        ("... bang", "not a bang", None),
        ("... bang", "not that, bang", FIRE),
        ("... bang", "the door shut with a bang", None),
        ("no, bang", "no bang", None),
        ("~ bang", "bang", NearMiss(FIRE, well_heard=True)),
        ("broadside", "braodside", FIRE),
        ("bang", "band", None),
        ("... broadside", "big braodside", FIRE),
        ("bang {rest}", "bang or we shall all be sunk", FIRE),
        ("bang {rest}", "bang but not yet", None),
    ],
)
def test_each_sign_of_a_template(template, text, expected):
    assert meaning(template, text) == expected


def test_nested_repeats_and_doubling_classes_take_few_steps(monkeypatch):
    monkeypatch.setattr(matcher, "MOST_STEPS", 100_000)
    classes = {"c0": "(ho+)+"} | {f"c{n + 1}": f"<c{n}> | <c{n}> <c{n}>" for n in range(20)}
    assert meaning("<c20> bang", "ho " * 20 + "bang", **classes) == FIRE


def test_a_packs_templates_join_the_built_in_ones(tmp_path):
    files = {"en/wordings.toml": '[fire]\nasked = "<lets> zap [them]"'}
    book = Phrasebook.of(load_pack("en", make_pack(tmp_path, files)))
    assert {book.understand(text, AT_THE_CANNON) for text in ("let's zap", "shoot")} == {FIRE}


def test_a_packs_own_class_never_joins_one_that_the_game_gained_later(tmp_path):
    text = '[words]\nzap = "zap"\naboard = "<zap> them"\n[answers]\nfire = "<aboard>"'
    book = Phrasebook.of(load_pack("en", make_pack(tmp_path, {"en/templates.toml": text})))
    assert book.understand("zap them", AT_THE_CANNON) == FIRE
    assert book.understand("in the hold", AT_THE_CANNON) is None


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("(zap", "left open"),
        ("zap)", "no meaning"),
        ("(zap|)", "choice is empty"),
        ("<zap>", "not defined"),
        ("{zap}", "no placeholder"),
        ("(zap " * 100 + ")" * 100, "too deeply"),
    ],
)
def test_a_mistake_in_a_template_is_named(tmp_path, template, cause):
    make_pack(tmp_path, {"en/wordings.toml": f'[fire]\nasked = "{template}"'})
    [problem] = errors(Overlay(Source.at(tmp_path), "en"))
    assert cause in problem.cause
    assert problem.place.keys == ("fire", "asked")
    with pytest.raises(Fault):
        load_pack("en", tmp_path)


def test_with_no_question_open_only_phrases_count():
    book = Phrasebook.of(load_pack())
    prompt = Prompt(PromptKind.SETUP, (), tuple(Intent))
    heard = [book.understand(text, prompt) for text in ("wait", "shoot", "fire")]
    assert heard == [None, None, FIRE]


def test_no_line_of_debate_is_a_decision():
    decisions = (Intent.KEEP, Intent.DISCARD)
    prompt = Prompt(PromptKind.DECIDE, decisions, decisions, in_view="raft")
    book, lines = Phrasebook.of(load_pack()), DEBATE.read_text("utf-8").splitlines()
    assert not [line for line in lines if isinstance(book.understand(line, prompt), Command)]


def test_a_familys_word_never_takes_over_a_taught_phrase():
    book = Phrasebook.of(load_pack(), {"fire": ["Pause!", "zap"]})
    assert book.understand("pause", AT_THE_CANNON) == Command("pause")
    assert book.understand("zap", AT_THE_CANNON) == FIRE


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_no_meaning_in_the_glossary_names_a_thing(language):
    pack = load_pack(language)
    meanings = " ".join(plain_words(" ".join(term.meaning for term in pack.glossary.values())))
    names = (" ".join(plain_words(thing.bare)) for thing in pack.things.values())
    assert not [name for name in names if f" {name} " in meanings]

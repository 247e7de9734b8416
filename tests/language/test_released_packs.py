"""Each pack is what that release's `isla pack new --language de` wrote, less its lines and things.

So its "German" is the English of that day, with no built-in wordings behind it.
"""

from pathlib import Path

import pytest

from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, NearMiss, Opinion
from isla_voice.packs import starter
from isla_voice.packs.errors import errors
from isla_voice.packs.loading import load_pack
from isla_voice.packs.overlay import Overlay
from isla_voice.packs.source import Source
from tests.support.packs import make_pack
from tests.support.wordings import sitting_at

PACKS = Path(__file__).parents[1] / "packs"
KEEP, FIRE = Command("keep"), Command("fire")


def reader(folder, language="de"):
    assert not [*errors(Overlay(Source.at(folder), language))]
    book = Phrasebook.of(load_pack(language, folder))
    return lambda moment, line: book.read(line, sitting_at("en", moment, 3).prompt)


def test_a_translation_with_only_phrases_is_understood_by_them():
    read = reader(PACKS / "translation_80b129d")
    assert read("decide", "okay, keep it") == KEEP
    assert read("decide", "we'll hang on to that") is None


def test_each_table_of_an_older_translations_templates_still_holds():
    read = reader(PACKS / "translation_f0b7951")
    assert read("decide", "stow it in the hold") == KEEP
    assert read("decide", "it was on the map") == Opinion(KEEP)
    assert read("island", "can you speak up") == Command("volume", "up")
    assert read("as_before", "same as last time") == Command("yes")
    assert read("fire", "torpedo") == NearMiss(FIRE, well_heard=True)
    assert read("crew", "we're Mia and Ben") == NearMiss(
        Command("names", "Mia,Ben"), well_heard=True
    )


def test_a_packs_hints_are_passed_over_without_complaint(tmp_path):
    text = '[fire]\nasked = "kaboom"\nhints = "kaboom"\n[before]\nhints = "(um)"'
    assert reader(make_pack(tmp_path, {"en/wordings.toml": text}), "en")("fire", "kaboom") == FIRE


def test_older_templates_use_and_add_to_the_classes_by_their_older_names(tmp_path):
    text = '[words]\nkeep_it = "nab it"\n[answers]\ndiscard = "yuck <throw_it>"'
    read = reader(make_pack(tmp_path, {"en/templates.toml": text}), "en")
    assert read("decide", "let's nab it") == KEEP
    assert read("decide", "yuck, toss it") == Command("discard")


def test_a_translator_starts_from_a_short_file_that_works(tmp_path):
    starter.write(starter.translation("de"), tmp_path)
    assert len((tmp_path / "de" / "wordings.toml").read_text("utf-8").splitlines()) < 60
    read = reader(tmp_path)
    assert read("decide", "yeah, let's take the raft") == KEEP
    assert read("decide", "throw him overboard") is None
    assert read("crew", "we are Mia and Ben").guess == Command("names", "Mia,Ben")
    assert read("level", "don't call me Mango, my name is Dev").guess.slot == "Mango,Dev"


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_a_rewording_holds_no_copy_of_the_built_in_wordings(language):
    assert Path(language, "wordings.toml") not in starter.translation(language)

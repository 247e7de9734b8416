"""Everyday wordings, each played at its moment of a typed game."""

from pathlib import Path

import pytest

from isla_voice.dialogue.state import Moment, Venue
from isla_voice.intents import Intent
from isla_voice.language.pack import NEVER
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command
from isla_voice.packs.installed import install
from isla_voice.packs.loading import load_pack
from tests.support.packs import make_pack, story
from tests.support.sitting import Sitting, voyage_ending
from tests.support.tables import sit
from tests.support.wordings import MOMENTS, outcome, rows, sitting_at

LANGUAGES = ["en", "fr", "es"]
FILES = sorted(Path(__file__).with_name("wordings").glob("*.tsv"))
# A row that ends in a question mark needs a question. Talk that does could be taken for a command.
DEMANDED = {"talk": {"ignored"}, "talk?": {"ignored", "asked"}}


@pytest.mark.parametrize("row", [row for file in FILES for row in rows(file)], ids=" ".join)
def test_a_command_acts_and_talk_does_not(row):
    meant = row[-1]
    demanded = DEMANDED.get(meant, {"asked" if meant.endswith("?") else "at once"})
    assert outcome(*row) in demanded


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_counter_example_gives_its_command_at_any_moment(language):
    pack = load_pack(language)
    book = Phrasebook.of(pack)
    prompts = {sitting_at(language, at, crew).prompt for at in MOMENTS for crew in (1, 3)}
    wrong = set()
    for intent, lines in pack.templates[NEVER].items():
        live = [prompt for prompt in prompts if intent in prompt.listens]
        assert live, intent
        for line, meant in ((line, book.read(line, prompt)) for line in lines for prompt in live):
            command = getattr(meant, "guess", getattr(meant, "decision", meant))
            if command and command.intent == intent:
                wrong.add((intent, line))
    assert not wrong


@pytest.mark.parametrize("venue", [Venue.TYPED, Venue.REMOTE])
@pytest.mark.parametrize(
    ("language", "loose", "taught"),
    [
        ("en", "Bye.", "Quit the game."),
        ("fr", "Au revoir.", "Quitte le jeu."),
        ("es", "Adiós.", "Salir del juego."),
    ],
)
def test_only_the_taught_words_quit_without_a_question(venue, language, loose, taught):
    sitting = Sitting(venue=venue, language=language).play_until(Moment.DECIDE)
    game = sitting.game
    sitting.give(loose)
    assert sitting.moment is Moment.CONFIRM
    sitting.give(Command(Intent.NO))
    assert (sitting.moment, sitting.game) == (Moment.DECIDE, game)
    sitting.give(taught)
    assert sitting.reply.last


def test_a_question_about_quitting_lapses_when_the_talk_moves_on():
    sitting = Sitting().play_until(Moment.DECIDE)
    sitting.give("bye", "who wants a biscuit")
    assert sitting.moment is Moment.DECIDE


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "is there one about a unicorn?"),
        ("fr", "t'as une histoire de licorne ?"),
        ("es", "¿hay una de unicornios?"),
    ],
)
def test_a_story_that_the_game_lacks_gets_a_no_and_some_titles(language, line):
    sitting = Sitting(language=language, state={"seeded": False})
    said = sitting.give(Command(Intent.PLAYERS, "2"), Command(Intent.YES), line)
    assert sitting.moment is Moment.STORY
    assert sitting.pack.lines["story_unknown"].wordings[0] in said
    assert sitting.pack.stories["biscuit_tin"].title in said


@pytest.mark.parametrize(
    ("level", "line", "offered"),
    [("easy", "that was way too easy", "normal"), ("expert", "that was too hard", "normal")],
)
def test_a_remark_on_the_level_offers_the_next_one(level, line, offered):
    sitting = voyage_ending("won", level=level)
    sitting.give(line)
    assert sitting.state.aside.command == Command(Intent.LEVEL, offered)


@pytest.mark.parametrize(
    ("language", "line"),
    [("en", "week twelve"), ("en", "can we do week 12 please"), ("fr", "week douze")],
)
def test_a_number_in_a_packs_name_is_chosen_as_it_is_said(tmp_path, language, line):
    for week in (11, 12):
        files = {
            "pack.toml": f'format = 1\nname = "Week{week}"',
            f"{language}/stories.toml": story(),
        }
        installed = install(make_pack(tmp_path / f"week{week}", files), tmp_path)
    (tmp_path / "settings.toml").write_text(f'language = "{language}"')
    _, table = sit(tmp_path, line, load_pack(language).phrases[Command(Intent.JUST_PLAY)][0])
    assert table.table.state.voyage.theme.pack == installed.path

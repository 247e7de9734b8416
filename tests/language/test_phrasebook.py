import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.hearing.clips import DEBATE
from isla_voice.intents import PERSONAL, Intent
from isla_voice.language.phrasebook import LONGEST_TEXT, Phrasebook
from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack

LANGUAGES = ("en", "fr", "es")
BOOKS = {language: Phrasebook.of(load_pack(language)) for language in LANGUAGES}
ENGLISH = BOOKS["en"]


def meaning(text, language="en"):
    command = BOOKS[language].match(text, Intent)
    return command and ".".join(filter(None, (command.intent, command.slot)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ready", "ready"),
        ("island in sight", "island_in_sight"),
        ("we are under attack", "under_attack"),
        ("keep it", "keep"),
        ("throw it back", "discard"),
        ("fire", "fire"),
        ("land ho", "land"),
        ("yes", "yes"),
        ("no", "no"),
        ("say that again", "repeat"),
        ("help", "help"),
        ("where are we", "status"),
        ("undo that", "undo"),
        ("pause", "pause"),
        ("stop", "pause"),
        ("carry on", "resume"),
        ("new map", "new_map"),
        ("quit the game", "quit"),
    ],
)
def test_the_phrases_that_scripts_rely_on(text, expected):
    assert meaning(text) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "okay Captain, keep it, keep it!", "keep"),
        ("en", "Yes, keep it please.", "keep"),
        ("en", "\ufeff  WE’RE UNDER ATTACK!!\r", "under_attack"),
        ("en", "Island in site.", "island_in_sight"),
        ("en", "Island insight", "island_in_sight"),
        ("en", "Land-ho!", "land"),
        ("en", "Where are we?", "status"),
        ("en", "3 players", "players.3"),
        ("en", "throw back the raft", "throw_back.raft"),
        ("en", "Ahoy, Captain!", "wake"),
        ("fr", "Ile en vue !", "island_in_sight"),
        ("fr", "Il en vu.", "island_in_sight"),
        ("fr", "Nous sommes attaquées\u202f!", "under_attack"),
        ("fr", "bon, garde le", "keep"),
        ("es", "¡Isla a la bista!", "island_in_sight"),
        ("es", "vale, guardalo", "keep"),
        ("es", "somos 5", "players.5"),
    ],
)
def test_a_command_may_be_dressed_or_spelt_another_way(language, text, expected):
    assert meaning(text, language) == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", ""),
        ("en", "okay Captain"),
        ("en", "keep it?"),
        ("en", "keep it, throw it back"),
        ("en", "yes, no"),
        ("en", "keeper"),
        ("en", "kept it"),
        ("en", "hire"),
        ("fr", "on le garde ?"),
        ("fr", "on le garde pas"),
        ("fr", "ne le rejette pas"),
        ("es", "¿lo guardamos"),
        ("es", "no lo guardamos"),
        ("es", "si lo tiramos"),
    ],
)
def test_questions_negations_and_other_words_are_no_command(language, text):
    assert meaning(text, language) is None


def test_no_line_of_debate_is_a_command():
    assert len(DEBATE) >= 200
    assert [line for line in DEBATE if meaning(line)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_phrase_gives_its_own_command(language):
    phrases, unsayable = load_pack(language).phrases, {Intent.NAMES, Intent.RENAME, Intent.GUESS}
    unsayable |= {*PERSONAL} - {Intent.RECORD}  # These need a name.
    assert {command.intent for command in phrases} == set(Intent) - unsayable
    for command, wordings in phrases.items():
        for wording in wordings:
            assert BOOKS[language].match(wording, [Intent.PLAYERS, *Intent]) == command, wording


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("own", LANGUAGES)
def test_a_player_can_get_out_of_any_language_in_their_own(language, own):
    for command in (Command(Intent.RESET), Command(Intent.LANGUAGE, own)):
        assert BOOKS[language].match(load_pack(own).phrases[command][0], Intent) == command


def test_only_the_intents_listened_for_are_matched():
    assert ENGLISH.match("keep it", [Intent.DISCARD]) is None


def test_a_family_adds_its_own_words_and_the_earlier_intent_wins_a_shared_one():
    words = {"keep": ["mine"], "fire": ["mine", "boom"], "speed.up": ["zoom"], "speed": ["hmm"]}
    book = Phrasebook.of(load_pack(), words)
    assert book.match("Boom, boom!", Intent) == Command("fire")
    assert book.match("zoom", Intent) == Command("speed", "up")
    assert book.match("hmm", Intent) is None
    for intents in (["keep", "fire"], ["fire", "keep"]):
        assert book.match("mine", intents) == book.phrases(intents)["mine"] == Command(intents[0])


def test_own_words_with_no_letters_match_nothing():
    book = Phrasebook.of(load_pack(), {"fire": ["!!!"]})
    assert book.match("okay", Intent) is None
    assert "!!!" not in book.phrases(Intent)


def test_a_listed_phrase_is_named_as_written_and_may_be_a_question():
    book = Phrasebook.listing(["Who goes THERE", "keep it"], load_pack().manners)
    assert book.match("Who goes there?", book.intents) == Command("Who goes THERE")


def test_a_key_is_one_letter_in_either_case():
    assert ENGLISH.key(" K\n") == Command("keep")
    assert ENGLISH.key("keep") is None


def test_text_past_the_limit_is_refused():
    assert meaning("fire " * 10) == "fire"
    assert meaning("fire " * LONGEST_TEXT) is None


@pytest.mark.parametrize(
    ("language", "negation", "phrase"),
    [("en", "don't", "keep it"), ("fr", "ne", "garde-le"), ("es", "nunca", "lo guardamos")],
)
@given(text=st.text())
def test_no_text_makes_a_negated_command_count(language, negation, phrase, text):
    assert meaning(phrase, language) == "keep"
    assert meaning(f"{text} {negation} {text} {phrase}", language) is None


@given(st.lists(st.sampled_from([*load_pack().manners.fillers, "throw it back"]), max_size=12))
def test_fillers_and_repeats_in_any_order_leave_the_command(words):
    assert meaning(", ".join([*words, "throw it back", *words])) == "discard"


def test_a_bare_number_counts_only_when_the_crew_is_asked_how_many():
    book, asked, unasked = Phrasebook.of(load_pack()), ["players", "fire"], ["fire", "players"]
    assert book.match("okay, five", asked) == Command("players", "5")
    assert book.match("okay, five", unasked) is None
    assert book.match("five players", unasked) == Command("players", "5")
    assert ("five" in book.phrases(asked), "five" in book.phrases(unasked)) == (True, False)

import random
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from isla_voice.cli.main import main
from isla_voice.faults import Fault
from isla_voice.lint.names import about_words
from isla_voice.lint.report import review
from isla_voice.packs import starter
from isla_voice.packs.loading import load_pack
from isla_voice.packs.word_list import theme_of_words
from tests.support.packs import MANIFEST, make_pack
from tests.support.tables import seat, sit

WORDS = ["because", "ice cream", "don't", "Zoë"]
SPELLINGS = "because friend people school Wednesday enough beautiful answer caught island"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ISLA_HOME", str(tmp_path / "home"))


def things(text):
    written = theme_of_words(text, "en")[Path("en/things.toml")]
    return [*tomllib.loads(written.decode()).values()]


def theme(folder, text, language="en"):
    starter.write(theme_of_words(text, language), folder)
    return load_pack(language, folder)


@pytest.mark.parametrize(
    "typed",
    [
        "because\nice cream\ndon't\nZoë",
        "Week 5 spellings:\r\n\r\n  because \r\nice   cream\r\n---\r\ndon't\r\nZoe\u0308\r\n",
        "Spellings\n1. because\n2) ice cream\n(3) don't\n10.Zoë",
        "1 because\n2\tice cream\n3,don't\n4 - Zoë",
        "a) because\nb) ice cream\nc. don't\nd. Zoë",
        "- because\n• ice cream\n* don't\n- [x] Zoë",
        '# Ours\n"because",\n“ice cream”;\n{don\'t}.\nZoë!',
        "because, ice cream; don't\nZoë\nBECAUSE\nice-cream",
        "Week 5: because, ice cream, don't, Zoë.",
        "1. because 2. ice cream 3. don't 4. Zoë",
    ],
)
def test_a_list_is_read_however_it_was_typed(typed):
    assert things(typed) == [{"name": word} for word in WORDS]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("cat dog  hen pig", "cat|dog|hen|pig"),
        ("CAT\nDOG\nHEN\nÉTÉ", "cat|dog|hen|été"),
        ("3 little pigs\n12\nUSA\n3.5", "3 little pigs|12|USA|3.5"),
        ("côte\ncôté\ncote\na", "côte|côté|cote|a"),
    ],
)
def test_what_belongs_to_a_word_is_kept(typed, names):
    assert [thing["name"] for thing in things(typed)] == names.split("|")


def test_a_meaning_after_a_word_explains_it():
    first, second, *_ = things("vast: very, very big\nmeek - gentle\nwell-known\nbrisk")
    assert first == {"name": "vast", "explanation": "very, very big"}
    assert second == {"name": "meek", "explanation": "gentle"}


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("", "words_too_few"),
        ("cat\nCat\ndog\nhen", "words_too_few"),
        ("\n".join(f"word{n}" for n in range(51)), "words_too_many"),
        ("cat\n" * 10_000, "words_too_many"),
        ("cat\ndog\nhen\n" + "and so on " * 9, "words_too_long"),
    ],
    ids=lambda given: given[:14],
)
def test_a_list_that_cannot_be_played_is_refused(typed, line):
    with pytest.raises(Fault) as raised:
        things(typed)
    assert raised.value.line == line


def test_whatever_is_accepted_can_be_played(tmp_path):
    signs = [*"\n\n\n\n,:-.\"'’\\{}[]()#=_ ½²İßé\u0301\u200b\x1b猫🚜", "cat", "no", "1", "\u0e33"]
    luck = random.Random(1)
    for n in range(12):
        pack = theme(tmp_path / str(n), "a\nb\nc\nd\n" + "".join(luck.choices(signs, k=150)))
        assert len(pack.things) > 4


def test_ten_bare_words_are_a_theme_that_is_met_whole_at_every_level(tmp_path, capsys):
    (words := tmp_path / "words.txt").write_text(SPELLINGS.replace(" ", "\n"), "utf-16")
    assert main(["pack", "new", str(tmp_path / "week"), "--words", str(words)]) == 0
    assert SPELLINGS.replace(" ", ", ") in capsys.readouterr().out
    assert review(tmp_path / "week") == ([], [])
    pack = load_pack("en", tmp_path / "week")
    assert pack.drills
    assert all({*it.elements} == pack.things.keys() for it in pack.components.levels.values())


@pytest.mark.parametrize(
    ("flags", "settings", "language"),
    [([], 'language = "fr"', "fr"), (["--language", "es-MX"], 'language = "fr"', "es")],
)
def test_the_theme_is_in_the_crews_language(tmp_path, flags, settings, language):
    make_pack(tmp_path, {"pack.toml": None, "home/settings.toml": settings, "w": SPELLINGS})
    new = ["pack", "new", str(tmp_path / "week"), "--words", str(tmp_path / "w")]
    assert main([*new, "--language", "de"]) == 2
    assert main([*new, *flags]) == 0
    assert load_pack(language, tmp_path / "week").languages == (language,)


def test_a_built_in_thing_lends_its_own_by_name_and_never_by_chance(tmp_path):
    pack, built_in = theme(tmp_path, "Volcan\nun âne\ncave\nsea\nétincelle", "fr"), load_pack("fr")
    volcano, lent = built_in.things["volcano"], pack.things["word_volcan"]
    assert (lent.explanation, lent.picture) == (volcano.explanation, volcano.picture)
    assert lent.descriptions == volcano.descriptions[1:]  # The first names "étincelles".
    assert pack.lines["sound_word_volcan"] == built_in.lines["sound_volcano"]
    donkey = load_pack("fr", None, "cinnamon").lines["sound_donkey"]
    assert (pack.lines["sound_word_un_âne"], pack.lines.get("sound_word_sea")) == (donkey, None)
    sounds = {key: pack.sounds[key].stem for key in pack.things if key in pack.sounds}
    assert sounds == {"word_volcan": "volcano", "word_un_âne": "donkey"}
    assert (pack.things["word_cave"].descriptions, pack.things["word_cave"].picture) == ((), None)


def test_a_thing_of_any_theme_needs_only_a_name(tmp_path):
    names = {"parrot": "a green parrot", "owl": "a teapot", "a": "a dolphin", "b": "a sea horse"}
    written = "".join(f'[{key}]\nname = "{name}"\n' for key, name in names.items())
    files = {"pack.toml": MANIFEST + 'replaces = "theme"', "en/things.toml": written}
    pack = load_pack("en", make_pack(tmp_path, files))
    assert [key for key, thing in pack.things.items() if thing.descriptions] == ["parrot", "a"]


def test_words_that_sound_alike_or_are_commands_earn_only_advice(tmp_path):
    theme(tmp_path, "night\nknight\nstop\ncat")
    errors, (alike, command) = review(tmp_path)
    assert not errors
    assert '"night" sounds like "knight"' in alike
    assert "word_stop.name: Said alone, this is the command pause" in command


@pytest.mark.parametrize("seed", range(3))
def test_a_voyage_among_words_that_are_commands_is_won(tmp_path, seed):
    pack = theme(tmp_path / "week", "stop no yes it back keep fire land not cat")
    with closing(seat(tmp_path / "home", pack=tmp_path / "week", seed=seed)) as table:
        table.open()
        table.read("ready")
        table.read("ready")
        changed_mind = False
        while game := table.game_at_sea:
            if game.phase == "land" and not changed_mind:
                table.read(f"throw back the {pack.things[game.kept[0]].name}")
                assert table.game_at_sea.kept == game.kept[1:]
                changed_mind = True
                continue
            token = next(iter(game.spyglass), None)
            call = "we are under attack" if isinstance(token, int) else "island in sight"
            decision = "keep it" if token in game.card.elements else "throw it back"
            table.read(
                {"call": call, "decide": decision, "land": "land ho"}.get(game.phase, "fire")
            )
            assert table.game_at_sea != game
        assert table.progress.result == "won"


def test_everyday_words_leave_every_story_and_are_announced_as_words(tmp_path):
    pack = theme(tmp_path / "week", "the and there their stop")
    assert pack.stories.keys() == load_pack().stories.keys()
    assert "there, their" in about_words(pack)[1]
    turn = ("we are under attack", "fire", "island in sight")
    said, _ = sit(tmp_path / "home", "ready", "ready", *turn * 3, pack=tmp_path / "week", seed=1)
    assert "The word is: " in said


@pytest.mark.parametrize("variant", ["daily", "endless"])
def test_a_list_of_words_is_never_played_for_a_record(tmp_path, variant):
    theme(tmp_path / "week", SPELLINGS)
    request = {"seed": 1, "overrides": {"variant": variant}}
    tables = (sit(tmp_path / "home", pack=it, **request)[1] for it in (tmp_path / "week", None))
    assert len({it.table.state.voyage.game for it in tables}) == 1


def test_a_list_that_is_asked_for_outranks_a_remembered_endless_voyage(tmp_path):
    pack = theme(tmp_path / "week", SPELLINGS)
    sit(tmp_path / "home", "the endless voyage")
    _, table = sit(tmp_path / "home", "just play", pack=tmp_path / "week")
    game, variant = table.table.state.voyage.game, table.table.state.voyage.variant
    assert variant == "classic"
    assert {*game.elements} <= pack.things.keys()

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isla_voice.packs.loading import load_pack
from isla_voice.settings import Settings
from isla_voice.table.settings_errors import unknown_words
from tests.support.tables import sit

CLEAN = '# Ours\nspeed = 1.5\nlevel = "expert"\nplayers = ["Zoë", "Ben"]\nscreen_reader = true\n'
MEANT = Settings(speed=1.5, level="expert", players=("Zoë", "Ben"), screen_reader=True)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        CLEAN.replace("speed", "Speed").replace("expert", "EXPERT").encode(),
        CLEAN.replace("speed = 1.5", 'speed = 1.5\npace = "ｆｕｌｌ"').encode(),
        CLEAN.replace("screen_reader", "screen-reader").encode(),
        CLEAN.replace('"expert"', "expert  # for now").replace("true", "True").encode(),
        CLEAN.replace('["Zoë", "Ben"]', "Zoë, Ben").encode(),
        CLEAN.replace('"expert"', "“expert”").encode(),
        CLEAN.replace('["Zoë", "Ben"]', '"Zoë, Ben"').encode(),
    ],
)
def test_a_file_typed_the_ordinary_way_reads_like_a_clean_one_and_can_be_changed(isla_home, saved):
    (isla_home / "settings.toml").write_bytes(saved)
    assert sit(isla_home)[1].settings == MEANT
    sit(isla_home, "faster")
    assert sit(isla_home)[1].settings == MEANT.but(speed=2)
    assert (isla_home / "settings.toml").read_bytes().endswith(saved[-50:])


@pytest.mark.parametrize(
    ("mistyped", "cure"),
    [
        ("volum = 3", "volume"),
        ("volume = 11", "1 to 10"),
        ('reading = "fast"', "once, slow, twice"),
        ("switch = 'perhaps'", "true, false"),
        ("crew = nan", "1 to 8"),
    ],
)
def test_an_error_is_named_by_its_line_and_costs_nothing_else(isla_home, mistyped, cure):
    (isla_home / "settings.toml").write_text(f"{CLEAN}{mistyped}\n", encoding="utf-8")
    said, table = sit(isla_home, "louder sounds")
    assert "Line 6 of settings.toml" in said
    assert cure in said
    assert table.settings == MEANT.but(effects=9)
    assert (isla_home / "settings.toml").read_text(encoding="utf-8").startswith(CLEAN + mistyped)


@pytest.mark.parametrize(
    "mistyped",
    ['voice = "john', "speed = 3", "players = [Ana, Ben]", 'players = ["Ana"', "crew: 2", "[words"],
)
def test_a_line_that_is_not_toml_is_named_and_stays_as_typed(isla_home, mistyped):
    (isla_home / "settings.toml").write_text(f"speed = 2\n{mistyped}\n\neffects = 1\n")
    said, table = sit(isla_home, "louder")
    assert "line 2" in said.lower()
    assert table.settings == Settings(speed=2, effects=1, volume=table.settings.volume)
    assert (isla_home / "settings.toml").read_text().splitlines()[1] == mistyped
    assert "line 2" in sit(isla_home)[0].lower()


def test_a_setting_typed_at_the_end_counts_though_it_falls_under_the_words(isla_home):
    own = '[words]\nspeed.up = ["zoom"]\nprofile = "car"\nlevel = "easy"\n'
    (isla_home / "settings.toml").write_text(own)
    meant = Settings(profile="car", level="easy", words={"speed.up": ["zoom"]})
    assert sit(isla_home)[1].settings == meant
    sit(isla_home, "expert")
    assert sit(isla_home)[1].settings == meant.but(level="expert")


def test_words_for_half_a_command_do_not_displace_the_setting_of_that_name(isla_home):
    (isla_home / "settings.toml").write_text('speed = 2\n[words]\nspeed = ["zoom"]\n')
    said, table = sit(isla_home, "slower")
    assert ("The nearest is speed.up" in said, table.settings.speed) == (True, 1.5)
    assert "zoom" in (isla_home / "settings.toml").read_text()


@pytest.mark.parametrize("name", ["Settings.TOML", "settings.toml.txt"])
def test_a_file_named_as_an_editor_might_name_it_is_read_and_changed(isla_home, name):
    (isla_home / name).write_text("speed = 1.5")
    sit(isla_home, "faster")
    assert sit(isla_home)[1].settings.speed == 2
    assert [path.name for path in isla_home.glob("?ettings*")] == [name]


def test_a_second_settings_file_is_pointed_out(isla_home):
    (isla_home / "settings.toml").write_text("speed = 2")
    (isla_home / "settings.toml.txt").write_text("speed = 3")
    said, table = sit(isla_home)
    assert ("not from settings.toml.txt" in said, table.settings.speed) == (True, 2)


def test_names_typed_after_a_first_game_all_sail(isla_home):
    sit(isla_home, "just play")
    with (isla_home / "settings.toml").open("a") as file:
        file.write('players = ["Ana", "Ben"]\n')
    assert "I have Ana and Ben aboard" in sit(isla_home, "no")[0]


def test_a_family_can_add_its_own_words_for_any_command(isla_home):
    own = '[words]\nready = ["weddy"]\nspeed.up = "zoom"\nkep = ["teep"]\n'
    (isla_home / "settings.toml").write_text(own)
    said, table = sit(isla_home, "zoom", "weddy", "Weddy!", seed=1)
    assert (table.settings.speed, table.prompt.kind) == (1.2, "call")
    assert "The nearest is keep" in said


@pytest.mark.parametrize(
    ("own", "clashes"),
    [
        ({"keep": ["Throw it back!", "teep"]}, [("keep", "Throw it back!", "discard")]),
        ({"keep": ["teep"], "speed.up": ["teep"]}, [("speed.up", "teep", "keep")]),
        ({"keep": ["keep it", "teep", "Teep"]}, []),
    ],
)
def test_own_words_that_already_mean_something_else_are_named(own, clashes):
    errors = unknown_words(Settings(words=own), load_pack())
    assert [tuple(error.details.values()) for error in errors] == clashes


def test_flags_win_for_one_sitting_and_are_not_remembered(isla_home):
    sit(isla_home, "faster")
    assert sit(isla_home, "louder", overrides={"speed": 3})[1].settings.speed == 3
    assert sit(isla_home)[1].settings.speed == 1.2


def test_a_language_that_is_not_there_is_reported_and_play_goes_on(isla_home):
    (isla_home / "settings.toml").write_text('language = "Klingon"')
    said, table = sit(isla_home, system_language="en")
    assert ("klingon" in said, table.pack.language) == (True, "en")


_PIECES = [*Settings.model_fields, "format", "[words]", "keep", "=", " = ", "\n", '"', "[", "]"]
_PIECES += ["1", "2", "-3", "1e999", "true", '"fr"', '""', '["a"]', "{a=1}", ".", "2026-01-01", "#"]


@pytest.mark.slow
@settings(max_examples=120)
@given(st.lists(st.sampled_from(_PIECES), max_size=12).map("".join) | st.text())
def test_no_settings_file_can_stop_the_game(tmp_path_factory, text):
    home = tmp_path_factory.mktemp("odd")
    (home / "settings.toml").write_text(text, encoding="utf-8")
    assert sit(home, "back to normal", "faster", "just play")[1].prompt.kind == "ready"

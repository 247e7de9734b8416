"""Which islands a voyage sails, at a real table with its files."""

import shutil
from pathlib import Path

import pytest

from isla_voice.faults import Fault
from isla_voice.messages import Theme
from isla_voice.packs import starter
from isla_voice.packs.installed import install
from isla_voice.packs.loading import load_pack
from tests.support.packs import FORMAT_1, make_pack, story
from tests.support.tables import SAILING, sit

ANOTHER = ("ready", "ready", "new game", "yes", "just play")


def theme(table):
    return table.table.state.voyage.theme


@pytest.fixture
def farm(tmp_path):
    starter.write(starter.theme(), tmp_path / "farm")
    return install(tmp_path / "farm", tmp_path).path


def test_each_voyage_takes_the_next_set_from_one_sitting_to_another(tmp_path):
    sailed = [theme(sit(tmp_path, "no", "just play")[1]).islands for _ in range(4)]
    assert sailed == ["coral", "cinnamon", "moonlight", "coral"]


def test_a_crew_with_a_released_logbook_starts_on_new_islands(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "storage/format_1/logbook.json", tmp_path)
    said, _ = sit(tmp_path, "just play")
    assert "the Cinnamon Islands" in said
    assert "list the islands" in said


def test_a_new_map_or_level_keeps_the_set(tmp_path):
    sit(tmp_path, "just play")
    _, table = sit(tmp_path, "no", "just play", "expert", "ready", "ready", "new map", "yes")
    assert theme(table).islands == "cinnamon"
    assert set(table.table.state.voyage.game.card.elements) <= table.pack.things.keys()


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("en", ["Moonlight Islands", "just play"]),
        ("en", ["just play", "sail to the Moonlight Islands"]),
        ("fr", ["cap sur les îles de la Lune", "on est prêts"]),
        ("es", ["las islas de la Luna", "listos"]),
    ],
)
def test_a_set_is_chosen_by_voice_for_this_sitting_only(tmp_path, language, lines):
    assert theme(sit(tmp_path, *lines, overrides={"language": language})[1]).islands == "moonlight"
    assert theme(sit(tmp_path, "no", "just play")[1]).islands == "coral"


def test_a_choice_holds_until_other_islands_are_asked_for(tmp_path):
    chosen = ("just play", "Cinnamon Islands", *ANOTHER)
    assert theme(sit(tmp_path / "a", *chosen)[1]).islands == "cinnamon"
    assert theme(sit(tmp_path / "b", *chosen, "other islands")[1]).islands == "moonlight"


def test_a_seeded_sitting_keeps_to_the_first_set_whatever_is_stored(tmp_path):
    (tmp_path / "settings.toml").write_text('theme = "moonlight"')
    said, table = sit(tmp_path, *ANOTHER, seed=3)
    assert theme(table) == Theme()
    assert "Coral" not in said


@pytest.mark.parametrize("typed", ["cinnamon", "CINNAMON", "the Cinnamon Islands"])
def test_a_flag_chooses_a_set_and_its_voyage_is_resumed(tmp_path, typed):
    _, before = sit(tmp_path, *SAILING[1:], seed=3, overrides={"theme": typed})
    _, after = sit(tmp_path, "where are we", resume=True)
    assert theme(after).islands == "cinnamon"
    assert after.table.state.voyage == before.table.state.voyage


def test_an_unknown_theme_stops_a_flag_but_not_a_setting(tmp_path):
    with pytest.raises(Fault, match="theme_unknown"):
        sit(tmp_path, overrides={"theme": "arctic"})
    (tmp_path / "settings.toml").write_text('theme = "arctic"')
    said, table = sit(tmp_path, "just play")
    assert "no islands called arctic" in said
    assert theme(table) == Theme()


def test_an_installed_pack_is_listed_chosen_by_name_and_carried_on(tmp_path, farm):
    said, table = sit(tmp_path, "list the islands", "farm", *SAILING)
    assert "or Farm" in said
    assert "scarecrow" in table.pack.things
    _, table = sit(tmp_path, "yes")
    assert (theme(table).pack, table.progress.under_way) == (farm, True)


def test_a_pack_that_lacks_the_language_is_not_offered(tmp_path, farm):
    (tmp_path / "settings.toml").write_text('theme = "farm"\nlanguage = "fr"')
    said, table = sit(tmp_path, "la liste des îles", "farm", "on est prêts")
    assert "Farm" not in said
    assert (theme(table), table.pack.language) == (Theme(), "fr")


def test_an_installed_pack_that_was_damaged_is_told_of_and_passed_over(tmp_path, farm):
    (tmp_path / "settings.toml").write_text('theme = "farm"')
    (farm / "en" / "things.toml").write_text("[tractor")
    said, table = sit(tmp_path, "farm", "just play")
    assert "things.toml" in said
    assert theme(table) == Theme()


def test_a_familys_stories_sail_every_set_that_they_do_not_give_away(tmp_path):
    path = make_pack(tmp_path / "ours", {"en/stories.toml": story(won="Two monkeys!")})
    sailed = [theme(sit(tmp_path, "no", "just play", pack=path)[1]) for _ in range(3)]
    assert sailed == [Theme(path, each) for each in ("coral", "cinnamon", "coral")]


@pytest.mark.parametrize("kind", ["theme", "translation"])
def test_a_pack_with_things_or_a_language_of_its_own_meets_no_other_set(tmp_path, farm, kind):
    path = FORMAT_1 if kind == "theme" else tmp_path / "deutsch"
    starter.write(starter.translation("de"), tmp_path / "deutsch")
    for _ in range(2):
        said, table = sit(tmp_path, "no", "Cinnamon Islands", "farm", "just play", pack=path)
        assert theme(table) == Theme(path)
        assert "Islands" not in said.replace("Cayman Islands", "")  # Where one story is set.


@pytest.mark.parametrize("elements", [4, 7, 15, 50])
def test_a_theme_of_things_alone_gets_a_box_cards_and_islands(tmp_path, elements):
    entry = '[t{0}]\nname = "a thing{0}"\ndescriptions = "odd"\nexplanation = "Odd."\n'
    things = "".join(map(entry.format, range(elements)))
    things += "".join(entry.format(f"d{n}") + f'near_miss_for = "t{n}"\n' for n in range(4))
    manifest = 'format = 1\nname = "Ours"\nreplaces = ["theme"]'
    pack = load_pack("en", make_pack(tmp_path, {"pack.toml": manifest, "en/things.toml": things}))
    counts = {4: (2, 1), 7: (4, 3), 15: (7, 5), 50: (7, 5)}[elements]
    assert (
        pack.components.levels["normal"].listed,
        pack.components.levels["normal"].keep,
    ) == counts
    for rules in pack.components.levels.values():
        assert len(rules.cards) == 10
        for card in rules.cards:
            assert (len(card.elements), len(card.distractions)) == (
                rules.listed,
                rules.distractions,
            )
            assert card.id in pack.islands
    assert (pack.things["t0"].the, pack.lines.get("sound_t0")) == ("the thing0", None)


def test_by_ear_a_thing_with_no_caption_is_not_its_own_riddle(tmp_path, farm):
    lines = ("ready", "ready", *("we are under attack", "fire", "island", "throw it back") * 7)
    said, _ = sit(tmp_path, *lines, seed=1, pack=farm, overrides={"spyglass": "ear"})
    assert "A scarecrow, " in said
    assert not any(f"{start} a scarecrow" in said for start in ("hear", "Listen:"))

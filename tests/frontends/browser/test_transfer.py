import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.support.tables import sit

STORY = """\ufeff[gran]\r
title = "Gran's <b>Teapot</b>"
opening = "Gran has lost her teapot."
treasure = "a teapot"
won = "Tea for all."
wrong_island = "No tea today."
sunk = "The tea got wet."
""".encode()
PACK = {"Ours/pack.toml": b'format = 1\nname = "Ours"\n', "Ours/en/stories.toml": STORY}


def packs(tab):
    return [pack["label"] for pack in tab.view["packs"]]


def zipped(files, name="ours.zip"):
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return [(name, packed.getvalue())]


@pytest.mark.parametrize(
    "uploads",
    [
        list(PACK.items()),
        zipped(PACK | {"__MACOSX/Ours/._pack.toml": b"\0", "Ours/../../settings.toml": b"x"}),
        zipped({name[5:].replace("/", "\\"): it for name, it in PACK.items()}, "Ours.ZIP"),
    ],
)
def test_a_pack_is_played_after_a_restart_until_it_is_removed(open_tab, uploads):
    database = open_tab().send("add_pack", uploads).database
    assert len(database.files) == len([*PACK, "settings.toml"])
    tab = open_tab(database).send("play").choose("just_play")
    assert (packs(tab), tab.now["title"]) == (["Ours"], "Gran's <b>Teapot</b>")
    assert packs(tab.send("remove_pack", pack="ours").send("answer", yes=True)) == []
    assert (packs(tab := open_tab(database)), tab.view["settings"]["theme"]) == ([], "")


def test_a_crew_chooses_among_its_packs_and_a_mended_one_keeps_its_voyage(open_tab):
    theirs = {
        "x/pack.toml": b'format = 1\nname = "Theirs"',
        "x/en/stories.toml": STORY.replace(b"Gran's", b"Joe's").replace(b"[gran]", b"[joe]"),
    }
    tab = open_tab().send("add_pack", list(PACK.items())).send("add_pack", list(theirs.items()))
    assert packs(tab) == ["Ours", "Theirs"]
    assert [it["value"] for it in tab.view["themes"]][2:] == ["moonlight", "ours", "theirs"]
    assert tab.send("play").choose("just_play").now["title"].startswith("Joe's")
    assert tab.choose("theme", "ours").now["title"].startswith("Gran's")
    game = tab.game
    tab.send(
        "add_pack", [*(PACK | {"Ours/en/stories.toml": STORY.replace(b"Gran's", b"Nan's")}).items()]
    )
    tab.send("answer", yes=True)
    assert tab.send("play").choose("yes").now["title"].startswith("Nan's")
    assert (packs(tab), tab.game) == (["Ours", "Theirs"], game)


def test_an_imported_voyage_finds_its_own_pack(open_tab):
    first = open_tab().send("add_pack", list(PACK.items())).send("play").choose("just_play")
    save = json.loads(first.database.files["voyage-1.json"]) | {"folder": r"C:\isla\packs\ours"}
    tab = open_tab().send("add_pack", list(PACK.items()))
    tab.send("add_pack", [("New/pack.toml", b'format = 1\nname = "New"')])
    tab.send("import", [("voyage-1.json", json.dumps(save).encode())]).send("play").choose("yes")
    assert tab.now["title"] == "Gran's <b>Teapot</b>"


@pytest.mark.parametrize(
    ("errand", "uploads", "words"),
    [
        ("add_pack", [("Ours/notes.txt", b"")], "no pack"),
        ("add_pack", [("ours.zip", b"<html>")], "could not open"),
        ("add_pack", [("Ours/film.wav", None)], "40 megabytes"),
        ("add_pack", zipped(PACK | {"Ours/hum.wav": bytes(41_000_000)}), "40 megabytes"),
        ("add_pack", zipped(PACK | {"Ours/en/stories.toml": b"[a]\ntitle = 3"}), "stories.toml"),
        ("add_pack", zipped(PACK | {"Ours/en/stories.toml": b"oh no"}), "en/stories.toml, line 1"),
        ("import", [("photo.jpg", b"")], "no saves"),
        ("import", [("settings.toml", b"speed = 2"), ("logbook.json", b"{")], "damaged"),
        ("import", [("voyage-1.json", b'{"format": 99}')], "newer"),
    ],
)
def test_what_cannot_be_taken_is_named_and_changes_nothing(open_tab, errand, uploads, words):
    tab = open_tab().send("add_pack", list(PACK.items()))
    before = tab.database.files
    notice = tab.send(errand, uploads).view["notice"]
    assert notice["failed"]
    assert words in notice["text"]
    assert (tab.database.files, packs(tab)) == (before, ["Ours"])


def test_with_no_room_for_a_new_pack_the_old_one_stays(open_tab):
    tab = open_tab().send("add_pack", list(PACK.items()))
    tab.database.full = True
    tab.send("add_pack", [("New/pack.toml", b'format = 1\nname = "New"')])
    assert (tab.view["notice"]["failed"], packs(tab)) == (True, ["Ours"])


def test_an_export_that_is_unzipped_into_a_new_home_folder_is_played_there(at_sea, tmp_path):
    at_sea.send("set", settings={"speed": 2, "switch": True}).send("export")
    ZipFile(BytesIO(at_sea.offered["isla-voice-saves.zip"])).extractall(tmp_path / "desktop")
    _, desktop = sit(tmp_path / "desktop", resume=True)
    assert (desktop.settings.speed, desktop.settings.switch) == (2, False)
    assert desktop.game_at_sea.seed == at_sea.game["seed"]


def test_an_import_adds_its_voyage_once_and_loses_nothing(at_sea, open_tab):
    theirs = at_sea.send("set", settings={"speed": 2}).database.files
    tab = open_tab().send("set", settings={"volume": 3}).send("play").choose("just_play")
    ours = tab.database.files
    for _ in range(2):
        tab.send("import", zipped({f"isla-voice/{name}": it for name, it in theirs.items()}))
    files = tab.database.files
    assert files["settings.toml"] == ours["settings.toml"]
    assert voyages(files) == voyages(ours) + voyages(theirs)


def voyages(files):
    return [json.loads(it)["voyage"] for name, it in sorted(files.items()) if "voyage" in name]


def test_typed_words_are_played_in_the_crews_language_and_outlive_next_weeks_if_wanted(open_tab):
    tab = open_tab(voices={}).send("set", settings={"language": "fr"})
    assert tab.send("add_words", text="chat\nchien").view["notice"]["failed"]
    notice = tab.send("add_words", text="1. maison\n2. saison\n3. stop\n4. hibou").view["notice"]
    assert not notice["failed"]
    assert "confondre : maison, saison." in notice["text"]
    assert "ordre : stop." in notice["text"]
    tab = open_tab(tab.database, voices={}).send("play").choose("just_play")
    assert {*tab.game["card"]["elements"]} < {
        "word_maison",
        "word_saison",
        "word_stop",
        "word_hibou",
    }
    tab.send("add_words", text="lundi mardi mercredi jeudi").send("answer", yes=False)
    assert packs(tab) == ["Nos mots", "Nos mots 2"]


def test_typed_words_take_the_place_of_the_endless_voyage(open_tab):
    tab = open_tab(voices={}).send("set", settings={"variant": "endless"})
    tab.send("add_words", text="cat dog hen pig").send("play").choose("just_play")
    assert all(it.startswith("word_") for it in tab.game["card"]["elements"])

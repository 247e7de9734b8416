"""An import is a union, and whatever would lose a pack, a voyage or a player is asked about."""

import io
import shutil
import zipfile

import pytest

from isla_voice.cli.main import main
from isla_voice.dialogue.state import Moment
from isla_voice.packs.installed import installed
from tests.support.family import Computer, Phone, uploads
from tests.support.packs import make_pack, make_theme, rename_a_thing, story


@pytest.fixture
def phone(tmp_path):
    return Phone(tmp_path / "phone")


def win_as(home, names, times=1):
    with home.sitting() as crew:
        crew.tell(f"we're {names}")
        crew.win(times)


def leave_at_sea(home, **request):
    with home.sitting(**request) as crew:
        return crew.play_until(Moment.DECIDE).game


@pytest.mark.parametrize("host", [Computer, Phone])
def test_an_older_export_lowers_nothing_and_brings_back_no_finished_voyage(tmp_path, host):
    home = host(tmp_path)
    win_as(home, "Mia and Ben")
    leave_at_sea(home)
    last_week = home.export()
    with home.sitting() as crew:
        crew.say("yes")
        crew.win(2)
    for _ in range(2):
        home.take_in(last_week)
        assert home.stars() == [("Ben", 9), ("Mia", 9)]
    with home.sitting() as crew:
        assert "unfinished" not in crew.said


def test_a_phone_keeps_its_crew_and_its_settings_when_a_computers_files_come(tmp_path, phone):
    computer = Computer(tmp_path / "computer")
    win_as(computer, "Zoe and Tom")
    win_as(phone, "Mia and Ben", 2)
    own = {"screen_reader": True, "switch": True, "profile": "car", "speed": 2.0}
    phone.reload().press("set", settings=own)
    (computer.folder / "settings.toml").write_text("")
    phone.press("import", uploads(computer.folder))
    phone.take_in(computer.export())
    assert phone.stars() == [("Ben", 6), ("Mia", 6), ("Tom", 3), ("Zoe", 3)]
    assert phone.view["settings"].items() >= {**own, "players": ["Mia", "Ben"]}.items()


def test_a_settings_file_that_comes_alone_is_taken_and_resets_nothing(phone):
    phone.press("set", settings={"switch": True})
    for text in (b'speed = 2\nswitch = false\n[words]\nkeep = "teep"', b'words.speed.up = "zoom"'):
        phone.press("import", [("settings.toml", memoryview(text))])
    words = {"keep": ["teep"], "speed.up": ["zoom"]}
    shown = phone.reload().view["settings"]
    assert (shown["speed"], shown["switch"], shown["words"]) == (2, True, words)


def test_one_child_who_played_in_two_homes_is_asked_once_and_has_the_stars_of_both(tmp_path, phone):
    computer = Computer(tmp_path / "computer")
    win_as(computer, "Mia and Ben")
    win_as(phone, "Mia and Zoe", 2)
    phone.take_in(computer.export())
    with phone.sitting() as crew:
        assert "already has Mia, with 3 stars" in crew.say("yes")
        crew.say("yes")
    computer.take_in(phone.export())
    assert phone.stars() == computer.stars() == [("Ben", 3), ("Mia", 9), ("Zoe", 6)]


@pytest.mark.parametrize("content", [b"{", b'{"format": 9}'])
def test_an_import_with_a_file_that_cannot_be_read_changes_nothing(tmp_path, phone, content):
    win_as(computer := Computer(tmp_path / "computer"), "Zoe and Tom")
    (computer.folder / "voyage-2.json").write_bytes(content)
    assert "voyage-2.json" in phone.press("import", uploads(computer.folder))
    assert not phone.files


def test_saves_go_between_computers_by_command(tmp_path, isla_home, monkeypatch, capsys):
    win_as(Computer(isla_home), "Mia and Ben")
    export = tmp_path / "ours.zip"
    assert main(["saves", "export", str(export)]) == 0
    assert main(["saves", "export", str(export)]) == 1
    monkeypatch.setenv("ISLA_HOME", str(tmp_path / "other"))
    assert main(["saves", "import", str(tmp_path / "missing.zip")]) == 1
    for source in (export, isla_home):
        assert main(["saves", "import", str(source)]) == 0
        assert Computer(tmp_path / "other").stars() == [("Ben", 3), ("Mia", 3)]
    assert "missing.zip" in capsys.readouterr().err


def test_an_export_that_is_unzipped_into_a_home_is_taken_in(tmp_path, phone):
    win_as(computer := Computer(tmp_path / "computer"), "Zoe and Tom")
    win_as(phone, "Mia and Ben")
    zipfile.ZipFile(io.BytesIO(phone.export())).extractall(computer.folder)
    with computer.sitting():
        pass
    assert [name for name, _ in computer.stars()] == ["Ben", "Mia", "Tom", "Zoe"]


def test_two_new_packs_are_both_kept(tmp_path, isla_home, phone):
    for name in ("grandma", "holiday"):
        assert main(["pack", "new", str(tmp_path / name)]) == 0
        assert main(["pack", "install", str(tmp_path / name)]) == 0
        assert "is aboard" in phone.press("add_pack", uploads(tmp_path / name))
    assert len(installed(isla_home)) == len(phone.reload().view["packs"]) == 2


@pytest.mark.parametrize(("typed", "packs"), [("", 2), ("no\n", 2), ("Y\r\n", 1)])
def test_a_different_pack_of_the_same_name_replaces_one_only_after_a_yes(
    tmp_path, isla_home, phone, monkeypatch, typed, packs
):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    for title in ("The Sock", "The Hat"):
        pack = make_pack(tmp_path / title, {"en/stories.toml": story(title=title)})
        assert main(["pack", "install", str(pack)]) == 0
        news = phone.press("add_pack", uploads(pack))
    assert "may be a different one" in news
    phone.press("answer", yes=packs == 1)
    assert len(installed(isla_home)) == len(phone.reload().view["packs"]) == packs


def test_a_pack_that_a_voyage_needs_goes_only_after_a_yes(tmp_path, isla_home, monkeypatch, capsys):
    farm = make_theme(tmp_path / "farm", ("pack.toml", "name =", 'id = "farm"\nname ='))
    main(["pack", "install", "--default", str(farm)])
    (pack,), game = installed(isla_home), leave_at_sea(Computer(isla_home))
    rename_a_thing(farm, game.elements)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main(["pack", "install", str(farm)]) == main(["pack", "remove", pack.id]) == 1
    assert capsys.readouterr().out.count("An unfinished voyage, with Mango aboard") == 2
    with Computer(isla_home).sitting(resume=True) as crew:
        assert crew.game == game
    assert main(["pack", "remove", pack.id, "--yes"]) == 0
    assert not installed(isla_home)


def test_the_page_asks_before_it_removes_a_pack(tmp_path, phone):
    phone.press("add_pack", uploads(make_theme(tmp_path / "farm")))
    leave_at_sea(phone)
    (pack,) = phone.reload().view["packs"]
    for yes in (False, True):
        assert "An unfinished voyage" in phone.press("remove_pack", pack=pack["value"])
        assert phone.view["packs"]
        phone.press("answer", yes=yes)
    assert not phone.reload().view["packs"]


def test_the_page_removes_a_player_only_after_asking(phone):
    win_as(phone, "Mia and Ben")
    leave_at_sea(phone)
    phone.reload()
    for _ in range(2):
        assert "goes too" in phone.press("remove_player", player=phone.id_of("Ben"))
    assert len(phone.players) == 2
    for _ in range(2):
        phone.press("answer", yes=True)
    assert phone.stars() == [("Mia", 3)]
    win_as(phone, "Mia and Ben")
    assert phone.stars() == [("Ben", 3), ("Mia", 6)]


def test_the_page_renames_a_player_and_adds_a_namesake(phone):
    win_as(phone, "Mia and Ben")
    phone.reload().press("rename_player", player=phone.id_of("Ben"), name=" Benji ")
    phone.press("add_player", name="Mia")
    for name in ("", "x" * 41, "Ana, Bea"):
        assert "A name takes" in phone.press("add_player", name=name)
    with phone.sitting() as crew:
        crew.win()
    assert phone.stars() == [("Benji", 6), ("Mia", 3), ("Mia", 6)]


def test_a_name_that_is_added_after_a_number_was_pressed_sails_too(phone):
    with phone.sitting() as crew:
        crew.say("two players")
    phone.reload().press("add_player", name="Zoe")
    with phone.sitting() as crew:
        assert crew.play_until(Moment.READY).names == ["Mango", "Pickles", "Zoe"]


def test_changes_made_before_carrying_on_start_with_the_next_voyage(phone):
    with phone.sitting() as crew:
        crew.tell("we're Mia and Ben")
        left = crew.play_until(Moment.DECIDE).game
    phone.reload().press("board", player=phone.id_of("Ben"), aboard=False)
    phone.press("add_player", name="Zoe")
    phone.press("set", settings={"level": "expert"})
    assert "Mia and Ben" in phone.view["waiting"]
    with phone.sitting() as crew:
        crew.say("yes")
        assert (crew.game, crew.names) == (left, ["Mia", "Ben"])
        crew.play_until(Moment.AGAIN).say("yes")
        assert (crew.names, crew.state.voyage.level) == (["Mia", "Zoe"], "expert")


def test_the_logbook_shows_the_treasures_of_every_pack(tmp_path, phone):
    win_as(phone, "Mia and Ben", 2)
    found = phone.reload().view["logbook"]["treasures"]
    manifest = 'format = 1\nname = "Ours"\nreplaces = ["stories"]\n'
    pack = make_pack(tmp_path / "ours", {"pack.toml": manifest, "en/stories.toml": story()})
    assert "is aboard" in phone.press("add_pack", uploads(pack))
    assert phone.view["logbook"]["treasures"] == found
    assert len(found) == 2


def test_a_pack_that_lacks_the_crews_language_says_so(tmp_path, phone):
    phone.press("set", settings={"language": "fr"})
    news = phone.press("add_pack", uploads(make_theme(tmp_path / "farm")))
    assert "pas écrit en français" in news


def test_a_zip_as_powershell_writes_it_is_added(tmp_path, phone):
    pack = make_pack(tmp_path / "ours", {"en/stories.toml": story()})
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("ours\\en\\", "")
        for name, content in uploads(pack):
            archive.writestr(name.replace("/", "\\"), content)
    assert "is aboard" in phone.press("add_pack", [("backslash.zip", packed.getbuffer())])


@pytest.mark.parametrize(
    "files",
    [
        {"en/stories.toml": story().replace("opening", "opning")},
        {"en/things.toml": '[cow]\nname = "a cow"\ndescriptons = ["A cow."]\n'},
        {"en/stories.toml": story(), "sounds/splash.ogg": b"not a sound"},
    ],
)
def test_the_page_names_a_packs_error_as_the_desktop_does(tmp_path, phone, capsys, files):
    pack = make_pack(tmp_path / "ours", files)
    assert main(["pack", "check", str(pack)]) == 1
    error = capsys.readouterr().out.partition("mended:\n")[2].splitlines()[0]
    shutil.copytree(pack, elsewhere := tmp_path / "elsewhere" / "ours")
    assert error.removeprefix(f"{pack}/") in phone.press("add_pack", uploads(elsewhere))
    assert not phone.files

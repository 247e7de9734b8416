import pytest

from isla_voice.cli.main import main
from isla_voice.packs.loading import load_pack
from tests.support.packs import make_pack, story
from tests.support.tables import sit


@pytest.fixture(autouse=True)
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("ISLA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ISLA_MODELS", str(tmp_path / "models"))


@pytest.mark.parametrize(
    ("flags", "language"),
    [([], "en"), (["--theme"], "en"), (["--language", "DE"], "de"), (["--language", "fr"], "fr")],
)
def test_every_starter_is_clean_and_loads(tmp_path, capsys, flags, language):
    assert main(["pack", "new", str(tmp_path / "ours"), *flags]) == 0
    assert main(["pack", "check", str(tmp_path / "ours")]) == 0
    said = capsys.readouterr().out
    assert said.endswith("were not tried on one.\nNo problems.\n")
    assert load_pack(language, tmp_path / "ours").language == language


def test_new_changes_nothing_when_a_file_is_in_the_way(tmp_path, capsys):
    make_pack(tmp_path, {"pack.toml": None, "en/stories.toml": "Years of work."})
    assert main(["pack", "new", str(tmp_path)]) == 1
    assert "already exists" in "".join(capsys.readouterr())
    assert [path.read_text() for path in tmp_path.rglob("*.toml")] == ["Years of work."]


def test_new_names_a_folder_that_cannot_be_made(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["pack", "new", str(tmp_path / "file" / "ours")]) == 1
    assert "can't write" in "".join(capsys.readouterr())


def test_a_language_code_is_never_a_path(tmp_path):
    assert main(["pack", "new", str(tmp_path / "ours"), "--language", "../x"]) == 2
    assert not list(tmp_path.iterdir())


def test_check_parts_errors_from_advice_and_exits_with_1(tmp_path, capsys):
    make_pack(tmp_path, {"en/stories.toml": story(won=None, sunk="A parrot!")})
    assert main(["pack", "check", str(tmp_path)]) == 1
    assert capsys.readouterr().out.splitlines()[-5:] == [
        "Errors, which must be mended:",
        "en/stories.toml, at sock.won: This is missing. Add it.",
        "Advice, which the game can be played without:",
        'en/stories.toml, at sock.sunk: This names the element "parrot", '
        "which the crew may then remember from the list. Reword it.",
        "1 error, and 1 piece of advice.",
    ]


def test_check_of_a_folder_with_no_pack_says_so(tmp_path, capsys):
    assert main(["pack", "check", str(tmp_path / "nowhere")]) == 1
    assert "There is no pack" in "".join(capsys.readouterr())


def test_advice_alone_exits_with_0(tmp_path, capsys):
    make_pack(tmp_path, {"en/stories.toml": story(sunk="A parrot!")})
    assert main(["pack", "check", str(tmp_path)]) == 0
    assert capsys.readouterr().out.endswith("0 errors, and 1 piece of advice.\n")


def test_a_theme_is_one_file_whose_things_can_be_renamed_to_what_stories_name(tmp_path, capsys):
    main(["pack", "new", str(tmp_path / "zoo"), "--theme"])
    (file,) = tmp_path.glob("zoo/*/*")
    text = file.read_text("utf-8")
    for old, new in {"tractor": "goat", "donkey": "octopus", "pony": "turtle"}.items():
        text = text.replace(old, new)
    file.write_text(text, "utf-8")
    assert main(["pack", "check", str(tmp_path / "zoo")]) == 0
    assert capsys.readouterr().out.endswith("No problems.\n")
    left_out = load_pack().stories.keys() - load_pack("en", tmp_path / "zoo").stories.keys()
    assert left_out == {"goat_mayor", "octopus", "turtle_post"}


def test_a_pack_is_installed_made_the_default_listed_and_removed(tmp_path, capsys):
    main(["pack", "new", str(tmp_path / "my-farm"), "--theme"])
    assert main(["pack", "install", str(tmp_path / "my-farm"), "--default"]) == 0
    assert main(["pack", "list"]) == 0
    assert capsys.readouterr().out.endswith("my_farm: My farm, installed, the default\n")
    assert "scarecrow" in sit(tmp_path / "home", "just play")[1].pack.things

    assert main(["pack", "remove", "My Farm", "--yes"]) == 0  # A voyage with it is unfinished.
    said, table = sit(tmp_path / "home", "just play")
    assert "scarecrow" not in table.pack.things
    assert "no islands called" not in said
    assert (tmp_path / "my-farm" / "pack.toml").exists()
    assert main(["pack", "remove", "../../my-farm/en"]) == 1


def test_a_broken_pack_never_replaces_the_installed_one(tmp_path):
    good = make_pack(tmp_path / "good", {"en/stories.toml": story()})
    bad = make_pack(tmp_path / "bad", {"en/stories.toml": story(won=None)})
    assert [main(["pack", "install", str(path)]) for path in (good, good, bad)] == [0, 0, 1]
    assert (tmp_path / "home/packs/ours/en/stories.toml").read_text() == story()


@pytest.mark.parametrize("name", ["Coral", "ANY", "../.."])
def test_a_name_that_is_taken_or_has_no_letters_is_refused(tmp_path, capsys, name):
    path = make_pack(tmp_path / "ours", {"pack.toml": f'format = 1\nname = "{name}"'})
    assert main(["pack", "install", str(path)]) == 1
    assert "another name" in "".join(capsys.readouterr())

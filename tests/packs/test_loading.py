import os
import subprocess
import sys
from contextlib import closing

import pytest

from isla_voice.faults import Fault
from isla_voice.language.pack import Line, Thing
from isla_voice.messages import Command, Say
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.rules.components import Level
from isla_voice.table import Venue
from tests.support.packs import FORMAT_1, MANIFEST, make_pack, make_theme, record, story
from tests.support.tables import seat


def refusal(path, language="en"):
    with pytest.raises(Fault) as raised:
        load_pack(language, path)
    return raised.value


def test_templates_are_expanded_for_every_element_and_story():
    pack = load_pack()
    volcano, phrases = pack.things["volcano"], pack.phrases[Command("throw_back", "volcano")]
    assert phrases[:3] == tuple(f"throw back {n}" for n in (volcano.short, volcano.name, "volcano"))
    assert Command("throw_back", "canoe") not in pack.phrases
    for key, told in pack.stories.items():
        assert told.title in pack.phrases[Command("story", key)]


@pytest.mark.parametrize(
    ("name", "the", "bare"),
    [
        ("a bell tower", "the bell tower", "bell tower"),
        ("a pot of soup", "the pot", "pot"),
        ("un ananas", "l'ananas", "ananas"),
        ("des cloches", "les cloches", "cloches"),
        ("wind chimes", "the wind chimes", "wind chimes"),
        ("en vulkan", "vulkanen", "en vulkan"),
    ],
)
def test_a_bare_name_needs_no_list_of_articles(name, the, bare):
    assert Thing(name, the, the, (), "").bare == bare


def test_a_long_name_may_be_said_short_or_in_full():
    aliases = Thing("a bamboo raft", "the bamboo raft", "the raft", (), "", ("it",)).aliases
    assert aliases == ("the raft", "a bamboo raft", "raft", "the bamboo raft", "bamboo raft", "it")


def test_one_story_is_a_whole_pack_and_comes_first(tmp_path):
    pack = load_pack("en", make_pack(tmp_path, {"en/stories.toml": story()}))
    assert list(pack.stories) == ["sock", *load_pack().stories]
    assert [key for key, told in pack.stories.items() if told.own] == ["sock"]
    assert (pack.components, pack.lines) == (load_pack().components, load_pack().lines)
    assert load_pack("fr", tmp_path).stories == load_pack("fr").stories


def test_a_familys_story_is_the_first_one_told_and_in_their_own_voice(tmp_path):
    voice = record(tmp_path / "en" / "recordings" / "sock" / "opening.wav")
    make_pack(tmp_path, {"en/stories.toml": story()})
    with closing(seat(tmp_path / "home", Venue.ALOUD, pack=tmp_path, seed=1)) as table:
        assert Say("My sock has gone to sea.", recording=voice) in table.open().cues


def test_a_pack_that_replaces_the_stories_speaks_only_its_own_languages(tmp_path):
    files = {"pack.toml": MANIFEST + 'replaces = "Stories"', "fr/stories.toml": story()}
    make_pack(tmp_path, files)
    assert languages_of(tmp_path) == ("fr",)
    assert list(load_pack("fr", tmp_path).stories) == ["sock"]
    assert refusal(tmp_path, "en").line == "pack_lacks_language"


def test_a_theme_brings_its_own_things_cards_and_sounds(tmp_path):
    engine = record(tmp_path / "Sounds" / "Tractor.WAV")
    pack = load_pack("en", make_theme(tmp_path))
    assert not pack.things.keys() & load_pack().things.keys()
    assert [card.id for card in pack.components.levels[Level.EASY].cards] == ["muddy"]
    assert pack.components.distractions == {"pony": "donkey", "umbrella": None}
    assert pack.sounds["tractor"] == engine
    assert pack.sounds["cannon"] == load_pack().sounds["cannon"]
    assert pack.lines["sound_donkey"] == load_pack("en", None, "cinnamon").lines["sound_donkey"]
    assert pack.lines["sound_tractor"] == Line(("an engine chugs",))


def test_a_box_need_only_hold_what_it_changes(tmp_path):
    box = load_pack("en", make_pack(tmp_path, {"box.toml": "sails = 5"})).components
    assert (box.sails, box.levels) == (5, load_pack().components.levels)


def test_new_phrases_join_the_built_in_ones(tmp_path):
    make_pack(tmp_path, {"en/commands.toml": '[commands]\nfire = "kaboom"'})
    fire = Command("fire")
    assert load_pack("en", tmp_path).phrases[fire] == ("kaboom", *load_pack().phrases[fire])


def test_a_half_translated_language_falls_back_to_english(tmp_path):
    files = {
        "de/lines/any.toml": 'pack_missing = "Kein Paket in {Pack}."',
        "de/commands.toml": '[commands]\nfire = "Feuer"',
    }
    pack, english = load_pack("de", make_pack(tmp_path, files)), load_pack()
    assert pack.languages == ("de", "en", "es", "fr")
    assert pack.lines == {**english.lines, "pack_missing": Line(("Kein Paket in {pack}.",))}
    but_sets = {c: texts for c, texts in english.phrases.items() if c.intent != "theme"}
    assert pack.phrases == {**but_sets, Command("fire"): ("Feuer",)}
    assert (pack.stories, pack.keys, pack.pirates) == (
        english.stories,
        english.keys,
        english.pirates,
    )


def test_a_pack_of_the_first_format_still_loads():
    pack = load_pack("en", FORMAT_1)
    assert list(pack.stories) == ["lunch_box"]
    assert pack.stories["lunch_box"].recordings["won"].name == "won.wav"
    assert pack.sounds["trumpet"].name == "trumpet.wav"
    assert (pack.components.sails, pack.components.die) == (4, (True, True, False))
    assert pack.components.levels[Level.EXPERT].cards[0].distractions == ("bugle",)
    assert pack.lines["sound_trumpet"] == Line(("a toot", "a parp"), ("one toot",), ())
    assert (pack.keys["b"], pack.manners.spellings["boon"]) == (Command("fire"), "boom")
    assert (pack.islands["recess"], pack.pirates[0]) == ("Playtime Island", "Acorn")


def test_a_pack_as_notepad_and_finder_leave_it_loads_like_a_clean_one(tmp_path):
    clean = make_pack(tmp_path / "clean", {"en/stories.toml": story(won="Olé!")})
    typed = story("Sock", won="Olé!").replace("title", "Title").replace("\n", "\r\n")
    files = {
        "pack.toml": None,
        "Pack.toml.txt": MANIFEST.encode("utf-16"),
        "EN/Stories.TOML.txt": typed.replace('= "', "= “").replace('"', "”").encode("cp1252"),
        "EN/._Stories.TOML.txt": b"\x00\x05\x16\x07",
        "EN/stories.toml.bak": "old",
        "__MACOSX/en/stories.toml": b"\x00",
        ".DS_Store": b"\x00",
        "Thumbs.db": b"\x00",
        "Read me.txt": "Have fun.",
    }
    messy = make_pack(tmp_path / "messy", files)
    assert load_pack("en", messy) == load_pack("en", clean)
    assert load_pack("en", messy / "Pack.toml.txt") == load_pack("en", clean)


@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({"pack.toml": None}, "pack_missing"),
        ({"pack.toml": "format = 2\nwhatever = true"}, "pack_too_new"),
        ({"en/stories.rtf": "{\\rtf1 [sock]}"}, "file_rich_text"),
        ({"en/stories.toml": story(won=None)}, "pack_broken"),
        ({"en/stories": "[sock"}, "file_syntax"),
        ({"en/lines/ours.txt": "hit"}, "file_syntax"),
        ({"en/storys.toml": story()}, "pack_broken"),
        ({"en/stories - Copy.toml": story()}, "pack_broken"),
        ({"english/stories.toml": story()}, "pack_broken"),
        ({"en/stories.toml": story(), "fr/storys.toml": story()}, "pack_broken"),
        ({"en/stories.toml": story(), "en/recordings/sock/won.m4a": ""}, "pack_broken"),
        ({"box.toml": "sails = 0"}, "pack_broken"),
        ({"en/lines/a.toml": 'pack_missing = "{pack.__class__}"'}, "pack_broken"),
        ({"en/lines/a.toml": 'pack_missing = "{pack:>999999999}"'}, "pack_broken"),
        ({"en/stories.toml": story('"../../outside"')}, "pack_broken"),
        ({"en/stories.toml": story(recordings="/outside.wav")}, "pack_broken"),
    ],
)
def test_a_pack_that_would_break_a_voyage_is_refused_in_every_language(tmp_path, files, line):
    assert refusal(make_pack(tmp_path, files)).line == line
    assert len({load_pack(language).lines[line] for language in ("en", "fr", "es")}) == 3


@pytest.mark.parametrize("name", ["en", "en/stories.toml", "sounds/cannon.wav"])
def test_no_link_is_followed(tmp_path, name):
    outside = make_pack(tmp_path / "outside", {"en/stories.toml": story()})
    record(outside / "sounds" / "cannon.wav")
    link = make_pack(tmp_path / "pack", {name: None}) / name
    link.symlink_to(outside / name)
    assert refusal(tmp_path / "pack").details["file"] == link.name


def test_the_packs_own_folder_may_be_a_link(tmp_path):
    (tmp_path / "link").symlink_to(make_pack(tmp_path / "pack", {"en/stories.toml": story()}))
    assert "sock" in load_pack("en", tmp_path / "link").stories


def test_a_pipe_is_never_opened(tmp_path):
    os.mkfifo(make_pack(tmp_path, {}) / "box.toml")
    assert refusal(tmp_path).line == "pack_broken"


def test_text_loses_its_control_codes_and_line_breaks(tmp_path):
    make_pack(tmp_path, {"en/stories.toml": story(won="\\u001b]0;Hi\\u0007\\n\\n  there")})
    assert load_pack("en", tmp_path).stories["sock"].won == "]0;Hi there"


@pytest.mark.slow
def test_loading_imports_no_numpy_or_other_native_library():
    code = "import sys, isla_voice.packs.loading as l; l.load_pack(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pydantic" in modules
    assert not {"numpy", "rapidfuzz", "soundfile"} & set(modules)

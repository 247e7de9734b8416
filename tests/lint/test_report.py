import subprocess
import sys

import pytest

from isla_voice import shipped
from isla_voice.engines.asr.vosk import VoskRecogniser
from isla_voice.lint.explanation import errors_in
from isla_voice.lint.report import review
from isla_voice.packs import formats, starter
from isla_voice.packs.loading import load_pack
from tests.support.models import korean_vosk
from tests.support.packs import FORMAT_1, MANIFEST, check, make_pack, make_theme, record, story


def only(problems):
    assert len(problems) == 1, problems
    return problems[0]


def test_the_built_in_pack_is_clean():
    assert check(shipped.CONTENT) == []


@pytest.mark.parametrize("islands", load_pack().sets[1:])
def test_each_further_set_is_clean(islands):
    assert check(shipped.CONTENT / "sets" / islands) == []


def test_a_pack_of_the_first_format_is_clean():
    assert check(FORMAT_1) == []


@pytest.mark.parametrize(
    ("file", "text", "place", "words"),
    [
        (
            "pack.toml",
            MANIFEST + 'replaces = ["all"]',
            "at replaces.item 1",
            "'stories' or 'theme'",
        ),
        ("pack.toml", 'name = "Ours"', "at format", "missing"),
        ("pack.toml", MANIFEST + '"[key]" = 1', "", 'no key called "[key]"'),
        ("box.toml", "[die]\nmises = 1", "at die.mises", 'Did you mean "misses"?'),
        ("box.toml", 'sails = "many"', "at sails", "whole number"),
        ("box.toml", "sails = true", "at sails", "whole number"),
        ("box.toml", "[levels.easy]\nlisted = 5", "", "built-in easy cards do not fit"),
        ("cards.toml", "[hard.x]\nelements = []", "at hard", "easy, expert, normal"),
        ("stories.toml", story(), "", "Move it into one"),
        ("english/stories.toml", story(), "", "two or three letters"),
        ("en/stories.toml", "", "", "holds no story"),
        ("en/storys.toml", story(), "", 'Did you mean "stories"?'),
        ("en/stories.toml", "[sock]\ntitle = Sock", "line 2", "double quotes"),
        ("en/stories.toml", story(sunk=""), "at sock.sunk", "empty"),
        ("en/stories.toml", story(won="Hi {player}"), "at sock.won", "Remove the curly"),
        ("en/stories.toml", story(won="Two VOLCANOES!"), "at sock.won", 'element "volcano"'),
        ("en/stories.toml", story(won="The owl's hat."), "at sock.won", 'element "owl"'),
        ("en/stories.toml", story(at_sea="A {hat|frog}!"), "at sock.at_sea", 'element "frog"'),
        ("en/stories.toml", story() + 'at_sea = ["A", "B", "C"]', "at sock.at_sea", "2"),
        ("en/stories.toml", story(title="Keep It"), "at sock.title", "which means keep"),
        ("en/lines/a.toml", 'pack_mising = "No."', "at pack_mising", '"pack_missing"?'),
        ("en/lines/a.toml", 'pack_missing = "No."', "at pack_missing", "leaves out {pack}"),
        ("en/lines/a.toml", 'pack_missing = "{pack} {x}"', "at pack_missing", 'called "x"'),
        ("en/lines/a.toml", 'pack_missing = "{pack} frog"', "at pack_missing", 'element "frog"'),
        ("en/commands.toml", '[commands]\nfier = "boom"', "at commands.fier", '"fire"?'),
        ("en/commands.toml", '[commands]\nlevel = "any"', "at commands.level", "has choices"),
        ("en/commands.toml", '[commands]\nstory = "a tale"', "at commands.story", "{story} once"),
        ("en/commands.toml", '[commands]\nfire = "!!"', "at commands.fire", "cannot be said"),
        (
            "en/commands.toml",
            '[commands]\nfire = "heap it"\nland = "heat it"',
            "at commands.fire",
            "land",
        ),
        ("en/commands.toml", '[commands]\nfire = "Island insite"', "at commands.fire", "island_in"),
        ("en/lines/a.toml", 'pack_missing = "{pack}: say “go”"', "at pack_missing", "no command"),
        ("en/islands.toml", 'nowhere = "Far Key"', "at nowhere", "no card"),
        ("sounds/cannon.m4a", "", "", "Export it as WAV"),
        ("sounds/cannon.wav", "not a sound", "", "cannot be read as a recording"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_mistake_is_reported_once_with_its_file_place_and_cure(
    tmp_path, file, text, place, words
):
    problem = only(check(make_pack(tmp_path, {file: text})))
    assert problem.startswith(f"{file}, {place}: " if place else f"{file}: ")
    assert words in problem


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("cards.toml", '"tractor", "donkey", ', ""), "at easy.muddy: This card cannot be won"),
        (("cards.toml", '"tractor"', '"tracter"'), 'Did you mean "tractor"?'),
        (("cards.toml", '"tractor"', '"donkey"'), "more than once"),
        (("cards.toml", '"tadpole"', '"donkey"'), "near miss for donkey"),
        (("box.toml", "listed = 4\nkeep = 3", "listed = 4\nkeep = 5"), "No card can be won"),
        (("box.toml", "listed = 4\nkeep = 3", "listed = 8\nkeep = 3"), "cannot list 8 of 7"),
        (("box.toml", "keep = 3\ndistractions = 0", "keep = 3\ndistractions = 2"), "only 1 dis"),
        (("box.toml", 'umbrella = ""', 'umbrella = ""\nkite = ""'), "en/things.toml, at kite"),
        (("en/islands.toml", "muddy", "# muddy"), "en/islands.toml, at muddy"),
        (("en/things.toml", "[tractor]", "[tractor"), "en/things.toml, line 1"),
        (
            ("en/things.toml", 'a tadpole"\nthe = "the tadpole', 'a garbage"\nthe = "the garbage'),
            "cabbage",
        ),
    ],
)
def test_a_mistake_in_a_theme_is_reported_once(tmp_path, edit, expected):
    assert expected in only(check(make_theme(tmp_path, edit)))


def test_one_mistake_hides_no_other(tmp_path):
    files = {
        "cards.toml": "[easy",
        "en/stories.toml": story(opening=None, openning="Hello.", won="A raft!")
        + story("b", title=""),
    }
    assert [problem.split(":")[0] for problem in check(make_pack(tmp_path, files))] == [
        "cards.toml, line 1",
        "en/stories.toml, at sock.opening",
        "en/stories.toml, at sock.openning",
        "en/stories.toml, at b.title",
        "en/stories.toml, at sock.won",
    ]


def test_a_word_that_only_holds_an_elements_name_is_fine(tmp_path):
    assert check(make_pack(tmp_path, {"en/stories.toml": story(won="A crafty bowl.")})) == []


def test_a_translation_is_told_each_line_and_command_that_it_lacks(tmp_path):
    starter.write(starter.translation("de"), tmp_path)
    for name, start in [("lines/packs.toml", "\npack_too_new"), ("commands.toml", "\nland =")]:
        path = tmp_path / "de" / name
        path.write_text(path.read_text("utf-8").replace(start, "\n#"), "utf-8")
    command, line = check(tmp_path)
    assert command.startswith("de/commands.toml, at commands.land: This command is missing.")
    assert line.startswith("de/lines/packs.toml, at pack_too_new: This line is missing.")
    assert load_pack().lines["pack_too_new"].wordings[0][:30] in line


def test_a_translation_is_advised_of_a_line_that_the_game_has_gained_and_still_plays(tmp_path):
    starter.write(starter.translation("de"), tmp_path)
    for path in tmp_path.glob("de/lines/*"):
        path.write_text(path.read_text("utf-8").replace("\ndisk_full =", "\n#"), "utf-8")
    errors, advice = review(tmp_path)
    assert not errors
    assert "at disk_full: This line is missing" in only(advice)
    assert load_pack("de", tmp_path).lines["disk_full"] == load_pack().lines["disk_full"]


def test_a_line_or_a_placeholder_that_the_game_has_dropped_costs_only_advice(tmp_path):
    lines = 'long_gone = "Hola, {player}."\ndisk_full = "Lleno: {folder}."\npack_missing = "{pack}"'
    errors, advice = review(make_pack(tmp_path, {"es/lines/ours.toml": lines}))
    assert not errors
    assert [line.split(": ")[1].split(".")[0] for line in advice] == [
        'There is no line called "long_gone"',
        'There is no placeholder called "folder"',
    ]
    played = load_pack("es", tmp_path).lines
    assert played["disk_full"] == load_pack("es").lines["disk_full"]
    assert played["pack_missing"].wordings == ("{pack}",)


@pytest.mark.slow
def test_a_word_that_a_real_vosk_model_lacks_is_named(tmp_path):
    recogniser = VoskRecogniser(korean_vosk())
    make_pack(tmp_path, {"en/stories.toml": story(title="라디오 Snorgle")})
    problems = check(tmp_path, lambda language: recogniser.unknown_words)
    assert all(problem.startswith("en/stories.toml, at sock.title: ") for problem in problems)
    assert any('does not know the word "snorgle"' in problem.lower() for problem in problems)
    assert not any("라디오" in problem for problem in problems)


@pytest.mark.parametrize(
    ("name", "how", "words"),
    [
        ("sounds/canon.wav", {}, '"cannon"?'),
        ("sounds/cannon.wav", {"level": 0}, "silent"),
        ("sounds/cannon.wav", {"seconds": 0}, "silent"),
        ("sounds/cannon.wav", {"seconds": formats.LONGEST_RECORDING + 1, "rate": 4000}, "Shorten"),
        ("sounds/cannon.wav", {"rate": 384_000}, "192 kilohertz"),
        ("en/recordings/sok/won.wav", {}, '"sock"?'),
        ("en/recordings/sock/start.wav", {}, "opening, sunk, won, wrong_island"),
        ("opening.wav", {}, "never play"),
    ],
)
def test_a_recording_that_would_not_be_heard_is_reported(tmp_path, name, how, words):
    record(make_pack(tmp_path, {"en/stories.toml": story()}) / name, **how)
    assert words in only(check(tmp_path))


def test_a_report_carries_no_terminal_codes(tmp_path):
    problem = only(check(make_pack(tmp_path, {"en/\x1b[2J\n\udcff.toml": ""})))
    assert problem.isprintable()


@pytest.mark.parametrize(
    "stray",
    [
        "en/stories - Copy.toml",
        "en/Copy of stories.toml",
        "en/stories (1).toml",
        "en/stories.old.toml",
        "en/stories.toml.txt",
        "en/stories.docx",
        "en/lines/a - Copy.toml",
        "en - Copy/stories.toml",
        "en/backup/stories.toml",
        "stories.toml",
        "pack copy.toml",
        "ideas.toml",
        "en/recordings/sock/opening.m4a",
        "en/recordings/sock/opening.old.wav",
        "en/recordings/sock/take 2.m4a",
        "takes/first.m4a",
    ],
)
def test_a_stray_file_is_mentioned_and_does_not_stop_play(tmp_path, stray):
    voice = record(tmp_path / "en/recordings/sock/opening.wav")
    files = {"en/stories.toml": story(), "en/lines/a.toml": 'disk_full = "Full."'}
    pack = load_pack("en", make_pack(tmp_path, files | {stray: 'disk_full = "Old."'}))
    assert pack.stories["sock"].recordings == {"opening": voice}
    assert pack.lines["disk_full"].wordings == ("Full.",)
    assert only(check(tmp_path)).startswith(stray)


def test_things_that_lack_only_the_line_that_makes_them_a_theme_are_told_so(tmp_path):
    lion = '[lion]\nname = "a lion"\ndescriptions = ["roaring"]\nexplanation = "A big cat."\n'
    problem = only(check(make_pack(tmp_path, {"en/things.toml": lion})))
    assert 'replaces = ["theme"]' in str(problem)


@pytest.mark.parametrize(
    ("file", "damage", "cause"),
    [
        ("en/things.toml", lambda it: it.replace(b"\ndescriptions", b"\ndescriptons", 1), "mean"),
        ("en/things.toml", lambda it: it.partition(b"[wheelbarrow]")[0], "this has 3"),
        ("sounds/donkey.wav", lambda it: it[:20], "cannot be read as a recording"),
        ("sounds/donkey.wav", lambda it: b"<html>", "cannot be read as a recording"),
    ],
)
def test_a_browser_names_the_errors_that_a_computer_does(tmp_path, file, damage, cause):
    starter.write(starter.theme(), tmp_path)
    kinds = "donkey.wav tractor.flac scarecrow.ogg pony.mp3 wheelbarrow.aiff"
    for name in kinds.split():
        record(tmp_path / "sounds" / name)
    assert errors_in(tmp_path) == []
    (tmp_path / file).write_bytes(damage((tmp_path / file).read_bytes()))
    assert errors_in(tmp_path) == review(tmp_path).errors
    assert cause in errors_in(tmp_path)[-1]


@pytest.mark.slow
def test_naming_errors_needs_no_library_that_a_browser_lacks():
    code = "import sys, isla_voice.lint.explanation; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"isla_voice.engines", "numpy", "rapidfuzz", "soundfile"} & set(modules)

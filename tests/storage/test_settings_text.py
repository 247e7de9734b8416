import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isla_voice.faults import Fault
from isla_voice.settings import Settings
from isla_voice.storage.settings_file import SettingsText
from isla_voice.text.files import Unreadable


def read(text):
    parsed = SettingsText(text if isinstance(text, bytes) else text.encode())
    return parsed.settings, [
        (e.line, e.details.get("line") or e.details["lines"]) for e in parsed.errors(str)
    ]


@pytest.mark.parametrize(
    ("text", "meant", "error"),
    [
        ("Speed = 1.2\nspeed = 2", {"speed": 1.2}, "file_repeats"),
        ("push-to-talk = true\npush_to_talk = false", {"push_to_talk": True}, "file_repeats"),
        ('words.keep = "a"\nWords.KEEP = "b"', {"words": {"keep": ["a"]}}, "file_repeats"),
        ('[words]\nfire = 5\nkeep = ["teep"]', {"words": {"keep": ["teep"]}}, "setting_wrong"),
        ('[words.speed]\nup = [1]\ndown = "a"', {"words": {"speed.down": ["a"]}}, "setting_wrong"),
        ('[words]\nvolume = 11\nkeep = "a"', {"words": {"keep": ["a"]}}, "setting_wrong"),
        ("clap = true\nvolume = true", {"clap": True}, "setting_wrong"),
        ("clap = true\neffects = false", {"clap": True}, "setting_wrong"),
        ("clap = true\nspeed = true", {"clap": True}, "setting_wrong"),
        ("clap = true\ncrew = true", {"clap": True}, "setting_wrong"),
        ("clap = true\n[game]\nspeed = 2\nvolume = 2", {"clap": True}, "setting_unknown"),
    ],
)
def test_one_line_is_named_and_the_rest_count(text, meant, error):
    assert read(text) == (Settings(**meant), [(error, 2)])


@pytest.mark.parametrize(
    "names",
    ['["Zoë, Ben"]', '["Zoë,", "Ben"]', "Zoë, Ben", '[ # [ours]\n"Zoë", # [6]\n\n“Ben”,\n]'],
)
def test_two_names_are_two_players(names):
    assert read(f"players = {names}") == (Settings(players=("Zoë", "Ben")), [])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "mark"),
    [
        ("cp1252", ""),
        ("utf-8", ""),
        *((kind, "\ufeff") for kind in ("utf-8", "utf-16-le", "utf-32-le")),
    ],
)
def test_a_change_rewrites_no_other_byte(encoding, mark, newline):
    def saved(speed, added=""):
        text = f'Speed= {speed}  # Zoë’s\nlevel = easy\nvoice = "john\nplayers = [“Zoë”]\n{added}'
        text += "\n# Ours\n[words]\nkeep = ['teep']"
        return (mark + text.replace("\n", newline)).encode(encoding)

    changed = SettingsText(saved(1.2)).changed({"speed": 1.5, "volume": 9})
    assert changed == saved(1.5, "volume = 9\n")


def test_a_change_keeps_bytes_that_the_files_encoding_lacks():
    data = "# Ќе се видиме\nclap = true\n".encode("cp1251")
    assert SettingsText(data).changed({"speed": 2.0}) == data + b"speed = 2.0\n"


def test_a_bad_byte_in_a_marked_file_is_kept_and_spoils_no_setting():
    data = 'players = ["Zoë"]\n'.encode("utf-8-sig") + b"speed = 2 # caf\xe9\n"
    assert read(data) == (Settings(players=("Zoë",), speed=2), [])
    assert SettingsText(data).changed({"speed": 3}) == data.replace(b"= 2", b"= 3")


def test_every_line_that_cannot_be_read_is_named_and_skipped_however_many_there_are():
    text = "speed = 2\n" + "not a setting\n[\n" * 1000 + "volume = 3\nvolum = 1\n"
    named = [*(("file_syntax", n) for n in (2, 3, 4)), ("settings_also_wrong", "5–2001, 2003")]
    assert read(text) == (Settings(speed=2, volume=3), named)
    changed = SettingsText(text.encode()).changed({"volume": 4})
    assert changed.decode() == text.replace("volume = 3", "volume = 4")


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("", {"level": "easy"}, 'format = 1\nlevel = "easy"\n'),
        ("clap = true", {"crew": 2}, "clap = true\ncrew = 2\n"),
        ("speed = 2\nvolume = 3 # Night\n", {"volume": 7}, "speed = 2\nvolume = 7 # Night\n"),
        ("level = easy # For Ben\ncrew = 2\n", {"level": None, "crew": None}, "# For Ben\n"),
        ("voice = “john” # Deep\n", {"voice": "cori"}, 'voice = "cori" # Deep\n'),
        ("volume = 11\nvolume = 3\n", {"volume": 4}, "volume = 11\nvolume = 4\n"),
        ("# Ours\n", {"volume": 7}, "# Ours\n"),
        ("volume = 11\n", {"volume": 9}, "volume = 9\n"),
        ("speed = 2\nspeed = 3\n", {"speed": 1.0}, "speed = 1.0\nspeed = 3\n"),
        ('players = [\n"A",\n]\nclap = 1', {"players": ("B",)}, 'players = ["B"]\nclap = 1'),
        ("# é\n", {"players": ("Łu",)}, '# é\nplayers = ["\\u0141u"]\n'),
    ],
)
def test_only_the_key_that_was_set_changes(before, changes, after):
    assert SettingsText(before.encode("cp1252")).changed(changes) == after.encode("cp1252")


def test_a_newer_file_is_told_from_a_damaged_one():
    with pytest.raises(Fault, match="settings_newer"):
        read("format = 2")
    for damaged in ("just words", "{\\rtf1 speed = 2}", "#" * 50_001, b"\x89PNG\x00\x00\x01"):
        with pytest.raises(Unreadable):
            read(damaged)


LINES = ["speed = 2", "Speed = 9", "level = easy", "[words]", "[speed]", "[words", "# a", "", "]"]
LINES += [
    "keep = [",
    '"a",',
    "speed.up = 'a'",
    'voice = "a',
    'voice = """',
    "level: 1",
    "[[words]]",
]


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.lists(st.sampled_from(LINES), max_size=7).map("\n".join))
def test_a_change_counts_and_disturbs_no_other_setting(text):
    before = SettingsText(f"clap = true\n{text}".encode())
    for changes in ({"speed": 1.5, "level": None}, {"speed": 1.0, "level": "expert"}):
        assert SettingsText(before.changed(changes)).settings == before.settings.but(**changes)

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isla_voice.packs.loading import load_pack
from isla_voice.text.files import Unreadable, encoding_of, read_text
from isla_voice.text.toml import DEEPEST, mended

CLEAN = '# A note\n[story]\ntitle = "L’île"\nwords = ["oui", "là"]\nlong = """\nOne.\nTwo."""\n'
TABLE = {"story": {"title": "L’île", "words": ["oui", "là"], "long": "One.\nTwo."}}


@pytest.fixture
def read(tmp_path):
    def read(data, limit=100_000):
        path = tmp_path / "file.toml"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return mended(read_text(path, limit), path)[1]

    return read


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_every_usual_encoding_and_newline_reads_alike(read, encoding, newline):
    assert read(CLEAN.replace("\n", newline).encode(encoding)) == TABLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "a", "sí", "Noël", "€5", "¿qué?\n", "«\xa0café\xa0»", "*z*\n"]
)
def test_a_very_short_file_is_read_right(tmp_path, text, encoding):
    (tmp_path / "short").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "short", 100) == text


def test_a_bad_byte_in_marked_text_costs_only_itself(read):
    assert read(CLEAN.encode("utf-8-sig") + b"# caf\xe9\n") == TABLE


def test_big_endian_text_is_read_by_its_mark(read):
    assert read(f"\ufeff{CLEAN}".encode("utf-16-be")) == TABLE


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_no_line_of_the_game_is_misread_when_it_is_a_file_of_its_own(encoding):
    lines = [
        text
        for code in ("fr", "es")
        for it in load_pack(code).lines.values()
        for text in it.wordings
    ]
    files = [text.encode(encoding, "ignore") for text in lines[::5] if not text.isascii()]
    assert [it for it in files if it.decode(encoding_of(it)) != it.decode(encoding)] == []


def test_keys_lose_their_case_and_accents_are_composed(read):
    assert read('[Story]\nTITLE = "I\u0302le"') == {"story": {"title": "Île"}}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a = “Hello”", "Hello"),
        ('a = "Hello”  # Edited at one end.', "Hello"),
        ("a = “She said “no”, and left.”", "She said “no”, and left."),
        ("a = «\xa0Bonjour\xa0»", "Bonjour"),
        ("a\xa0=\xa0“Hello”", "Hello"),
        ('```toml\na = "Hello"\n```', "Hello"),
        ("a = [“one”, “two”]", ["one", "two"]),
        ("a = [\n  “one”,\n  “two”,\n]", ["one", "two"]),
        ("a = “””\nOne “two”.\nThree.”””", "One “two”.\nThree."),
        ('b = “x”\na = "Ends on “this”, “that”"', "Ends on “this”, “that”"),
    ],
)
def test_curly_quotes_count_as_straight_ones(read, typed, meant):
    assert read(typed)["a"] == meant


def test_control_codes_are_stripped_raw_or_escaped(read):
    assert read('"\\u001bk" = "\x1b[2Ja\\u0007b\u202ec"') == {"k": "abc"}


@pytest.mark.parametrize(
    ("data", "cause", "line"),
    [
        (b"{\\rtf1\\ansi a = 1}", "file_rich_text", None),
        (b"PK\x03\x04word/document.xml", "file_rich_text", None),
        ("a = 1".encode("utf-16-le"), "file_not_text", None),  # No editor leaves out the mark.
        (b"\x89PNG\r\n\x00\x00", "file_not_text", None),
        ("a = 1\nb = Hello", "file_bad_value", 2),
        ('a = 1\n\nb = "Hello\nc = 2', "file_open_quote", 3),
        ('a = 1\nb = """Hello\nc = 2\nd = 3\n', "file_open_quote", 2),
        ('a = ["x" "y"]', "file_open_list", 1),
        ("a = [“x” “y”]", "file_bad_value", 1),
        ('a = "She said "no" to me."', "file_runs_on", 1),
        ('a = "C:\\Games"', "file_backslash", 1),
        ("a = 1\na = 2\n", "file_repeats", 2),
        ("[a]\n[a]\n", "file_repeats", 2),
        ("a = 1\nA = 2", "file_repeats_name", None),
        ("just words", "file_syntax", 1),
        ("a = " + "9" * 50_000, "file_syntax", 1),
        ("\na = " + "[" * 2000, "file_too_deep", 2),
        ("a." * 2000 + "a = 1", "file_too_deep", 1),
        ('"a".' * 2000 + "a = 1", "file_too_deep", 1),
        ("a = [" + "1," * 20_000 + "]", "file_too_full", None),
        ("#" * 100_001, "file_too_big", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_file_names_its_cause_and_line(read, data, cause, line):
    with pytest.raises(Unreadable) as refusal:
        read(data)
    assert (refusal.value.line, refusal.value.details.get("line")) == (cause, line)
    assert cause in load_pack().lines


def test_brackets_and_dots_in_text_are_not_nesting(read):
    text = "[." * 10 * DEEPEST
    assert read(f'# {text}\na = "{text}"\nb = """\n{text}"""') == {"a": text, "b": text}


def test_a_pile_of_accents_is_composed_only_a_run_at_a_time(read):
    text = read('a = "e' + "\u0315\u0300" * 500 + '"')["a"]
    assert text.startswith("è")
    assert "\u0315\u0300" in text  # Sorting the whole pile is what took minutes.


def test_only_ordinary_files_are_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in [("pipe", "file_not_text"), (".", "file_is_folder"), ("no", "file_missing")]:
        with pytest.raises(Unreadable) as refusal:
            read_text(tmp_path / name, 100)
        assert refusal.value.line == cause


PIECES = [*"[]{}=.,#\n\\'\"“”«» a1\xa0\x00", '"""', "'''", "\\u", "a = ", "[a]\n"]


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.binary(max_size=30) | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode))
def test_any_bytes_give_a_table_or_a_spoken_cause(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    path.write_bytes(data)
    try:
        outcome = mended(read_text(path, 1000), path)[1]
    except Unreadable as fault:
        outcome = fault.line
    assert isinstance(outcome, dict) or outcome in load_pack().lines

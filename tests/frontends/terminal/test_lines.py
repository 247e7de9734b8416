from types import SimpleNamespace

import pytest

from isla_voice.frontends.terminal import lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_saved_answers_read_alike_in_every_usual_encoding(monkeypatch, encoding):
    monkeypatch.setattr(lines, "_chunks", lambda: iter(["sí\r\n\r\nl’île".encode(encoding)]))
    assert list(lines.typed_lines()) == ["sí", "", "l’île"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [([b"k\n", b"s\xc3", b"\xad\n"], "k"), ([b"\xe9\n", b"s\xc3\xad\n"], "\ufffd")],
    ids=["a letter in two parts", "a stray byte"],
)
def test_a_line_is_given_before_the_next_is_read(monkeypatch, typed, meant):
    monkeypatch.setattr("os.isatty", lambda _: True)
    monkeypatch.setattr("sys.stdin", SimpleNamespace(encoding="utf-8"))
    waiting = iter(typed)
    monkeypatch.setattr(lines, "_chunks", lambda: waiting)
    given = lines.typed_lines()
    assert (next(given), waiting.__length_hint__()) == (meant, len(typed) - 1)
    assert list(given) == ["sí"]

from threading import Event

import pytest

from isla_voice.frontends.terminal import keys, lines
from isla_voice.messages import Signal


@pytest.mark.parametrize(("switch", "key"), [(False, b"\n"), (True, b"\n"), (True, b" ")])
def test_an_empty_line_is_a_press(monkeypatch, switch, key):
    finished = Event()

    def typing():
        yield from (key, b"s\n", key)
        finished.set()

    monkeypatch.setattr(lines, "_chunks", typing)
    keyboard = keys.Keys(switch)
    assert finished.wait(60)
    assert list(iter(keyboard.poll, None)) == [Signal.PRESS, "s", Signal.PRESS]

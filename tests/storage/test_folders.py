from pathlib import Path

import pytest

from isla_voice.storage.folders import home_folder


@pytest.mark.parametrize(
    ("written", "meant"),
    [("~/isla", Path.home() / "isla"), ("isla", "isla"), ("~no-such-user/a", "~no-such-user/a")],
)
def test_a_home_is_read_as_a_shell_would_read_it(monkeypatch, written, meant):
    monkeypatch.setenv("ISLA_HOME", written)
    assert home_folder() == Path.cwd() / meant

import pytest

from isla_voice.cli.system_language import system_language


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "es_MX"}, "es"),
        ({"LANG": "en_GB", "LANGUAGE": "es:fr"}, "es"),
    ],
)
def test_the_language_follows_the_system(monkeypatch, environment, language):
    for name in ("LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert system_language() == language


def test_a_mac_that_cannot_be_asked_is_no_fault(monkeypatch):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", "darwin")
    assert system_language() == "c"

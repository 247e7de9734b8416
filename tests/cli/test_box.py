import os

import pytest

from isla_voice.cli import box
from isla_voice.cli.main import main


@pytest.fixture
def deeds(monkeypatch):
    done = []
    monkeypatch.setattr(box, "say_fault", lambda text, language, settings: done.append("spoke"))
    monkeypatch.setattr(box.time, "sleep", lambda seconds: done.append("rested"))
    return done


def test_in_a_terminal_a_fault_is_spoken_and_ends_it(deeds, tmp_path):
    assert main(["box", "--pack", str(tmp_path)]) == 1
    assert deeds == ["spoke"]


def test_as_a_service_it_logs_a_fault_and_rests_before_it_is_restarted(
    deeds, tmp_path, isla_home, monkeypatch
):
    monkeypatch.setenv("SYSTEMD_EXEC_PID", str(os.getpid()))
    assert main(["box", "--pack", str(tmp_path)]) == 1
    assert deeds == ["spoke", "rested"]
    assert "pack.toml" in (isla_home / "box.log").read_text()

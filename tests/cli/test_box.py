import argparse
import os

import pytest

from isla_voice.cli import box
from isla_voice.cli.main import main, parse


@pytest.fixture
def deeds(monkeypatch):
    done = []
    monkeypatch.setattr(box, "say_fault", lambda text, language, settings: done.append("spoke"))
    monkeypatch.setattr(box.time, "sleep", lambda seconds: done.append("rested"))
    return done


def test_any_flag_that_the_box_takes_reaches_its_service(monkeypatch):
    def add_more_flags(parser, add=box.options.add_voyage_flags):
        add(parser)
        parser.add_argument("--parrot", action="store_true")
        parser.add_argument("--ships-cat", action=argparse.BooleanOptionalAction)

    monkeypatch.setattr(box.options, "add_voyage_flags", add_more_flags)
    flags = ["--parrot", "--no-ships-cat", "--challenge", "--players", "3", "--seed", "0"]
    again = box._arguments(parse(["box", "install", *flags]))
    assert parse(["box", *again]) == parse(["box", *flags])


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

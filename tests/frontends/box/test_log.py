import os
from contextlib import closing

from isla_voice.conduct.effects import Show
from isla_voice.frontends.box.log import LARGEST_LOG, Log
from isla_voice.messages import Say


def test_the_log_is_bounded(tmp_path):
    with closing(Log(tmp_path)) as log:
        for number in range(2000):
            log.tell(f"{number} {'sea ' * 250}")
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 2 * LARGEST_LOG
    assert "1999 sea" in (tmp_path / "box.log").read_text()


def test_a_trouble_that_goes_on_is_logged_once_as_plain_text(tmp_path, capsys):
    with closing(Log(tmp_path)) as log:
        for _ in range(3):
            log.tell("No speaker is called \x1b100%s {x}.")
    (line,) = (tmp_path / "box.log").read_text().splitlines()
    assert line.endswith("100%s {x}.")
    assert "\x1b" not in line + capsys.readouterr().out


def test_a_full_disk_does_not_stop_the_box(tmp_path, capsys):
    (tmp_path / "box.log").symlink_to("/dev/full")
    with closing(Log(tmp_path)) as log:
        log.tell("Awake.")
    assert capsys.readouterr() == ("Awake.\n", "")


def test_a_spoken_fault_is_logged_and_a_story_is_not(tmp_path):
    with closing(Log(tmp_path)) as log:
        log.perform(Show(Say("Once upon a time.")))
        log.perform(Show(Say("There is no microphone.", trouble=True)))
    (line,) = (tmp_path / "box.log").read_text().splitlines()
    assert line.endswith("There is no microphone.")


def test_the_journal_gets_200_lines_an_hour_and_the_file_gets_all(tmp_path, capsys, monkeypatch):
    with closing(Log(tmp_path)) as log:
        for second in range(0, 7200, 10):
            monkeypatch.setattr("time.monotonic", lambda now=second: now)
            log.tell(str(second))
    printed = list(map(int, capsys.readouterr().out.split()))
    assert printed == [*range(0, 2000, 10), *range(3600, 5600, 10)]
    assert len((tmp_path / "box.log").read_text().splitlines()) == 720


def test_a_slow_disk_does_not_hold_up_the_sound(tmp_path):
    os.mkfifo(tmp_path / "box.log")  # Opening it waits for a reader.
    with closing(Log(tmp_path)) as log:
        log.tell("Awake.")
        with (tmp_path / "box.log").open() as disk:
            assert disk.readline().endswith("Awake.\n")

import json

import pytest
import soundfile

from isla_voice.cli.main import main
from isla_voice.language.wording import word
from isla_voice.packs.loading import load_pack
from tests.support.talkers import Espeak

QUICK = ("--narration", "brief", "--speed", "3", "--voice", "system")


@pytest.mark.slow
@pytest.mark.voyage
@pytest.mark.parametrize(  # The seed gives short voyages with a keep, a discard and a battle.
    ("language", "mode", "name"),
    [
        ("en", "--spyglass ear --theme cinnamon", "voyage.wav"),
        ("fr", "--spyglass open --shares", "voyage.ogg"),
        ("es", "--spyglass secret --pace brisk", "voyage.flac"),
    ],
)
def test_a_voyage_is_played_to_its_end_and_recorded(
    language, mode, name, tmp_path, isla_home, capsys, monkeypatch
):
    # The system's voice narrates a whole voyage in test_simulation.py.
    monkeypatch.setattr("isla_voice.engines.tts.system_voice.SystemVoice", Espeak)
    out, log = tmp_path / name, tmp_path / "events"
    voyage = ("--language", language, "--level", "easy", "--seed", "23", "--players", "Ana,Ben")
    voyage += tuple(mode.split())
    assert main(["demo", "--out", str(out), "--events", str(log), *voyage, *QUICK]) == 0

    events = [json.loads(line) for line in log.read_text("utf-8").splitlines()]
    assert [event["result"] for event in events if event["event"] == "end"] in (["won"], ["sunk"])
    transcript = capsys.readouterr().out
    said = [event for event in events if event["event"] == "said"]
    assert all((event["text"] in transcript) != ("audience" in event) for event in said)
    assert any("shares" in event for event in events) == ("shares" in mode)
    heard = {event["intent"] for event in events if event["event"] == "heard"}
    assert ("guess" in heard) == ("ear" in mode)
    assert ("island_in_sight" in heard) != ("brisk" in mode)
    assert any("audience" in event for event in said) == ("secret" in mode)
    clues = [line.partition("{")[0] for line in load_pack("es").lines["demo_describes"].wordings]
    assert any(clue in transcript for clue in clues) == ("secret" in mode)
    sound, rate = soundfile.read(out)
    lengths = (len(sound) // rate, len(sound) // rate + 1)
    endings = [word(load_pack(language), "demo_written", path=out, count=n) for n in lengths]
    assert any(ending in transcript for ending in endings)
    assert 0.3 < abs(sound).max() < 1
    assert not any(isla_home.iterdir())


@pytest.mark.parametrize("name", ["no such folder/voyage.wav", "voyage.doc", "voyage"])
def test_a_recording_that_cannot_be_written_is_refused_at_once(name, tmp_path, capsys):
    assert main(["demo", "--out", str(tmp_path / name)]) == 2
    assert word(load_pack(), "demo_unwritable", path=tmp_path / name) in capsys.readouterr().err


@pytest.mark.slow
def test_a_demo_that_is_cut_short_leaves_the_older_recording(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("isla_voice.cli.demo.tell", interrupt)
    (folder := tmp_path / "recordings").mkdir()
    (folder / "voyage.wav").write_bytes(b"older")
    assert main(["demo", "--out", str(folder / "voyage.wav")]) == 130
    assert [path.read_bytes() for path in folder.iterdir()] == [b"older"]

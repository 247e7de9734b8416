"""The real `isla check`, on a real sound server."""

import numpy as np
import pytest

from isla_voice.language.wording import word
from isla_voice.packs.loading import load_pack
from isla_voice.simulator.voices import utter
from isla_voice.sound.loudness import decibels
from isla_voice.sound.samples import HEARING_RATE
from tests.support.rig import Program, Rig, wait_for
from tests.support.voyages import shipmate

pytestmark = [pytest.mark.slow, pytest.mark.real_time]

PACK = load_pack()


def test_a_sound_set_up_passes_and_the_report_names_nobody(isla_home):
    (isla_home / "settings.toml").write_text('speed = 3\nvoice = "system"\nplayers = ["Zoë"]\n')
    call = utter(shipmate(), "Island in sight!", 0)
    with Rig() as rig:
        rig.echo()
        rig.connect_earbud()
        ear = rig.tap("earbud")
        check = Program(rig, "check", "--report", "--spyglass-device", "Pearl")
        check.until_shown(word(PACK, "check_call_now", phrase="island in sight"))
        assert any(decibels(block) > -40 for _, block in ear)
        speaker = rig.tap("speaker")

        def chimed():
            """The chime is the sound after the longest silence."""
            sounds = "".join("#" if decibels(block) > -50 else " " for _, block in speaker)
            return "#" in sounds.lstrip().partition(" " * 60)[2]

        wait_for(chimed)
        rig.say(np.pad(call, (HEARING_RATE // 2, 0)))
        assert check.process.wait(90) == 0, check.screen
        screen = check.screen
    assert word(PACK, "check_understood", name="Whisper") in screen
    assert "milliseconds" in screen
    assert "sounddevice 0." in screen
    assert "Zoë" not in screen
    assert screen.count("Pearl") == 1  # When it is tried, and not in the report.


def test_every_fault_is_named_in_one_run(tmp_path, isla_home):
    (isla_home / "settings.toml").write_text("volum = 3")
    with Rig() as rig:
        rig.stop()
        check = Program(
            rig, "check", "--language", "fr", environment={"ISLA_MODELS": str(tmp_path)}
        )
        assert check.process.wait(90) == 1
        screen = check.screen
    french = load_pack("fr")
    for line in ("speaker_missing", "microphone_missing", "model_missing", "check_failed"):
        assert word(french, line, name="whisper-tiny") in screen
    error = {"file": "settings.toml", "line": 1, "name": "volum", "nearest": "volume"}
    assert word(french, "setting_unknown", **error) in screen

"""A family in a car gets from launch to a second voyage with no key, over the road's noise."""

import pytest

from isla_voice.messages import Signal
from isla_voice.simulator.room import CAR
from tests.support.journey import journey
from tests.support.stage import run

pytestmark = [pytest.mark.slow, pytest.mark.voyage]

CHATTER = ["Are we nearly there yet?", "Should we keep it?", "Mind that lorry on the left."]


def test_from_launch_to_a_second_voyage():
    with journey(CAR, "--profile", "car", "--narration", "brief", "--speed", "3") as drive:
        room = drive.room
        drive.until("prompt", kind="setup")
        assert "not counting the driver" in drive.screen.splitlines()[-1]
        assert drive.command("Two players.") == ["players"]
        assert drive.table.settings.crew == 2
        assert drive.command("Just play.") == ["just_play"]
        drive.until("prompt", kind="ready")
        assert not run(room, 35).any()  # Nobody is hurried.

        assert drive.command("Pause the game.") == ["pause"]
        drive.until("prompt", kind="paused")
        for speaker, remark in enumerate((*CHATTER, "Ready!", "Island in sight!")):
            assert not run(room, drive.speak(remark, speaker) + 1).any()
        assert drive.command("Carry on.") == ["resume"]
        drive.until("prompt", kind="ready")

        room.loop.conductor.give(Signal.SOUND_LOST)
        drive.until("prompt", kind="paused")
        room.loop.conductor.give(Signal.SOUND_BACK)

        crew = drive.sail(debate=CHATTER)
        assert crew.results in (["won"], ["sunk"]), drive.screen
        assert drive.command("Play again.") == ["again"]
        drive.until("prompt", kind="ready")
        assert drive.table.settings.crew == 2

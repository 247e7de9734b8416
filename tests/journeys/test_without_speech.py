"""A player who does not speak gets from launch to a second voyage."""

import numpy as np
import pytest

from isla_voice.messages import Signal
from isla_voice.simulator.room import Conditions
from isla_voice.sound.samples import HEARING_RATE
from tests.support.journey import journey
from tests.support.stage import HEADPHONES, run

pytestmark = pytest.mark.slow

BRISK = ("--speed", "3", "--narration", "brief", "--level", "easy")
CHOICES = {"setup": ("One player?", "Surprise me?"), "ready": ("Ready?",), "fire": ("Fire?",)}
CHOICES |= {"land": ("Land ho?",), "again": ("Yes?",)}


@pytest.mark.voyage
def test_with_one_switch_and_nothing_else():
    with journey(HEADPHONES, "--switch", *BRISK) as game:
        card, token, ended, wanted = [], {}, False, ()
        while True:
            event = game.until()
            match event:
                case {"event": "card"}:
                    card = event["elements"]
                case {"event": "token"}:
                    token = event
                case {"event": "end"}:
                    ended = event["result"]
                case {"event": "prompt", "kind": "ready"} if ended:
                    break
                case {"event": "prompt", "kind": "call"}:
                    wanted = ("We are under attack?" if "skulls" in token else "Island in sight?",)
                case {"event": "prompt", "kind": "decide"}:
                    wanted = ("Keep it?" if token["element"] in card else "Throw it back?",)
                case {"event": "prompt"}:
                    wanted = CHOICES[event["kind"]]
                case {"event": "said"} if event["text"] in wanted:
                    game.keys.append(Signal.PRESS)
        assert "Kept 0 of 3" in game.screen
    assert ended in ("won", "sunk")


def test_claps_and_keys_share_one_game():
    fading = np.exp(-np.arange(HEARING_RATE // 8) / (HEARING_RATE / 100))
    clap = (0.5 * np.random.default_rng(1).uniform(-1, 1, len(fading)) * fading).astype(np.float32)
    with journey(Conditions(), "--seed", "1", "--clap", *BRISK) as game:
        game.until("prompt", kind="ready")
        game.keys.append(Signal.PRESS)
        game.until("prompt", kind="call")
        run(game.room, 1.2)
        game.room.say(clap)
        assert game.until("heard")["intent"] in ("island_in_sight", "under_attack")
        game.keys.append("s")
        assert game.until("heard")["intent"] == "status"

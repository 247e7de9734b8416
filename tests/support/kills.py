"""Kills the real program in mid-play, over and over, and checks what each restart finds."""

import json
import os
import time
from pathlib import Path

from tests.support.program import TypedGame

# A whole turn, whatever the token is. Nothing is kept, so the voyage goes on until it is killed.
TURN = "we are under attack\nfire\nisland in sight\nthrow it back"


def kill_and_resume(folder, luck, kills):
    """Returns how many announced moves were checked."""
    home, checked = Path(os.environ["ISLA_HOME"]), 0
    for kill in range(kills):
        with TypedGame(folder, "--text", "--seed", kill) as game:
            game.type("ready", "ready")
            game.send("\n".join([TURN] * 40))
            time.sleep(luck.uniform(0, 0.08))
        announced = len(game.logged("token")) - 1  # Each move is followed by the next glimpse.
        battles = [battle["hits"] for battle in game.logged("battle")]
        saved = json.loads((home / "voyage-1.json").read_text())["voyage"]["game"]
        assert saved["battles"][: len(battles)] == battles
        assert _moves(saved) >= announced, (kill, announced, saved)
        if saved["phase"] != "over":
            with TypedGame(folder, "--text", "--resume") as resumed:
                in_view = resumed.logged("token")[-1]
                assert in_view.get("element", in_view.get("skulls")) == saved["spyglass"][0]
        assert not list(home.glob("*damaged*"))
        checked += announced
    return checked


def _moves(game):
    """Nothing is kept, so each refill follows one pass over all 15 elements."""
    return len(game["battles"]) + 15 * game["refills"] + len(game["discarded"])

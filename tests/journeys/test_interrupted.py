"""Anyone who is interrupted gets from launch to a second voyage."""

from random import Random

import pytest

from tests.support.kills import kill_and_resume
from tests.support.program import TypedGame

pytestmark = pytest.mark.slow


def test_a_crew_whose_game_dies_is_offered_it_back_and_sails_again(tmp_path):
    with TypedGame(tmp_path, "--text", "--players", "Ana,Ben") as game:
        game.play_until("decide")
        card, seen = game.card, game.logged("token")[-1]
    with TypedGame(tmp_path, "--text", card=card) as game:
        assert "carry on" in game.screen
        recap = game.type("yes")
        assert "'s turn" in recap
        assert "sail" in recap
        assert (game.kind, game.logged("token"), game.logged("card")) == ("decide", [seen], [])
        game.play_until("again")
        game.type("yes")
        game.play_until("call")
        assert "Ana" in game.type("where are we")


def test_kills_at_random_moments_lose_no_announced_move(tmp_path):
    assert kill_and_resume(tmp_path, Random(1), kills=6) > 0

"""The holder's cues, in the speech loop."""

from dataclasses import replace

import numpy as np
import pytest

from isla_voice.faults import Fault
from isla_voice.language.wording import describe
from isla_voice.messages import Prompt, PromptKind, Say, Signal, Sound
from tests.support.stage import ScriptedGame, reply, run, staged

SECRET = Sound("cannon", "boom", private=True), Say("A whale. It sings.", private=True)
TURN = reply(Say("Look."), *SECRET, Say("Well?"))
GONE = Fault("earbud_missing")


def sounded(game, earbud=True, meanwhile=lambda room: None):
    """Where each run of sound went, in order, and the ticks that each output was given."""
    outputs, ticks = [], {"room": 0, "earbud": 0}
    with staged(game, earbud=earbud) as room:
        while not game.waits:
            room.tick()
            for name, block in (("room", room.played), ("earbud", room.loop.for_earbud)):
                if block.any():
                    ticks[name] += 1
                    outputs += [] if outputs[-1:] == [name] else [name]
            if ticks["earbud"] == 1:
                meanwhile(room)
    return outputs, ticks


def test_the_secret_takes_its_turn_in_the_earbud_and_gets_no_caption():
    game = ScriptedGame(TURN)
    outputs, ticks = sounded(game)
    assert outputs == ["room", "earbud", "room"]
    assert ticks["room"] == pytest.approx(50, abs=2)  # Two words.
    assert game.shown == [Say("Look."), Say("Well?")]
    assert game.taken == [Signal.PRIVATE_ON]


def test_with_no_earbud_the_secret_goes_nowhere():
    outputs, ticks = sounded(ScriptedGame(TURN), earbud=False)
    assert (outputs, ticks["room"]) == (["room"], pytest.approx(50, abs=2))


def test_the_rest_of_a_secret_stays_in_the_earbud_after_an_interjection():
    game = ScriptedGame(reply(SECRET[1]))
    outputs, _ = sounded(game, meanwhile=lambda room: room.loop.tell(Fault("voice_failed")))
    assert outputs == ["earbud", "room", "earbud"]


def test_a_screen_reader_keeps_the_rooms_lines_and_the_voice_takes_the_earbuds():
    game = ScriptedGame(reply(Say("Look."), SECRET[1]), screen_reader=True, spyglass_device="buds")
    assert sounded(game)[0] == ["earbud"]


def test_a_lost_earbud_is_told_before_the_games_answer_and_never_in_a_pause():
    game = ScriptedGame(reply(Say("Look.")), {Signal.PRIVATE_OFF: reply(Say("By ear."))})
    with staged(game, earbud=True) as room:
        run(room, 1)
        room.loop.follow_earbud(GONE)
        run(room, 10)
        assert game.said == ["Look.", describe(game.pack, GONE), "By ear."]

        game.answers, game.prompt = {}, Prompt(PromptKind.PAUSED, (), ())
        room.loop.follow_earbud(None)
        run(room, 1)
        room.loop.follow_earbud(GONE)
        assert not np.any(run(room, 1))
        game.prompt = replace(game.prompt, kind=PromptKind.CALL)
        room.loop.conductor.give(Signal.PRESS)
        assert np.any(run(room, 1))
    reports = [given for given in game.taken if given.startswith("private")]
    assert reports == [Signal.PRIVATE_ON, Signal.PRIVATE_OFF] * 2

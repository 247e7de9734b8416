"""The loop's manners, with real speech and the real recogniser, but a scripted game."""

import threading

import numpy as np
import pytest

from isla_voice.intents import Intent
from isla_voice.language.wording import word
from isla_voice.messages import Command, Say, Signal, Sound, Typed
from isla_voice.realtime.clips import effect
from isla_voice.realtime.clock import silence
from isla_voice.realtime.worker import BackgroundWorker
from isla_voice.simulator.room import Conditions
from isla_voice.simulator.voices import utter
from isla_voice.sound.samples import HEARING_RATE
from tests.support.stage import HUSH, ScriptedGame, equipment, reply, run, run_until, staged
from tests.support.voyages import ENGINES, recogniser, shipmate

CALL = Command(Intent.ISLAND_IN_SIGHT)
STORY = Say("Long ago, a baker lost her best spoon at sea, and she has not made a good cake since.")
# Each stands alone, just as a player would say it.
LESSON = [Say(words) for words in ("Island in sight!", "We are under attack!", "Throw it back.")]
TALK = "I wonder what we are having for dinner tonight."

slow = pytest.mark.slow


def speak(room, text="Island in sight!", wait=1.5):
    return run(room, room.say(utter(shipmate(), text, 0)) + wait)


def humming():
    return equipment(recogniser=recogniser())


@slow
def test_a_command_interrupts_the_narrator_and_talk_does_not():
    answers = {CALL: HUSH, Signal.TALK: HUSH}
    game = ScriptedGame(reply(*[STORY] * 8), answers)
    with staged(game, ENGINES, Conditions()) as room:
        run(room, 6)
        speak(room, TALK)
        assert game.taken == []
        room.say(utter(shipmate(), "Island in sight!", 0))
        run_until(room, lambda: game.taken, most=3)
        assert not run(room, 0.5).any()
    assert (game.taken, game.echoed) == ([CALL], ["island in sight"])


@slow
@pytest.mark.parametrize(
    "conditions",
    [
        Conditions(echo=10, delay=0.02, distortion=3, drift=100),
        Conditions(echo=10, delay=0.3, distortion=3, drift=-100),
        Conditions(echo=10, delay=1.2),  # Too late for the canceller, until it has been measured.
    ],
)
def test_the_game_never_obeys_its_own_voice(conditions):
    pause = Sound("splash")
    game = ScriptedGame(reply(*(cue for line in LESSON * 2 for cue in (line, pause))), effects=1)
    with staged(game, ENGINES, conditions) as room:
        run_until(room, lambda: game.waits)
        run(room, 2)
        assert game.commands == []
        speak(room)
    assert game.commands == [CALL]


@slow
def test_where_the_canceller_fails_the_game_says_so_and_listens_between_lines(monkeypatch):
    monkeypatch.setattr(
        "isla_voice.realtime.echo.canceller.EchoCanceller.process", lambda _, mic, far: mic
    )
    monkeypatch.setattr(
        "isla_voice.realtime.echo.canceller.Subtractor.subtract", lambda _, mic, far: mic
    )
    pause = Sound("splash")
    game = ScriptedGame(reply(*(cue for line in LESSON * 3 for cue in (line, pause))), effects=1)
    with staged(game, ENGINES, Conditions()) as room:
        run_until(room, lambda: game.waits)
        run(room, 12)
        assert (game.said[-1], game.commands) == (word(game.pack, "echo_too_strong"), [])
        speak(room)
    assert game.commands == [CALL]


@slow
def test_with_interruption_off_a_chime_says_when_to_speak():
    game = ScriptedGame(reply(Say("hum " * 10)), interruption=False)
    with staged(game, humming()) as room:
        speak(room)
        run_until(room, lambda: game.waits)
        assert game.commands == []
        assert room.played == pytest.approx(effect(game.pack, "listening")[: len(room.played)])
        run(room, 0.6)
        speak(room)
    assert game.commands == [CALL]


@slow
def test_a_press_opens_the_microphone_for_one_utterance():
    game = ScriptedGame(reply(), push_to_talk=True)
    with staged(game, humming()) as room:
        speak(room)
        assert game.commands == []
        game.keys.append(Signal.PRESS)
        assert run(room, 0.5).any()
        speak(room)
        speak(room, "We are under attack!")
    assert game.commands == [CALL]
    assert Signal.PRESS not in game.taken


@pytest.mark.parametrize("clap", [False, True])
def test_a_clap_counts_for_those_who_ask_and_the_games_own_cannon_never_does(clap):
    bang = np.random.default_rng(0).normal(0, 0.8, HEARING_RATE // 30).astype(np.float32)
    game = ScriptedGame(reply(), {"fire": reply(Sound("cannon"))}, clap=clap)
    with staged(game, conditions=Conditions(echo=10)) as room:
        run(room, 1)
        game.keys.append("fire")
        run(room, 3)
        assert Signal.CLAP not in game.taken
        room.say(bang)
        run(room, 0.3)
    assert game.taken.count(Signal.CLAP) == clap


def test_a_muted_microphone_is_spoken_of():
    game = ScriptedGame(reply())
    with staged(game) as room:
        room.air.carry = lambda _: silence(0.02, HEARING_RATE)
        run(room, 11)
    assert game.said == [word(game.pack, "microphone_muted")]


def test_the_loop_plays_on_while_a_move_is_being_saved():
    game = ScriptedGame(reply(Say("hum " * 2000)), {"keep": reply(Say("kept"))})
    saving, saved, take = threading.Event(), threading.Event(), game.take

    async def slowly(given):
        if given == Typed("keep"):
            saving.set()
            assert saved.wait(60)
        return await take(given)

    game.take = slowly
    with staged(game, equipment(worker=BackgroundWorker)) as room:
        run_until(room, lambda: room.played.any(), most=900)
        game.keys.append("keep")
        run_until(room, saving.is_set, most=900)
        assert run(room, 1).any()
        assert Say("kept") not in game.shown
        saved.set()
        run_until(room, lambda: Say("kept") in game.shown, most=900)

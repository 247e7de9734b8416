"""The real voice detector and the real Whisper, hearing synthetic speech."""

import tracemalloc
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import cache
from unittest.mock import Mock

import numpy as np
import pytest

from benchmarks.hearing import conditions
from isla_voice.engines.asr.whisper import WhisperRecogniser
from isla_voice.engines.listening import open_listener
from isla_voice.hearing.listener import PATIENCE, prompt_for
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, Signal
from isla_voice.packs.loading import load_pack
from isla_voice.simulator.acoustics import road_noise
from isla_voice.sound.samples import HEARING_RATE
from tests.support.models import WHISPER, model
from tests.support.stage import Uncomprehending
from tests.support.talkers import Talker, silence

pytestmark = pytest.mark.slow

woman = cache(Talker("en_US-ljspeech-medium").say)
child = cache(Talker("en_US-ljspeech-medium", pitch=1.2).say)
man = cache(Talker("en_US-john-medium").say)
ISLAND, KEEP, DISCARD = map(Command, ("island_in_sight", "keep", "discard"))
BLOCK = HEARING_RATE // 100
NEWS = "The harbour road will stay closed until the evening while the bridge is being painted"


@cache
def whisper(language="en"):
    return WhisperRecogniser(model(WHISPER), language)


def listener(executor=None, language="en"):
    return open_listener(whisper(language), Phrasebook.of(load_pack(language)), executor)


def hear(*parts, ears=None):
    ears = ears or listener()
    return ears.feed(np.concatenate(parts)) + ears.flush()


def commands(*parts):
    return [verdict for verdict in hear(*parts) if verdict != Signal.TALK]


def delay(speech):
    """Seconds of silence after `speech` until its verdict."""
    ears = listener()
    blocks = [speech, *[silence(0.01)] * 200]
    return next(number for number, block in enumerate(blocks) if ears.feed(block)) / 100


def radio(seconds):
    return np.resize(man(NEWS), seconds * HEARING_RATE)


class Stalled(Executor):
    """A recogniser's thread that gets no turn until the test gives it one."""

    def __init__(self):
        self.jobs = []

    def submit(self, function, *arguments):
        self.jobs.append((Future(), function, arguments))
        return self.jobs[-1][0]

    def catch_up(self):
        while self.jobs:
            future, function, arguments = self.jobs.pop(0)
            if future.set_running_or_notify_cancel():
                future.set_result(function(*arguments))


@pytest.mark.parametrize(
    "condition",
    [
        conditions.car(5),
        conditions.room,
        conditions.quiet,
        conditions.offset,
        conditions.clipped,
        conditions.bluetooth,
    ],
    ids=["car", "room", "quiet", "offset", "clipped", "bluetooth"],
)
def test_a_call_is_heard_in_poor_conditions(condition):
    assert hear(condition(child("We are under attack!"), 0)) == [Command("under_attack")]


def test_a_decision_is_heard_under_a_rumble_that_is_far_louder():
    speech = np.concatenate([silence(2), woman("Throw it back!") / 30, silence(2)])
    rumble = 0.5 * np.sin(2 * np.pi * 35 * np.arange(len(speech)) / HEARING_RATE)
    assert commands((speech + rumble).astype("f4")) == [DISCARD]


def test_calls_and_pause_are_answered_sooner_than_decisions():
    assert delay(woman("Island in sight!")) < 0.4
    assert delay(man("Pause.")) < 0.4
    assert -0.1 < delay(woman("Throw it back!")) - PATIENCE / HEARING_RATE < 0.2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Keep it,", "or not?"),
        ("I don't think we should", "throw it back."),
        ("Stop,", "kicking me."),
    ],
)
def test_a_sentence_with_a_pause_in_it_is_no_command(before, after):
    heard = hear(woman(before), silence(0.55), woman(after))
    assert heard
    assert not any(isinstance(verdict, Command) for verdict in heard)


@pytest.mark.parametrize("gap", [0.05, 0.35])
def test_a_decision_counts_straight_after_another_voice(gap):
    assert commands(man("I don't think it was there."), silence(gap), woman("Throw it back!")) == [
        DISCARD
    ]


def test_a_decision_counts_though_another_voice_follows():
    assert commands(woman("Throw it back!"), silence(0.3), man("That was the last one.")) == [
        DISCARD
    ]


def test_a_call_counts_between_other_voices():
    gap = silence(0.2)
    assert commands(man(NEWS), gap, woman("Island in sight!"), gap, man("I want a turn.")) == [
        ISLAND
    ]


def test_long_talk_does_not_hide_a_command_at_its_end():
    assert commands(radio(9), silence(0.2), woman("Throw it back!")) == [DISCARD]


def test_an_awaited_call_is_answered_sooner_still_and_only_once():
    ears, call = listener(), woman("We are under attack!")
    ears.expect(prompt_for(["island_in_sight", "under_attack"]))
    assert ears.feed(call[: -HEARING_RATE // 4]) == []
    assert ears.feed(np.concatenate([call[-HEARING_RATE // 4 :], silence(0.17)])) == [
        Command("under_attack")
    ]
    ears.expect(prompt_for(["fire"]))
    assert hear(silence(1), ears=ears) == []


def test_the_rest_of_a_call_that_was_answered_early_is_no_new_turn():
    ears, call = listener(), np.concatenate([woman("Island"), silence(0.3), woman("in sight!")])
    ears.expect(prompt_for(["island_in_sight"]))
    blocks = iter(np.array_split(call, len(call) // BLOCK))
    assert next(filter(None, map(ears.feed, blocks))) == [ISLAND]
    ears.expect(prompt_for(["keep", "discard"]))
    assert hear(*blocks, silence(1), ears=ears) == []


def test_a_command_after_debate_counts():
    debate = man("Should we keep it?")
    assert hear(debate, silence(1), woman("Okay Captain, throw it back!")) == [Signal.TALK, DISCARD]


def test_a_call_counts_once_when_repeated_or_shouted_together_but_again_later():
    call, other = woman("Island in sight!"), np.pad(man("Island in sight!"), (800, 0))
    assert hear(call, silence(0.45), call) == [ISLAND]
    length = max(len(call), len(other))
    assert hear(sum(np.pad(voice, (0, length - len(voice))) for voice in (call, other))) == [ISLAND]
    assert hear(call, silence(1.5), call) == [ISLAND, ISLAND]


def test_a_command_that_is_not_expected_is_not_taken_for_one_that_is():
    ears = listener()
    ears.expect(prompt_for(["discard", "island_in_sight", "under_attack", "repeat", "quit"]))
    assert hear(woman("Keep it!"), ears=ears) == [Signal.TALK]


def test_a_shout_is_heard_over_a_radio():
    sound = radio(9) / 5
    shout = woman("We are under attack!")
    sound[5 * HEARING_RATE :][: len(shout)] += shout
    assert [v for v in hear(sound) if v != Signal.TALK] == [Command("under_attack")]


def test_unbroken_talk_grows_no_buffer():
    ears, talk = open_listener(Uncomprehending(), Phrasebook.of(load_pack())), radio(10)
    tracemalloc.start()
    ears.feed(talk)
    kept = [tracemalloc.get_traced_memory()[0]]
    for _ in range(2):
        assert ears.feed(talk) == []
        kept.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    # A leak grows in both stretches. One of Python's own tables may be made anew in either.
    assert min(np.diff(kept)) < talk.nbytes / 2
    assert hear(silence(1), ears=ears) == [Signal.TALK]


def test_a_turn_is_written_down_once_however_often_it_is_looked_at():
    recogniser = Mock(wraps=whisper())
    ears = open_listener(recogniser, Phrasebook.of(load_pack()))
    assert hear(woman("Throw it back!"), silence(2), ears=ears) == [DISCARD]
    assert recogniser.recognise.call_count == 1


def test_silence_road_noise_and_broken_samples_are_no_command():
    broken = np.array([np.nan, np.inf, -np.inf, 1e30] * 100, np.float32)
    ears = listener()
    assert hear(silence(2), 0.1 * road_noise(8 * HEARING_RATE), ears=ears) in ([], [Signal.TALK])
    assert hear(broken, silence(1), woman("Island in sight!"), ears=ears)[-1] == ISLAND


def test_a_thread_and_small_blocks_give_the_same_verdicts():
    sound = np.concatenate([woman("Island in sight!"), silence(1), woman("Throw it back!")])
    with ThreadPoolExecutor(1) as thread:
        ears = listener(thread)
        blocks = np.array_split(sound, len(sound) // BLOCK)
        assert [v for block in blocks for v in ears.feed(block)] + ears.flush() == [ISLAND, DISCARD]


def test_a_stalled_thread_never_blocks_and_the_latest_speech_waits_for_it():
    thread, call = Stalled(), np.concatenate([woman("Island in sight!"), silence(1.2)])
    ears = listener(thread)
    assert ears.feed(np.tile(call, 8)) == []
    heard = []
    for _ in range(60):
        thread.catch_up()
        heard += ears.feed(silence(0.04))
    assert [it for it in heard if it != Signal.TALK] == [ISLAND] * 4
    assert not ears.speaking


@pytest.mark.parametrize("gap", [0.1, 1.5])
def test_a_slow_recogniser_loses_no_decision_to_the_talk_that_follows(gap):
    ears = listener(thread := Stalled())
    sound = np.concatenate(
        [woman("Throw it back!"), silence(gap), man("That was the last one."), silence(9)]
    )
    heard = []
    for tick, block in enumerate(np.array_split(sound, len(sound) // BLOCK)):
        heard += ears.feed(block)
        # A look is quick, and a decode ends only every three seconds.
        if tick % 300 == 299 or not (ears._draft or ears._decodings):
            thread.catch_up()
    assert [it for it in heard if it != Signal.TALK] == [DISCARD]


def test_a_decision_is_not_lost_to_a_call_just_after_it():
    assert commands(woman("Throw it back!"), silence(0.2), man("Fire!")) == [
        DISCARD,
        Command("fire"),
    ]


def test_reset_forgets_what_was_being_said():
    ears = listener()
    ears.feed(woman("Throw it back!"))
    assert ears.speaking
    ears.reset()
    assert not ears.speaking
    assert hear(silence(1), ears=ears) == []


@pytest.mark.parametrize(
    ("language", "call"), [("fr", "Nous sommes attaqués !"), ("es", "¡Nos atacan!")]
)
def test_french_and_spanish_calls_and_the_english_way_out(language, call):
    ears = listener(language=language)
    assert hear(Talker(language).say(call), ears=ears) == [Command("under_attack")]
    assert hear(woman("Back to normal."), ears=ears) == [Command("reset")]


@pytest.mark.parametrize("wait", [0.35, 0.7])
@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        (["discard"], ["discard", "pause"], DISCARD),
        (["keep"], ["discard"], DISCARD),
        (["discard"], ["keep"], Signal.TALK),
    ],
)
def test_what_was_said_answers_a_new_prompt_during_the_silence(wait, old, new, verdict):
    ears = listener()
    ears.expect(prompt_for(old))
    assert ears.feed(np.concatenate([woman("Throw it back!"), silence(wait)])) == []
    ears.expect(prompt_for(new))
    assert hear(silence(1), ears=ears) == [verdict]


@pytest.mark.parametrize("wait", [0.3, 0.5])
def test_a_look_that_ends_very_late_has_its_own_sound_written_down(wait):
    thread, recogniser = Stalled(), Mock(wraps=whisper())
    ears = open_listener(recogniser, Phrasebook.of(load_pack()), thread)
    sound = np.concatenate([woman("Throw it back!"), silence(wait)])
    for block in [*np.array_split(sound, len(sound) // BLOCK), silence(12), *[silence(0.04)] * 30]:
        thread.catch_up()
        ears.feed(block)
    (utterance, *_), _ = recogniser.recognise.call_args
    assert np.abs(utterance).max() > 0.1


@pytest.mark.parametrize("gap", [0.55, 0.65])
@pytest.mark.parametrize("voice", [woman, man], ids=["woman", "man"])
def test_a_decision_that_is_talked_on_from_does_not_come_back_after_the_talk(voice, gap):
    ears = listener()
    ears.expect(prompt_for(["keep", "discard"]))
    rest = voice("or maybe not because I really can't remember what was on the list.")
    for first in ("Keep it,", "Throw it back,"):
        heard = hear(silence(0.5), voice(first), silence(gap), rest, ears=ears)
        assert not any(isinstance(verdict, Command) for verdict in heard)

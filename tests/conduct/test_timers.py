from isla_voice.conduct.timers import Timers
from isla_voice.messages import Signal
from isla_voice.realtime.clock import TICK_SECONDS


def signals(timers, seconds, narrating=False, talking=False, unsure=False):
    ticks = range(1, round(seconds / TICK_SECONDS) + 1)
    room = {"busy": narrating, "talking": talking, "unsure": unsure}
    fired = ((timers.tick(**room), tick) for tick in ticks)
    return [(signal, round(tick * TICK_SECONDS, 1)) for signal, tick in fired if signal]


def test_an_empty_room_gets_each_signal_once():
    expected = [(Signal.LULL, 2.5), (Signal.SILENCE, 30), (Signal.LONG_SILENCE, 300)]
    assert signals(Timers(TICK_SECONDS), 1000) == expected


def test_the_lull_comes_again_after_each_reply_or_talk():
    timers = Timers(TICK_SECONDS)
    for noise in ("narrating", "talking"):
        assert signals(timers, 10, **{noise: True}) == []
        assert signals(timers, 5) == [(Signal.LULL, 2.5)]


def test_the_lull_comes_sooner_after_what_may_have_been_a_command():
    assert signals(Timers(TICK_SECONDS), 2, unsure=True) == [(Signal.LULL, 1.2)]


def test_only_a_command_puts_off_the_long_silence():
    timers = Timers(TICK_SECONDS)
    signals(timers, 200, talking=True)
    timers.attended()
    assert signals(timers, 400, talking=True) == [(Signal.LONG_SILENCE, 300)]


def test_the_long_silence_waits_for_the_narrator():
    timers = Timers(TICK_SECONDS)
    assert signals(timers, 400, narrating=True) == []
    assert signals(timers, 1) == [(Signal.LONG_SILENCE, 0)]

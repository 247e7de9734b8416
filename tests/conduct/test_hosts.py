"""What any player may count on, on the desktop and in the browser, spoken and written."""

import re

import pytest

from isla_voice.language.wording import forms, phrase, sentences
from isla_voice.messages import Command, Signal
from tests.support.hosts import PACK, Browser, Desktop

SPOKEN = {"desktop": (Desktop, {"written": False}), "browser": (Browser, {"written": False})}
WRITTEN = {
    "desktop with a reader": (Desktop, {"written": True}),
    "browser with a reader": (Browser, {"written": True}),
    "browser with no voice": (Browser, {"written": True, "voiceless": True}),
}
EVERY = SPOKEN | WRITTEN
# The page guards its own presses, and web/tests/page/hands.spec.ts tries that.
DESKTOPS = {name: host for name, host in EVERY.items() if host[0] is Desktop}


def on(hosts):
    return pytest.mark.parametrize("start", hosts.values(), ids=hosts, indirect=True)


@pytest.fixture
def start(request, tmp_path, monkeypatch):
    kind, manner = request.param

    def start(**settings):
        """At "Ready?"."""
        host = kind(tmp_path, monkeypatch, **manner, narration="brief", **settings)
        request.addfinalizer(host.close)
        return host.listen()

    return start


def tells(host, line, since=0):
    told = " ".join(host.told[since:])
    wordings = forms(*PACK.lines[line].wordings)
    return any(" ".join(sentences(wording)) in told for wording in wordings)


def shows_the_list(host):
    return [name in host.text for name in host.names].count(True) > 1


def offer(intent):
    return phrase(PACK, Command(intent)).strip("?").lower() + "?"


def switch_to(host, intent):
    since = len(host.told)
    host.until(lambda: any(it.lower() == offer(intent) for it in host.told[since:][-1:]))
    return host.wait(0.7).press()


@on(EVERY)
def test_the_whole_list_is_given_once_and_the_voyage_is_won(start):
    host = start().sail_to("call")
    assert all(name in " ".join(host.told).lower() for name in host.names)
    assert not shows_the_list(host)
    assert host.sail_to("over").game["result"] == "won"
    assert tells(host, "offer_whole_map")


@on(SPOKEN)
def test_a_spoken_list_that_is_cut_is_dealt_again_and_talk_does_not_cut_it(start):
    host = start().choose("ready").wait(2)
    card = host.game["card"]
    assert host.say(Signal.TALK).game["card"] == card
    assert host.say("pause").wait(25).game["card"] != card
    assert (host.game["phase"], tells(host, "list_was_cut")) == ("study", True)


@on(WRITTEN)
def test_a_written_list_stays_until_the_crew_sails_and_each_answer_is_told(start):
    host = start().choose("ready").wait(90)
    card = host.game["card"]
    for intent in ("help", "repeat", "status", "pause", "resume"):
        since = len(host.told)
        assert host.choose(intent).told[since:], intent
        assert all(name in host.text for name in host.names), intent
    assert tells(host.wait(310), "dozing")
    assert all(name in host.choose("resume").text for name in host.names)
    assert host.choose("ready").game["card"] == card
    assert not shows_the_list(host)


@on(WRITTEN)
def test_a_written_list_can_be_changed_for_a_new_map(start):
    host = start().choose("ready")
    card = host.game["card"]
    assert host.choose("new_map").game["card"] != card
    assert not shows_the_list(host)


@on({name: host for name, host in WRITTEN.items() if host[0] is Browser})
def test_what_is_said_again_is_told_again_but_written_once(start):
    host = start()
    story, since = host.text, len(host.told)
    assert host.choose("repeat").text == story
    assert host.told[since:]


@on(WRITTEN)
def test_a_reminder_leaves_the_story(start):
    host = start()
    story = host.text
    assert host.until(lambda: tells(host, "still_there")).text.startswith(story)


@on(SPOKEN)
def test_a_reminder_waits_for_the_crew_to_stop_talking(start):
    host = start().sail_to("decide")
    since = len(host.told)
    assert host.say(Signal.TALK, seconds=35).told[since:] == []
    assert "keep it" in " ".join(host.wait(5).told[since:])


@on(EVERY)
def test_one_switch_wins_a_voyage(start):
    host, moves = start(switch=True), []
    while (phase := host.game["phase"]) != "over":
        moves.append(host.right_move)
        switch_to(host, moves[-1])
        if phase == "study" and not host.written:
            host.until(lambda: host.game["phase"] == "call")
    assert (host.game["result"], {"discard", "fire"} < {*moves}) == ("won", True)


@on(EVERY)
def test_a_switch_is_offered_every_command_that_the_captain_names(start):
    host = start(switch=True).sail_to("decide")
    since = len(host.told)
    named = re.findall('"([^"]+)"', " ".join(host.choose("help").listen().told[since:]))
    host.until(lambda: host.told[since:].count("Keep it?") == 2)
    offered = {it.lower() for it in host.told[since:]}
    assert len(named) > 2
    assert {phrase.lower().strip("?") + "?" for phrase in named} <= offered
    assert tells(switch_to(host, "more_help").listen(), "help_anywhere", since)


@on(SPOKEN)
def test_a_switch_goes_round_in_a_room_that_is_never_quiet(start):
    host = start(switch=True)
    since = len(host.told)
    offers = [it for it in host.say(Signal.TALK, seconds=15).told[since:] if it.endswith("?")]
    assert len({*offers}) >= 3


@on(EVERY)
def test_in_the_fast_game_a_button_decides_the_thing_in_view_at_once(start):
    host = start(pace="brisk").sail_to("decide")
    for decided in range(1, 4):
        game = host.choose("discard" if decided % 3 else "keep").game
        assert len(game["kept"]) + len(game["discarded"]) == decided


@on(SPOKEN)
def test_in_the_fast_game_a_late_shout_decides_nothing(start):
    host = start(pace="brisk").sail_to("decide").say("discard")
    assert len(host.say("discard").game["discarded"]) == 1


@on(EVERY)
def test_the_sea_is_lowered_while_the_crew_speaks(start):
    host = start().sail_to("decide").wait(2)
    usual = host.sea
    if host.written:
        host.talk().wait(2)
    host.ears.speaking = True
    assert 0 < host.wait(0.5).sea < usual / 2
    host.ears.speaking = False
    assert host.wait(2).sea == usual


@on(SPOKEN)
def test_a_command_cuts_the_captain_off_and_talk_does_not(start):
    host = start().sail_to("call").wait(2)
    usual, since = host.sea, len(host.told)
    assert host.choose("help").say(Signal.TALK).sea < usual / 2
    whole = host.listen().told[since:]
    since = len(host.told)
    host.choose("help").say("pause").listen()
    assert whole[0] == host.told[since]
    assert (tells(host, "paused", since), whole[-1] in host.told[since:]) == (True, False)


@on(EVERY)
def test_a_command_said_again_during_a_slow_save_counts_once(start):
    host = start(push_to_talk=True).sail_to("fire")
    host.stalled = True
    for _ in range(2):
        host.wait(1).talk().say("fire")
    host.stalled = False
    assert (host.wait(1).listen().game["phase"], tells(host, "not_now")) == ("call", False)


@on(DESKTOPS)
def test_a_second_press_half_a_second_later_does_not_answer_the_next_question(start):
    host = start(switch=True).sail_to("decide")
    switch_to(host, "discard")
    since = len(host.told)
    for _ in range(3):
        host.wait(0.3).press()
    assert host.game["phase"] == "call"
    assert offer(host.right_move) not in map(str.lower, host.told[since:])


@on(DESKTOPS)
def test_an_enter_after_a_key_does_not_answer_the_next_question(start):
    host = start().sail_to("decide").wait(1)
    assert host.choose("discard").wait(0.2).press().game["phase"] == "call"


@on(EVERY)
def test_the_microphone_opens_on_a_press_for_one_command(start):
    host = start(push_to_talk=True).sail_to("decide").wait(1)
    assert host.say("keep").game["phase"] == "decide"
    assert (host.talk().wait(0.5).chimes, host.say("keep").game["phase"]) == (1, "call")
    assert host.listen().say(host.right_move).game["phase"] == "call"


@on(EVERY)
@pytest.mark.parametrize("closing", ["a second press", "time"])
def test_the_microphone_closes_again(start, closing):
    host = start(push_to_talk=True).sail_to("decide").wait(1).talk().wait(1)
    host.wait(8) if closing == "time" else host.talk()
    assert host.say("keep").game["phase"] == "decide"


@on(WRITTEN)
def test_a_screen_reader_never_finds_the_microphone_open(start):
    host = start().sail_to("decide").wait(1).talk().choose("help")
    assert host.say("keep").game["phase"] == "decide"  # As the reader's own voice might.


@on({"browser": WRITTEN["browser with a reader"]})
def test_words_that_a_closed_track_cut_short_are_not_finished_by_the_next(start):
    host = start().sail_to("decide").talk()
    host.ears.speaking, host.ears.meaning = True, Command("keep")
    host.talk().tab.devices(microphone="closed")
    assert host.ears.meaning is None


@on(SPOKEN)
def test_with_interruption_off_a_chime_follows_each_question(start):
    host = start(interruption=False).wait(1)
    assert (host.chimes, host.choose("help").chimes, host.listen().wait(1).chimes) == (1, 1, 2)


@on(SPOKEN)
def test_a_cheer_over_the_ending_answers_nothing(start):
    host = start().sail_to("land").choose("land")
    for cheer in ("yes", "again", "no", "just_play", "ready"):
        assert host.say(cheer).game["result"] == "won"
    host.say("pause").listen().say("resume").say("yes").listen()
    assert tells(host, "offer_whole_map")
    assert host.say("yes").game["phase"] == "study"


@on(SPOKEN)
@pytest.mark.parametrize("skip", [lambda host: host.say("skip"), lambda host: host.press()])
def test_an_ending_can_be_skipped(start, skip):
    host = skip(start().sail_to("land").choose("land").wait(1))
    assert host.game["result"] == "won"
    assert host.say("yes").game["phase"] == "study"


@on(EVERY)
def test_the_farewell_is_given_whole_whatever_is_pressed(start):
    host = start().choose("quit")
    if not host.over:
        host.wait(0.6).press()
    assert tells(host.until(lambda: host.over), "farewell_saved")


@on(EVERY)
def test_a_secret_is_shown_only_from_one_press_to_the_next(start):
    host = start(spyglass="secret").sail_to("decide").choose("repeat").listen()
    name = PACK.things[host.game["spyglass"][0]].bare.lower()
    looks = [name in host.text, name in host.wait(1).press().text]
    assert [*looks, name in host.wait(1).press().text] == [False, True, False]


@on(EVERY)
def test_a_switch_gives_one_look_at_a_secret_and_is_then_offered_the_calls(start):
    host = start(spyglass="secret", switch=True).sail_to("call")
    name, since = PACK.things[host.game["spyglass"][0]].bare.lower(), len(host.told)
    assert host.wait(40).told[since:] == []
    assert name in host.press().text
    assert name not in host.wait(1).press().text
    assert switch_to(host, "island_in_sight").game["phase"] == "decide"

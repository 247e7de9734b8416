import json
import re

import pytest

from isla_voice.language.spelling import letters
from isla_voice.language.wording import sentences, word
from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack
from tests.support.tab import VOICES

PACK = load_pack()


def has_said(tab, line):
    return " ".join(sentences(word(PACK, line))) in " ".join(tab.said)


def test_a_voyage_is_won_by_buttons_and_the_picture_waits_for_the_verdict(open_tab):
    tab = open_tab(seed=3).send("play").listen()
    while "land" not in tab.answers:
        tab.move().listen()
    assert (tab.move().now["scene"], tab.answers, tab.now["voyage"]["stars"]) == ("landing", [], 0)
    assert (tab.listen().now["scene"], tab.now["voyage"]["stars"]) == ("won", 3)
    assert tab.choose("quit").listen().now is None


def test_an_old_logbook_is_shown_with_its_stars_and_rank(open_tab):
    tab = open_tab().send("import", [("logbook.json", b'{"format": 2, "voyages": 5, "wins": 4}')])
    tab.send("play").choose("players", "1").choose("yes")  # Those stars are theirs.
    (crew,) = tab.view["logbook"]["players"]
    assert (crew["stars"], crew["rank"], crew["next_at"]) == (8, word(PACK, "rank_lookout"), 15)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda tab: tab.send("interrupt"),
        lambda tab: tab.devices(away=True),
        lambda tab: tab.devices(microphone="lost"),
        lambda tab: tab.send("cover", covered=True),
        lambda tab: tab.send("set", settings={"screen_reader": True}),
        lambda tab: setattr(tab, "saying", "failed"),
    ],
)
def test_a_list_that_is_cut_is_dealt_again(tab, mishap):
    seed = tab.game["seed"]
    mishap(tab.choose("ready").wait(3))
    tab.wait(25)
    assert tab.game["seed"] != seed
    assert tab.game["phase"] == "study"
    assert not any(caption["secret"] for caption in tab.now["captions"])


def test_a_move_is_stored_before_its_first_word(at_sea):
    before, at_sea.started = at_sea.database.files, []
    at_sea.move().listen()
    assert at_sea.started[0][1] == at_sea.database.files != before


def test_a_call_pauses_in_silence_and_the_game_then_says_where_the_crew_was(at_sea):
    answers, at_sea.started = at_sea.answers, []
    assert at_sea.devices(away=True).wait(600).now["paused"]
    assert at_sea.started == []
    assert at_sea.devices(away=False).listen().answers == answers
    assert has_said(at_sea, "sound_came_back")


def test_play_goes_on_by_buttons_after_a_lost_microphone(at_sea):
    answers = at_sea.answers
    at_sea.devices(microphone="lost").send("tell", trouble="microphone_lost").listen()
    assert has_said(at_sea, "page_trouble_microphone_lost")
    assert at_sea.choose("resume").answers == answers


def test_a_tap_stops_the_captain_and_leaves_the_words(open_tab):
    tab = open_tab().send("play").send("interrupt")
    assert not tab.now["speaking"]
    assert len(tab.now["captions"]) > 1
    assert tab.said == []


def test_a_missing_voice_is_told_and_changes_no_setting_and_is_used_once_it_comes(open_tab):
    tab = open_tab(voices={}).send("play")
    assert (tab.troubles, tab.now["voiced"]) == ({"no_voice"}, False)
    assert not tab.view["settings"]["screen_reader"]
    assert tab.devices(voices={"en": ["Anne"]}).now["voiced"]
    assert tab.troubles == set()


def test_a_written_list_outlasts_a_locked_screen(open_tab):
    tab = open_tab(voices={}).send("play").choose("just_play").choose("ready")
    the_list, card = tab.captions, tab.game["card"]
    assert tab.devices(away=True).wait(60).devices(away=False).captions.startswith(the_list)
    assert tab.choose("ready").game["card"] == card


def test_a_language_with_no_voice_is_written_and_the_next_is_spoken_again(tab):
    assert not tab.choose("language", "fr").now["voiced"]
    assert (tab.view["language"], tab.troubles) == ("fr", {"no_voice"})
    assert tab.choose("language", "es").now["voiced"]


def test_settings_change_behind_a_silent_game_and_are_kept(at_sea, open_tab):
    answers = at_sea.answers
    at_sea.send("cover", covered=True).send("set", settings={"speed": 1.5, "players": ["{x}<b>"]})
    assert not at_sea.now["speaking"]
    assert at_sea.send("cover", covered=False).answers == answers
    settings = open_tab(at_sea.database).view["settings"]
    assert (settings["speed"], settings["players"]) == (1.5, ["{x}<b>"])


def test_a_wrong_setting_is_named_and_changes_nothing(open_tab):
    tab = open_tab().send("set", settings={"players": ["x" * 41]})
    assert tab.view["notice"]["failed"]
    assert "40" in tab.view["notice"]["text"]
    assert tab.database.files == {}


def test_a_change_is_called_done_only_once_its_result_is_shown(at_sea):
    at_sea.send("set", settings={"speed": 2}, change=7, seconds=0)
    while "changed" not in at_sea.view:
        at_sea.wait(0.01)
    assert (at_sea.view["changed"], at_sea.view["settings"]["speed"]) == (7, 2)


def test_with_full_storage_the_voyage_is_stored_once_there_is_room(at_sea):
    at_sea.database.full, stored = True, at_sea.game
    answers = at_sea.move().answers
    assert at_sea.game == stored
    at_sea.database.full = False
    assert at_sea.choose("repeat").answers == answers
    assert at_sea.game != stored


def test_in_cleared_storage_a_running_game_stores_itself_again(at_sea):
    files, at_sea.database.files = at_sea.database.files, {}
    assert at_sea.send("storage_lost").database.files == files


def test_one_switch_takes_the_choice_that_is_marked(open_tab):
    tab = open_tab().send("set", settings={"switch": True}).send("play")
    while not tab.now["answers"][1]["scanned"]:
        tab.wait(0.5)
    tab.send("press").choose("just_play")
    assert len(json.loads(tab.database.files["voyage-1.json"])["voyage"]["crew"]) == 2


def test_the_game_says_so_while_it_cannot_hear_yet(open_tab):
    tab = open_tab().devices(microphone="on").send("play").listen()
    assert has_said(tab, "browser_hearing_loading")
    assert tab.send("hearing_failed").now["microphone"] == "off"


@pytest.mark.parametrize("cause", ["refused", "missing"])
def test_a_sound_check_names_what_is_wrong_with_the_microphone(open_tab, cause):
    tab, line = open_tab().devices(microphone=cause), f"page_trouble_microphone_{cause}"
    check = tab.send("check").wait(10).view["check"]
    assert (check["step"], check["text"]) == ("failed", word(PACK, line))
    assert has_said(tab, line)


@pytest.mark.parametrize("voices", [{}, VOICES], ids=["none", "broken"])
def test_a_sound_check_with_no_voice_says_so_first_and_last(open_tab, voices):
    tab, cause = open_tab(voices=voices), word(PACK, "page_trouble_no_voice")
    tab.saying = "failed"
    assert tab.send("check").wait(6).view["check"]["text"] == cause
    assert tab.wait(60).view["check"]["text"].startswith(cause)


def test_every_command_that_the_captain_names_has_a_button(open_tab):
    tab, seen = open_tab(seed=91, voices={}).send("play"), set()
    meanings = {letters(it): command for command, all_of in PACK.phrases.items() for it in all_of}
    between_voyages = ("list_themes", "logbook", "new_crew")  # As the Captain says.
    while True:
        for ask in ("help", "more_help"):
            quoted = re.findall('"([^"]+)"', tab.choose(ask).captions)
            named = {meanings[it] for it in map(letters, quoted) if it in meanings}
            offered = {Command(it["intent"], it["slot"]) for it in tab.now["answers"]}
            offered |= {Command(it["intent"], it["slot"]) for it in tab.now["extras"]}
            later = () if tab.now["scene"] in ("harbour", "won") else between_voyages
            assert {it.intent for it in named - offered} <= {*later, "settings"}  # It has its own.
            seen |= named
        if tab.game["phase"] == "over":
            break
        tab.move()
    assert {"ready", "undo", "rules", "land", "read_map"} <= {it.intent for it in seen}

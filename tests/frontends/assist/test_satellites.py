import json
import os
import re
import shutil
import threading
import time
from pathlib import Path

import pytest

from isla_voice.frontends.assist import satellites
from isla_voice.frontends.assist.satellite import HEARD, LONG_QUIET, MOST_MISSES
from isla_voice.frontends.assist.satellites import Satellites
from isla_voice.messages import Typed
from isla_voice.table import Request, Table, Venue
from tests.support.assist import Crew, pattern
from tests.support.packs import FORMAT_1, make_theme


class Home:
    """A house that can be restarted, with a crew at its kitchen speaker."""

    def __init__(self, folder, pack=None):
        self.request, self.folder = Request(Venue.REMOTE, pack=pack), folder / "home"
        self.house = Satellites(self.request, self.folder)
        self.crew = Crew(path=pack)

    def say(self, text, speaker="kitchen", language="en"):
        return self.house.answer(speaker, text, language).result()

    def play_until(self, question):
        while self.crew.question != question:
            self.crew.hear(self.say(self.crew.words()).text)

    def restart(self):
        self.house.close()
        self.house = Satellites(self.request, self.folder)


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path)
    yield home
    home.house.close()


@pytest.fixture(autouse=True)
def fixed_chance(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)


def says(answer, line, language="en"):
    return bool(pattern(language, None, line).search(answer.text))


def test_a_restart_before_every_turn_goes_unnoticed(home):
    while not home.crew.ending:
        home.crew.hear(home.say(home.crew.words()).text)
        home.restart()
    assert home.crew.ending == "won"


def test_a_yes_after_a_restart_answers_the_question_that_was_asked(home):
    home.play_until("decide")
    home.say("new map")
    home.restart()
    assert says(home.say("yes"), "new_map")


def test_set_up_and_the_last_words_outlast_a_restart(home):
    home.say("hello")
    asked = home.say("two players").text
    home.restart()
    assert home.say("say that again").text == asked
    home.restart()
    assert says(home.say("yes"), "ask_story")


def test_read_slowly_the_list_is_counted_and_gives_each_name_twice(home):
    home.play_until("list")
    home.say("read it slowly")
    entries = re.findall(r"\d+\. ([^,]+), [^.]+\. ([^.]+)\.", home.say("ready").text)
    assert len(entries) > 2
    assert all(name == again for name, again in entries)


def test_the_list_is_not_given_away_by_a_restart(home):
    home.play_until("sail")
    home.restart()
    assert says(home.say("say that again"), "list_only_once")


@pytest.mark.parametrize(
    "words", ["Island in site.", "Okay Nabu, island insight!", "Ok, Naboo. Island in sight."]
)
def test_another_recognisers_spelling_is_understood(home, words):
    home.play_until("island")
    home.crew.hear(home.say(words).text)
    assert home.crew.question == "decide"


@pytest.mark.parametrize("words", ["K", "Should we keep it?", "", "\ud800"])
def test_a_stray_letter_or_debate_moves_nothing(home, words):
    home.play_until("decide")
    assert not says(home.say(words), "kept")
    home.play_until("again")


def test_it_listens_on_except_in_a_pause_a_long_debate_or_after_goodbye(home):
    home.play_until("decide")
    debate = [home.say("my brother saw one once").keep_listening for _ in range(MOST_MISSES)]
    assert debate == [True] * (MOST_MISSES - 1) + [False]
    heard = [home.say(words).keep_listening for words in ("help", "stop", "carry on", "quit")]
    assert heard == [True, False, True, False]
    home.restart()
    assert says(home.say("keep it"), "ask_carry_on")


def test_after_a_long_quiet_the_crew_is_asked_before_anything_moves(home):
    home.play_until("decide")
    (stamp,) = home.folder.rglob(HEARD)
    os.utime(stamp, (time.time() - LONG_QUIET - 1,) * 2)
    home.restart()
    assert says(home.say("keep it"), "ask_carry_on")
    home.say("yes")
    home.play_until("again")


def test_the_language_follows_each_request(home):
    home.play_until("island")
    assert says(home.say("Île en vue !", language="fr-CA"), "teach_decide", "fr")
    assert says(home.say("speak Spanish", language="en_GB"), "up_to_the_speaker")
    assert says(home.say("hallo", "hall", language="de"), "ask_crew")


def test_a_speakers_id_is_never_a_path(home, tmp_path):
    ids = ["../outside", str(tmp_path / "absolute"), "a\0b", "\ud800", "x" * 5000, "", "A", "a"]
    for speaker in ids:
        assert says(home.say("hello", speaker), "ask_crew")
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
    assert [len(path.name) for path in home.folder.glob("speakers/*")] == [32] * len(ids)


def test_a_speaker_that_was_put_away_goes_on_and_one_too_many_is_told_why(home, monkeypatch):
    monkeypatch.setattr(satellites, "MOST_SATELLITES", 3)
    monkeypatch.setattr(satellites, "MOST_KNOWN", 10)
    home.play_until("sail")
    refused = [says(home.say("hello", f"guest {nth}"), "serve_too_many") for nth in range(12)]
    assert refused == [False] * 9 + [True] * 3
    home.restart()
    assert says(home.say("hello", "another"), "serve_too_many")
    home.play_until("again")


@pytest.mark.parametrize("name", ["visit.json", "voyage-1.json"])
def test_a_damaged_file_is_set_aside_and_the_crew_is_greeted(home, name):
    home.play_until("decide")
    home.restart()
    (path,) = home.folder.rglob(name)
    path.write_text("{")
    assert says(home.say("keep it"), "welcome_back")
    assert [aside.read_text() for aside in path.parent.glob("*damaged*")] == ["{"]


def test_a_slow_disk_for_one_speaker_holds_up_no_other_and_keeps_its_order(home, monkeypatch):
    home.play_until("list")
    released, take = threading.Event(), Table.take

    def slowly(table, given):
        assert given != Typed("ready") or released.wait(10)
        return take(table, given)

    monkeypatch.setattr(Table, "take", slowly)
    waiting = [home.house.answer("kitchen", "ready", "en") for _ in range(2)]
    assert says(home.say("hello", "hall"), "ask_crew")
    assert not any(answer.done() for answer in waiting)
    released.set()
    for answer in waiting:
        home.crew.hear(answer.result().text)


def test_a_fault_in_one_turn_is_spoken_and_loses_nothing(home, monkeypatch):
    home.play_until("decide")
    with monkeypatch.context() as patch:
        patch.setattr(Table, "take", lambda *_: 1 / 0)
        assert "ZeroDivisionError" in home.say("keep it").text
    home.play_until("again")


def test_a_disk_that_cannot_be_written_is_named_and_play_goes_on(tmp_path):
    (tmp_path / "home").touch()
    home = Home(tmp_path)
    home.play_until("again")
    assert "nothing will be saved" in " ".join(home.crew.replies)


@pytest.mark.parametrize("starter", [True, False])
def test_a_familys_theme_plays_to_its_end_with_its_own_story(tmp_path, starter):
    home = Home(tmp_path, make_theme(tmp_path / "pack") if starter else FORMAT_1)
    home.play_until("again")
    assert ("woolly left sock" if starter else "a sandwich") in home.crew.replies[-1]


def test_a_stored_visit_of_format_1_opens_at_its_question(home):
    home.play_until("decide")
    home.house.close()
    (visit,) = home.folder.rglob("visit.json")
    shutil.copy(Path(__file__).with_name("visit_format_1.json"), visit)
    home.house = Satellites(home.request, home.folder)
    assert says(home.say("yes"), "new_map")


@pytest.mark.parametrize("question", ["island", "again"])
@pytest.mark.parametrize(
    "bookmark",
    [
        {"harbour": "decide"},
        {"harbour": "same_crew"},
        {"aside": {"moment": "fire"}},
        {"aside": {"moment": "clarify"}},
        {"aside": {"moment": "confirm", "command": {"intent": "fire"}}},
        {"aside": {"moment": "clarify", "command": {"intent": "level", "slot": "x"}}},
        {"aside": {"moment": "confirm", "command": {"intent": "quit"}, "beneath": "fire"}},
    ],
)
def test_a_visit_that_cannot_have_happened_gets_a_greeting(home, question, bookmark):
    home.play_until(question)
    home.restart()
    (visit,) = home.folder.rglob("visit.json")
    visit.write_text(json.dumps({"format": 1, "bookmark": bookmark}))
    assert says(home.say("yes"), "welcome_back")

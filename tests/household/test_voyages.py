"""A saved voyage belongs to its crew, and a win is stored once, whatever goes wrong."""

import os
import shutil
import time
from itertools import count

import pytest

from isla_voice.dialogue.state import Moment
from isla_voice.frontends.assist import satellites
from isla_voice.packs.installed import install, installed, remove
from isla_voice.packs.loading import forget_packs
from isla_voice.storage import disk
from isla_voice.table import Request, Venue
from tests.support.family import Box, Computer, Phone, Speaker
from tests.support.packs import make_theme, rename_a_thing


def leave_at_sea(home, *lines, **request):
    with home.sitting(**request) as crew:
        for line in lines:
            crew.tell(line)
        return crew.play_until(Moment.DECIDE).game


def carried_on(home, *lines, **request):
    with home.sitting(**request) as crew:
        for line in lines:
            crew.tell(line)
        assert crew.moment is Moment.CARRY_ON, crew.transcript
        crew.say("yes")
        return crew.game


def test_each_crew_is_offered_its_own_voyage(home):
    ours = leave_at_sea(home, "we're Mia and Ben")
    theirs = leave_at_sea(home, "we're Zoe and Tom")
    assert carried_on(home, "we're Ben and Mia") == ours
    assert carried_on(home, "we're Zoe and Tom") == theirs


def test_one_of_a_crew_sailing_alone_leaves_its_voyage_alone(tmp_path):
    home = Computer(tmp_path)
    ours = leave_at_sea(home, "we're Mia and Ben")
    with home.sitting(overrides={"players": ("Mia",)}) as mia:
        mia.win()
    assert carried_on(home, overrides={"players": ("Mia", "Ben")}) == ours


def test_each_group_of_a_boxs_visitors_gets_its_own_voyage(tmp_path):
    box = Box(tmp_path)
    family = leave_at_sea(box, "we're Mia and Ben")
    first = leave_at_sea(box, "no", "we're Zoe and Tom")
    leave_at_sea(box, "no", "we're Sam and Ivy")
    assert carried_on(box, "no", "we're Zoe and Tom") == first
    assert carried_on(box, "yes") == family


def test_a_speaker_with_names_in_its_settings_offers_other_crews_their_voyages(tmp_path):
    speaker, family = Speaker(tmp_path), {"overrides": {"players": ("Mia", "Ben")}}
    theirs = leave_at_sea(speaker, "we're Zoe and Tom", **family)
    assert carried_on(speaker, **family) == theirs


def test_stars_follow_a_player_from_one_speaker_to_the_next_however_many_there_are(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(satellites, "MOST_SATELLITES", 2)
    home = Speaker(tmp_path)
    with home.sitting() as crew:
        crew.tell("we're Mia and Ben")
        crew.win()
    house = satellites.Satellites(Request(Venue.REMOTE), tmp_path)
    for room in (*"abcde", "a"):
        house.answer(room, "let's play", "en").result()
    assert "3 stars for Mia and Ben" in house.answer("b", "read the logbook", "en").result().text
    house.close()


def test_a_voyage_goes_on_in_another_room_once_its_speaker_is_quiet(tmp_path, monkeypatch):
    house = satellites.Satellites(Request(Venue.REMOTE), tmp_path)

    def say(room, *lines):
        return [house.answer(room, line, "en").result().text for line in lines][-1]

    say("hall", "let's play")
    say("kitchen", "let's play", "we're Mia and Ben", "yes", "just play", "ready", "ready", "pause")
    assert "somewhere else" in say("hall", "we're Mia and Ben", "yes")
    with monkeypatch.context() as a_minute_later:
        a_minute_later.setattr(satellites, "IDLE", 0)
        say("hall", "help")
    for worker in house._workers:
        worker.submit(int).result()  # The kitchen's is put away on its own thread.
    assert "We have 3 sails" in say("hall", "carry on")
    assert "3 sails" not in say("kitchen", "where are we")
    house.close()


class Trouble:
    """Makes writing fail, as each host's store can."""

    def __init__(self, home, monkeypatch):
        self._home, self._patch = home, monkeypatch

    def fill_the_disk(self):
        def no_space(_):
            raise OSError(28, "No space left on device")

        self._home.full = True
        if not isinstance(self._home, Phone):
            self._patch.setattr(os, "fsync", no_space)

    def make_room(self):
        self._home.full = False
        self._patch.setattr(os, "fsync", lambda handle: None)


def at_the_landing(crew):
    crew.tell("we're Mia and Ben")
    return crew.play_until(Moment.LAND)


def test_a_win_on_a_full_disk_is_logged_once_there_is_room(home, monkeypatch):
    trouble = Trouble(home, monkeypatch)
    with home.sitting() as crew:
        at_the_landing(crew)
        trouble.fill_the_disk()
        assert "Knot Twister" in crew.say("land ho")
        trouble.make_room()
        assert "not saved" not in crew.say("quit the game")
    assert home.stars() == [("Ben", 3), ("Mia", 3)]


def test_the_farewell_never_hides_that_a_win_is_unsaved(home, monkeypatch):
    with home.sitting() as crew:
        at_the_landing(crew)
        Trouble(home, monkeypatch).fill_the_disk()
        assert "stars are not saved" in crew.say("land ho", "quit the game")


@pytest.mark.parametrize("host", [Computer, Box, Speaker])
def test_a_win_while_the_logbook_is_locked_is_logged_at_the_next_start(host, tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_PATIENCE", 0)
    home = host(tmp_path)
    with home.sitting() as crew:
        at_the_landing(crew)
        with disk.Disk(tmp_path).lock_for(tmp_path / "logbook.json"):
            crew.say("land ho", "quit the game")
    assert home.stars() == []
    with home.sitting():
        pass
    assert home.stars() == [("Ben", 3), ("Mia", 3)]


class Killed(BaseException):
    pass


@pytest.mark.parametrize("writes", range(3))
def test_a_kill_during_a_lost_landing_leaves_one_result(tmp_path, monkeypatch, writes):
    home, write, made = Computer(tmp_path), disk.Disk.write, count()

    def write_or_die(*arguments):
        if next(made) == writes:
            raise Killed
        return write(*arguments)

    with home.sitting() as crew, monkeypatch.context() as patch:
        crew.tell("we're Mia and Ben")
        lost = crew.play_until(Moment.LAND, memory=False).state.voyage.id
        patch.setattr(disk.Disk, "write", write_or_die)
        with pytest.raises(Killed):
            crew.say("land ho")
    with home.sitting(resume=True) as crew:
        while wrong := [it for it in crew.game.kept if it not in crew.game.card.elements]:
            if crew.moment is not Moment.LAND:
                break
            crew.say(f"throw back {crew.table.pack.things[wrong[0]].the}")
            while crew.moment not in (Moment.LAND, Moment.AGAIN):
                crew.move()
        if crew.moment is Moment.LAND:
            crew.say("land ho")
        game, book = crew.game, crew.state.logbook
    assert (book.entries[lost].result, book.entries[lost].stars) == (game.result, game.stars)
    assert home.stars() == [(name, game.stars) for name in ("Ben", "Mia") if game.stars]


def test_what_is_announced_after_a_resumed_seeded_voyage_is_true(tmp_path):
    home = Computer(tmp_path)
    leave_at_sea(home, seed=1, overrides={"players": ("Mia",)})
    with home.sitting(resume=True) as crew:
        assert "stays out of the logbook" in crew.play_until(Moment.AGAIN).said
        assert "Knot Twister" in crew.win().said
    assert home.stars() == [("Mia", 3)]


def test_resume_takes_the_later_voyage_though_the_clock_went_back(tmp_path, monkeypatch):
    home, now = Computer(tmp_path), time.time()
    leave_at_sea(home, "we're Mia and Ben")
    monkeypatch.setattr(time, "time", lambda: now - 86_400)
    later = leave_at_sea(home, "we're Zoe and Tom")
    with home.sitting(resume=True) as crew:
        assert crew.game == later


@pytest.mark.parametrize("mishap", ["removed", "renamed"])
def test_an_unplayable_save_hides_no_other(tmp_path, mishap):
    home = Computer(tmp_path / "home")
    farm = install(make_theme(tmp_path / "farm"), home.folder)
    ours = leave_at_sea(home, "we're Mia and Ben")
    theirs = leave_at_sea(home, "we're Zoe and Tom", overrides={"theme": farm.id})
    if mishap == "removed":
        remove(farm)
    else:
        rename_a_thing(farm.path, theirs.elements)
    forget_packs()  # As in a new process.
    with home.sitting(resume=True) as crew:
        assert crew.game == ours
        assert "pack" in crew.said
    assert carried_on(home) == ours
    for told in (True, False):
        with home.sitting() as crew:
            assert ("pack" in crew.said + crew.tell("we're Zoe and Tom")) == told
            crew.win()


def test_a_packs_voyage_goes_on_in_a_home_that_was_moved(tmp_path):
    home = Computer(tmp_path / "home")
    farm = install(make_theme(tmp_path / "farm"), home.folder)
    left = leave_at_sea(home, overrides={"theme": farm.id})
    assert carried_on(Computer(shutil.move(home.folder, tmp_path / "moved"))) == left


@pytest.mark.parametrize(("source", "target"), [(Computer, Phone), (Phone, Computer)])
def test_an_export_holds_the_pack_that_its_voyage_needs(tmp_path, source, target):
    first = Computer(tmp_path / "first")
    farm = install(make_theme(tmp_path / "farm"), first.folder)
    left = leave_at_sea(first, overrides={"theme": farm.id})
    here, there = source(tmp_path / "here"), target(tmp_path / "there")
    here.take_in(first.export())
    there.take_in(here.export())
    assert carried_on(there) == left
    assert [pack.identity for pack in installed(there.folder)] == [farm.identity]

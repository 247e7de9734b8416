"""Random lives of a household with two homes, checked against a tally of the test's own."""

import os
import secrets
import time
from collections import Counter
from random import Random

import pytest

from isla_voice.dialogue.state import Moment
from isla_voice.faults import Fault
from isla_voice.storage import disk
from tests.support.family import Box, Computer, Phone, Speaker

NAMES = (
    *("Mia", "Ben", "Zoe", "Tom", "Amir", "Bea", "Noor", "Ivy", "Leo", "Ximena", "Dev", "Poppy"),
    *("Hugo", "Nina", "Oscar", "Lucy", "Ravi", "Elsa", "Omar", "Greta", "Felix", "Clara"),
)
DAYS = 14


class Killed(BaseException):
    pass


class Life:
    """A person is a number. They know what they have been called, and answer truthfully."""

    def __init__(self, seed, folder, patch):
        self.luck = luck = Random(seed)
        hosts = luck.sample([Computer, Phone, Box, Speaker], 2)
        self.homes = [host(folder / str(number)) for number, host in enumerate(hosts)]
        self.unused = luck.sample(NAMES, len(NAMES))
        self.name = {person: self.unused.pop() for person in range(3)}
        self.person = {name: person for person, name in self.name.items()}
        self.sailed = {}  # Who set out on each voyage, and whoever joined them.
        self.carried = set()
        # By home: the stars of each voyage that it must hold, and of each that it may.
        self.sure = {home: {} for home in self.homes}
        self.unsure = {home: set() for home in self.homes}
        self.story, self.fuse, self.full, self.clock = [], None, False, 1.8e9
        self._write, self._store = disk.Disk.write, Phone.write
        patch.setattr(secrets, "randbits", luck.getrandbits)
        patch.setattr(time, "time", lambda: self.clock)
        patch.setattr(time, "time_ns", lambda: int(self.clock * 1e9))
        patch.setattr(os, "fsync", self._fsync)
        patch.setattr(disk.Disk, "write", lambda *it: self._burn() or self._write(*it))
        patch.setattr(Phone, "write", lambda *it: self._burn() or self._store(*it))

    def _burn(self):
        if self.fuse is not None:
            self.fuse = self.fuse - 1 if self.fuse else None
            if self.fuse is None:
                raise Killed

    def _fsync(self, _):
        if self.full:
            raise OSError(28, "No space left on device")

    def _fill(self, home, full):
        home.full, self.full = full, full and not isinstance(home, Phone)

    def day(self, home):
        luck = self.luck
        self.clock += luck.choice([60, 3600, 86_400, -86_400, -3e7, 3e7])
        if luck.random() < 0.25:
            self.carry(*(other for other in self.homes if other is not home), home)
            return
        if luck.random() < 0.3:  # A guest, or a new member of the family.
            person, name = len(self.name), self.unused.pop()
            self.name[person], self.person[name] = name, person
        people = luck.sample(sorted(self.name), luck.choice([2, 2, 3]))
        try:
            with home.sitting() as crew:
                self.story.append((type(home).__name__, crew.transcript))
                self.play(home, crew, people)
        except Killed:
            self.story.append("killed")
        self.fuse = None
        self._fill(home, False)

    def carry(self, source, target):
        self.story.append(f"{type(source).__name__} to {type(target).__name__}")
        try:
            export = source.export()
        except Fault:
            return  # There is nothing to export yet.
        self.carried |= {*self.sailed}
        for _ in range(self.luck.choice([1, 2])):
            target.take_in(export)
        self.note(self.sure[target], self.sure[source])
        self.unsure[target] |= self.unsure[source]

    def introduce(self, crew, people):
        known = self.known(crew)
        *others, last = (known.get(person, self.name[person]) for person in people)
        crew.tell(f"we're {', '.join(others)} and {last}")
        while crew.moment is Moment.SAME_PLAYER:
            crew.say("yes")  # No two people here have ever had the same name.

    def play(self, home, crew, people):
        luck = self.luck
        self.introduce(crew, people)
        if luck.random() < 0.3 and crew.moment not in (Moment.CARRY_ON, Moment.OLD_MAP):
            old = luck.choice(crew.state.crew).name
            new = self.name[self.person[old]] = self.unused.pop()
            self.person[new] = self.person[old]
            crew.tell(f"don't call me {old}, I'm {new}")
        if crew.moment in (Moment.CARRY_ON, Moment.OLD_MAP):
            crew.say(luck.choice(["yes", "yes", "no"]))
            if crew.moment is Moment.AS_BEFORE or sorted(self.aboard(crew)) != sorted(people):
                self.introduce(crew, people)
        if crew.moment is not Moment.SAME_PLAYER and luck.random() < 0.5:
            crew.say("share the map")
        mishap = luck.choice([None, None, "kill", "full", "leave"])
        results = dict(self.sail(home, crew, people, mishap) for _ in range(luck.choice([1, 2])))
        if mishap == "full":
            self._fill(home, luck.random() < 0.5)
            if "not saved" not in crew.say("quit the game"):
                self.note(self.sure[home], results)

    def note(self, tally, results):
        """A voyage that was finished in both homes counts for the better of its endings."""
        tally |= {voyage: max(stars, tally.get(voyage, 0)) for voyage, stars in results.items()}

    def sail(self, home, crew, people, mishap):
        luck = self.luck
        memory = luck.random() < 0.8
        while not (crew.state.is_at_sea and crew.moment is not Moment.SAME_PLAYER):
            self.move(crew, memory)
        voyage = crew.state.voyage.id
        for person in {*people} - {*self.aboard(crew)}:  # They had left when it was saved.
            crew.tell(f"{self.known(crew)[person]} is back")
        assert sorted(self.aboard(crew)) == sorted(people), self.story
        assert self.sailed.setdefault(voyage, {*people}) >= {*people}, self.story
        while crew.moment not in (Moment.LAND, Moment.AGAIN):
            if mishap == "leave" and luck.random() < 0.2:
                raise Killed
            if luck.random() < 0.05:
                self.change_crew(crew, people, voyage)
            if crew.moment is Moment.DECIDE and luck.random() < 0.05:
                crew.say("give us a clue")
            crew.move(memory)
        if crew.moment is Moment.AGAIN:
            return voyage, 0
        game = crew.game
        lost = len(game.missed) + (game.clue is not None)
        stars = (set(game.kept) <= set(game.card.elements)) * max(1, 3 - lost)
        self.unsure[home].add((voyage, stars))
        self.fuse = luck.randrange(4) if mishap == "kill" else None
        self._fill(home, mishap == "full")
        crew.say("land ho")
        if mishap != "full":
            self.note(self.sure[home], {voyage: stars})
        return voyage, stars

    def change_crew(self, crew, people, voyage):
        """Only in a voyage that the other home lacks, or its two endings could have two crews."""
        person = self.luck.choice(sorted(self.name))
        if voyage in self.carried or people == [person]:
            return
        name = self.known(crew).get(person, self.name[person])
        crew.tell(f"{name} is out" if person in people else f"{name} is joining")
        people[:] = sorted({*people} ^ {person})
        self.sailed[voyage].add(person)
        assert sorted(self.aboard(crew)) == people, self.story

    def known(self, crew):
        """By the name that this home knows, which a correction in the other may have outdated."""
        players = (*crew.state.roster.players, *crew.state.listeners)
        return {self.person[it.name]: it.name for it in players if not it.pirate}

    def move(self, crew, memory):
        asks = crew.moment in (Moment.CARRY_ON, Moment.OLD_MAP, Moment.SAME_PLAYER)
        return crew.say("yes") if asks else crew.move(memory)

    def aboard(self, crew):
        return [self.person[name] for name in crew.names]

    def check(self, home):
        with home.sitting() as crew:
            book = crew.state.logbook
        logged = {entry.id: entry.stars for entry in book.voyages if entry.stars}
        for voyage in {*logged, *self.sure[home]}:
            stars = logged.get(voyage, 0)
            assert stars >= self.sure[home].get(voyage, 0), self.story
            assert not stars or (voyage, stars) in self.unsure[home], self.story
        tally, found = Counter(), Counter()
        for voyage, stars in logged.items():
            tally.update(dict.fromkeys(self.sailed[voyage], stars))
        for name, stars in home.stars():
            found[self.person[name]] += stars
        assert found == tally, self.story
        self.sure[home] |= logged  # What has once been stored can never go.
        return tally


def live(seed, folder, patch, days=DAYS):
    life = Life(seed, folder, patch)
    for _ in range(days):
        life.day(home := life.luck.choice(life.homes))
        life.check(home)
    life.carry(*life.homes)
    life.carry(*reversed(life.homes))
    first, second = map(life.check, life.homes)
    assert first == second
    return first


@pytest.mark.parametrize("seed", range(int(os.environ.get("ISLA_LIVES", "6"))))
def test_no_star_is_lost_or_doubled_or_given_to_another(seed, tmp_path, monkeypatch):
    assert live(seed, tmp_path, monkeypatch).total() > 0

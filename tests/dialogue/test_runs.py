"""The map of the day, the endless voyage, and words that come round again."""

from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import combinations

import pytest
from rapidfuzz.distance import Levenshtein

from isla_voice.dialogue.state import Moment
from isla_voice.lint.names import LETTERS_PER_DIFFERENCE
from isla_voice.messages import ALL_SETS, Theme
from isla_voice.packs.loading import load_pack
from isla_voice.rules import cards
from isla_voice.rules.components import Level
from isla_voice.table.table import reply_to
from tests.support.sitting import LIBRARY, Sitting
from tests.support.tables import sit

DAY = date(2027, 3, 1).toordinal()


def daily(seed=1, day=DAY, **options):
    return Sitting(
        seed, state={"today": day, **options.pop("state", {})}, variant="daily", **options
    )


def win(sitting):
    while sitting.play_until(Moment.SAIL).play_until(Moment.AGAIN).game.result != "won":
        pass
    return sitting


def standing(sitting):
    return sitting.state.logbook.standing(sitting.state.crew[0])


def test_the_map_of_the_day_follows_from_the_date_and_the_level_alone():
    veteran = win(Sitting(5)).state.logbook
    same = [
        daily(),
        daily(2, language="fr", theme="cinnamon"),
        daily(3, state={"logbook": veteran}),
    ]
    assert len({(it.game, it.state.voyage.theme) for it in same}) == 1
    others = [daily(), daily(level="expert"), daily(day=DAY + 1)]
    assert len({it.game.card for it in others}) == 3


def test_the_first_try_counts_and_its_line_names_nothing():
    sitting = daily().play_until(Moment.AGAIN, memory=False)
    line = reply_to(sitting.reply).progress.day_result
    assert line.endswith("2027-03-01, the normal level: the wrong island. Days in a row: 1.")
    assert "only the first try" in sitting.give("map of the day", "yes")
    assert "your try" not in sitting.play_until(Moment.DECIDE).give("new map")
    assert sitting.play_until(Moment.AGAIN).game.result == "won"
    assert reply_to(sitting.reply).progress.day_result == line
    assert not sitting.play_until(Moment.READY).state.voyage.day


def test_a_run_of_days_lasts_until_one_is_missed():
    sitting = daily().play_until(Moment.AGAIN)
    sitting.state = replace(sitting.state, today=DAY + 1)
    sitting.give("map of the day", "yes")
    earned = standing(sitting.play_until(Moment.AGAIN))
    assert [earned.run_of_days(DAY + days) for days in (1, 2, 3)] == [2, 2, 0]


@pytest.mark.parametrize(("variant", "first"), [("challenge", 4), ("endless", 7)])
def test_giving_up_ends_a_run_at_sea_but_not_in_the_harbour(variant, first):
    sitting = win(Sitting(state={"seeded": False}, crew=1, level="normal", variant=variant))
    sitting.play_until(Moment.SAIL).give("new map")
    assert sitting.game.card.length == first + 1
    assert "Giving up" in sitting.play_until(Moment.DECIDE).give("new map")
    sitting.give("yes")
    assert sitting.game.card.length == first
    assert (standing(sitting).streak, standing(sitting).best_endless) == (1, variant == "endless")


def test_the_endless_list_grows_to_thirty_out_of_all_three_sets():
    rules = LIBRARY.pack_for("en", Theme(None, ALL_SETS)).components.levels[Level.NORMAL]
    runs = [cards.endless(rules, wins, 1) for wins in (0, 10, 23, 99)]
    assert [(it.listed, len({*it.elements})) for it in runs] == [
        (7, 14),
        (17, 34),
        (30, 43),
        (30, 43),
    ]


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_no_two_things_of_the_endless_voyage_sound_alike(language):
    pack = LIBRARY.pack_for(language, Theme(None, ALL_SETS))
    spyglass = cards.endless(pack.components.levels[Level.NORMAL], 99, 1).elements
    for pair in combinations((pack.manners.sound(pack.things[it].bare) for it in spyglass), 2):
        assert Levenshtein.distance(*pair) > max(map(len, pair)) // LETTERS_PER_DIFFERENCE, pair


def test_an_endless_voyage_is_resumed(isla_home):
    _, first = sit(isla_home, "ready", "ready", seed=1, overrides={"variant": "endless"})
    _, second = sit(isla_home, resume=True)
    assert second.table.state.voyage == first.table.state.voyage


def test_hearing_the_things_tells_nothing_of_the_card():
    heard = [Sitting(seed).give("hear the sounds").rpartition(".")[0] for seed in (1, 2)]
    names = [
        [it for it in load_pack().things.values() if it.name in said.lower()] for said in heard
    ]
    assert names[0] == names[1]
    assert len(names[0]) == 15


def test_words_that_a_crew_got_wrong_come_round_more_often(tmp_path, monkeypatch):
    pack = replace(load_pack(), drills=True)
    library = replace(LIBRARY, pack=lambda *_: pack, theme=lambda *_: None)
    monkeypatch.setattr(Sitting, "library", library)
    sitting = Sitting(4, state={"theme": Theme(tmp_path)}).play_until(Moment.AGAIN, memory=False)
    wrong, ended, listed = sitting.game.mistakes, sitting.state, Counter()
    for seed in range(40):
        sitting.state = replace(ended, seed=seed)
        sitting.give("yes")
        listed.update(sitting.game.card.elements)
    others = [times for thing, times in listed.items() if thing not in wrong]
    assert min(listed[thing] for thing in wrong) > 1.5 * sum(others) / len(others)


@pytest.mark.parametrize("variant", ["challenge", "endless"])
def test_joining_a_short_list_at_the_landing_neither_adds_to_a_run_nor_ends_it(variant):
    sitting = Sitting(state={"seeded": False}, players=["Kit"], level="normal", variant=variant)
    win(win(sitting)).give("now it's Bob's turn", "yes")
    sitting.play_until(Moment.LAND).give("Kit is back", "land ho")
    runs = [sitting.state.logbook.standing(it) for it in sitting.state.voyage.crew]
    assert [getattr(it, f"{variant}_wins") for it in runs] == [1, 2]


def test_the_map_of_the_day_may_be_asked_for_before_the_captain_knows_who_it_is(isla_home):
    sit(isla_home, "just play", "new voyage", "yes", overrides={"players": ("Kit",)})
    said, table = sit(isla_home, "map of the day", "yes", "just play")
    assert "Is that you, Kit?" in said
    assert table.table.state.voyage.day

from dataclasses import replace

import pytest

from isla_voice.dialogue.state import Moment
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.records.logbook import EVERYONE, Logbook, OldLogbook, Page, Standing
from isla_voice.records.players import Player
from isla_voice.rules import ranks
from isla_voice.rules.components import Card
from tests.support.sitting import Sitting

MANGO = Player(ids=("mango",), name="Mango", pirate=True)


def with_page(variant="classic", **earned):
    """One player, with a pirate's name, who has already earned this."""
    page = Page(owners=(MANGO.id, EVERYONE), earned=Standing(voyages=1, **earned))
    old = OldLogbook(ids=("old",), pages={"page": page})
    book = Logbook(players=(MANGO,), old=(old,), aboard={"": MANGO.ids})
    return Sitting(state={"logbook": book}, variant=variant, crew=1)


def page(sitting):
    return sitting.state.logbook.standing(sitting.state.crew[0])


def stars(sitting):
    book = sitting.state.logbook
    return [(player.name, book.standing(player).stars) for player in book.players]


def rig(sitting, **changes):
    voyage = sitting.state.voyage
    sitting.state = replace(sitting.state, voyage=voyage.but(game=replace(voyage.game, **changes)))
    return sitting


def finish(sitting, memory=True):
    """With a cannon that cannot miss. Returns what is said at the end."""
    return rig(sitting, die=(True,)).play_until(Moment.AGAIN, memory).said


def throw_back_one_of_the_maps(sitting):
    while sitting.play_until(Moment.DECIDE).game.token not in sitting.game.card.elements:
        sitting.give("throw it back")
    thing = sitting.pack.things[sitting.game.token].the
    sitting.give("throw it back")
    return thing


def test_a_perfect_first_voyage_earns_three_stars_and_a_promotion():
    said = finish(sitting := Sitting())
    assert all(words in said.lower() for words in ("three", "knot twister"))
    assert "Lookout" not in said  # The next rank is named only once it is near.
    assert sitting.logged("stars") == [
        {"event": "stars", "stars": 3, "total": 3, "rank": "knot_twister", "players": {"Mango": 3}}
    ]


def test_a_crew_with_fewer_is_told_what_it_missed_and_how_to_get_three():
    thing = throw_back_one_of_the_maps(sitting := Sitting())
    said = finish(sitting).lower()
    assert all(words in said for words in (thing, "two", "three stars", "one", "knot twister"))
    assert page(sitting).stars == 2


def test_nothing_before_the_landing_depends_on_what_the_map_holds():
    right, wrong = (Sitting().play_until(Moment.SAIL) for _ in range(2))
    others = tuple(set(right.game.elements) - set(right.game.card.elements))
    rig(wrong, card=Card("", others))
    while right.moment is not Moment.LAND:
        lines = (right.right_move(), "where are we", "read the logbook")
        right.give(*lines)
        wrong.give(*lines)
    assert (bool(right.game.missed), bool(wrong.game.missed)) == (False, True)
    assert (right.cues, right.events) == (wrong.cues, wrong.events)


@pytest.mark.parametrize("language", languages_of())
def test_each_rank_has_a_name_and_each_promotion_a_line(language):
    lines = load_pack(language).lines
    assert len({lines[f"rank_{rank}"].wordings for rank in ranks.RANKS}) == len(ranks.RANKS)
    assert all(f"promoted_{rank}" in lines for rank, stars in ranks.RANKS.items() if stars)


def test_past_the_top_rank_a_crew_collects_anchors():
    sitting = with_page(stars=173)
    assert "first golden anchor" in finish(sitting)
    said = sitting.give("read the logbook")
    assert all(words in said for words in ("176 stars", "Legend", "one golden anchor", "24 more"))


def test_each_player_has_their_own_stars_and_challenge():
    sitting = Sitting(players=["Ana", "Ben"], variant="challenge")
    finish(sitting)
    book = {"logbook": sitting.state.logbook, "serial": 100}
    again = Sitting(2, state=book, players=["ben", "ANA"], variant="challenge")
    other = Sitting(2, state=book, players=["Cleo"], variant="challenge")
    assert [len(it.game.card.elements) for it in (again, other)] == [5, 4]
    finish(other)
    said = other.give("read the logbook")
    assert said.index("3 stars for Cleo") < said.index("3 stars for Ana and Ben")
    joined = Sitting(state=book, players=["Dan", "Ana", "Ben"])
    said = joined.give("read the logbook")
    assert all(news in said for news in ("no stars yet for Dan", "3 stars for Ana and Ben"))


def test_pirates_keep_their_stars_in_another_language():
    sitting = Sitting(crew=2).play_until(Moment.DECIDE)
    sitting.give("speak French")
    finish(sitting)
    sitting.give("oui")
    finish(sitting)
    assert [count for _, count in stars(sitting)] == [6, 6]


def test_a_pirate_who_gives_their_name_keeps_their_stars():
    sitting = with_page(stars=20)
    assert "as Mango?" in sitting.give("my name is Mia", "yes")
    assert "20 stars for Mia" in sitting.give("yes", "read the logbook")
    finish(sitting)
    assert stars(sitting) == [("Mia", 23)]


@pytest.mark.parametrize(
    ("lines", "name"), [(["my name is Mia", "yes"], "Mia"), (["one"], "Pickles")]
)
def test_a_crew_that_says_it_is_new_takes_no_stars_from_the_pirates(lines, name):
    sitting = with_page(stars=20)
    sitting.give("new crew", *lines, "just play")
    finish(sitting)
    assert stars(sitting) == [("Mango", 20), (name, 3)]


def test_the_challenge_finishes_with_its_longest_list_and_then_starts_again():
    sitting = with_page("challenge", challenge_wins=7)
    assert "Only the longest list" in finish(sitting)
    sitting.give("yes")
    said = finish(sitting)
    assert "12 things" in said
    assert "finished the challenge" in said
    assert not any(grows in said for grows in sitting.pack.lines["challenge_grows"].wordings)
    assert "challenge has been finished" in sitting.give("read the logbook")
    sitting.give("yes")
    assert (len(sitting.game.card.elements), page(sitting).best_challenge) == (4, 12)


def test_being_sunk_keeps_the_place_in_the_challenge_and_the_wrong_island_keeps_the_best():
    sitting = with_page("challenge", challenge_wins=3, best_challenge=6)
    rig(sitting, die=(False,), spyglass=(1, 1, 1, *sitting.game.elements))
    assert "keep your place" in sitting.play_until(Moment.AGAIN).said
    sitting.give("yes")
    assert len(sitting.game.card.elements) == 7
    assert "list of 6 things" in finish(sitting, memory=False)
    assert page(sitting).challenge_wins == 0


@pytest.mark.parametrize(
    ("variant", "lines"),
    [
        ("classic", ["two", "the challenge"]),
        ("classic", ["the challenge", "two"]),
        ("challenge", ["two"]),
    ],
)
def test_a_crew_that_wants_the_challenge_is_not_offered_easy(variant, lines):
    sitting = Sitting(state={"seeded": False}, variant=variant)
    assert "easy" not in sitting.give(*lines)
    assert sitting.moment is Moment.STORY
    sitting.give("yes")
    assert (sitting.state.voyage.variant, sitting.state.voyage.level) == ("challenge", "normal")


def test_asking_for_easy_leaves_the_challenge():
    sitting = Sitting(variant="challenge")
    sitting.give("easy")
    assert (sitting.state.voyage.variant, sitting.state.voyage.level) == ("classic", "easy")


def test_the_best_challenge_counts_the_tricks_as_the_list_did():
    finish(sitting := Sitting(variant="challenge", level="expert"))
    assert "list of 7 things" in sitting.give("read the logbook")

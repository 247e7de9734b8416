from dataclasses import replace

import pytest

from isla_voice.rules import game as rules
from isla_voice.rules import ranks
from isla_voice.rules.components import Card
from isla_voice.rules.game import Game, Phase

KEEP, BACK = True, False


def voyage(*spyglass, listed="abcd", goal=2):
    return rules.set_sail(Game(1, Card("", tuple(listed)), goal, 1, 3, (True,), spyglass))


def decided(game, *decisions):
    for keep in decisions:
        game = rules.decide(rules.call(game), keep)
    return game


@pytest.mark.parametrize(("missed", "stars"), [("", 3), ("a", 2), ("ab", 1), ("abe", 1)])
def test_each_thing_of_the_map_that_is_thrown_back_costs_a_star_but_never_the_last(missed, stars):
    game = voyage("x", *missed, "c", "d", listed="abcde")
    game = decided(game, BACK, *[BACK] * len(missed), KEEP, KEEP)
    assert (game.stars, rules.land(game).stars, rules.land(game).result) == (0, stars, "won")


def test_a_lost_voyage_earns_none():
    assert rules.land(decided(voyage("a", "x"), KEEP, KEEP)).stars == 0


def test_a_thing_counts_once_though_it_comes_round_and_is_kept():
    game = decided(voyage("a", "b"), KEEP, BACK, BACK, KEEP)
    assert (game.refills, rules.land(game).stars) == (2, 2)


def test_an_undone_decision_does_not_count_even_if_it_refilled_the_spyglass():
    game = rules.undo(decided(voyage("a", "b"), KEEP, BACK))
    assert (game.refills, rules.land(rules.decide(game, KEEP)).stars) == (1, 3)


@pytest.mark.parametrize("second_time", [KEEP, BACK])
def test_an_undo_does_not_forgive_an_earlier_time(second_time):
    game = rules.undo(decided(voyage("a", "b"), KEEP, BACK, second_time))
    assert rules.land(rules.decide(game, KEEP)).stars == 2


def test_throwing_back_at_the_landing_counts_unless_it_is_undone():
    game = rules.throw_back(decided(voyage("a", "b", "c"), KEEP, KEEP), "a")
    assert rules.land(decided(game, KEEP)).stars == 2
    assert rules.land(rules.decide(rules.undo(game), KEEP)).stars == 3


def test_only_a_win_has_stars_whatever_the_phase():
    assert not any(replace(voyage("a"), phase=phase).stars for phase in Phase)


def test_the_stars_to_go_bring_the_next_rank_or_anchor_and_one_fewer_does_not():
    def place(stars):
        return ranks.rank(stars), ranks.anchors(stars)

    for stars in range(260):
        reached = stars + ranks.stars_to_go(stars)
        assert place(stars) == place(reached - 1) != place(reached)
        assert ranks.rank(reached) == (ranks.next_rank(stars) or "legend")

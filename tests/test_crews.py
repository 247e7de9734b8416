import pytest

from isla_voice.crews import MOST_CREWS, Crew, Standing, find, within_limit
from isla_voice.records import Logbook
from isla_voice.settings import LONGEST_NAME
from isla_voice.storage.disk import LARGEST_RECORD


def crew(text):
    """A question mark is a player with a pirate name."""
    names = text.split()
    return Crew(names=[name for name in names if name != "?"], pirates=names.count("?"))


@pytest.mark.parametrize(
    ("first", "later", "same"),
    [
        ("Ana Ben", "BEN ana", True),
        ("Zoë Jo-Ann", "Zoe joann", True),
        ("Ana Ben", "Cleo Ana Ben", True),
        ("Ana Ben Cleo", "Ana Cleo", True),
        ("Ana Ben", "Ana Ben ?", True),
        ("? ?", "? ? ? ? ?", True),
        ("? ?", "?", False),
        ("Ana", "?", False),
        ("?", "Ana", True),
        ("? ?", "Ana Ben Cleo", True),
        ("Ana ?", "Ana Ben", True),
        ("Ana ?", "Ben Cleo", False),
        ("? ?", "Ana", False),
        ("Ana", "Ben", False),
        ("Ana Ben", "Ana", False),
        ("Ana Ben", "Ana Cleo", False),
        ("Ana Ben", "Ana Ben Cleo Dan", False),
        ("🦀", "🐙", False),
    ],
)
def test_who_counts_as_the_same_crew(first, later, same):
    assert bool(find([Standing(crew=crew(first))], crew(later))) == same


def test_a_crews_own_page_comes_before_a_richer_one_that_is_nearly_its_own():
    own, near = Standing(crew=crew("A B"), stars=1), Standing(crew=crew("A B C"), stars=9)
    assert find([own, near], crew("B A")) is own


def test_a_stream_of_strangers_never_pushes_out_a_crew_with_more_stars():
    pages = (family := Standing(crew=crew("Ana Ben"), stars=40),)
    for number in range(2 * MOST_CREWS):
        latest = Standing(crew=crew(f"Guest{number}"), stars=3 * (number < MOST_CREWS))
        pages = within_limit([*pages, latest])
        assert pages[-1] is latest
    assert (len(pages), pages[0]) == (MOST_CREWS, family)


def test_the_fullest_logbook_can_still_be_read():
    page = Standing(crew=Crew(names=["🦀" * LONGEST_NAME] * 8))
    assert len(Logbook(crews=[page] * MOST_CREWS).as_file().encode()) < LARGEST_RECORD / 2


def test_new_visitors_do_not_inherit_the_rank_of_strangers_with_pirate_names():
    named = Standing(crew=crew("Cleo Dan"), stars=5)
    book = Logbook(crews=[named, Standing(crew=crew("? ?"), stars=9)])
    assert book.for_new_crew().crews == (named,)

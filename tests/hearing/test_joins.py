import pytest

from isla_voice.hearing.joins import Join, Talk
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.packs.loading import load_pack

BOOK = Phrasebook.of(load_pack())


def place(transcript, ends_talk=False):
    def is_command(words):
        return BOOK.sound(words) == BOOK.sound("we'll keep it on board")

    return Talk(transcript, BOOK).place_of(["keep it"], is_command, ends_talk)


@pytest.mark.parametrize(
    ("transcript", "before", "after"),
    [
        ("Keep it!", Join.WORDLESS, Join.WORDLESS),
        ("I don't know. Keep it!", Join.NEW_SENTENCE, Join.WORDLESS),
        ("Don't. Keep it.", Join.DOUBT, Join.WORDLESS),
        ("I don't think we... keep it.", Join.DOUBT, Join.WORDLESS),
        ("Dad wants to keep it for later.", Join.DOUBT, Join.RUN_ON),
        ("If that one was on the old list, keep it.", Join.DOUBT, Join.WORDLESS),
        ("Dad wants to. Keep it.", Join.DOUBT, Join.WORDLESS),
        ("I remember that one, keep it", Join.PAUSE, Join.WORDLESS),
        ("I don't think so. Okay, keep it, captains.", Join.NEW_SENTENCE, Join.WORDLESS),
        ("Keep it. Or not.", Join.WORDLESS, Join.DOUBT),
        ("Heep it. Are you mad?", Join.WORDLESS, Join.QUESTION),
        ("Was it there? We'll keep it on board.", Join.NEW_SENTENCE, Join.WORDLESS),
        ("It was there, we'll keep it on board.", Join.PAUSE, Join.WORDLESS),
    ],
)
def test_the_words_around_a_command(transcript, before, after):
    found = place(transcript)
    assert (found.before, found.after) == (before, after)


def test_a_command_that_is_not_written_has_no_place():
    assert place("The bridge is being painted.") is None


def test_of_two_sayings_the_last_counts_only_if_nobody_speaks_after_it():
    transcript = "I never said keep it. Keep it."
    assert place(transcript, ends_talk=True).before is Join.NEW_SENTENCE
    assert place(transcript).before is Join.DOUBT

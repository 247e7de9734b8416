"""How the Captain puts things: to whom, by which name, and how often the same way."""

import re

import pytest

from isla_voice.dialogue.moments import Moment
from isla_voice.language.wording import addressed, forms
from isla_voice.messages import Command
from tests.support.sitting import Sitting

PLURAL = {
    "fr": r"\b(vous|votre|vos|dites|faites|(?!nez|chez|assez)\w+ez)\b",
    "es": r"\b(os|vosotros|vuestr\w+|sois|\w+[áé]is|\w+steis"
    r"|(?!\w+[dt]ad\b|red\b)\w+[aei]d(l[oa]|me)?)\b",
}
HELP = [Command(intent) for intent in ("help", "more_help", "rules", "settings", "status")]


def narration(language, crew):
    """Leaves out the story, whose characters talk to one another."""
    sitting = Sitting(language=language, crew=crew, narration="brief")
    while sitting.moment is not Moment.LAND:
        sitting.give(*HELP, Command("pause"), Command("resume"), sitting.right_move())
    return " ".join(line for line in sitting.transcript if line[0] != ">").lower()


@pytest.mark.parametrize("language", PLURAL)
def test_one_player_is_addressed_in_the_singular_and_a_crew_in_the_plural(language):
    alone, together = narration(language, 1), narration(language, 3)
    assert not re.findall(PLURAL[language], alone)
    assert len(re.findall(PLURAL[language], together)) > 50
    assert not re.findall(r"[{|}]|\bdis? «", together)


def test_the_words_for_a_crew_are_chosen_by_its_size():
    assert [addressed("{Dis|Dites} {thing}", size) for size in (1, 2)] == [
        "Dis {thing}",
        "Dites {thing}",
    ]
    assert forms("{a|b}", "c") == ["a", "b", "c"]


def test_a_name_that_looks_like_a_choice_of_words_stays_a_name():
    assert "{a|b}" in Sitting(players=["{a|b}", "Ben"]).said


def test_only_those_with_no_name_get_a_pirate_name():
    said = Sitting(players=["Zoë", "Ben"], crew=3).said
    assert "Aboard today: Zoë and Ben. And one more, who needs a pirate name: Mango." in said


@pytest.mark.parametrize("moment", [Moment.READY, Moment.SAIL, Moment.DECIDE, Moment.AGAIN])
def test_a_second_reading_asked_for_too_late_is_promised_for_the_next_map(moment):
    said = Sitting().play_until(moment).give("read it twice")
    assert ("starts with the next map" in said) == (moment in (Moment.SAIL, Moment.DECIDE))

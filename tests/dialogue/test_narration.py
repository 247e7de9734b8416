"""How the Captain puts things: to whom, by which name, and how often the same way."""

import re
from collections import Counter

import pytest

from isla_voice.dialogue.state import Moment, Venue
from isla_voice.language.wording import addressed, forms, joined, sentences
from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack
from isla_voice.records.logbook import Logbook
from tests.support.sitting import Sitting

PLURAL = {
    "fr": r"\b(vous|votre|vos|dites|faites|(?!nez|chez|assez)\w+ez)\b",
    "es": r"\b(ustedes|digan|díganme\w*|quieran|quieren|griten|prueben|piensen)\b",
}
HELP = [Command(intent) for intent in ("help", "more_help", "rules", "settings", "status")]


def narration(language, crew):
    """Leaves out the story, whose characters talk to one another."""
    sitting = Sitting(language=language, crew=crew, narration="brief")
    for moment in (Moment.READY, Moment.ISLAND, Moment.DECIDE, Moment.LAND, Moment.AGAIN):
        sitting.play_until(moment).give(*HELP, Command("pause"), Command("resume"))
    ending = addressed(sitting.pack.stories[sitting.state.voyage.story].won, crew)
    return " ".join(it for it in sitting.transcript if it[0] != ">" and it != ending).lower()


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


@pytest.mark.parametrize(("language", "sittings"), [("en", 1), ("en", 10), ("fr", 10), ("es", 5)])
def test_no_glimpse_comes_more_than_five_times_in_ten_voyages(language, sittings):
    book, heard = Logbook(), Counter()
    for seed in range(sittings):
        state = {"seeded": False, "logbook": Logbook.model_validate_json(book.model_dump_json())}
        sitting = Sitting(seed, Venue.ALOUD, state, language=language, crew=2, level="normal")
        for _ in range(10 // sittings):
            sitting.play_until(Moment.READY).play_until(Moment.AGAIN)
        book = sitting.state.logbook
        heard.update(sitting.transcript)
    lines = [sitting.pack.lines[f"glimpse_{kind}"] for kind in ("island", "flag")]
    times = [heard[text] for line in lines for text in forms(*line.wordings)]
    assert book.standing().voyages == 10
    assert sum(times) > 100
    assert max(times) <= 5


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_a_crew_is_never_left_with_a_yes_or_no_question(language):
    """Each wording ends with both decisions, with an open question, or with none."""
    either_or = {"en": ", or |^What|^Well", "fr": ", ou |^Que|^Alors", "es": ", o |^¿Qué"}[language]
    lines = load_pack(language).lines
    for line in ("ask_decide", "ask_decide_plainly", "contested"):
        for last in (sentences(text)[-1] for text in lines[line].wordings):
            assert re.search(either_or, last) or not last.endswith("?"), last


def test_spanish_names_are_joined_by_the_sound_of_the_last():
    crews = [["Ana", name] for name in ("Ben", "Inés", "Hilda", "Iago")]
    assert [joined(load_pack("es"), crew) for crew in crews] == [
        *("Ana y Ben", "Ana e Inés", "Ana e Hilda", "Ana y Iago")
    ]


def test_a_crew_that_stays_at_its_level_is_not_nagged():
    sitting = Sitting(level="easy", state={"seeded": False}, crew=1)
    suggested = []
    while sitting.state.logbook.standing().streak < 7:
        said = sitting.play_until(Moment.READY).play_until(Moment.AGAIN).said
        suggested += [sitting.state.logbook.standing().streak] if '"normal"' in said else []
    assert suggested == [2, 7]

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.hearing.clips import DEBATE
from isla_voice.hearing.listener import prompt_for
from isla_voice.hearing.stakes import opposes
from isla_voice.hearing.verdict import against_debate, judge, judge_window
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, NearMiss, Opinion, PromptKind, Signal, Topic
from isla_voice.packs.loading import load_pack
from isla_voice.ports.speech import Recognition

BOOK = Phrasebook.of(load_pack())
LIVE = ("keep", "discard", "yes", "no", "undo", "under_attack")
KEEP = Command("keep")
DECIDING = replace(prompt_for(["keep", "discard"]), topics=(Topic.DECIDE, Topic.DEBATE))


def verdict(transcript, scores=None, own_score=1.0):
    return judge(Recognition(transcript, scores or {}, own_score), BOOK, prompt_for(LIVE, False))


def test_a_transcript_that_is_a_command_needs_no_phrase_scored():
    assert verdict("Okay Captain, keep it, keep it!") == KEEP


@pytest.mark.parametrize(
    ("score", "expected"), [(0.1, KEEP), (-1, NearMiss(KEEP)), (-2, Signal.TALK)]
)
def test_the_score_decides_between_command_near_miss_and_talk(score, expected):
    assert verdict("Keep it.", own_score=score) == expected


@pytest.mark.parametrize(
    ("phrase", "score", "expected"),
    [
        ("keep it", 3, KEEP),
        ("keep it", 2, NearMiss(KEEP)),
        ("keep it", 0.5, Signal.TALK),
        ("stash that one", 5.5, NearMiss(KEEP)),
        ("stash that one", 8, KEEP),
    ],
)
def test_a_move_that_the_transcript_does_not_spell_must_sound_clearer(phrase, score, expected):
    assert judge(Recognition("He bet on.", {phrase: score}), BOOK, DECIDING) == expected


@pytest.mark.parametrize(("opposite", "expected"), [(-3, KEEP), (2, NearMiss(KEEP))])
def test_an_unspelt_decision_must_fit_far_better_than_the_opposite(opposite, expected):
    heard = Recognition("He bet on.", {"keep it": 4, "throw it back": opposite})
    assert judge(heard, BOOK, DECIDING) == expected


def test_the_opposite_counts_even_where_the_transcript_rules_it_out():
    heard = Recognition("Keep it, row a bag.", {"keep it": 9, "no, throw it back": 8})
    assert not isinstance(judge(heard, BOOK, DECIDING), Command)


def test_a_very_short_decision_needs_as_much_as_a_longer_one():
    assert judge(Recognition("Then at.", {"bin it": 4}), BOOK, DECIDING) == NearMiss(
        Command("discard")
    )


def test_an_unspelt_opinion_must_sound_clear_to_earn_a_question():
    faint, clear = (Recognition("That's a lot.", {"that was on it": each}) for each in (2, 6))
    assert judge(faint, BOOK, DECIDING) == Signal.TALK
    assert judge(clear, BOOK, DECIDING) == Opinion(KEEP)


def test_in_a_window_a_set_phrase_needs_as_much_as_any_other_wording():
    heard = Recognition("The pack.", {"throw it back": 5.5})
    assert judge(heard, BOOK, DECIDING) == Command("discard")
    assert judge_window(heard, BOOK, DECIDING) == NearMiss(Command("discard"))


@pytest.mark.parametrize(
    "transcript", ["Let's not throw it back.", "Shall we throw it back?", "Never throw it back."]
)
def test_no_hint_hides_a_doubt_of_a_decision(transcript):
    scores = {"no, let's throw it back": 20, "well, throw it back": 20, "no, throw it back": 20}
    assert not isinstance(judge(Recognition(transcript, scores), BOOK, DECIDING), Command)


def test_a_filler_alone_is_not_the_wording_that_holds_it():
    heard = Recognition("Please.", {"easy, please": 9})
    assert judge(heard, BOOK, prompt_for(["level"])) == Signal.TALK


def test_a_window_that_spells_an_answer_is_not_cut_down_to_a_shorter_one():
    heard = Recognition("Let's play on easy.", {"let's play": 9}, 5)
    prompt = replace(prompt_for(["level"]), listens=("level", "just_play"), invites=("just_play",))
    assert judge_window(heard, BOOK, prompt) == Command("level", "easy")


def test_two_commands_that_fit_almost_equally_are_asked_about():
    assert verdict("Hm.", {"keep it": 5, "throw it back": 4.5}) == NearMiss(KEEP)
    assert verdict("Hm.", {"keep it": 5, "keep": 4.5}) == KEEP


def test_a_question_mark_counts_against_a_decision_or_a_reworded_call():
    assert verdict("Keep it?") == NearMiss(KEEP)
    assert verdict("Yes?") == Command("yes")
    assert verdict("We are under attack?") == Command("under_attack")
    asked = verdict("Are we under attack?", {"we are under attack": 3})
    assert asked == NearMiss(Command("under_attack"))


def test_an_undo_that_is_spelt_quite_otherwise_must_sound_clearer():
    assert verdict("Woof, woof.", {"undo that": 2.5}) == Signal.TALK
    assert verdict("Woof, woof.", {"undo that": 5}) == Command("undo")


def test_a_word_said_alone_may_be_written_as_its_neighbour():
    assert verdict("Now.", {"no": 1.5}) == Command("no")
    assert verdict("You.", {"yes": 1.5}) == Signal.TALK


def test_an_address_alone_decides_nothing():
    scores = {"keep it, Captain": 9}
    assert judge(Recognition("Captain", scores), BOOK, DECIDING) == Signal.TALK
    assert judge(Recognition("He bet, Captain", scores), BOOK, DECIDING) == KEEP


def test_a_faint_yes_does_not_start_the_list():
    yes, asking = Command("yes"), prompt_for(["yes", "no"])
    faint, clear = (Recognition("Yes.", {}, score) for score in (0.5, 2.5))
    ready = replace(asking, kind=PromptKind.READY)
    assert judge(faint, BOOK, ready) == NearMiss(yes)
    assert judge(faint, BOOK, asking) == judge(clear, BOOK, ready) == yes


def test_an_untaught_wording_is_confirmed_before_it_starts_the_list():
    ready, prompt = Command("ready"), prompt_for(["ready"])
    assert judge(Recognition("Ready.", {}, 2), BOOK, prompt) == ready
    assert judge(Recognition("Go on!", {}, 5), BOOK, prompt) == NearMiss(ready, well_heard=True)
    assert judge(Recognition("Ready to go!", {}, 2), BOOK, prompt) == NearMiss(ready)
    assert judge(Recognition("Ready to go!", {}, 5), BOOK, prompt) == ready


def test_only_the_other_decision_opposes_a_decision():
    assert opposes(NearMiss(Command("discard"), well_heard=True), KEEP)
    assert not any(opposes(each, KEEP) for each in (NearMiss(KEEP), Command("yes"), Signal.TALK))


def test_a_doubt_that_is_part_of_the_phrase_is_no_doubt():
    assert verdict("on do that", {"undo that": 4}) == Command("undo")


def test_a_misheard_command_among_fillers_is_a_near_miss():
    assert verdict("Okay Captain, throw it bag.") == NearMiss(Command("discard"))


@pytest.mark.parametrize(
    ("transcript", "expected"),
    [
        ("We are under attack! Get the cannon, Ben.", Command("under_attack")),
        ("Hang on Ben, pause, I need a drink.", Command("pause")),
        ("Stop, you are kicking me.", Signal.TALK),
        ("Keep it, said the old man.", Signal.TALK),
    ],
)
def test_only_a_call_or_the_taught_pause_counts_as_one_clause_of_talk(transcript, expected):
    prompt = prompt_for([*LIVE, "pause"], expected=False)
    assert judge(Recognition(transcript, {}), BOOK, prompt) == expected


def test_a_short_everyday_answer_must_be_clearer_than_a_taught_one():
    prompt = prompt_for(["yes", "no"])
    assert judge(Recognition("Yes.", {}, 1), BOOK, prompt) == Command("yes")
    assert judge(Recognition("Fine.", {}, 3), BOOK, prompt) == NearMiss(Command("yes"))
    assert judge(Recognition("Fine.", {}, 4), BOOK, prompt) == Command("yes")
    assert judge_window(Recognition("Fine.", {}, 3), BOOK, prompt) == Signal.TALK


def test_in_a_window_only_a_harmless_command_outlives_a_stray_word_or_a_poor_spelling():
    def in_window(transcript, scores):
        return judge_window(Recognition(transcript, scores), BOOK, prompt_for(LIVE, False))

    assert in_window("The undo that", {"undo that": 9}) == Signal.TALK
    assert in_window("He bet.", {"keep it": 1}) == Signal.TALK
    call = in_window("And we are under attack it", {"we are under attack": 9})
    assert call == Command("under_attack")


def test_an_everyday_wording_is_heard_by_its_sound_only_where_it_is_asked_for():
    heard = Recognition("Lend a hoy", {"land ahoy": 4})
    assert judge(heard, BOOK, prompt_for(["island_in_sight"])) == Command("island_in_sight")
    assert judge(heard, BOOK, DECIDING) == Signal.TALK


def test_a_decision_is_asked_about_if_a_question_sounds_as_likely():
    heard = Recognition("So we keep it!", {"we keep it": 4}, 9)
    for question, expected in ((4.5, NearMiss(KEEP, well_heard=True)), (1, KEEP)):
        debate = Recognition(heard.transcript, {"should we keep it?": question})
        assert against_debate(KEEP, heard, debate) == expected


def test_a_question_that_only_adds_words_to_a_clear_decision_is_no_rival():
    debate = Recognition("Keep it.", {"do we keep it?": 7.5})
    assert against_debate(KEEP, Recognition("Keep it.", {}, 12), debate) == KEEP


def test_no_line_of_debate_moves_the_boat_however_well_the_taught_phrases_score():
    holding = [line for line in DEBATE if "keep it" in line or "throw it back" in line]
    assert len(holding) > 50
    for line in holding:
        phrase = "keep it" if "keep it" in line else "throw it back"
        assert verdict(line, {phrase: 20}) == Signal.TALK, line


@given(st.text(), st.dictionaries(st.sampled_from(list(BOOK.phrases(LIVE))), st.floats(-50, -0.1)))
def test_nothing_that_scores_below_zero_is_acted_on(transcript, scores):
    assert not isinstance(verdict(transcript, scores, own_score=-0.1), Command)

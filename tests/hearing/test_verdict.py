from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.hearing.clips import DEBATE
from isla_voice.engines.listening import open_network
from isla_voice.hearing.listener import prompt_for
from isla_voice.hearing.meaning import Moment
from isla_voice.hearing.verdict import Evidence
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.spelling import letters
from isla_voice.messages import Command, NearMiss, Opinion, PromptKind, Signal, Topic
from isla_voice.packs.loading import load_pack
from isla_voice.ports.speech import Recognition

PACK = load_pack()
BOOK = Phrasebook.of(PACK)
TRAINED = frozenset(map(letters, ["keep it", "we keep it", "throw it back", "yes", "no"]))
WEIGHTS = open_network().weights
LIVE = prompt_for(["keep", "discard", "yes", "no", "undo", "under_attack", "pause"], False)
DECIDING = replace(LIVE, expects=("keep", "discard"), topics=(Topic.DECIDE, Topic.DEBATE))
AMID_TALK = Evidence(Moment(BOOK, DECIDING, in_talk=True), TRAINED, WEIGHTS)
KEEP, DISCARD, YES, ATTACK = map(Command, ("keep", "discard", "yes", "under_attack"))


def verdict(
    network=(), transcript="", phrases=(), sure=0.99, prompt=DECIDING, book=BOOK, said="", **turn
):
    """`said` is the wording that the lexicon read."""
    evidence = Evidence(Moment(book, prompt, **turn), TRAINED, WEIGHTS)
    evidence = evidence.of_network(dict(network), dict.fromkeys(network if said else (), said))
    evidence = evidence.of_recogniser(Recognition(transcript, dict(phrases), sure))
    return evidence.vetoed_by(transcript).verdict(transcript)


@pytest.mark.parametrize(
    ("chance", "decision", "call"),
    [(0.9, KEEP, ATTACK), (0.6, NearMiss(KEEP), ATTACK), (0.2, Signal.TALK, Signal.TALK)],
)
def test_the_chance_that_it_takes_to_act_follows_the_stake(chance, decision, call):
    assert verdict({"keep it": chance}) == decision
    assert verdict({"pirates": chance}, prompt=prompt_for(["under_attack"])) == call


def test_the_wordings_of_one_command_add_up():
    assert verdict({"keep it": 0.45, "we keep it": 0.45}) == KEEP


def test_a_phrase_means_what_the_question_and_the_family_make_it():
    assert verdict({"land ho": 0.99}, prompt=prompt_for(["land"])) == Command("land")
    calling = prompt_for(["island_in_sight"])
    assert verdict({"land ho": 0.99}, prompt=calling) == Command("island_in_sight")
    assert verdict({"smart mirror": 0.99}) == Signal.TALK
    own = Phrasebook.of(PACK, {"keep": ["Smart mirror"]})
    assert verdict({"smart mirror": 0.99}, book=own) == KEEP


def test_two_unsure_witnesses_make_a_sure_one():
    assert verdict({"keep it": 0.75}) == verdict({}, "He bet.", {"keep it": 0.9}) == NearMiss(KEEP)
    assert verdict({"keep it": 0.75}, "He bet.", {"keep it": 0.9}) == KEEP


def test_a_transcript_is_enough_where_the_network_knows_no_such_wording():
    assert verdict({}, "Okay Captain, hang on to that one!", sure=0.97) == KEEP
    assert verdict({}, "We keep it.", sure=0.9) == NearMiss(KEEP)


def test_witnesses_of_opposite_decisions_move_nothing():
    assert isinstance(verdict({"keep it": 0.97}, "Throw it back."), NearMiss)


@pytest.mark.parametrize(
    "transcript",
    ["Keep it?", "Don't keep it.", "Should we keep it?", "Keep it. Or not.", "Keep it in mind."],
)
def test_the_transcript_vetoes_a_likely_decision(transcript):
    assert not isinstance(verdict({"keep it": 0.97}, transcript, sure=0.5), Command)


def test_a_sentence_that_goes_on_after_a_comma_is_asked_about():
    assert verdict({"keep it": 0.9}, "Keep it, you must be joking.") == NearMiss(KEEP)
    assert verdict({"keep it": 0.9}, "Keep it. You must be joking.") == KEEP


@pytest.mark.parametrize("transcript", ["Okay, keep it!", "Was it there? Keep it.", "Thank you."])
def test_fillers_a_finished_sentence_and_other_words_veto_nothing(transcript):
    assert verdict({"keep it": 0.97}, transcript) == KEEP


def test_a_question_mark_counts_only_against_a_decision():
    assert verdict({"yes": 0.9}, "Yes?", prompt=prompt_for(["yes"])) == YES
    assert verdict({}, "We are under attack?") == ATTACK


def test_a_faint_yes_does_not_start_the_list():
    asking = prompt_for(["yes", "no"])
    assert verdict({"yes": 0.8}, prompt=asking) == YES
    assert verdict({"yes": 0.8}, prompt=replace(asking, kind=PromptKind.READY)) == NearMiss(YES)


def test_an_untaught_wording_is_confirmed_before_it_starts_the_list():
    heard = verdict({"let's go": 0.999}, prompt=prompt_for(["ready"]))
    assert heard == NearMiss(Command("ready"), well_heard=True)


def test_a_short_everyday_answer_must_be_clearer_than_a_taught_one():
    prompt = prompt_for(["yes", "no"])
    assert verdict({}, "Aye aye.", sure=0.9, prompt=prompt) == YES
    assert verdict({}, "Fine.", sure=0.9, prompt=prompt) == NearMiss(YES)


def test_a_view_is_passed_on_as_one():
    assert verdict({}, "That was on it.") == Opinion(KEEP)


def test_in_the_midst_of_talk_a_common_word_counts_only_where_it_is_asked_for():
    assert verdict({"yes": 0.999}) == YES
    assert verdict({"yes": 0.999}, in_talk=True) == Signal.TALK
    assert verdict({"yes": 0.999}, in_talk=True, prompt=prompt_for(["yes"])) == YES
    assert verdict({"undo that": 0.99}, in_talk=True) == Command("undo")


@pytest.mark.parametrize(
    ("transcript", "expected"),
    [
        ("We are under attack! Get the cannon, Ben.", ATTACK),
        ("Hang on Ben, pause, I need a drink.", Command("pause")),
        ("Stop, you are kicking me.", Signal.TALK),
        ("Keep it, said the old man.", Signal.TALK),
    ],
)
def test_only_a_call_or_the_taught_pause_counts_as_one_clause_of_talk(transcript, expected):
    assert verdict({}, transcript, prompt=LIVE) == expected


@pytest.mark.parametrize(
    ("transcript", "called"), [("big sea monster", True), ("no sea monster", False)]
)
def test_a_call_outlives_one_harmless_word_where_nothing_marks_its_clause(transcript, called):
    own = Phrasebook.of(PACK, {"under_attack": ["sea monster"], "keep": ["sea biscuit"]})
    assert (verdict({}, transcript, {"sea monster": 0.99}, 0, LIVE, own) == ATTACK) == called
    assert verdict({}, "big sea biscuit", {"sea biscuit": 0.99}, 0, book=own) == Signal.TALK


def test_a_decision_that_ends_a_longer_turn_earns_the_question():
    assert verdict({}, "Where is my shoe? Throw it back.") == NearMiss(DISCARD)


@pytest.mark.parametrize(("awaited", "called"), [(True, True), (False, False)])
def test_a_doubtful_wording_of_a_call_counts_only_where_the_call_is_awaited(awaited, called):
    prompt = replace(prompt_for(["under_attack"], expected=awaited), topics=(Topic.LINE,))
    heard = verdict({}, "I need a tissue, pirates are coming", prompt=prompt)
    assert (heard == ATTACK) == called


def test_no_line_of_debate_moves_the_boat_however_well_the_taught_phrases_fit():
    holding = [line for line in DEBATE if "keep it" in line or "throw it back" in line]
    assert len(holding) > 50
    for line in holding:
        phrase = "keep it" if "keep it" in line else "throw it back"
        assert verdict({}, line, {phrase: 1}, prompt=LIVE) == Signal.TALK, line


_FAINT = st.dictionaries(
    st.sampled_from(list(BOOK.phrases(LIVE.listens))), st.floats(0, 0.2), max_size=2
)


@given(_FAINT, st.text(), _FAINT)
def test_nothing_that_both_witnesses_doubt_is_acted_on(network, transcript, phrases):
    assert not isinstance(verdict(network, transcript, phrases, sure=0.2), Command)


@pytest.mark.parametrize(
    ("around", "moves"),
    [
        ("It was there. Keep it.", True),
        ("So keep it", True),
        ("Thank you.", True),  # The recogniser followed another voice.
        ("You always want to. Keep it.", False),
        ("We shouldn't keep it.", False),
        ("The neighbours keep it.", False),
        ("We should not keep it.", False),
        ("Keep it only if you want", False),
    ],
)
def test_amid_talk_the_words_that_lead_into_a_move_or_doubt_it_stop_it(around, moves):
    evidence = AMID_TALK.of_network({"keep it": 0.6})
    evidence = evidence.of_recogniser(Recognition("Keep it.", {}, 0.999))
    assert (evidence.vetoed_by(around).verdict("Keep it.") == KEEP) == moves


def test_a_wording_that_the_network_knows_still_means_what_it_would_if_typed():
    own = Phrasebook.of(PACK, {"discard": ["Bag it"]})
    assert verdict({"we'll take it": 0.97}, "Bag it.", book=own, said="bag it") == DISCARD
    assert verdict({"keep that one": 0.97}, "I want to keep it.") == Opinion(KEEP)
    landing = prompt_for(["land"])
    heard = verdict(
        {"let's land": 0.97}, "Get off the boat.", prompt=landing, said="get off the boat"
    )
    assert heard == BOOK.understand("get off the boat", landing) != Command("land")


def test_a_description_for_the_secret_spyglass_moves_nothing():
    describing = replace(DECIDING, topics=(Topic.DESCRIBING, *DECIDING.topics))
    heard = verdict(
        {"get rid of it": 0.97}, "Into the sea.", prompt=describing, said="into the sea"
    )
    assert not isinstance(heard, Command)


def test_naming_another_thing_does_not_move_the_one_in_view():
    heard = {"throw that one back": 0.99}, "Throw the volcano back."
    assert verdict(*heard, prompt=replace(DECIDING, in_view="volcano")) == DISCARD
    assert verdict(*heard, prompt=replace(DECIDING, in_view="raft")) == NearMiss(DISCARD)


def test_the_talk_around_a_turn_vetoes_it_though_nothing_was_written_for_the_turn():
    evidence = AMID_TALK.of_network({"keep it": 0.97})
    evidence = evidence.of_recogniser(Recognition("", {}))
    assert evidence.vetoed_by("should we keep it or not").verdict("") == Signal.TALK


@pytest.mark.parametrize(
    "around", ["Don't keep it.", "Should we keep it or not.", "Keep it, or not."]
)
def test_a_doubt_stops_a_move_however_sure_the_network_is(around):
    evidence = AMID_TALK.of_network({"keep it": 1}).of_recogniser(Recognition("Keep it.", {}))
    assert evidence.vetoed_by(around).verdict() != KEEP


def test_a_family_s_own_word_is_not_given_the_meaning_of_a_faint_label():
    own = Phrasebook.of(PACK, {"discard": ["bag it"]})
    evidence = Evidence(Moment(own, DECIDING), TRAINED, WEIGHTS).of_network(
        {"yes": 0.3, "no": 0.3, "we'll take it": 0.2}, {"we'll take it": "bag it"}
    )
    assert evidence.of_recogniser(Recognition("bag it", {})).verdict() != KEEP


def test_what_the_recogniser_alone_half_hears_yields_to_a_sure_network():
    assert verdict({}, "Undo.", sure=0.9) == NearMiss(Command("undo"))
    assert verdict({"keep it": 1}, "Undo.", sure=0.9) == KEEP


def test_a_decision_is_less_likely_if_the_same_person_may_be_going_on():
    heard = Recognition("Keep it.", {})
    other, same = (
        replace(AMID_TALK, apart=(1, after)).of_network({"keep it": 0.6}).of_recogniser(heard)
        for after in (0.99, 0.1)
    )
    assert (other.verdict(), same.verdict()) == (KEEP, NearMiss(KEEP))

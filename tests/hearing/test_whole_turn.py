from dataclasses import replace

import pytest

from isla_voice.hearing.listener import prompt_for
from isla_voice.hearing.track import analyse
from isla_voice.hearing.turns import Side, Surroundings
from isla_voice.hearing.whole_turn import Claim, WholeTurn, last_words
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, NearMiss, Signal, Topic
from isla_voice.packs.loading import load_pack
from tests.support.humming import hum

BOOK = Phrasebook.of(load_pack())
KEEP, DISCARD, YES = map(Command, ("keep", "discard", "yes"))
DECIDING = replace(prompt_for(["keep", "discard"]), topics=(Topic.DECIDE, Topic.DEBATE))
VOICE = analyse(hum(120))
NOBODY, SAME, ANOTHER = VOICE[:0], analyse(hum(120, seed=1)), analyse(hum(290))
KEEP_IT = Claim(KEEP, "Keep it.", "Keep it.", 5)


def verdict(claim, transcript, before=NOBODY, after=NOBODY, prompt=DECIDING):
    around = Surroundings(VOICE, Side(before, paused=True), Side(after, paused=True), hum(120))
    return WholeTurn(claim, around, BOOK, prompt).given(transcript)


def test_a_doubt_belongs_to_the_decision_unless_another_voice_had_it():
    assert verdict(KEEP_IT, "Don't. Keep it.", before=SAME) == Signal.TALK
    assert verdict(KEEP_IT, "Don't. Keep it.", before=ANOTHER) == KEEP


@pytest.mark.parametrize("transcript", ["Do we keep it?", "Keep it down.", "Keep it?"])
def test_words_that_the_window_missed_earn_a_question(transcript):
    assert verdict(KEEP_IT, transcript) == NearMiss(KEEP)


def test_the_wider_transcript_wins_a_dispute_over_the_decision():
    claim = Claim(KEEP, "keep that one", "He's that one.", 9)
    assert verdict(claim, "Leave that one.") == NearMiss(DISCARD)


@pytest.mark.parametrize("intent", ["keep", "land", "ready"])
def test_a_move_that_no_transcript_spells_needs_a_very_good_score(intent):
    command, prompt = Command(intent), prompt_for([intent])
    claim = Claim(command, BOOK.wordings(command)[0], "I am not a doctor.", 9)
    assert verdict(claim, "Not bad.", prompt=prompt) == NearMiss(command)
    assert verdict(replace(claim, score=15), "Not bad.", prompt=prompt) == command


def test_a_yes_counts_before_another_voice_but_not_as_the_start_of_a_sentence():
    claim, prompt = Claim(YES, "Yes.", "Yes.", 3), prompt_for(["yes", "no"])
    assert verdict(claim, "Yes. I need a drink.", after=ANOTHER, prompt=prompt) == YES
    assert verdict(claim, "Yes, it is raining.", after=SAME, prompt=prompt) == Signal.TALK


def test_the_start_of_a_longer_answer_is_no_command():
    prompt = replace(prompt_for(["level"]), invites=("just_play",))
    prompt = replace(prompt, listens=("level", "just_play"))
    claim = Claim(Command("just_play"), "Let's start.", "Let's start.", 6)
    assert verdict(claim, "Let's start on easy.", prompt=prompt) == Signal.TALK


def test_a_pause_counts_whatever_follows_but_not_at_the_end_of_a_sentence():
    claim = Claim(Command("pause"), "Pause.", "Pause.", 6, urgent=True)
    prompt = replace(DECIDING, listens=("keep", "discard", "pause"))
    assert verdict(claim, "Pause I need a drink.", prompt=prompt) == claim.command
    assert verdict(claim, "There was a pause.", before=SAME, prompt=prompt) == Signal.TALK


@pytest.mark.parametrize(
    ("transcript", "found"),
    [
        ("I can't remember. Keep it.", True),
        ("I can't remember. Keep it. Keep it!", True),
        ("I can't remember. Keep it. Keep it?", False),
        ("I don't think we should. Keep it.", False),
        ("Don't keep it. Keep it.", False),
        ("Keep it. I can't remember.", False),
        ("", False),
    ],
)
def test_an_answer_may_be_the_last_sentence_of_other_talk(transcript, found):
    claim = last_words(transcript, BOOK, DECIDING)
    assert (claim and claim.command) == (KEEP if found else None)

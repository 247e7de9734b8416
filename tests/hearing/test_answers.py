from isla_voice.hearing.answers import Answers
from isla_voice.hearing.decoding import Heard
from isla_voice.hearing.track import Span
from isla_voice.messages import Command, NearMiss

KEEP = Command("keep")


def having_answered(verdict):
    answers = Answers(gap=25)
    assert answers.give(Heard(verdict, "", Span(100, 120)))
    return answers


def test_another_cut_of_an_obeyed_command_brings_no_question():
    assert having_answered(KEEP).give(Heard(NearMiss(KEEP), "", Span(102, 140))) == []


def test_the_rest_of_an_alarm_does_not_fire_the_cannon():
    alarm, fire = Command("under_attack"), Command("fire")
    rest = Heard(fire, "The pirates are coming!", Span(125, 160), wording="shoot the pirates")
    assert having_answered(alarm).give(rest) == []
    assert having_answered(alarm).give(Heard(fire, "Fire!", Span(125, 160), wording="Fire!"))


def test_an_obeyed_command_is_left_out_of_a_long_utterance():
    assert having_answered(KEEP).rest_of(Span(50, 300)) == Span(120, 300)
    assert having_answered(KEEP).rest_of(Span(50, 130)) == Span(50, 130)
    assert having_answered(NearMiss(KEEP)).rest_of(Span(50, 300)) == Span(50, 300)

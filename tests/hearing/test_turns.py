"""Hummed vowels stand in for voices, so no model is needed."""

import numpy as np
import pytest

from isla_voice.hearing.answers import Answers
from isla_voice.hearing.decoding import Heard
from isla_voice.hearing.foreground import Foreground
from isla_voice.hearing.offset import OffsetRemover
from isla_voice.hearing.track import Span, analyse
from isla_voice.hearing.turns import change_of_voice, last_turn
from isla_voice.messages import Command, NearMiss, Signal
from isla_voice.ports.speech import VAD_FRAME
from tests.support.humming import hum

KEEP = Command("keep")


@pytest.mark.parametrize("hertz", [100, 220, 380])
def test_pitch_is_found_from_a_man_to_a_child(hertz):
    above_200 = np.median(analyse(hum(hertz)).pitch) - np.median(analyse(hum(200)).pitch)
    assert above_200 == pytest.approx(12 * np.log2(hertz / 200), abs=0.5)


def test_the_same_voice_is_no_change_but_another_is_and_a_murmur_is_nobody():
    voice = analyse(hum(120))
    assert change_of_voice(voice, analyse(hum(120, seed=1))) < -5
    assert change_of_voice(voice, analyse(hum(290))) > 3.5
    assert change_of_voice(voice, analyse(hum(120, gain=0.002))) == np.inf


@pytest.mark.parametrize(("earlier", "changed"), [(120, False), (290, True)])
def test_the_last_turn_begins_at_the_pause_nearest_to_its_usual_length(earlier, changed):
    sound = np.concatenate([hum(earlier, 60, seed=1), hum(120, 3, gain=1e-4), hum(120, 26)])
    frames, odds = last_turn(sound, letters=10)
    assert 26 <= frames <= 29
    assert (odds > 0) == changed


def test_words_decoded_twice_are_answered_once_unless_the_second_is_surer():
    answers = Answers(gap=25)

    def give(verdict, start, end):
        return [heard.verdict for heard in answers.give(Heard(verdict, "", Span(start, end)))]

    assert give(NearMiss(KEEP), 100, 120) == [NearMiss(KEEP)]
    assert give(Signal.TALK, 0, 124) == []  # It would make the Captain's question lapse.
    assert give(KEEP, 98, 122) == [KEEP]
    assert give(Command("discard"), 102, 124) == []
    assert give(KEEP, 128, 148) == []
    assert give(KEEP, 200, 220) == [KEEP]
    assert give(NearMiss(KEEP), 310, 330) == [NearMiss(KEEP)]
    assert give(KEEP, 300, 380) == [KEEP]  # The whole of what was half heard.


@pytest.mark.parametrize("babble", [True, False])
def test_only_in_babble_must_a_voice_stand_out(babble):
    foreground = Foreground()

    def held(gain, frames, voiced=True):
        sound = hum(200, frames, gain).reshape(-1, VAD_FRAME)
        return [foreground.holds(frame, voiced) for frame in sound]

    held(0.01, 100, voiced=babble)
    assert held(0.015, 10) == [not babble] * 10
    assert all(held(0.06, 20)[2:])
    assert held(0.01, 10)[-1] is not babble


def test_an_offset_goes_and_the_voice_stays():
    voice, remover = hum(150, gain=0.002), OffsetRemover()
    heard = np.concatenate([remover.remove(each) for each in (voice + 0.1).reshape(-1, VAD_FRAME)])
    assert np.abs(heard - voice).max() < 0.1 * np.abs(voice).max()

"""Which sound the recogniser is asked about. Here it only reads off the length of that sound."""

from dataclasses import replace

import numpy as np
import pytest

from isla_voice.awaiting import run_blocking
from isla_voice.engines.listening import open_network
from isla_voice.hearing.decoding import Cut, Decoder
from isla_voice.hearing.listener import prompt_for
from isla_voice.hearing.network import Turn
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, NearMiss, Signal, Topic
from isla_voice.packs.loading import load_pack
from isla_voice.ports.speech import Recognition
from isla_voice.sound.samples import HEARING_RATE

BOOK = Phrasebook.of(load_pack())
DECIDING = replace(prompt_for(["keep", "discard"]), topics=(Topic.DECIDE, Topic.DEBATE))


class Hears:
    def __init__(self, turn, wider=""):
        self._transcripts, self.asked = (turn, wider), 0

    async def recognise(self, sound, *_):
        self.asked += 1
        return Recognition(self._transcripts[len(sound) > 2 * HEARING_RATE], {}, 0.999)


def verdict(
    recogniser, phrases=(), prompt=DECIDING, seconds=1, preceded=False, followed=False, **more
):
    """The turn ends 9 seconds into 10. Any talk before it began 2 seconds earlier."""
    turn = Turn((9 - seconds) * HEARING_RATE, 9 * HEARING_RATE, dict(phrases), **more)
    began, sound = turn.start - 2 * HEARING_RATE * preceded, np.zeros(10 * HEARING_RATE, "f4")
    cut = Cut(turn, sound, len(sound), began, preceded, followed)
    return run_blocking(Decoder(recogniser, BOOK, open_network()).hear(cut, prompt)).verdict


def test_a_rare_wording_is_heard_from_its_own_turn_after_other_talk():
    hears = Hears("Bin that one.", "I don't know. Bin that one.")
    assert verdict(hears, preceded=True) == Command("discard")


def test_the_words_around_a_turn_can_veto_it():
    hears = Hears("Keep it.", "I don't think we should keep it.")
    assert verdict(hears, {"keep it": 0.97}) == Command("keep")
    assert verdict(hears, {"keep it": 0.97}, preceded=True) == NearMiss(Command("keep"))


def test_the_words_of_someone_who_is_surely_another_veto_nothing():
    hears = Hears("Keep it.", "I don't think we should keep it.")
    assert verdict(hears, {"keep it": 0.97}, preceded=True, edges=(0.99, 0)) == Command("keep")
    assert hears.asked == 1


@pytest.mark.parametrize(
    ("phrase", "awaited", "at_once"),
    [
        ("we are under attack", True, True),
        ("we are under attack", False, False),
        ("pirates", True, False),
    ],
)
def test_only_the_taught_words_of_an_awaited_call_need_not_be_over(phrase, awaited, at_once):
    decoder, turn = Decoder(Hears(""), BOOK, open_network()), Turn(0, 1, {phrase: 0.99})
    prompt = prompt_for(["under_attack"], awaited)
    assert bool(decoder.sure_call(turn, prompt, is_over=False)) == at_once
    assert decoder.sure_call(turn, prompt, is_over=True).verdict == Command("under_attack")


def test_an_answer_in_two_turns_is_heard_whole():
    hears = Hears("The volcano.", "Throw back the volcano.")
    heard = verdict(hears, prompt=prompt_for(["throw_back"]), preceded=True)
    assert heard == Command("throw_back", "volcano")


def test_while_a_call_is_awaited_the_talk_is_not_decoded_again_as_a_whole():
    hears = Hears("Is it my turn?", "I had the last one. Is it my turn?")
    assert verdict(hears, prompt=prompt_for(["island_in_sight"]), preceded=True) == Signal.TALK
    assert hears.asked == 1


def test_a_long_turn_in_the_midst_of_talk_is_not_decoded():
    hears = Hears("Keep it.", "Keep it.")
    assert verdict(hears, seconds=4, followed=True) == Signal.TALK
    assert hears.asked == 0

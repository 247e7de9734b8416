from dataclasses import replace

import numpy as np
import pytest

from isla_voice.awaiting import run_blocking
from isla_voice.hearing.decoding import Cut, Decoder
from isla_voice.hearing.listener import prompt_for
from isla_voice.hearing.track import Span
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, NearMiss, Topic
from isla_voice.packs.loading import load_pack
from isla_voice.ports.speech import Recognition
from isla_voice.sound.samples import HEARING_RATE
from tests.support.humming import hum

CUT = Cut(Span(0, 31), np.zeros(HEARING_RATE, np.float32))


class Hears:
    def __init__(self, transcript):
        self._heard = Recognition(transcript, {}, transcript_score=20)
        self.phrases = []

    async def recognise(self, _utterance, phrases, _matters):
        self.phrases += phrases
        return self._heard


def decode(recogniser, prompt):
    return run_blocking(Decoder(recogniser, Phrasebook.of(load_pack())).utterance(CUT, prompt))


def test_the_recogniser_is_given_the_everyday_answers_before_other_commands():
    recogniser = Hears("")
    decode(recogniser, replace(prompt_for(["fire"]), listens=("fire", "help")))
    assert recogniser.phrases.index("shoot") < recogniser.phrases.index("help")


def test_an_unlisted_wording_counts_for_less_though_it_fits_the_sound_as_well():
    prompt = prompt_for(["keep", "discard"])
    listed, unlisted = (decode(Hears(text), prompt) for text in ("Throw it back.", "Bin that one."))
    assert listed.verdict == unlisted.verdict == Command("discard")
    assert unlisted.score < listed.score


@pytest.mark.parametrize(("awaited", "called"), [(True, True), (False, False)])
def test_a_doubtful_wording_of_a_call_counts_only_where_the_call_is_awaited(awaited, called):
    prompt = replace(prompt_for(["under_attack"], expected=awaited), topics=(Topic.LINE,))
    heard = decode(Hears("I need a tissue, pirates are coming"), prompt)
    assert (heard.verdict == Command("under_attack")) == called


class Misspells:
    """It scores only the one wording that was said."""

    def __init__(self, transcript, said, score):
        self._transcript, self._said, self._score = transcript, said, score

    async def recognise(self, _utterance, phrases, _matters):
        return Recognition(self._transcript, {p: self._score for p in phrases if p == self._said})


@pytest.mark.parametrize(("score", "sure"), [(25, True), (10, False)])
def test_a_misspelt_everyday_wording_is_tried_by_its_sound(score, sure):
    recogniser = Misspells("Chalk it in the sea, Katya.", "chuck it in the sea, Captain", score)
    verdict = decode(recogniser, prompt_for(["keep", "discard"])).verdict
    assert verdict == (Command("discard") if sure else NearMiss(Command("discard")))


@pytest.mark.parametrize(("earlier", "sure"), [(290, True), (120, False)])
def test_a_decision_that_ends_long_talk_counts_in_a_new_voice(earlier, sure):
    sound = np.concatenate([hum(earlier, 90, seed=1), hum(120, 3, gain=1e-4), hum(120, 28)])
    decoder = Decoder(Hears("I don't know. Throw it back."), Phrasebook.of(load_pack()))
    ending = decoder.ending(Cut(Span(79, 200), sound), Span(0, 200), prompt_for(["discard"]))
    discard = Command("discard")
    assert run_blocking(ending).verdict == (discard if sure else NearMiss(discard, well_heard=True))


def test_a_decision_that_ends_a_long_noise_is_heard_as_a_whole_utterance():
    decoder = Decoder(Hears("Keep it!"), Phrasebook.of(load_pack()))
    heard = run_blocking(decoder.ending(CUT, Span(-200, 31), prompt_for(["keep", "discard"])))
    assert heard.verdict == Command("keep")

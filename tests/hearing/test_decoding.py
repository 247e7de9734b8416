from dataclasses import replace

import numpy as np
import pytest

from isla_voice.awaiting import run_blocking
from isla_voice.hearing.decoding import Cut, Decoder, Heard
from isla_voice.hearing.listener import prompt_for
from isla_voice.hearing.track import Span, analyse
from isla_voice.hearing.turns import Side, Surroundings
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, NearMiss, Topic
from isla_voice.packs.loading import load_pack
from isla_voice.ports.speech import Recognition
from isla_voice.samples import HEARING_RATE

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
    listed, unlisted = (decode(Hears(text), prompt) for text in ("Throw it back.", "Dump it."))
    assert listed.verdict == unlisted.verdict == Command("discard")
    assert unlisted.score < listed.score


@pytest.mark.parametrize(("awaited", "called"), [(True, True), (False, False)])
def test_a_doubtful_wording_of_a_call_counts_only_where_the_call_is_awaited(awaited, called):
    prompt = replace(prompt_for(["under_attack"], expected=awaited), topics=(Topic.LINE,))
    heard = decode(Hears("I need a tissue, pirates are coming"), prompt)
    assert (heard.verdict == Command("under_attack")) == called


@pytest.mark.parametrize(("intent", "stands"), [("keep", True), ("land", False), ("ready", False)])
def test_what_cannot_be_undone_is_asked_about_if_no_transcript_spells_it(intent, stands):
    command, decoder = Command(intent), Decoder(Hears("Not bad."), Phrasebook.of(load_pack()))
    sound = analyse(np.random.default_rng(0).normal(0, 0.05, 512 * 24).astype(np.float32))
    nobody = Side(sound[:0], paused=True)
    around = Surroundings(sound, nobody, nobody, CUT.sound)
    heard = Heard(command, "I am not a doctor.", CUT.span, score=8)
    verdict = run_blocking(decoder.turn(heard, around, prompt_for([intent]))).verdict
    assert verdict == (command if stands else NearMiss(command))

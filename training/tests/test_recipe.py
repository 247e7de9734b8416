"""The recipe on a tiny set, with no pretrained weights. `scripts/train --check` runs this."""

from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import onnxruntime
import pytest
import torch

from isla_voice import shipped
from isla_voice.hearing.clues import Clues
from isla_voice.hearing.network import PHRASES, SOUNDS, features
from training import bank, calibration, learning, script
from training.export import export
from training.noises import Noises
from training.scenes import Speakers, scene
from training.voices import Robots

torch.set_num_threads(1)


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    bank.render(Robots(), 50, folder)
    clips = bank.load(next(folder.glob("*.clips")))
    speakers = Speakers(script.phrases())
    # So few clips must stand in for every kind, in every language.
    for kind in script.Kind:
        own = [clip for clip in clips if clip.kind is kind] or clips[:2]
        speakers.add(replace(it, kind=kind, language=at) for it in own for at in script.LANGUAGES)
    noises = Noises([], [clip.sound for clip in clips], variety=1)
    made = (scene(speakers, noises, Random(seed)) for seed in range(100))
    return [each for each in made if each.turns and each.turns[-1].phrase][:2]


def test_it_learns_resumes_and_is_exported_with_what_it_learnt(scenes, tmp_path, monkeypatch):
    monkeypatch.setattr(learning, "BATCH", 2)
    phrases, checkpoint = script.phrases(), tmp_path / "checkpoint.pt"
    learner = partial(learning.Learner, phrases, lambda turn: None)
    early = learner().fit(lambda chance: chance.choice(scenes), 10, checkpoint)
    (resumed := learner()).resume(checkpoint)
    late = resumed.fit(lambda chance: chance.choice(scenes), 35, checkpoint)
    assert len(late) == 25
    assert np.mean(late[-5:]) < early[0] / 3

    export(resumed.network, model := tmp_path / "network.onnx")
    session = onnxruntime.InferenceSession(model)
    for each in scenes:
        turn, (logits,) = each.turns[-1], session.run(None, {"features": features(each.sound)})
        label = logits[max(0, turn.start) : turn.end, 1:-SOUNDS].mean(axis=0).argmax()
        assert phrases[label - PHRASES] == turn.phrase


def test_it_builds_on_the_shipped_network(scenes):
    learner = learning.Learner(script.phrases(), lambda turn: None)
    learner.build_on(shipped.NETWORK, "")
    heard = features(scenes[0].sound)
    (logits,) = onnxruntime.InferenceSession(shipped.NETWORK).run(None, {"features": heard})
    restored = learner.network.eval()(torch.from_numpy(heard)[None]).labels[0].detach()
    assert np.corrcoef(restored.flatten(), logits[:, 1:-SOUNDS].flatten())[0, 1] > 0.99


def test_calibration_finds_the_weights_that_made_its_examples():
    chance, true = Random(0), calibration.FIRST_GUESS._replace(a_clause=1.5, learnt=-2)._asdict()
    clues = [Clues(1, *(chance.uniform(0, 1.5) for _ in Clues._fields[1:])) for _ in range(9000)]
    found = [calibration.Example(it, chance.random() < it.chance(true), 1) for it in clues]
    assert calibration.fit(found) == pytest.approx(true, abs=0.35)

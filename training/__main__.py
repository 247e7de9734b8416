"""Render speech, train the listener's network on it, and write it to models/."""

import argparse
import logging
import shutil
from functools import cache, partial
from pathlib import Path
from random import Random

import torch

from isla_voice import shipped
from isla_voice.engines.factory import fetch_defaults, recogniser_for
from isla_voice.engines.listening import open_network
from isla_voice.settings import SYSTEM_VOICE, Settings
from isla_voice.storage.models.catalogue import Download, read_catalogue
from isla_voice.storage.models.download import Downloader
from training import bank, calibration, lexicon, script, voices
from training.export import describe, export
from training.learning import Learner
from training.noises import Noises
from training.scenes import Speakers, scene

_PIPER = ("en_US-john-medium", "en_US-ljspeech-medium")
# It renders twice as fast as the quantised one that the game may speak with.
_FULL_KOKORO = Download(
    path="onnx/model.onnx",
    size=325532232,
    checksum="sha256:8fbea51ea711f2af382e88c833d9e288c6dc82ce5e98421ea61c058ce21a34cb",
)
# So many clips to learn from, and so many more to calibrate on.
_CLIPS = {"Robots": (4500, 0), "Pico": (8500, 1300), "Piper": (4400, 200), "Kokoro": (6000, 800)}
_HEARING = Settings(recogniser="whisper", voice=SYSTEM_VOICE)
_STEPS, _CALIBRATION_SCENES = 26400, 4000
_FURTHER_PACE = 0.5  # So that the shipped weights keep what they know.
_BACK_TO_WHISPER = 0.2  # Long training on synthetic voices costs some of its ear for real ones.


def main() -> None:
    flags = _parse()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    torch.set_flush_denormal(True)
    fetch_defaults("en", print, _HEARING)
    phrases, chance = script.phrases(), Random(0)
    speakers, strangers = _speakers(flags, unseen=False), _speakers(flags, unseen=True)
    noises = Noises(flags.noise, [speakers.talk("en", chance).sound for _ in range(900)])
    pace = _FURTHER_PACE if flags.further else 1
    learner = Learner(phrases, lambda turn: speakers.fooled_by(turn.clip), pace)
    whisper = _fetch(flags.work, "whisper-tiny") / "model.safetensors"
    if (checkpoint := flags.work / "checkpoint.pt").exists():
        learner.resume(checkpoint)
    elif flags.further:
        learner.build_on(shipped.NETWORK, str(open_network().trees["alphabet"]))
    else:
        learner.network.encoder.blend_in(whisper, 1)
    learner.fit(partial(scene, speakers, noises), flags.steps, checkpoint)
    learner.averaged.encoder.blend_in(whisper, pace * _BACK_TO_WHISPER)
    made = [flags.work / it.name for it in (shipped.NETWORK, shipped.LABELS, shipped.LEXICON)]
    graph, labels, trees = made
    export(learner.averaged, graph)
    lexicon.write("".join(learner.alphabet), trees)
    describe(calibration.FIRST_GUESS._asdict(), labels)

    network = open_network(*made)
    recogniser = cache(partial(recogniser_for, _HEARING))
    scenes = (scene(strangers, noises, chance) for _ in range(_CALIBRATION_SCENES))
    found = [
        it for each in scenes for it in calibration.examples(each, network, recogniser, chance)
    ]
    describe(calibration.fit(found), labels)
    for file in made:  # Only now are they fit for play.
        shutil.copy(file, shipped.MODELS)


def _speakers(flags: argparse.Namespace, unseen: bool) -> Speakers:
    folder, fetch = flags.work / ("unseen" if unseen else "learnt"), partial(_fetch, flags.work)
    for engine in (
        voices.Robots(),
        voices.Pico(),
        voices.Piper([fetch(it) / f"{it}.onnx" for it in _PIPER]),
        voices.Kokoro(fetch("kokoro"), flags.voices, range(48, 60) if unseen else range(48)),
    ):
        bank.render(engine, _CLIPS[type(engine).__name__][unseen], folder, unseen)
    bank.add_recordings(flags.talk, folder)
    speakers = Speakers(script.phrases())
    for file in sorted(folder.glob("*.clips")):
        speakers.add(bank.load(file))
    return speakers


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for downloads, clips and checkpoints")
    parser.add_argument("talk", type=Path, help="recorded talk, with a manifest.csv")
    parser.add_argument("voices", type=Path, help="Kokoro's voice files, as in npm's kokoro-js")
    parser.add_argument("noise", type=Path, nargs="*", help="recordings of noise")
    parser.add_argument("--steps", type=int, default=_STEPS)
    parser.add_argument("--further", action="store_true", help="start from the shipped weights")
    flags = parser.parse_args()
    for file in (flags.talk / "manifest.csv", flags.voices / "ff_siwis.bin", *flags.noise):
        if not file.is_file():
            parser.error(f"there is no {file}. See training/README.md.")
    return flags


def _fetch(work: Path, name: str) -> Path:
    listing = read_catalogue()[name]
    if name == "kokoro":
        listing = listing.model_copy(update={"files": (listing.files[0], _FULL_KOKORO)})
    Downloader(listing, work / name, lambda share: None).fetch()
    return work / name


if __name__ == "__main__":
    main()

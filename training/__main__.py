"""Render speech, train the listener's network on it, and write it to models/."""

import argparse
import logging
from functools import partial
from pathlib import Path
from random import Random

import torch

from isla_voice import shipped
from isla_voice.storage.models.catalogue import Download, read_catalogue
from isla_voice.storage.models.download import Downloader
from training import bank, script, voices
from training.export import export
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
_CLIPS = {"robots": 3700, "piper": 3200, "kokoro": 2500}
_STEPS = 7000
_BACK_TO_WHISPER = 0.2  # Long training on synthetic voices costs some of its ear for real ones.


def main() -> None:
    flags = _parse()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    torch.set_flush_denormal(True)
    clips = flags.work / "bank"
    clips.mkdir(parents=True, exist_ok=True)
    fetch = partial(_fetch, flags.work)
    bank.add_recordings(flags.talk, clips)
    bank.render(voices.Robots(), _CLIPS["robots"], clips)
    piper = voices.Piper([fetch(name) / f"{name}.onnx" for name in _PIPER])
    bank.render(piper, _CLIPS["piper"], clips)
    bank.render(voices.Kokoro(fetch("kokoro"), flags.voices), _CLIPS["kokoro"], clips)

    phrases, chance = script.phrases(), Random(0)
    speakers = Speakers(phrases)
    for file in sorted(clips.glob("*.clips")):
        speakers.add(bank.load(file))
    noises = Noises(flags.noise, [speakers.real(chance).sound for _ in range(600)])
    learner = Learner(phrases, lambda turn: speakers.fooled_by(turn.clip))
    whisper = fetch("whisper-tiny") / "model.safetensors"
    if (checkpoint := flags.work / "checkpoint.pt").exists():
        learner.resume(checkpoint)
    else:
        learner.network.encoder.blend_in(whisper, 1)
    learner.fit(partial(scene, speakers, noises), flags.steps, checkpoint)
    learner.averaged.encoder.blend_in(whisper, _BACK_TO_WHISPER)
    export(learner.averaged, phrases, shipped.NETWORK, shipped.LABELS)


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for downloads, clips and checkpoints")
    parser.add_argument("talk", type=Path, help="recorded talk, with a manifest.csv")
    parser.add_argument("voices", type=Path, help="Kokoro's voice files, as in npm's kokoro-js")
    parser.add_argument("noise", type=Path, nargs="*", help="recordings of noise")
    parser.add_argument("--steps", type=int, default=_STEPS)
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

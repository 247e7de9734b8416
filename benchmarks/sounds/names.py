"""Can each thing's name be made out in the finished mix, clean and over a road?

Run `python -m benchmarks.sounds.names`. The speech and the road are both synthetic.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import soxr
from rapidfuzz import fuzz

from isla_voice.awaiting import run_blocking
from isla_voice.conduct.conductor import SEA_LOWERED
from isla_voice.conduct.script import gain_of
from isla_voice.engines.asr.whisper import WhisperRecogniser
from isla_voice.engines.factory import voice_for, voice_names
from isla_voice.language.pack import Pack
from isla_voice.messages import Say, Sound
from isla_voice.packs.loading import load_pack
from isla_voice.ports.speech import Recogniser, Voice
from isla_voice.realtime.clips import effect
from isla_voice.realtime.clock import silence
from isla_voice.realtime.mixer import Mixer
from isla_voice.realtime.speech_cache import Sentence
from isla_voice.settings import Settings
from isla_voice.simulator.acoustics import road_noise
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE, Samples
from isla_voice.storage.models import ModelStore
from tests.support.road import speech_rms

ROAD_DB = 5
LEAST_LIKENESS = 60  # Out of 100. A transcript that is like no name must not be right by luck.


@dataclass(frozen=True)
class Trial:
    thing: str
    transcript: str
    taken_for: str | None


class Reading:
    """One name and then its sound, over the sea, as they leave the game's own mixer."""

    def __init__(self, pack: Pack, thing: str, voice: Voice, settings: Settings) -> None:
        name = pack.things[thing].name
        sentence = f"{name[0].upper()}{name[1:]}."
        speech = Sentence(sentence, settings.speed, settings.profile == "car").render(voice)
        mixer = Mixer(effect(pack, "sea"))
        mixer.add(np.concatenate((silence(0.4), speech)) * gain_of(Say(sentence), settings))
        spoken = mixer.queued * HEARING_RATE // SPEAKING_RATE
        mixer.add(effect(pack, thing) * (effects := gain_of(Sound(thing), settings)))
        ticks = []
        while mixer.queued:
            ticks.append(mixer.mix(SEA_LOWERED * effects))
        self.clean: Samples = soxr.resample(np.concatenate(ticks), SPEAKING_RATE, HEARING_RATE)
        self._level = speech_rms(self.clean[:spoken])

    def on_the_road(self, seed: int) -> Samples:
        """The noise is set against the name alone, whatever the level of the sound after it."""
        noise = road_noise(len(self.clean), seed)
        return self.clean + np.float32(self._level * 10 ** (-ROAD_DB / 20)) * noise


def nearest(pack: Pack, transcript: str) -> str | None:
    """The thing whose name is most like the transcript's first sentence, if one stands out."""
    sound = pack.manners.sound
    heard = sound(re.split(r"(?<!\d)[.!?]\s", transcript)[0])  # French "un" may be written "1."
    *_, (second, _), (best, thing) = sorted(
        (fuzz.ratio(heard, sound(words.name)), thing) for thing, words in pack.things.items()
    )
    return thing if best >= LEAST_LIKENESS and best > second else None


def run(
    language: str, recogniser: Recogniser, seeds: range, settings: Settings, islands: str
) -> tuple[Iterator[Trial], Iterator[Trial]]:
    """The clean trials, and those on the road. The recogniser is told none of the names."""
    pack = load_pack(language, None, islands)

    def trial(thing: str, sound: Samples) -> Trial:
        transcript = run_blocking(recogniser.recognise(sound, ())).transcript
        return Trial(thing, transcript, nearest(pack, transcript))

    with closing(voice_for(settings, language)) as voice:
        readings = {thing: Reading(pack, thing, voice, settings) for thing in pack.things}
    clean = (trial(thing, reading.clean) for thing, reading in readings.items())
    road = (
        trial(thing, reading.on_the_road(seed * len(readings) + place))
        for place, (thing, reading) in enumerate(readings.items())
        for seed in seeds
    )
    return clean, road


def failures(trials: Iterable[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.taken_for != trial.thing]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sounds.names", description=__doc__)
    parser.add_argument("--languages", nargs="+", default=load_pack().languages)
    parser.add_argument("--sets", nargs="+", default=load_pack().sets)
    parser.add_argument("--seeds", type=int, default=5, help="road noises for each name")
    parser.add_argument("--first-seed", type=int, default=100, help="reword on one, report another")
    parser.add_argument("--profile", choices=("home", "car"), default="home")
    parser.add_argument("--voice", default="", help="such as kokoro; by default, the language's")
    parser.add_argument("--whisper", type=Path, default=ModelStore.default().path("whisper-tiny"))
    flags = parser.parse_args()
    if not flags.whisper:
        parser.error("there is no recogniser. Run: isla models get whisper-tiny")
    seeds = range(flags.first_seed, flags.first_seed + flags.seeds)
    for language, islands in product(flags.languages, flags.sets):
        recogniser = WhisperRecogniser(flags.whisper, language)
        voice = flags.voice or voice_names(language)[0]
        if voice not in voice_names(language):
            parser.error(f"no voice called {voice} speaks {language}. Run: isla models list")
        results = run(
            language, recogniser, seeds, Settings(profile=flags.profile, voice=voice), islands
        )
        for condition, trials in zip(
            ("clean", f"road at {ROAD_DB} dB"), map(list, results), strict=True
        ):
            missed = failures(trials)
            mistaken = sum(trial.taken_for is not None for trial in missed)
            print(
                f"{language}, {islands}, {voice}, {condition}: "
                f"{len(trials) - len(missed)} of {len(trials)} right, "
                f"{mistaken} taken for another thing",
                flush=True,
            )
            for thing, times in Counter(trial.thing for trial in missed).items():
                example = next(trial.transcript for trial in missed if trial.thing == thing)
                print(f"    {thing}, {times} missed, as in: {example[:60]}")


if __name__ == "__main__":
    main()

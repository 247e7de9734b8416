"""The rows of the table: which clips, in which condition, and what counts."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

from benchmarks.hearing import company, conditions
from benchmarks.hearing.clips import CALLS, listening_for
from benchmarks.hearing.conditions import car, clean

_URGENT = ("island_in_sight", "under_attack", "fire", "pause")
_WAKE = ("wake",)
_EVERY_FOLDER = ("words/", "talk/", "children/", "fr/", "es/", "noise/")


@dataclass(frozen=True)
class Trial:
    name: str
    clips: Callable
    condition: Callable = clean
    target: str = "none"
    with_peers: bool = False

    def played(self, most=None):
        """All its clips, or `most` of them at random."""
        clips = list(enumerate(self.clips()))
        if most is not None and most < len(clips):
            clips = random.Random(0).sample(clips, len(clips))[:most]
        return [replace(clip, samples=self.condition(clip.samples, seed)) for seed, clip in clips]


_compared = partial(Trial, with_peers=True)


def trials(half, more):
    yield from _real_words(half)
    yield from _real_talk(half)
    yield from _in_company(half, more)
    yield from _synthetic_calls(half)
    yield from _other_languages(half)
    yield from _waking(half)


def _real_words(half):
    words, others = cache(half.words), cache(half.other_words)
    yield _compared("Real yes, no, stop: clean", words, clean, "98%")
    yield _compared("Real yes, no, stop: car at 5 dB", words, car(5), "94%")
    yield _compared("Real yes, no, stop: car at 0 dB", words, car(0), "88%")
    for name, condition in (
        ("echoing room", conditions.room),
        ("very quiet", conditions.quiet),
        ("very quiet, with an offset", conditions.offset),
        ("clipped", conditions.clipped),
        ("8 kHz", conditions.bluetooth),
    ):
        yield Trial(f"Real yes, no, stop: {name}", words, condition)
    yield Trial("Real yes, no, stop: all commands live", lambda: listening_for((), words()))
    for name, condition in (("clean", clean), ("car at 5 dB", car(5)), ("car at 0 dB", car(0))):
        yield _compared(f"Other real words: {name}", others, condition, "2% or less")


def _real_talk(half):
    talk = cache(partial(half.unasked, "talk/"))
    yield _compared("Real talk: clean", talk, clean, "0")
    yield Trial("Real talk: car at 5 dB", talk, car(5), "0")
    yield Trial("Real noises", partial(half.unasked, "noise/"), clean, "0")
    children = partial(half.sentences, "children/")
    yield _compared("Real children: in the set", partial(children, True), clean, "90%")
    yield _compared("Real children: outside the set", partial(children, False), clean, "2% or less")


def _in_company(half, more):
    talk = cache(partial(half.talk, "talk/"))
    babble, music = (cache(partial(more.noise, f"home/{name}/")) for name in ("babble", "music"))
    settings = (
        ("0.35 s after another person", company.between(talk, before=(0.35, 0.35)), "90%"),
        ("over babble at 5 dB", company.over(babble, 5), "85%"),
        ("over music at 5 dB", company.over(music, 5), "92%"),
        ("over a talker 6 dB softer", company.over(talk, 6), "55%"),
        ("0 to 0.4 s after another person", company.between(talk, before=(0, 0.4)), "none"),
        ("over another's last 0.25 s", company.between(talk, before=(-0.25, 0)), "none"),
        ("0 to 0.4 s before another person", company.between(talk, after=(0, 0.4)), "none"),
        ("after 10 s of talk", company.between(talk, (0.1, 0.4), lengths=(10, 10)), "none"),
    )
    phrases, decisions = cache(more.phrases), cache(more.decisions)
    yield Trial("Real phrases: alone", phrases)
    for name, condition, target in settings:
        yield Trial(f"Real phrases: {name}", phrases, condition, target)
    road = cache(partial(more.noise, "road/"))
    for name, condition, target in (
        ("clean", clean, "59 of 60"),
        ("50 ms after another person", company.between(talk, before=(0.05, 0.05)), "58 of 60"),
        ("over music at 5 dB", company.over(music, 5), "57 of 60"),
        ("over babble at 5 dB", company.over(babble, 5), "56 of 60"),
        ("in road noise at 0 dB", company.over(road, 0), "56 of 60"),
        ("over a talker 6 dB softer", company.over(talk, 6), "53 of 60"),
    ):
        yield Trial(f"Real phrases as decisions: {name}", decisions, condition, target)
    words = cache(half.words)
    yield Trial("Real yes, no, stop: real road at 5 dB", words, company.over(road, 5), "95%")
    yield Trial("Real yes, no, stop: over babble at 5 dB", words, company.over(babble, 5), "85%")
    calls = partial(half.commands, _URGENT, half.neural_speakers())
    amid = company.between(talk, before=(0, 0.4), after=(0, 0.4))
    yield Trial("Synthetic calls and pause: between two talkers", calls, amid)


def _synthetic_calls(half):
    calls = cache(partial(half.commands, CALLS, half.neural_speakers()))
    yield _compared("Synthetic calls: clean", calls, clean, "99%")
    yield _compared("Synthetic calls: car at 5 dB", calls, car(5), "96%")
    only = partial(listening_for, CALLS)
    yield Trial("Synthetic calls: car at 5 dB, only those live", lambda: only(calls()), car(5))
    yield _compared("Synthetic debate", half.debate, clean, "1% or less")


def _other_languages(half):
    for language, name in (("en", "English"), ("fr", "French"), ("es", "Spanish")):
        calls = partial(half.commands, CALLS, half.robotic_speakers(language), language)
        yield Trial(f"Synthetic robotic calls, {name}: clean", calls)
        yield Trial(f"Synthetic robotic calls, {name}: car at 5 dB", calls, car(5))
        if language != "en":
            sentences = partial(half.sentences, f"{language}/")
            yield Trial(f"Real {name}: in the set", partial(sentences, True))
            yield Trial(f"Real {name}: outside the set", partial(sentences, False))
            yield Trial(f"Real {name} talk", partial(half.unasked, f"{language}/"))


def _waking(half):
    phrase = partial(half.commands, _WAKE, half.neural_speakers())
    everything = cache(lambda: listening_for(_WAKE, half.unasked(*_EVERY_FOLDER)))
    yield Trial(
        "Synthetic wake phrase: car at 10 dB",
        lambda: listening_for(_WAKE, phrase()),
        car(10),
        "95%",
    )
    yield Trial("Woken by a real recording: clean", everything, clean, "0")
    yield Trial("Woken by a real recording: car at 5 dB", everything, car(5), "0")

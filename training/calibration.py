"""Fits the weights of `hearing/clues.py`, on scenes of synthetic clips that were kept for it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from isla_voice.awaiting import run_blocking
from isla_voice.hearing.clues import Clues
from isla_voice.hearing.decoding import Cut, Decoder
from isla_voice.hearing.listener import PATIENCE, prompt_for
from isla_voice.hearing.meaning import meaning_of
from isla_voice.hearing.network import FRAME, WINDOW, Network, Turn, find_turns
from isla_voice.intents import CALLS, KEEP_OR_DISCARD, YES_OR_NO, Intent
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, Prompt, Topic
from isla_voice.packs.loading import load_pack
from isla_voice.ports.speech import Recogniser
from training import scenes
from training.script import LANGUAGES, Kind

# Where the fit starts. It keeps each sign, and stays near where the scenes say little.
FIRST_GUESS = Clues(
    base=-2,
    network_hears=0.6,
    network_is_sure=1,
    recogniser_is_sure=1.3,
    a_clause=2.5,
    the_end=3,
    learnt=-0.5,
    contradicted=-0.5,
    outvoted=-0.5,
    blurred=-1.5,
    led_into=-0.5,
    goes_on=-2,
    slight=-1,
    partial=-2.5,
)
_PULL = 10.0
# Real noise and real debate need these more than the scenes do, so the fit may only add to them.
_GUARDS = ("slight", "partial")
_MISSED = 0.04  # The share of scenes in which the network is deaf, as it may be to a real voice.
_UNLEARNT = 0.2  # The share of scenes whose words stand for a family's own.
_TALK_WEIGHT = 2  # A family talks more than the scenes do.
_HEARD_OUT = 10 * FRAME  # The listener waits at least so long after a turn.
_DECIDING = replace(prompt_for(KEEP_OR_DISCARD), topics=(Topic.DECIDE, Topic.DEBATE))
_PROMPTS = (
    _DECIDING,
    *map(prompt_for, (CALLS, YES_OR_NO, (Intent.FIRE,), (Intent.LAND, Intent.RESUME))),
    prompt_for((Intent.PLAYERS, Intent.LEVEL, Intent.SURPRISE)),
    prompt_for((Intent.PAUSE, Intent.REPEAT, Intent.HELP, Intent.UNDO)),
)


@dataclass(frozen=True)
class Example:
    clues: Clues
    right: bool
    weight: float


def examples(
    scene: scenes.Scene, network: Network, recogniser: Callable[[str], Recogniser], chance: Random
) -> Iterator[Example]:
    """What might be read into the scene's main turn or its noise, and whether it was meant."""
    said = scene.turns[-1] if scene.turns else None
    if not said or said.start < 0 or said.clip.language not in LANGUAGES:
        return
    if said.end * FRAME + _HEARD_OUT > WINDOW:
        return
    book, prompt, meant = _setting(said, chance)
    if chance.random() < _UNLEARNT:
        network = replace(network, phrases=["?"] * len(network.phrases))
    decoder = Decoder(recogniser(said.clip.language), book, network)
    found = run_blocking(find_turns(network, scene.sound, WINDOW))
    if chance.random() < _MISSED:
        found = [replace(turn, phrases={}, blur=0, spelling=None) for turn in found]
    for at, turn in enumerate(found):
        is_noise = not any(_lies_in(turn, it) for it in scene.turns)
        if turn.end + _HEARD_OUT > WINDOW or not (is_noise or _lies_in(turn, said)):
            continue
        truth = None if is_noise else meant
        preceded = any(it.end + PATIENCE > turn.start for it in found[:at])
        followed = any(it.start < turn.end + PATIENCE for it in found[at + 1 :])
        cut = Cut(turn, scene.sound, WINDOW, turn.start, preceded, followed)
        for it in run_blocking(decoder.weigh(cut, prompt))[0].readings:
            if it.clues and isinstance(it.meant, Command) and not it.objections:
                yield Example(it.clues, it.meant == truth, 1 if truth else _TALK_WEIGHT)


def fit(found: list[Example]) -> dict[str, float]:
    guess = np.array(FIRST_GUESS, float)
    clues = np.array([it.clues for it in found], float).reshape(-1, len(guess))
    signs = np.array([1 if it.right else -1 for it in found])
    weights = np.array([it.weight for it in found])

    def loss(tried: np.ndarray) -> tuple[float, np.ndarray]:
        margins, drift = signs * (clues @ tried), tried - guess
        slope = 2 * _PULL * drift - (weights * signs * expit(-margins)) @ clues
        return _PULL * drift @ drift - weights @ log_expit(margins), slope

    bounds = [
        (0, None) if it > 0 else (None, it * (name in _GUARDS))
        for name, it in FIRST_GUESS._asdict().items()
    ]
    return dict(zip(Clues._fields, minimize(loss, guess, jac=True, bounds=bounds).x, strict=True))


def _setting(said: scenes.Turn, chance: Random) -> tuple[Phrasebook, Prompt, Command | None]:
    """The phrasebook, a question that the turn might answer, and what it does mean."""
    book, clip = _book(said.clip.language), said.clip
    is_whole = clip.kind in (Kind.CHATTER, Kind.REAL) and said.phonemes == clip.phonemes
    if is_whole and chance.random() < 0.5:  # It stands for words that the network never learnt.
        own = Command(Intent.KEEP)
        return Phrasebook({own: [clip.text]}, book.manners), _DECIDING, own
    for prompt in _PROMPTS if said.phrase else ():
        if isinstance(meant := meaning_of(said.phrase, book, prompt), Command):
            return book, prompt, meant
    debates = clip.kind in (Kind.DEBATE, Kind.LEAD, Kind.PHRASE)
    prompt = _DECIDING if debates and chance.random() < 0.8 else chance.choice(_PROMPTS)
    typed = meaning_of(clip.text, book, prompt) if is_whole or said.phrase else None
    return book, prompt, typed if isinstance(typed, Command) else None


def _lies_in(turn: Turn, said: scenes.Turn) -> bool:
    """By half of the shorter of them."""
    start, end = said.start * FRAME, said.end * FRAME
    shared = min(turn.end, end) - max(turn.start, start)
    return 2 * shared > min(turn.end - turn.start, end - start)


@cache
def _book(language: str) -> Phrasebook:
    return Phrasebook.of(load_pack(language))

"""Where each word of a recorded sentence lies, so that a few of them can be cut out and spelt.

Most recordings are longer than the network's window, and only whole turns teach it to spell.
"""

from typing import NamedTuple

import numpy as np

from isla_voice.awaiting import run_blocking
from isla_voice.hearing.network import FRAME, SOUNDS, WINDOW, Network, features
from isla_voice.ports.speech import Logs
from isla_voice.sound.samples import Samples

_MARGIN = 10  # Frames at each end of a window, where words are cut.
_REACH = 4  # A phoneme is spelt in one frame, and may last so many more on each side.


class Word(NamedTuple):
    start: int  # In samples, as is the end.
    end: int
    phonemes: str


def words_in(sound: Samples, spelt: list[str], network: Network) -> tuple[Word, ...]:
    """By forced alignment. `spelt` has the phonemes of each word."""
    alphabet, sounds = str(network.trees["alphabet"]), run_blocking(_sounds(sound, network))
    if not 0 < len(signs := "".join(spelt)) <= len(sounds) or set(signs) - set(alphabet):
        return ()
    chances = sounds[:, [alphabet.index(it) for it in signs]] + 1e-3
    places = _likeliest_frames(np.log(chances / (chances + 1 - sounds.sum(axis=1)[:, None])))
    bounds = np.cumsum([0, *map(len, spelt)])
    firsts, lasts = places[bounds[:-1]], places[bounds[1:] - 1] + 1
    between = np.r_[0, (lasts[:-1] + firsts[1:]) / 2, len(sounds)]
    starts = np.maximum(firsts - _REACH, between[:-1]) * FRAME
    ends = np.minimum(lasts + _REACH, between[1:]) * FRAME
    return tuple(map(Word, map(int, starts), map(int, ends), spelt))


async def _sounds(sound: Samples, network: Network) -> Logs:
    """The chance of each phoneme, in each frame of a sound of any length."""
    padded, stride = np.pad(sound, (_MARGIN * FRAME, WINDOW)), WINDOW - 2 * _MARGIN * FRAME
    windows = (features(padded[at : at + WINDOW]) for at in range(0, len(sound), stride))
    found = [(await network.run(it))[_MARGIN:-_MARGIN, -SOUNDS:] for it in windows]
    return np.concatenate(found)[: len(sound) // FRAME]


def _likeliest_frames(logs: Logs) -> np.ndarray:
    """One frame for each column, in order, with the greatest sum."""
    totals = [logs[:, 0]]
    for own in logs.T[1:]:
        totals.append(own + np.r_[-np.inf, np.maximum.accumulate(totals[-1])[:-1]])
    places = [len(logs)]
    for total in reversed(totals):
        places.append(int(total[: places[-1]].argmax()))
    return np.array(places[:0:-1])

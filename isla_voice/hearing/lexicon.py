"""Which of many thousands of lines a turn is, from the phonemes that the network spelt.

Every line is tried against the phonemes' chances, by the forward algorithm over a prefix tree.
A command is one line, with perhaps an opener and a closer, in a sentence of its own. With anything
else in the same sentence, it is talk. `training/lexicon.py` writes the trees.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from isla_voice.hearing.network import PHRASES, TALK, Network, Spelling, Turn
from isla_voice.hearing.prefix_tree import Chances, PrefixTree

# Talk that is in no tree must explain the sound too. These are its gains for each phoneme, in
# natural logs. Before the turn it stands for listed lines as well, which gain about 2.5.
_UNLISTED_GAIN, _GAIN_BEFORE = 0.7, 1.8
# Weights, as the trees' lines have.
_UNLISTED, _UNFINISHED = 0.1, 1e-4  # A whole turn in no tree, and a line that is still being said.
_STRAY = 0.15  # Each unlisted phoneme in a command's sentence.
_UNLISTED_BESIDE, _A_WORD = 0.03, (2, 4)  # So many of them may be "don't", and so many must be.
_EDGES = (0.003, 0.9)  # The network is never quite sure where a sentence ends.
_LEAST = 1e-4  # Nor that a phoneme was not said.
# The network's own labels hear a question's tune, and know real talk. They have this much say.
_BY_EAR, _UNHEARD = 0.4, 0.005
_LEEWAY, _STILL = 4, 6  # Frames: beside a turn, and at the end of one that is still being said.
_MOST_READ = 30  # Wordings.


@dataclass(frozen=True)
class Lexicon:
    lines: PrefixTree
    before: PrefixTree  # Openers, and what leads into debate.
    after: PrefixTree  # Closers, and what turns a command into debate. They are spelt backwards.
    wordings: Sequence[str]  # Of the commands in `lines`, in the order of their nodes.
    phrases: Sequence[str]

    @classmethod
    def of(cls, network: Network, language: str) -> Self | None:
        if (texts := network.trees.get(f"{language}.wordings")) is None:
            return None
        names = (f"{language}.{it}" for it in ("lines", "before", "after"))
        lines, before, after = (PrefixTree.of(network.trees, it) for it in names)
        return cls(lines, before, after, texts.tobytes().decode().splitlines(), network.phrases)

    def read(self, turn: Turn) -> tuple[Mapping[str, float], Mapping[str, str]]:
        """The chance of each phrase, and its likeliest wording. The rest is talk."""
        if not turn.spelling:
            return turn.phrases, {}
        commands, talk = self._explain(turn.spelling)
        talk *= (abs(1 - sum(turn.phrases.values())) + _UNHEARD) ** _BY_EAR
        odds, wordings = defaultdict[str, float](float), dict[str, str]()
        for node, fit in commands.most_common(_MOST_READ):
            phrase = self.phrases[self.lines.labels[node] - PHRASES]
            odds[phrase] += fit * (turn.phrases.get(phrase, 0) + _UNHEARD) ** _BY_EAR
            if phrase not in wordings:
                wordings[phrase] = self.wordings[int((self.lines.labels[:node] > TALK).sum())]
        total = talk + sum(odds.values())
        likely = {it: own / total for it, own in odds.items() if own > _UNHEARD * total}
        # "Back to normal" is English in every language, and so may a family's own words be.
        foreign = {it: own for it, own in turn.phrases.items() if it not in self.wordings}
        left = 1 - min(1, sum(likely.values()))
        return {it: own * left for it, own in foreign.items()} | likely, wordings

    def _explain(self, spelling: Spelling) -> tuple[Counter[int], float]:
        """How well each command explains the turn, by its node, and how well talk does."""
        frames, own = _Frames.of(spelling), spelling.own
        alone, led = frames.leading_up(self.before)
        backwards = _Frames(*(it[::-1] for it in frames))
        over, goes_on = (it[::-1] for it in backwards.leading_up(self.after))
        # A command lies within its turn, and well within the window, which may have lost a word
        # before it. Talk may run on from one turn to the next.
        earlier, later = slice(max(_LEEWAY, own.start - _LEEWAY)), slice(own.stop + _LEEWAY, None)
        led[earlier] += alone[earlier]
        goes_on[later] += over[later]
        alone[earlier] = over[later] = alone[own.stop - 1 :] = led[own.stop - 1 :] = 0
        commands, talk = np.zeros(len(self.lines.labels)), _UNLISTED
        for starts, may_command in ((alone, True), (led, False)):
            for at, step in enumerate(self.lines.follow(frames.chances, starts), 1):
                if at > own.start + 1:
                    ends = step.entering * self.lines.weights[step.entered]
                    is_command = may_command & (self.lines.labels[step.entered] > TALK)
                    commands[step.entered] += ends * is_command * over[at]
                    talk += ends.sum() * goes_on[at] + ends @ ~is_command * over[at]
            talk += _UNFINISHED * step.chances.sum() * min(1, frames.begun[-_STILL:].sum())
        return Counter({int(it): commands.item(it) for it in commands.nonzero()[0]}), float(talk)


class _Frames(NamedTuple):
    chances: Chances  # Of each phoneme and then the blank, where unlisted talk would have 1.
    edges: Chances  # That a sentence ends there.
    begun: Chances  # The number of phonemes that begin there.

    @classmethod
    def of(cls, spelling: Spelling) -> Self:
        edges, sounds = spelling.edges.astype(float), spelling.sounds.astype(float)
        around = np.pad(edges, 1)
        edges = (edges * (edges >= around[:-2]) * (edges > around[2:])).clip(*_EDGES)
        begun = np.diff(sounds, axis=0, prepend=0).clip(0).sum(axis=1)
        gains = np.where(np.arange(len(edges)) < spelling.own.start, _GAIN_BEFORE, _UNLISTED_GAIN)
        chances = np.c_[sounds, 1 - sounds.sum(axis=1)].clip(_LEAST)
        return cls(chances * ((1 - edges) / np.exp(gains * begun))[:, None], edges, begun)

    def leading_up(self, tree: PrefixTree) -> tuple[Chances, Chances]:
        """Before each frame: the chances that a sentence has only just begun, and is debate."""
        unbroken, said = np.r_[1, 1 - self.edges].cumprod(), np.r_[0, self.begun].cumsum()
        # A row for each frame, and a column for each place of the latest edge before it.
        latest = np.tril(unbroken[:, None] / unbroken * np.r_[1, self.edges])
        since = (said[:, None] - said).clip(0)
        alone = (latest * _STRAY**since).sum(axis=1)
        led = (latest * np.interp(since, _A_WORD, (0, _UNLISTED_BESIDE))).sum(axis=1)
        for at, step in enumerate(tree.follow(self.chances, alone.copy()), 1):
            ends, is_talk = step.chances * tree.weights[step.nodes], tree.labels[step.nodes] == TALK
            alone[at] += ends @ ~is_talk
            led[at] += ends @ is_talk
        return alone, led

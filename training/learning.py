"""Fits the network to fresh scenes, from the last checkpoint if there is one."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import cast

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from isla_voice.hearing.network import PHRASES, QUIET, TALK, features
from training.model import FRAMES, PHONEMES, Network
from training.restoring import restore
from training.scenes import Scene, Turn
from training.script import RECORDED, Kind, meanings

BATCH = 12

_HEAD_RATE, _ENCODER_RATE = 2e-3, 1.5e-4
_HEAD_ALONE, _WARM_UP, _DECAY = 60, 100, 0.45  # Steps, steps, and a share of them all.
_MEANING, _SPELLING, _EDGES, _VOICES = 1.0, 2.2, 3.0, 2.0  # Weights in the loss.
# No recording says most phrases. Training grants that much for free, in natural logs, or the
# network would learn that a real voice is never a command.
_NEVER_RECORDED = 2.5
_SAVE_EVERY = 100
_HAS_BFLOAT16 = torch.cpu.get_capabilities().get("avx512_bf16", False)  # It is twice as fast.
_log = logging.getLogger(__name__)


class Learner:
    def __init__(
        self, phrases: Sequence[str], fooled: Callable[[Turn], None], pace: float = 1
    ) -> None:
        """`fooled` is told of talk that was taken for a phrase. `pace` scales the learning rate."""
        torch.manual_seed(0)
        self.network, self.step = Network(PHRASES + len(phrases)), 0
        self._labels = {"": TALK} | {phrase: at for at, phrase in enumerate(phrases, PHRASES)}
        self._fooled, self._pace = fooled, pace
        meant = [QUIET, TALK, *map(meanings().get, phrases)]
        self._alike = torch.tensor([[one == other for other in meant] for one in meant])
        self._only_synthetic = torch.tensor([0] * PHRASES + [it not in RECORDED for it in phrases])
        self.alphabet: dict[str, int] = {}
        encoder = [it for it in self.network.encoder.parameters() if it.requires_grad]
        head = [it for name, it in self.network.named_parameters() if "encoder" not in name]
        groups = [{"params": head}, {"params": encoder}]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self.average = AveragedModel(self.network, multi_avg_fn=get_ema_multi_avg_fn(0.97))  # type: ignore[no-untyped-call]

    @property
    def averaged(self) -> Network:
        """The mean of the last few hundred steps' weights, which hears better than any of them."""
        return cast(Network, self.average.module)

    def fit(self, scene: Callable[[Random], Scene], steps: int, checkpoint: Path) -> list[float]:
        """Returns the loss of each step that was left to take."""
        losses: list[list[float]] = []
        while self.step < steps:
            chance = Random(self.step)
            losses.append(self._learn([scene(chance) for _ in range(BATCH)], steps))
            if self.step % _SAVE_EVERY == 0 or self.step == steps:
                self._save(checkpoint)
                _log.info("Step %d: %s", self.step, np.mean(losses[-_SAVE_EVERY:], 0).round(3))
        return [sum(parts) for parts in losses]

    def build_on(self, model: Path, alphabet: str) -> None:
        """Start from an exported network, whose phonemes are in the order of `alphabet`."""
        restore(self.network, model)
        self.alphabet = {sign: at for at, sign in enumerate(alphabet, 1)}

    def resume(self, checkpoint: Path) -> None:
        saved = torch.load(checkpoint)
        self.step, self.alphabet = saved["step"], saved["alphabet"]
        self.network.load_state_dict(saved["network"])
        self.average.load_state_dict(saved["average"])
        self._optimiser.load_state_dict(saved["optimiser"])

    def _save(self, checkpoint: Path) -> None:
        parts = {"network": self.network, "average": self.average, "optimiser": self._optimiser}
        state = {name: part.state_dict() for name, part in parts.items()}  # type: ignore[attr-defined]
        part = checkpoint.with_suffix(".part")
        torch.save(state | {"step": self.step, "alphabet": self.alphabet}, part)
        part.replace(checkpoint)

    def _learn(self, scenes: list[Scene], steps: int) -> list[float]:
        self.step += 1
        decay = self._pace * min(1, 0.02 + (steps - self.step) / (_DECAY * steps))
        head, encoder = self._optimiser.param_groups
        head["lr"] = _HEAD_RATE * decay * min(1, self.step / 10)
        encoder["lr"] = _ENCODER_RATE * decay * min(1, max(0, self.step - _HEAD_ALONE) / _WARM_UP)
        for weights in encoder["params"]:
            weights.requires_grad_(self.step > _HEAD_ALONE)
        losses = self._losses(scenes)
        self._optimiser.zero_grad()
        torch.autograd.backward(losses.sum())
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 2.0)
        self._optimiser.step()
        if self.step % 5 == 0:
            self.average.update_parameters(self.network)
        return losses.tolist()

    def _losses(self, scenes: list[Scene]) -> Tensor:
        """Of each frame's label, and of each turn's meaning, edges, spelling and voices."""
        heard = torch.from_numpy(np.stack([features(each.sound) for each in scenes]))
        # So short a window is quicker without flash attention.
        with torch.autocast("cpu", enabled=_HAS_BFLOAT16), sdpa_kernel(SDPBackend.MATH):
            labels, edges, phonemes, same_turn = (it.float() for it in self.network(heard))
        owners = np.stack([_owners(each) for each in scenes])
        truth = torch.full(owners.shape, QUIET)
        recorded = torch.zeros(owners.shape)
        shares, said, spelt = [], [], []
        for row, each in enumerate(scenes):
            for number, turn in enumerate(each.turns):
                own = torch.from_numpy(owners[row] == number)
                truth[row, own] = self._labels[turn.phrase]
                recorded[row, own] = float(turn.clip.kind in (Kind.REAL, Kind.WORD))
                if own.sum() >= 5:
                    shares.append((row, own / own.sum()))
                    said.append(turn)
                    if turn.phonemes and own.sum() > len(turn.phonemes):
                        spelt.append((row, own, self._spelling(turn)))
        labels = labels - _NEVER_RECORDED * recorded[..., None] * self._only_synthetic
        rows = [row for row, _ in shares]
        whole = (torch.stack([share for _, share in shares])[:, None] @ labels[rows])[:, 0]
        for turn, likeliest in zip(said, whole.argmax(-1), strict=True):
            if likeliest > TALK and not turn.phrase and not turn.clip.phrase:
                self._fooled(turn)
        changes = torch.from_numpy(np.diff(owners, prepend=owners[:, :1]) != 0).float()
        near = functional.max_pool1d(changes, 3, 1, 1)
        shared = torch.from_numpy(owners[:, :, None] == owners[:, None]).float()
        right = torch.tensor([self._labels[it.phrase] for it in said])
        as_good = whole.log_softmax(-1).masked_fill(~self._alike[right], -torch.inf)
        return torch.stack([
            functional.cross_entropy(labels.flatten(0, 1), truth.flatten()),
            -_MEANING * as_good.logsumexp(-1).mean(),
            _EDGES * functional.binary_cross_entropy_with_logits(edges, near),
            _SPELLING * _spelling_loss(phonemes.log_softmax(-1), spelt),
            _VOICES * functional.binary_cross_entropy_with_logits(same_turn, shared),
        ])  # fmt: skip

    def _spelling(self, turn: Turn) -> Tensor:
        for sign in turn.phonemes:
            self.alphabet.setdefault(sign, min(len(self.alphabet) + 1, PHONEMES - 1))
        return torch.tensor([self.alphabet[sign] for sign in turn.phonemes])


def _owners(scene: Scene) -> np.ndarray:
    """The number of the turn that each frame belongs to, or -1."""
    owners = np.full(FRAMES, -1)
    for number, turn in enumerate(scene.turns):
        owners[max(0, turn.start) : max(0, turn.end)] = number
    return owners


def _spelling_loss(logs: Tensor, spelt: list[tuple[int, Tensor, Tensor]]) -> Tensor:
    if not spelt:
        return logs.sum() * 0
    rows = logs.unbind()
    frames, texts = [rows[row][own] for row, own, _ in spelt], [text for *_, text in spelt]
    heard, spoken = (torch.tensor([*map(len, each)]) for each in (frames, texts))
    padded = torch.nn.utils.rnn.pad_sequence(frames)
    return functional.ctc_loss(padded, torch.cat(texts), heard, spoken, zero_infinity=True)

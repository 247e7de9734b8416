"""The network: whisper-tiny's encoder, mostly at half its frame rate, and a recurrent head."""

from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from isla_voice.hearing.network import FRAME, QUIET, SOUNDS, WINDOW
from isla_voice.hearing.whisper.features import BANDS

FRAMES = WINDOW // FRAME
PHONEMES = 1 + SOUNDS  # The first is the blank.
_WIDTH, _HEADS, _LAYERS, _HEAD_WIDTH = 384, 6, 4, 96
_VOICE_WIDTH, _AROUND, _SHARPNESS = 48, 5, 10.0


class Logits(NamedTuple):
    """For each frame."""

    labels: Tensor
    edges: Tensor
    phonemes: Tensor
    same_turn: Tensor  # As each other frame.

    @property
    def sounds(self) -> Tensor:
        """The chance of each phoneme. Spelling is learnt only where someone speaks."""
        return self.phonemes.softmax(-1)[..., 1:] * (1 - self.labels.softmax(-1)[..., QUIET, None])


class Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.q_proj, self.v_proj, self.out_proj = (nn.Linear(_WIDTH, _WIDTH) for _ in range(3))
        self.k_proj = nn.Linear(_WIDTH, _WIDTH, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        q, k, v = (
            project(x).unflatten(-1, (_HEADS, -1)).transpose(1, 2)
            for project in (self.q_proj, self.k_proj, self.v_proj)
        )
        mixed = functional.scaled_dot_product_attention(q, k, v)
        projected: Tensor = self.out_proj(mixed.transpose(1, 2).flatten(2))
        return projected


class Layer(nn.Module):
    """Its parts have the names of Whisper's weights."""

    def __init__(self) -> None:
        super().__init__()
        self.self_attn_layer_norm, self.self_attn = nn.LayerNorm(_WIDTH), Attention()
        self.final_layer_norm = nn.LayerNorm(_WIDTH)
        self.fc1, self.fc2 = nn.Linear(_WIDTH, 4 * _WIDTH), nn.Linear(4 * _WIDTH, _WIDTH)

    def forward(self, x: Tensor) -> Tensor:
        x = x + self.self_attn(self.self_attn_layer_norm(x))
        added = self.fc2(functional.gelu(self.fc1(self.final_layer_norm(x))))
        return torch.add(x, added)


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv1 = nn.Conv1d(BANDS, _WIDTH, 3, padding=1)
        self.conv2 = nn.Conv1d(_WIDTH, _WIDTH, 3, stride=2, padding=1)
        self.embed_positions = nn.Embedding(2 * FRAMES, _WIDTH)
        self.layers = nn.ModuleList(Layer() for _ in range(_LAYERS))
        self.layer_norm = nn.LayerNorm(_WIDTH)
        for frozen in (self.conv1, self.conv2, self.embed_positions, self.layers[0]):
            frozen.requires_grad_(False)

    def blend_in(self, whisper: Path, share: float) -> None:
        """Move the weights by that share of the way to Whisper's own."""
        weights = load_file(whisper)
        for name, own in self.state_dict().items():
            own.lerp_(weights[f"model.encoder.{name}"][: len(own)], share)

    def forward(self, features: Tensor) -> Tensor:
        """The first layer's output is passed on too, since it still tells voices apart."""
        x = functional.gelu(self.conv2(functional.gelu(self.conv1(features)))).transpose(1, 2)
        first, *others = self.layers
        x = early = first(x + self.embed_positions.weight).unflatten(1, (-1, 2)).mean(2)
        for layer in others:
            x = layer(x)
        return torch.cat([self.layer_norm(x), functional.layer_norm(early, (_WIDTH,))], -1)


class Voices(nn.Module):
    """Finds which frames are the same person's, and tells each what else that person said."""

    def __init__(self) -> None:
        super().__init__()
        self.narrow = nn.Linear(4 * BANDS + _WIDTH, _HEAD_WIDTH)
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.GELU(), nn.Linear(_AROUND * _HEAD_WIDTH, _HEAD_WIDTH)) for _ in "ab"
        )
        self.embed = nn.Linear(_HEAD_WIDTH, _VOICE_WIDTH)
        self.merge = _adding_nothing(nn.Linear(2 * _HEAD_WIDTH + _VOICE_WIDTH, 2 * _HEAD_WIDTH))

    def forward(self, features: Tensor, early: Tensor, near: Tensor) -> tuple[Tensor, Tensor]:
        """What to add to `near`, and for each two frames the logit that they share a turn."""
        bands = features.transpose(1, 2).reshape(-1, FRAMES, 4 * BANDS)
        x = self.narrow(torch.cat([3 * (bands - bands.mean((1, 2), True)), early], -1))
        for apart, block in enumerate(self.blocks, 1):
            reach = apart * (_AROUND // 2)
            padded = functional.pad(x, (0, 0, reach, reach))
            x = x + block(
                torch.cat([padded[:, apart * at :][:, :FRAMES] for at in range(_AROUND)], -1)
            )
        voice = functional.normalize(self.embed(x), dim=-1)
        same = _SHARPNESS * (voice @ voice.transpose(1, 2) - 0.5)
        shares = same.sigmoid()
        said = shares @ near / shares.sum(-1, True)
        sides = functional.avg_pool1d(functional.pad(voice.transpose(1, 2), (8, 7)), 8, 1)
        change = _SHARPNESS * (sides[..., :FRAMES] * sides[..., -FRAMES:]).transpose(1, 2)
        return self.merge(torch.cat([said, change], -1)), same


class Network(nn.Module):
    def __init__(self, labels: int) -> None:
        super().__init__()
        self.encoder, self.voices = Encoder(), Voices()
        self.narrow = nn.Sequential(
            nn.Dropout(0.1),
            nn.Linear(2 * _WIDTH, 2 * _HEAD_WIDTH),
            nn.LayerNorm(2 * _HEAD_WIDTH),
            nn.GELU(),
        )
        self.recur = nn.GRU(2 * _HEAD_WIDTH, _HEAD_WIDTH, batch_first=True, bidirectional=True)
        self.mix = nn.Sequential(
            nn.Linear(4 * _HEAD_WIDTH, 4 * _HEAD_WIDTH),
            nn.GELU(),
            _adding_nothing(nn.Linear(4 * _HEAD_WIDTH, 4 * _HEAD_WIDTH)),
        )
        self.label = nn.Linear(4 * _HEAD_WIDTH, labels)
        self.edge = nn.Linear(4 * _HEAD_WIDTH, 1)
        self.spell = nn.Linear(6 * _HEAD_WIDTH, PHONEMES)

    def forward(self, features: Tensor) -> Logits:
        encoded = self.encoder(features)
        alone = self.narrow(encoded)
        added, same = self.voices(features, encoded[..., _WIDTH:], alone)
        both = torch.cat([near := alone + added, self.recur(near)[0]], -1)
        both = both + self.mix(both)
        phonemes = self.spell(torch.cat([alone, both], -1))
        return Logits(self.label(both), self.edge(both)[..., 0], phonemes, same)


def _adding_nothing(layer: nn.Linear) -> nn.Linear:
    """A side branch that starts at zero leaves the rest to learn undisturbed."""
    for weights in layer.parameters():
        nn.init.zeros_(weights)
    return layer

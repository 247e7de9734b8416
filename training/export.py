"""Writes the network as the game runs it: in eight bits, with the phrases that it knows."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from isla_voice.hearing.whisper.features import BANDS
from training.model import FRAMES, Network


class _ForPlay(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, features: Tensor) -> Tensor:
        labels, edges, _ = self.network(features[None])
        return torch.cat([edges[0, :, None], labels[0]], -1)


def export(network: Network, phrases: Sequence[str], model: Path, labels: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        torch.onnx.export(
            _ForPlay(network).eval(),
            (torch.zeros(BANDS, 4 * FRAMES),),
            full := Path(folder, "full.onnx"),
            input_names=["features"],
            output_names=["logits"],
            opset_version=20,
            dynamo=False,
        )
        # With the full range of signed weights, sums overflow on processors without VNNI.
        quantize_dynamic(full, model, ["MatMul"], True, True, QuantType.QInt8)
    rows = "".join(f"    {json.dumps(phrase, ensure_ascii=False)},\n" for phrase in phrases)
    heading = (
        f"# The phrases that {model.name} knows, in the order of its labels. Training writes this."
    )
    labels.write_text(f"{heading}\nversion = 1\nphrases = [\n{rows}]\n", "utf-8")

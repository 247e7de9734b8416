"""Writes the network as the game runs it: in eight bits, with the phrases that it knows."""

import json
import tempfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import onnx
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from isla_voice.hearing.whisper.features import BANDS
from training import script
from training.model import FRAMES, Network


class _ForPlay(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, features: Tensor) -> Tensor:
        found = self.network(features[None])
        return torch.cat([found.edges[..., None].sigmoid(), found.labels, found.sounds], -1)[0]


def export(network: Network, model: Path) -> None:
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
        quantize_dynamic(full, full, ["MatMul"], True, True, QuantType.QInt8)
        # Optimised now, it spares the page the optimiser's memory.
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = str(model)
        onnxruntime.InferenceSession(full, options)
    saved = onnx.load(model)  # It names every operator set, which an older runtime may refuse.
    used = [it for it in saved.opset_import if it.domain in {n.domain for n in saved.graph.node}]
    onnx.save(
        onnx.helper.make_model(saved.graph, opset_imports=used, ir_version=saved.ir_version), model
    )


def describe(weights: Mapping[str, float], file: Path) -> None:
    quoted = partial(json.dumps, ensure_ascii=False)
    lines = (
        "# The network's phrases in the order of its labels, and the weights of hearing/clues.py.",
        "# Training writes this.",
        "version = 3",
        "phrases = [",
        *(f"    {quoted(phrase)}," for phrase in script.phrases()),
        "]\n\n[weights]",
        *(f"{name} = {weight:.2f}" for name, weight in weights.items()),
    )
    file.write_text("\n".join(lines) + "\n", "utf-8")

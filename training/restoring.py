"""Reads an exported network back, so that training can carry on where no checkpoint was kept."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch

from training.model import Network

_GATES = [1, 0, 2]  # ONNX has the update gate first, and PyTorch the reset gate.


def restore(network: Network, model: Path) -> None:
    """What rounding to eight bits took is lost. A few hundred steps make up for it."""
    graph = onnx.load(model).graph
    saved = {it.name: onnx.numpy_helper.to_array(it) for it in graph.initializer}
    found = {name.removeprefix("network."): weights for name, weights in saved.items()}
    for node in graph.node:
        inputs = [saved[it] for it in node.input if it in saved]
        if node.op_type == "GRU":
            found |= _recurrent(*inputs[:3])
        elif node.name.endswith("_quant"):
            found[f"{_module(node)}.weight"] = (inputs[0] * inputs[1]).T
    network.load_state_dict({it: torch.tensor(found[it]) for it in network.state_dict()})


def _module(node: onnx.NodeProto) -> str:
    """Its path names a numbered child twice, as in /network/mix/mix.0/MatMul_quant."""
    parts = node.name.split("/")[2:-1]
    children = [*parts[1:], ""]
    return ".".join(
        it for it, child in zip(parts, children, strict=True) if not child.startswith(it)
    )


def _recurrent(*tensors: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    for suffix, inward, hidden, biases in zip(("", "_reverse"), *tensors, strict=True):
        names = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        for name, own in zip(names, (inward, hidden, *np.split(biases, 2)), strict=True):
            yield (
                f"recur.{name}_l0{suffix}",
                np.concatenate([np.split(own, 3)[it] for it in _GATES]),
            )

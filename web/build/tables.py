"""Silero's weights and Whisper's vocabulary, as `frontends/browser` reads them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from onnx import numpy_helper


def silero_weights(model: bytes) -> dict[str, Any]:
    """Each layer as one matrix, outputs by inputs, and a bias."""
    (by_rate,) = (it for it in onnx.load_from_string(model).graph.node if it.op_type == "If")
    wideband = onnx.helper.get_node_attr_value(by_rate, "then_branch")
    given = {
        node.output[0].rpartition("__")[2]: numpy_helper.to_array(node.attribute[0].t)
        for node in wideband.node
        if node.op_type == "Constant"
    }
    weights = {
        "lstm": np.hstack([given["decoder.rnn.weight_ih"], given["decoder.rnn.weight_hh"]]),
        "lstm_bias": given["decoder.rnn.bias_ih"] + given["decoder.rnn.bias_hh"],
    }
    layers = {f"convolution{number}": f"encoder.{number}.reparam_conv" for number in range(4)}
    for name, layer in (layers | {"output": "decoder.decoder.2"}).items():
        kernel = given[f"{layer}.weight"]
        weights[name] = kernel.transpose(0, 2, 1).reshape(len(kernel), -1)
        weights[f"{name}_bias"] = given[f"{layer}.bias"]
    return weights


def vocabulary(tokenizer: Mapping[str, Any]) -> dict[str, Any]:
    """From a tokenizer.json, which writes each invisible byte as a letter beyond Latin-1."""
    invisible = (byte for byte in range(256) if byte == 32 or not chr(byte).isprintable())
    as_bytes = dict(enumerate(invisible, 256))
    added = {each["content"]: each["id"] for each in tokenizer["added_tokens"]}
    tokens = tokenizer["model"]["vocab"]
    plain = sorted(tokens.keys() - added.keys(), key=tokens.get)
    return {
        "spellings": [text.translate(as_bytes) for text in plain],
        "markers": {name: token for name, token in added.items() if name[2].isalpha()},
    }

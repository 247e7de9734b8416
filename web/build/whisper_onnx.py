"""Writes the desktop's Whisper checkpoint as three 8-bit ONNX graphs, shaped for a phone.

The published exports take only 30 seconds of sound, and unpack their vocabulary to 80 MB.
These take any length, and share one 8-bit table between reading tokens and predicting them.
They never use Cast, whose code in the runtime takes a browser 100 MB to compile.
"""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file
from tables import vocabulary

from isla_voice.awaiting import run_blocking
from isla_voice.engines.asr.whisper_convert import Weights
from isla_voice.frontends.browser.whisper import Rule
from isla_voice.hearing.whisper.transcribing import encode_silence
from isla_voice.ports.speech import Encoded, Features

Value = str  # A tensor, by its name in the graph.

_ZERO = np.uint8(128)
_NEVER = np.float32(-1e9)  # As a logit.


class Graph:
    """Each ONNX operator is a method, which takes values or constants and returns a value."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def __getattr__(self, operator: str) -> Callable[..., Value]:
        def apply(*operands: Any, **attributes: Any) -> Value:
            inputs = [it if isinstance(it, str) else self.constant(it) for it in operands]
            result = f"{operator}{len(self._nodes)}"
            self._nodes.append(helper.make_node(operator, inputs, [result], **attributes))
            return result

        return apply

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> Value:
        self._inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def constant(self, value: Any) -> Value:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def save(self, path: Path, **outputs: Value) -> None:
        """The weights go beside it, since the runtime would hold inner ones three times over."""
        named = [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        results = [helper.make_empty_tensor_value_info(name) for name in outputs]
        graph = helper.make_graph(
            self._nodes + named, path.stem, self._inputs, results, self._constants
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")


class Transformer(Graph):
    """Whisper's layers. A signal is steps by width."""

    def __init__(self, weights: Weights, heads: int) -> None:
        super().__init__()
        self.weights, self._heads = weights, heads
        self._in_bytes: dict[Value, tuple[Value, Value]] = {}

    def quantised(self, name: str) -> tuple[Value, Value]:
        """A matrix in bytes, inputs by outputs, and the scale of each output."""
        matrix = self.weights[f"{name}.weight"].T
        scales = np.abs(matrix).max(axis=0) / 127
        small = np.round(matrix / scales) + _ZERO
        return self.constant(small.astype(np.uint8)), self.constant(scales.astype(np.float32))

    def times(self, signal: Value, matrix: Value, scales: Value) -> Value:
        """Each step has its own scale, as on the desktop, so that one outlier spoils no other."""
        if signal not in self._in_bytes:
            peaks = self.ReduceMax(self.Abs(signal), [1])
            steps = self.Max(self.Div(peaks, np.float32(127)), np.float32(1e-12))
            small = self.QuantizeLinear(self.Div(signal, steps), np.float32(1), _ZERO)
            self._in_bytes[signal] = small, steps
        small, steps = self._in_bytes[signal]
        product = self.MatMulInteger(small, matrix, _ZERO, _ZERO)
        return self.Mul(self.Mul(self.DequantizeLinear(product, np.float32(1)), steps), scales)

    def gelu(self, signal: Value) -> Value:
        """The quicker formula errs far less than the rounding to bytes that follows it."""
        return self.Gelu(signal, approximate="tanh")

    def linear(self, signal: Value, name: str) -> Value:
        product, bias = self.times(signal, *self.quantised(name)), self.weights.get(f"{name}.bias")
        return product if bias is None else self.Add(product, bias)

    def norm(self, signal: Value, name: str) -> Value:
        return self.LayerNormalization(signal, *self.pair(name))

    def pair(self, name: str) -> tuple[Any, Any]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def by_head(self, signal: Value, name: str, order: tuple[int, ...] = (1, 0, 2)) -> Value:
        split = self.Reshape(self.linear(signal, name), [0, self._heads, -1])
        return self.Transpose(split, perm=order)

    def keys_and_values(self, signal: Value, name: str) -> tuple[Value, Value]:
        keys = self.by_head(signal, f"{name}.k_proj", (1, 2, 0))
        return keys, self.by_head(signal, f"{name}.v_proj")

    def attend(
        self, signal: Value, name: str, to: tuple[Value, Value] | None = None, mask: Value = ""
    ) -> Value:
        normal = self.norm(signal, f"{name}_layer_norm")
        keys, values = to or self.keys_and_values(normal, name)
        depth = len(self.weights[f"{name}.q_proj.bias"]) / self._heads
        queries = self.Mul(self.by_head(normal, f"{name}.q_proj"), np.float32(depth**-0.5))
        scores = self.MatMul(queries, keys)
        mixed = self.MatMul(self.Softmax(self.Add(scores, mask) if mask else scores), values)
        joined = self.Reshape(self.Transpose(mixed, perm=(1, 0, 2)), [0, -1])
        return self.Add(signal, self.linear(joined, f"{name}.out_proj"))

    def feed_forward(self, signal: Value, layer: str) -> Value:
        wide = self.linear(self.norm(signal, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self.Add(signal, self.linear(self.gelu(wide), f"{layer}.fc2"))


def _encoder(net: Transformer, layers: int) -> dict[str, Value]:
    signal = net.Unsqueeze(net.input("features"), [0])
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        signal = net.gelu(net.Conv(signal, *net.pair(name), pads=(1, 1), strides=(stride,)))
    signal = net.Transpose(net.Squeeze(signal, [0]))
    positions = net.weights["encoder.embed_positions.weight"]
    signal = net.Add(signal, net.Slice(positions, [0], net.Shape(signal, end=1)))
    for layer in (f"encoder.layers.{number}" for number in range(layers)):
        signal = net.feed_forward(net.attend(signal, f"{layer}.self_attn"), layer)
    return {"encoded": net.norm(signal, "encoder.layer_norm")}


def _projector(net: Transformer, layers: int) -> dict[str, Value]:
    """What the decoder needs of a sound, worked out once for all its tokens and phrases."""
    sound, outputs = net.input("encoded"), {}
    for at in range(layers):
        name = f"decoder.layers.{at}.encoder_attn"
        outputs[f"keys{at}"], outputs[f"values{at}"] = net.keys_and_values(sound, name)
    return outputs


def _decoder(net: Transformer, layers: int, barred: list[Sequence[int]]) -> dict[str, Value]:
    """Decodes a tree of texts at once, since reading the weights costs as much as 15 tokens.

    Each token `sees` itself and those that lead to it. For each `asked` token there is a row of log
    probabilities for the next, among those that its rule does not bar.
    """
    names = ("tokens", "positions", "sees", "asked", "rules", "picks")
    tokens, positions, sees, asked, rules, picks = (net.input(n, TensorProto.INT32) for n in names)
    table, scales = net.quantised("decoder.embed_tokens")
    looked_up = net.DequantizeLinear(net.Gather(table, tokens, axis=1), np.float32(1), _ZERO)
    signal = net.Transpose(net.Mul(looked_up, net.Gather(scales, tokens)))
    signal = net.Add(signal, net.Gather(net.weights["decoder.embed_positions.weight"], positions))
    square = net.Concat(net.Shape(tokens), net.Shape(tokens), axis=0)
    mask = net.Gather(np.float32([_NEVER, 0]), net.Reshape(sees, square))
    for at in range(layers):
        layer, sound = f"decoder.layers.{at}", (net.input(f"keys{at}"), net.input(f"values{at}"))
        signal = net.attend(signal, f"{layer}.self_attn", mask=mask)
        signal = net.feed_forward(net.attend(signal, f"{layer}.encoder_attn", sound), layer)
    logits = net.times(net.norm(net.Gather(signal, asked), "decoder.layer_norm"), table, scales)
    every_token = np.arange(len(net.weights["decoder.embed_tokens.weight"]))
    bars = np.array([np.isin(every_token, rule) * _NEVER for rule in barred])
    logs = net.LogSoftmax(net.Add(logits, net.Gather(bars, rules)))
    strides = np.int32([len(every_token), 1])
    places = net.ReduceSum(net.Mul(net.Reshape(picks, [-1, 2]), strides), [1], keepdims=0)
    return {
        "best": net.ArgMax(logs, axis=1, keepdims=0),
        "best_logs": net.ReduceMax(logs, [1], keepdims=0),
        "picked": net.Gather(net.Reshape(logs, [-1]), places),
        "first_row": net.Gather(logs, 0),
    }


def convert(source: Path, target: Path) -> None:
    shape, generation, tokenizer = (
        json.loads((source / f"{name}.json").read_bytes())
        for name in ("config", "generation_config", "tokenizer")
    )
    tensors = load_file(source / "model.safetensors")
    weights = {name.removeprefix("model."): tensor for name, tensor in tensors.items()}
    words = vocabulary(tokenizer)
    (target / "vocabulary.json").write_text(json.dumps(words, ensure_ascii=False), "utf-8")
    barred = {
        Rule.FIRST: generation["suppress_tokens"] + generation["begin_suppress_tokens"],
        Rule.LATER: generation["suppress_tokens"],
        Rule.FORCED: range(words["markers"]["<|endoftext|>"], shape["vocab_size"]),
    }
    for name, side, layout in (
        ("encoder", "encoder", _encoder),
        ("projector", "decoder", _projector),
        ("decoder", "decoder", partial(_decoder, barred=[barred[rule] for rule in Rule])),
    ):
        net = Transformer(weights, shape[f"{side}_attention_heads"])
        net.save(target / f"{name}.onnx", **layout(net, shape[f"{side}_layers"]))
    _save_silence(target)


def _save_silence(folder: Path) -> None:
    session = onnxruntime.InferenceSession(folder / "encoder.onnx")

    async def encode(features: Features) -> Encoded:
        encoded: Encoded = session.run(None, {"features": features})[0]
        return encoded

    np.save(folder / "silence.npy", run_blocking(encode_silence(encode)))

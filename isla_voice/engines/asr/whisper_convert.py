"""Turn a Whisper checkpoint into CTranslate2's 8-bit format, with no need for torch."""

import json
import re
import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
from ctranslate2.specs import WhisperSpec
from ctranslate2.specs.model_spec import visit_spec
from safetensors.numpy import load_file

from isla_voice.engines.asr.whisper import save_silence

Weights = Mapping[str, npt.NDArray[np.floating]]

# Each of CTranslate2's layers, and those of the checkpoint that are stacked to make it.
_LAYERS = {
    "conv1": "conv1",
    "conv2": "conv2",
    "embeddings": "embed_tokens",
    "projection": "embed_tokens",
    "position_encodings": "embed_positions",
    "layer_norm": "layer_norm",
    "self_attention/linear_0": "self_attn.q_proj self_attn.k_proj self_attn.v_proj",
    "self_attention/linear_1": "self_attn.out_proj",
    "self_attention/layer_norm": "self_attn_layer_norm",
    "attention/linear_0": "encoder_attn.q_proj",
    "attention/linear_1": "encoder_attn.k_proj encoder_attn.v_proj",
    "attention/linear_2": "encoder_attn.out_proj",
    "attention/layer_norm": "encoder_attn_layer_norm",
    "ffn/linear_0": "fc1",
    "ffn/linear_1": "fc2",
    "ffn/layer_norm": "final_layer_norm",
}
_VARIABLE = re.compile(r"(\w+)/(?:layer_(\d+)/)?(.+)/(weight|encodings|gamma|bias|beta)")


def convert(source_folder: Path, target_folder: Path) -> None:
    """Read model.safetensors, config.json, generation_config.json and tokenizer.json."""
    shape = _read_json(source_folder / "config.json")
    generation = _read_json(source_folder / "generation_config.json")
    tensors = load_file(source_folder / "model.safetensors")
    weights = {name.removeprefix("model."): tensor for name, tensor in tensors.items()}

    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    visit_spec(spec, partial(_fill, weights))
    spec.register_vocabulary(_vocabulary(source_folder / "tokenizer.json", shape["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    # Scoring a phrase also times its words, which the game ignores. One head is the cheapest.
    spec.config.alignment_heads = generation["alignment_heads"][:1]
    spec.validate()
    spec.optimize(quantization="int8")

    target_folder.mkdir(parents=True, exist_ok=True)
    spec.save(str(target_folder))
    shutil.copyfile(source_folder / "tokenizer.json", target_folder / "tokenizer.json")
    save_silence(target_folder)


def _read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def _vocabulary(tokenizer_file: Path, size: int) -> list[str]:
    tokenizer = _read_json(tokenizer_file)
    tokens = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    tokens |= {added["id"]: added["content"] for added in tokenizer["added_tokens"]}
    return [tokens[number] for number in range(size)]


def _fill(weights: Weights, layer: Any, path: str, _: object) -> None:
    if not (named := _VARIABLE.fullmatch(path)) or path == "decoder/projection/bias":
        return
    side, number, part, variable = named.groups()
    stack = f"{side}.layers.{number}" if number else side
    arrays = []
    for name in _LAYERS[part].split():
        array = weights[f"{stack}.{name}.weight"]
        if variable in ("bias", "beta"):  # Whisper's key projections have none.
            array = weights.get(f"{stack}.{name}.bias", np.zeros(len(array), array.dtype))
        arrays.append(array)
    setattr(layer, variable, np.concatenate(arrays))  # A copy, since quantising works in place.

"""Piper, the neural voice."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
import piper

from isla_voice.engines.delivery import deliver, plain, trim
from isla_voice.faults import Fault
from isla_voice.speech import Samples

_BREATH = 0.3  # Seconds between sentences.
# Without its random noise, the model says a line the same way every time.
_STEADY = piper.SynthesisConfig(noise_scale=0, noise_w_scale=0, normalize_audio=False)


class PiperVoice:
    def __init__(self, model: Path) -> None:
        """`model` is a voice's `.onnx` file, with its `.onnx.json` beside it."""
        try:
            config = json.loads(model.with_suffix(".onnx.json").read_bytes())
            self._voice = piper.PiperVoice(_session(model), piper.PiperConfig.from_dict(config))
        except Exception as error:  # The errors of onnxruntime share no other base.
            raise Fault("model_damaged", name=model.stem) from error

    def render(self, text: str, speed: float = 1.0) -> Samples:
        rate = self._voice.config.sample_rate
        breath = np.zeros(round(_BREATH * rate), np.float32)
        parts = [breath]
        for sentence in self._voice.synthesize(plain(text), _STEADY):
            parts += [trim(sentence.audio_float_array), breath]
        return deliver(np.concatenate(parts), rate, speed)

    def close(self) -> None:
        """The model's memory goes with the last reference to it."""


def _session(model: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False  # An arena keeps the longest sentence's memory for good.
    options.enable_mem_pattern = False
    options.intra_op_num_threads = 2
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

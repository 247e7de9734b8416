"""The synthetic voices, each made to say a line differently every time."""

import io
import json
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Protocol, cast

import numpy as np
import onnx
import onnxruntime
import piper
import soundfile
from piper.phonemize_espeak import EspeakPhonemizer

from isla_voice.engines.onnx import open_session
from isla_voice.sound.samples import Samples

# The benchmark's family speaks in these, so training never hears them.
HELD_OUT = (
    *("af_jessica", "af_nova", "af_sky", "am_eric", "am_liam", "am_puck", "bf_alice", "bf_lily"),
    *("bm_daniel", "bm_lewis", "em_santa", "hf_beta", "if_sara", "jm_kumo", "pm_alex", "zf_xiaoni"),
)

_ACCENTS = {"en": ("en-us", "en-us", "en-gb"), "fr": ("fr",), "es": ("es", "es-419")}
_NATIVE = {"en": "ab", "fr": "f", "es": "e"}  # A Kokoro voice's first letter is its language.
_UNSPOKEN = set("ˈˌːˑ.,!?¿¡;:-\"'()")
_VARIANTS = [
    "m1",
    "m3",
    "m5",
    "m6",
    "m8",
    "f2",
    "f4",
    "klatt",
    "klatt2",
    "klatt4",
    "Annie",
    "Andrea",
    "Michael",
    "linda",
    "steph",
]


@dataclass(frozen=True)
class Speech:
    voice: str
    sound: Samples
    rate: int


class Engine(Protocol):
    def say(self, text: str, language: str, chance: Random) -> Speech: ...


def phonemes(text: str, accent: str) -> list[str]:
    accent = {"en": "en-us", "en-gb": "en"}.get(accent, accent)
    return [each for sentence in _espeak().phonemize(accent, text) for each in (*sentence, " ")][
        :-1
    ]


def spelt_words(text: str, language: str) -> list[str]:
    """Their phonemes, as the network learns to write them."""
    return "".join(it for it in phonemes(text, language) if it not in _UNSPOKEN).split()


@cache
def spelt(text: str, language: str) -> str:
    return "".join(spelt_words(text, language))


class Kokoro:
    """Its voices are blended in pairs for new ones, each of which has a number in `blends`."""

    def __init__(self, folder: Path, voices: Path, blends: range = range(48)) -> None:
        self._blends = blends
        self._ids = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        self._styles = {
            file.stem: np.fromfile(file, "<f4").reshape(-1, 1, 256)
            for file in sorted(voices.glob("*.bin"))
            if file.stem not in HELD_OUT
        }
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        model = _with_controls(onnx.load(folder / "model.onnx"))
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options)

    def say(self, text: str, language: str, chance: Random) -> Speech:
        name = f"kokoro {language} {chance.choice(self._blends)}"
        own = Random(name)
        native = own.choice([each for each in self._styles if each[0] in _NATIVE[language]])
        other, share = own.choice(list(self._styles)), own.uniform(-0.1, 1.1)
        signs = [it for it in phonemes(text, own.choice(_ACCENTS[language])) if it in self._ids]
        style = share * self._styles[native] + (1 - share) * self._styles[other]
        pace = chance.uniform(0.8, 1.15)
        stretch = np.array(
            [[1, *(pace * chance.uniform(0.85, 1.2) for _ in signs[1:]), 1, 1]], "f4"
        )
        stresses = [at for at, sign in enumerate(signs[:-2]) if sign == "ˈ"]
        if stresses and chance.random() < 0.15:  # A vowel is drawn out.
            stretch[0, chance.choice(stresses) + 1 :][:2] *= chance.uniform(1.5, 3.5)
        inputs = {
            "input_ids": np.array([[0, *map(self._ids.get, signs), 0]], np.int64),
            "style": style[len(signs)],
            "speed": np.ones(1, "f4"),
            "stretch": stretch,
            "pitch": np.array([own.uniform(0.9, 1.25) * chance.uniform(0.92, 1.15)], "f4"),
        }
        return Speech(name, self._session.run(None, inputs)[0].ravel(), 24_000)


class Piper:
    """Its voices are English, and say the other languages with a strong accent."""

    def __init__(self, models: list[Path]) -> None:
        self._voices = {
            model.stem: piper.PiperVoice(
                open_session(model, threads=1),
                piper.PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
            )
            for model in models
        }

    def say(self, text: str, language: str, chance: Random) -> Speech:
        name, voice = chance.choice(list(self._voices.items()))
        manner = piper.SynthesisConfig(
            length_scale=chance.uniform(0.85, 1.5),
            noise_scale=chance.uniform(0, 0.8),
            noise_w_scale=chance.uniform(0, 0.9),
        )
        ids = voice.phonemes_to_ids(phonemes(text, chance.choice(_ACCENTS[language])))
        sound = cast(Samples, voice.phoneme_ids_to_audio(ids, manner))
        return Speech(name, sound, voice.config.sample_rate)


class Robots:
    """espeak-ng, and for English flite too."""

    def say(self, text: str, language: str, chance: Random) -> Speech:
        if language == "en" and chance.random() < 0.6:
            voice = chance.choice(("kal16", "awb", "rms", "slt"))
            pace = f"duration_stretch={chance.uniform(0.8, 1.4)}"
            command = ["flite", "-voice", voice, "--setf", pace, "-o", "/dev/stdout", "-t", text]
        else:
            voice = f"{chance.choice(_ACCENTS[language])}+{chance.choice(_VARIANTS)}"
            pace, pitch = str(chance.randint(115, 185)), str(chance.randint(35, 70))
            command = ["espeak-ng", "--stdout", "-v", voice, "-s", pace, "-p", pitch, text]
        wave = subprocess.run(command, capture_output=True, check=True).stdout
        return Speech(voice, *soundfile.read(io.BytesIO(wave), dtype="float32"))


class Pico:
    """One native voice for each accent."""

    def say(self, text: str, language: str, chance: Random) -> Speech:
        voice = chance.choice(
            {"en": ("en-US", "en-GB"), "fr": ("fr-FR",), "es": ("es-ES",)}[language]
        )
        pace, pitch = chance.randint(75, 115), chance.randint(65, 150)
        marked = f"<speed level='{pace}'><pitch level='{pitch}'>{text}</pitch></speed>"
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            subprocess.run(["pico2wave", "-l", voice, "-w", file.name, marked], check=True)
            return Speech(voice, *soundfile.read(file.name, dtype="float32"))


@cache
def _espeak() -> EspeakPhonemizer:
    return EspeakPhonemizer()


def _with_controls(model: onnx.ModelProto) -> onnx.ModelProto:
    """Add inputs that multiply each phoneme's length, and the pitch.

    The vocoder skips the silence at both ends, which is a third of a short line's cost.
    """
    graph = model.graph
    for name, tensor in (("stretch", "/encoder/Div"), ("pitch", "/encoder/F0_proj/Conv")):
        at, node = _find(graph, tensor)
        result, node.output[0] = node.output[0], f"without_{name}"
        graph.node.insert(at + 1, onnx.helper.make_node("Mul", [node.output[0], name], [result]))
        graph.input.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
    bounds = {"first": 14, "last": -18, "axis": -1}
    graph.initializer.extend(
        onnx.numpy_helper.from_array(np.array([n]), k) for k, n in bounds.items()
    )
    for name in ("f0_upsamp/Resize", "LeakyRelu"):
        at, node = _find(graph, f"/decoder/decoder/generator/{name}")
        graph.node.insert(at, onnx.helper.make_node("Slice", [node.input[0], *bounds], [name]))
        node.input[0] = name
    del graph.value_info[:]
    return model


def _find(graph: onnx.GraphProto, name: str) -> tuple[int, onnx.NodeProto]:
    return next((at, node) for at, node in enumerate(graph.node) if node.name == name)

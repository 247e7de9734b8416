"""The protocols that speech engines stand behind.

Whatever runs a model for hearing is awaited, since a browser's inference is asynchronous.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import numpy.typing as npt

from isla_voice.sound.samples import Samples

VAD_FRAME = 512  # Samples at HEARING_RATE.

Tokens = tuple[int, ...]
Logs = npt.NDArray[np.floating]  # Natural logs of probabilities.
Features = npt.NDArray[np.float32]  # Mel bands, by steps of 10 ms.
Encoded = npt.NDArray[np.float32]  # Steps of 20 ms, by the model's width.


class Voice(Protocol):
    def render(self, text: str, speed: float = 1.0) -> Samples:
        """Speak `text` at SPEAKING_RATE, `speed` times as fast as usual, at the same pitch."""

    def close(self) -> None: ...


class VoiceDetector(Protocol):
    async def speech_probability(self, frame: Samples) -> float:
        """For the next VAD_FRAME samples of a stream."""

    def reset(self) -> None:
        """Start a new stream."""


# The network of `models/listener.onnx`. It gives a row for each frame.
RunNetwork = Callable[[Features], Awaitable[Logs]]


@dataclass(frozen=True)
class Recognition:
    transcript: str  # Decoded with no knowledge of the phrases.
    phrases: Mapping[str, float]  # The chance that each likely one was said.
    confidence: float = 0.98  # The chance that the transcript was.


class Recogniser(Protocol):
    async def recognise(
        self, utterance: Samples, phrases: Sequence[str], matters: Callable[[str], object] = bool
    ) -> Recognition:
        """Hear one utterance, recorded at HEARING_RATE. The likeliest phrases come first.

        A transcript needs its confidence only if it `matters`.
        """

    def unknown_words(self, phrases: Sequence[str]) -> list[str]:
        """The words of `phrases` that this recogniser could never hear."""


@dataclass(frozen=True)
class Decoding:
    tokens: Tokens  # Without the marker that ends the text.
    logs: Logs  # Of each of them.
    openings: Logs  # Of every token that the text could have begun with.


class WhisperModel(Protocol):
    """Whisper, prompted to transcribe one language without timestamps."""

    @property
    def silence(self) -> Encoded:
        """What `hearing.whisper.transcribing.encode_silence` gives, kept since it is slow."""

    def tokens(self, text: str) -> Tokens:
        """Text that looks like one of Whisper's own markers stays text."""

    def text(self, tokens: Tokens) -> str: ...

    async def encode(self, features: Features) -> Encoded:
        """The window is of any length up to 30 seconds."""

    async def transcribe(self, sound: Encoded, most_tokens: int) -> Decoding:
        """Take the likeliest token at each step, of those that Whisper does not suppress."""

    async def force(self, sound: Encoded, texts: Sequence[Tokens]) -> list[Logs]:
        """For each text, the log probability of each token, given those before it."""

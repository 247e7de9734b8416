"""What some recordings show about a room, and what to change."""

from dataclasses import dataclass

import numpy as np

from isla_voice.realtime.clock import TICK_SECONDS, in_ticks
from isla_voice.realtime.echo.gate import EchoGate
from isla_voice.sound.loudness import decibels
from isla_voice.sound.samples import HEARING_RATE, Samples

_BLOCK = round(TICK_SECONDS * HEARING_RATE)
_CALL_BLOCKS = 15  # The loudest 0.3 s of a recording stand for the voice in it.
_DEAD = -95.0  # Decibels, where 0 is full scale.
_FAINT = -42.0
_HEARD, _CLEAR = 4.0, 10.0  # A voice's lead over the noise.
_OVERPOWERING = 10.0  # The echo's lead over a voice.
_CLIPPED = 0.002
_SLOW = 0.45  # Seconds.


@dataclass(frozen=True)
class EchoFindings:
    decibels: float
    delay: float
    cancelled: bool


@dataclass(frozen=True)
class Findings:
    noise: float
    voice: float
    clipped: float  # The share of the call's samples.
    echo: EchoFindings | None  # None if the microphone does not hear the speaker.

    @property
    def dead(self) -> bool:
        return self.voice < _DEAD

    @property
    def spoken(self) -> bool:
        return not self.dead and self.voice - self.noise >= _HEARD

    def advice(self) -> list[str]:
        """The ids of the lines that say what to change."""
        if not self.spoken:
            return ["microphone_muted" if self.dead else "check_no_call"]
        echo = self.echo
        lead = echo.decibels - self.voice if echo else 0.0
        troubles = {
            "check_faint": self.voice < _FAINT,
            "check_clipped": self.clipped > _CLIPPED,
            "check_noisy": self.voice - self.noise < _CLEAR,
            "check_echo_leaks": echo and not echo.cancelled,
            "check_echo_loud": echo and echo.cancelled and lead > _OVERPOWERING,
            "check_slow": echo and echo.delay > _SLOW,
        }
        return [line for line, found in troubles.items() if found]


def measure(played: Samples, during: Samples, quiet: Samples, call: Samples) -> Findings:
    """From the microphone `during` a line that was `played`, in `quiet`, and during a `call`."""
    return Findings(
        noise=float(np.median(_block_decibels(quiet))),
        voice=_loudest(call),
        clipped=float(np.mean(np.abs(call) > 0.98)) if call.size else 0.0,
        echo=_echo(played, during),
    )


def _echo(played: Samples, recorded: Samples) -> EchoFindings | None:
    """Put the recording through the very canceller that play uses."""
    echo_gate = EchoGate()
    for index, block in enumerate(in_ticks(played)):
        echo_gate.echo.reference.add(block)
        echo_gate.filter(recorded[index * _BLOCK : (index + 1) * _BLOCK], narrating=True)
    if echo_gate.echo.delay is None:
        return None
    return EchoFindings(_loudest(recorded), echo_gate.echo.delay, echo_gate.cancelled)


def _block_decibels(sound: Samples) -> list[float]:
    blocks = sound[: len(sound) - len(sound) % _BLOCK].reshape(-1, _BLOCK)
    return [decibels(block - block.mean()) for block in blocks] or [decibels(sound)]


def _loudest(sound: Samples) -> float:
    return float(np.mean(sorted(_block_decibels(sound))[-_CALL_BLOCKS:]))

"""Joins the loop to the devices, and sees it through when they or the game stop and return."""

import sys
import time

import numpy as np

from isla_voice.engines.sound_card import STALE, Earbud, Microphone, Speaker
from isla_voice.messages import Cue, Gap, Signal, Sound
from isla_voice.realtime.clock import TICK, TICK_SECONDS, in_ticks, silence
from isla_voice.realtime.loop import Loop
from isla_voice.sound.loudness import limited
from isla_voice.sound.samples import SPEAKING_RATE, Samples

_QUEUED = 1  # Ticks waiting for the speaker as the next is mixed. Each delays an interruption.
_IDLE_BATCH = 8  # Ticks at a time while nothing happens. Waking costs more than the work does.
_FLUSHING = 0.5  # Seconds after a stall in which buffers may still give up old sound.
_MICROPHONE_GRACE = 6.0  # Seconds. It often comes back a little after its speaker.
# A tick gives up the interpreter dozens of times. At Python's usual 5 ms a turn, a busy worker
# would make it miss the speaker's deadline.
_TURN = 0.0003
_DRAINING = 0.1
_WAKING = (Sound("wake"), Gap(0.2))  # Bluetooth clips whatever is played first.


def play_and_record(
    speaker: Speaker, sound: Samples, microphone: Microphone | None = None
) -> Samples:
    """Play one whole sound outside the loop, and return what the microphone got meanwhile."""
    listen = microphone.read if microphone else lambda: silence(0)
    listen()
    recorded = []
    held = speaker.facts.latency if speaker.facts else 0.0  # What the device has yet to play.
    speaker.write(*in_ticks(limited(sound)), *in_ticks(silence(held + _DRAINING)))
    while speaker.backlog(0, TICK_SECONDS):
        recorded.append(listen())
    for device in (speaker, microphone):
        if device and device.fault:
            raise device.fault
    return np.concatenate([*recorded, listen()])


class AudioDriver:
    def __init__(
        self, loop: Loop, speaker: Speaker, microphone: Microphone, earbud: Earbud | None = None
    ) -> None:
        self._loop = loop
        self._speaker = speaker
        self._microphone = microphone
        self._earbud = earbud
        self._earbud_faults: set[str] = set()  # Those passed on since it last worked.
        self._audible = True  # The speaker was there when last looked for.
        self._hearing = False  # So was the microphone.
        self._by_keys = True  # There has never been one.
        self._lost = False  # The game has been told so, and has not been told otherwise.
        self._give_up_at: float | None = time.monotonic()  # On the microphone.
        self._ticked: float | None = None  # By the wall clock, which runs on while a laptop sleeps.
        self._stale_until = 0.0
        self._lead_in: tuple[Cue, ...] = ()

    def run(self, *lead_in: Cue) -> None:
        """The speaker sets the pace. Without one, time goes on for the keys' sake."""
        sys.setswitchinterval(_TURN)
        self._lead_in = lead_in
        self._loop.kept_ready = ("sound_came_back",)
        self._loop.conductor.open(*lead_in)
        sent = played = 0
        while not self._loop.conductor.over:
            batch = _IDLE_BATCH if self._loop.idle and self._speaker.working else 1
            backlog = self._speaker.backlog(_QUEUED, batch * TICK_SECONDS)
            self._follow_speaker()
            facts = self._speaker.facts
            if facts and self._audible:
                if backlog > _QUEUED:
                    continue
                played = max(played, sent - backlog * TICK - round(facts.latency * SPEAKING_RATE))
            else:
                played = sent
            self._follow_clock()
            if self._earbud:
                self._follow_earbud(self._earbud)
            blocks, for_earbud = [self._loop.tick(self._listen(), played)], [self._loop.for_earbud]
            while len(blocks) < batch and self._loop.idle:
                blocks.append(self._loop.tick(silence(0), played))
                for_earbud.append(self._loop.for_earbud)
            sent += TICK * len(blocks)
            if backlog <= _QUEUED:
                # The last goes by itself, so that the speaker asks for more when only it is left.
                *most, last = blocks
                self._speaker.write(*([np.concatenate(most)] if most else []), last)
            if self._earbud:
                self._earbud.keep_step(for_earbud)

    def _listen(self) -> Samples:
        mic = self._microphone.read()
        self._follow_microphone()
        # With no speaker nobody could hear an answer, so nobody is listened to.
        return mic if self._audible and time.monotonic() >= self._stale_until else mic[:0]

    def _follow_clock(self) -> None:
        """To the crew, a stall is the same as a speaker that went and came back."""
        now = time.time()
        if self._ticked is not None and now - self._ticked > STALE and self._audible:
            self._stale_until = time.monotonic() + _FLUSHING
            self._loop.hush()
            self._lose()
        self._ticked = now if self._speaker.working else None

    def _follow_speaker(self) -> None:
        audible = bool(self._speaker.facts) if self._audible else self._speaker.working
        if self._audible and not audible:
            self._loop.hush()
            self._lose()
        elif audible and not self._audible:
            self._give_up_at = time.monotonic() + _MICROPHONE_GRACE
        elif not audible and self._speaker.facts:
            self._microphone.hurry()  # They usually come back together.
        self._audible = audible

    def _follow_microphone(self) -> None:
        hearing = self._microphone.working
        if self._hearing and not hearing:
            self._lose()
            self._give_up_at = time.monotonic() + _MICROPHONE_GRACE
        self._hearing, self._by_keys = hearing, self._by_keys and not hearing
        fault, due = self._microphone.fault, self._give_up_at
        if self._lost and self._audible and (hearing or self._by_keys):
            self._lost = False
            self._loop.conductor.give(Signal.SOUND_BACK, *_WAKING, *self._lead_in)
        elif self._audible and fault and due is not None and time.monotonic() >= due:
            self._give_up_at = None
            self._loop.tell(fault)

    def _follow_earbud(self, earbud: Earbud) -> None:
        """Each loss is told once. A second cause is told only if waiting would not mend it."""
        fault, told = earbud.fault, self._earbud_faults
        if told and earbud.working:
            told.clear()
            self._loop.follow_earbud(None)
        elif fault and fault.line not in told:
            told |= {fault.line, *earbud.ABSENT}
            self._loop.follow_earbud(fault)

    def _lose(self) -> None:
        self._lost = True
        self._loop.conductor.give(Signal.SOUND_LOST)

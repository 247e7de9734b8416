"""The baseline for both echo benchmarks: the same listener behind WebRTC's canceller alone."""

import numpy as np
from pywebrtc_audio import EchoCanceller

from isla_voice.engines.listening import open_listener
from isla_voice.messages import Command
from isla_voice.realtime.echo.reference import ECHO_FRAME, Reference
from isla_voice.sound.samples import HEARING_RATE
from tests.support.voyages import recogniser


class WebRtcAlone:
    def __init__(self, phrasebook):
        self.commands = []
        self._listener = open_listener(recogniser(), phrasebook)
        self._canceller = EchoCanceller(HEARING_RATE)
        self._reference = Reference()  # Only as a resampler and a queue: it is told of no drift.
        self._unframed = np.zeros(0, np.float32)
        self._chance = np.random.default_rng(0)

    def follow(self, room, prompt):
        """Take the room's latest tick."""
        self._reference.add(room.played)
        self._listener.expect(prompt)
        self._unframed = np.concatenate((self._unframed, room.recorded))
        while len(self._unframed) >= ECHO_FRAME:
            raw, self._unframed = np.split(self._unframed, [ECHO_FRAME])
            dither = self._chance.normal(0, 1e-4, ECHO_FRAME).astype(np.float32)
            sound = self._canceller.process(raw, self._reference.next_frame() + dither)
            self.commands += [it for it in self._listener.feed(sound) if isinstance(it, Command)]

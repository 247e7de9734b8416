"""The speech loop. It keeps time by the sound, so a simulated room can run it at any speed."""

from collections import deque
from concurrent.futures import Future

from isla_voice.awaiting import run_blocking
from isla_voice.conduct.conductor import Conductor
from isla_voice.conduct.effects import Ask, Effect, Hush, Play
from isla_voice.conduct.peek import Peek, with_enter
from isla_voice.faults import Fault
from isla_voice.hearing.mute import MuteWatch
from isla_voice.language.wording import describe, word
from isla_voice.messages import Say, Signal, Typed
from isla_voice.realtime.audio_input import AudioInput
from isla_voice.realtime.clips import effect
from isla_voice.realtime.clock import TICK_SECONDS, silence
from isla_voice.realtime.mixer import Mixer
from isla_voice.realtime.narrator import BREATH, Narrator
from isla_voice.realtime.ports import Conversation, Engines, Keys, Screen
from isla_voice.sound.samples import Samples
from isla_voice.table import Reply

_SILENT = silence(TICK_SECONDS)
_SAVING = 10.0  # Seconds that the last move gets to reach the disk.


class Loop:
    def __init__(
        self,
        conversation: Conversation,
        engines: Engines,
        screen: Screen,
        keys: Keys | None = None,
        earbud: bool = False,
        peeks: bool = False,
    ) -> None:
        """The holder of the spyglass may have an `earbud` now, or a screen that `peeks`."""
        self._conversation, self._screen, self._keys = conversation, screen, keys
        if earbud or peeks:
            run_blocking(conversation.take(Signal.PRIVATE_ON))
        reply = run_blocking(conversation.open())
        peek = Peek(with_enter if peeks else None)
        self.conductor = Conductor(reply, TICK_SECONDS, BREATH, peek)
        self.conductor.earbud = earbud
        self.kept_ready: tuple[str, ...] = ()  # Lines that must never wait for the voice, by id.
        # The table waits for the disk and loads packs, so it gets a worker of its own.
        self._worker = engines.worker()
        self._replies: deque[Future[Reply]] = deque()
        self._mixer = Mixer(effect(reply.pack, "sea"))
        self._narrator = Narrator(self._mixer, engines, reply)
        self._input = AudioInput(engines, self.conductor)
        self._mute = MuteWatch()
        self._notices = engines.notices
        self._told: set[str] = set()
        self._earbud_fault: Fault | None = None  # Not yet told.

    @property
    def idle(self) -> bool:
        """Whether nobody is speaking or about to, so that the next tick can wait a little."""
        sounding = self._input.speaking or self._input.echo_gate.in_the_air
        return not (self.conductor.has_the_floor or sounding)

    @property
    def for_earbud(self) -> Samples:
        """What goes with the latest tick."""
        return self._mixer.for_earbud

    def close(self) -> None:
        self._worker.shutdown(wait=False)
        self._worker.join(_SAVING)
        self._narrator.close()
        self._input.close()

    def tick(self, mic: Samples, played: int) -> Samples:
        """Take what the microphone has recorded, and return the next TICK for the speaker.

        `played` counts the samples returned so far that have really left the speaker.
        """
        conductor = self.conductor
        self._tell_faults()
        self._catch_up(played)
        if isinstance(key := self._keys and self._keys(), Signal):
            conductor.press(talks=True)
        elif key is not None:
            conductor.choose(Typed(key))
        if mic.size:
            self._listen(mic)
        conductor.tick(self._input.ear, self._input.speaking)
        self._catch_up(played)
        self._narrator.prepare(conductor.upcoming)
        block = self._mixer.mix(conductor.sea)
        # The sea alone is never cancelled, so it need not be resampled.
        self._input.echo_gate.echo.reference.add(_SILENT if self.idle else block)
        return block

    def tell(self, fault: Fault) -> None:
        self.conductor.tell(Say(describe(self.conductor.reply.pack, fault), trouble=True))

    def follow_earbud(self, fault: Fault | None) -> None:
        """It is there now, or `fault` says why not."""
        self._earbud_fault = fault
        if self.conductor.earbud != (there := fault is None):
            self.conductor.earbud = there
            self.conductor.give(Signal.PRIVATE_ON if there else Signal.PRIVATE_OFF)

    def hush(self) -> None:
        """The sound was cut: this reply will never be finished, nor any half-heard command."""
        self.conductor.hush()
        self._input.forget()

    def _catch_up(self, played: int) -> None:
        while True:
            if self.conductor.effects:
                self._perform(self.conductor.effects.popleft())
            elif self._replies and self._replies[0].done():
                self.conductor.answer(self._replies.popleft().result())
            elif (outcome := self._narrator.outcome(played)) is not None:
                self.conductor.done(outcome)
            else:
                return

    def _perform(self, order: Effect) -> None:
        latest = self.conductor.reply
        match order:
            case Ask(given):
                job = self._worker.submit(lambda: run_blocking(self._conversation.take(given)))
                self._replies.append(job)
            case Hush():
                self._narrator.begin(latest, [Say(word(latest.pack, it)) for it in self.kept_ready])
            case Play():
                self._narrator.play(order)
        self._screen(order)

    def _listen(self, mic: Samples) -> None:
        for heard in self._input.hear(mic, self._mixer.in_the_room, self._narrator.lately):
            self.conductor.hear(heard)
        if self._mute.muted(mic, self.conductor.awaits_a_voice):
            self.tell(Fault("microphone_muted"))

    def _tell_faults(self) -> None:
        reply, faults = self.conductor.reply, [*self._narrator.faults, *self._input.faults]
        # Said when a reply has ended, since it changes when the crew should answer.
        hopeless = reply.settings.interruption and self._input.echo_gate.hopeless
        if hopeless and not self.conductor.narrating:
            faults.append(Fault("echo_too_strong"))
        for fault in (*faults, *self._notices):
            if fault.line not in self._told:
                self._told.add(fault.line)
                self.tell(fault)
        if self._earbud_fault and not reply.paused:  # A sleeping box must not speak.
            self.tell(self._earbud_fault)
            self._earbud_fault = None

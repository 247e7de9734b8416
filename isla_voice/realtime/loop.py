"""The speech loop. It keeps time by the sound, so a simulated room can run it at any speed."""

from collections import deque
from concurrent.futures import Future

from isla_voice.awaiting import run_blocking
from isla_voice.faults import Fault
from isla_voice.hearing.mute import MuteWatch
from isla_voice.language.wording import describe, word
from isla_voice.messages import Command, Cue, Input, PromptKind, Say, Signal, Spoken, Typed
from isla_voice.realtime.audio_input import AudioInput
from isla_voice.realtime.clips import effect
from isla_voice.realtime.clock import TICK_SECONDS, silence
from isla_voice.realtime.mixer import Mixer
from isla_voice.realtime.narrator import Narrator
from isla_voice.realtime.ports import Captions, Conversation, Engines, Keys, Peek
from isla_voice.samples import Samples
from isla_voice.table import Reply
from isla_voice.table.timers import Timers

_SILENT = silence(TICK_SECONDS)
_SAVING = 10.0  # Seconds that the last move gets to reach the disk.


class Loop:
    def __init__(
        self,
        conversation: Conversation,
        engines: Engines,
        captions: Captions,
        keys: Keys,
        earbud: bool = False,
        peek: Peek | None = None,
    ) -> None:
        """The holder of the spyglass has an `earbud` that is there now, or a `peek`, or neither."""
        self.over = False  # The game has said its last word.
        self._conversation = conversation
        self._captions = captions
        self._keys = keys
        self._peek = peek
        if earbud or peek:
            run_blocking(conversation.take(Signal.PRIVATE_ON))
        self._latest = reply = self._with_peek(run_blocking(conversation.open()))
        # The table waits for the disk and loads packs, so it gets a worker of its own.
        self._worker = engines.worker()
        self._notices = engines.notices
        self._awaited: deque[tuple[Future[Reply], Input, tuple[Cue, ...]]] = deque()
        self._mixer = Mixer(effect(reply.pack, "sea"))
        self._narrator = Narrator(self._mixer, engines, reply.settings, reply.pack)
        self._narrator.earbud = earbud
        self._earbud_fault: Fault | None = None  # Not yet told.
        self._input = AudioInput(engines, reply)
        self._timers = Timers(TICK_SECONDS)
        self._mute = MuteWatch()
        self._playing: Reply | None = None
        self._narrating = self._foreseen = False
        self._told: set[str] = set()
        self.kept_ready: tuple[str, ...] = ()  # Lines that must never wait for the voice, by id.

    @property
    def idle(self) -> bool:
        """Whether nobody is speaking or about to, so that the next tick can wait a little."""
        return not (self._has_the_floor or self._input.speaking or self._input.echo_gate.in_the_air)

    @property
    def for_earbud(self) -> Samples:
        """What goes with the latest tick."""
        return self._mixer.for_earbud

    def close(self) -> None:
        self._worker.shutdown(wait=False)
        self._worker.join(_SAVING)
        self._narrator.close()
        self._input.close()

    def open(self, *before: Cue) -> None:
        self._perform(self._latest, *before)

    def tick(self, mic: Samples, played: int) -> Samples:
        """Take what the microphone has recorded, and return the next TICK for the speaker.

        `played` counts the samples returned so far that have really left the speaker.
        """
        self._collect_replies()
        while signal := self._narrator.reached(played):
            self.give(signal)
        if self._narrating and not (self._awaited or self._narrator.busy(played)):
            self._fall_silent()
        self._read_keys()
        if mic.size:
            self._listen(mic)
        self._keep_time()
        self._tell_faults()
        return self._speak()

    def give(self, given: Input, *before: Cue) -> None:
        """Hand the game an input. If it answers, `before` is played first."""
        job = self._worker.submit(lambda: run_blocking(self._conversation.take(given)))
        self._awaited.append((job, given, before))
        self._collect_replies()

    def tell(self, fault: Fault) -> None:
        """Say what is wrong, and then go on with what was being said."""
        self._narrating = True
        self._narrator.interject(Say(describe(self._latest.pack, fault), trouble=True))

    def follow_earbud(self, fault: Fault | None) -> None:
        """It is there now, or `fault` says why not."""
        self._earbud_fault = fault
        if self._narrator.earbud != (there := fault is None):
            self._narrator.earbud = there
            self.give(Signal.PRIVATE_ON if there else Signal.PRIVATE_OFF)

    def hush(self) -> None:
        """The sound was cut: this reply will never be finished, nor any half-heard command."""
        self._narrator.perform(())
        self._input.forget()

    @property
    def _closing(self) -> bool:
        return self.over or bool(self._playing and self._playing.last)

    @property
    def _has_the_floor(self) -> bool:
        return self._narrating or bool(self._awaited)

    @property
    def _by_keys(self) -> bool:
        return self._input.push_to_talk or self._latest.settings.switch

    @property
    def _paused(self) -> bool:
        return self._latest.prompt.kind == PromptKind.PAUSED

    @property
    def _awaits_a_voice(self) -> bool:
        return not (self._narrating or self._by_keys or self._paused)

    def _collect_replies(self) -> None:
        while self._awaited and self._awaited[0][0].done():
            job, _, before = self._awaited.popleft()
            self._latest = self._input.reply = reply = self._with_peek(job.result())
            if reply.cues:
                self._perform(reply, *before)

    def _with_peek(self, reply: Reply) -> Reply:
        return self._peek.follow(reply) if self._peek else reply

    def _perform(self, reply: Reply, *before: Cue) -> None:
        self._playing, self._narrating, self._foreseen = reply, True, False
        self._mixer.at_sea = reply.at_sea
        self._narrator.follow(reply.settings, reply.pack)
        self._narrator.perform((*before, *reply.cues))

    def _fall_silent(self) -> None:
        reply, self._playing, self._narrating = self._playing, None, False
        if reply and reply.last:
            self.over = True
            return
        if reply:
            self._captions.wait(reply)
            self.give(Signal.PLAYED)
        if self._input.between_lines and self._awaits_a_voice:
            self._narrator.chime()

    def _read_keys(self) -> None:
        if self._closing or (key := self._keys.poll()) is None:
            return
        self._timers.attended()
        if key is Signal.PRESS and self._peek and self._peek.press(self._by_keys):
            return
        if key is Signal.PRESS and self._input.push_to_talk:
            self._input.open_once()
            self._narrator.chime()
        else:
            self.give(key if isinstance(key, Signal) else Typed(key))

    def _listen(self, mic: Samples) -> None:
        for heard in self._input.hear(mic, self._mixer.in_the_room, self._narrator.lately):
            if isinstance(heard, Command) or heard is Signal.CLAP:
                self._timers.attended()
            if any(heard == given for _, given, _ in self._awaited):
                continue  # Said again during a slow save, it would answer the next question too.
            if isinstance(heard, Command) and not self._closing:
                pack = self._latest.pack
                self._captions.heard(pack.phrases.get(heard, (heard.intent,))[0], pack)
                self.give(heard)
            elif not self._has_the_floor:
                self.give(heard)
        if self._mute.muted(mic, self._awaits_a_voice):
            self.tell(Fault("microphone_muted"))

    def _keep_time(self) -> None:
        # A switch's choices must come round even in a room that is never quiet.
        talking = self._input.speaking and not self._latest.settings.switch
        narrating, unsure = self._has_the_floor, self._latest.unsure
        if signal := self._timers.tick(narrating=narrating, talking=talking, unsure=unsure):
            self.give(signal)

    def _tell_faults(self) -> None:
        faults = [*self._narrator.faults, *self._input.faults, *self._notices]
        # Said when a reply has ended, since it changes when the crew should answer.
        interrupts = self._latest.settings.interruption
        if interrupts and self._input.echo_gate.hopeless and not self._playing:
            faults.append(Fault("echo_too_strong"))
        for fault in faults:
            if fault.line not in self._told:
                self._told.add(fault.line)
                self.tell(fault)
        # An answer on its way would cut it off, and a sleeping box must not speak.
        if self._earbud_fault and not (self._awaited or self._paused):
            self.tell(self._earbud_fault)
            self._earbud_fault = None

    def _speak(self) -> Samples:
        if self._playing and not self._foreseen and self._mixer.queued:  # Once the answer is out.
            self._foreseen = True
            ready = (Say(word(self._playing.pack, line)) for line in self.kept_ready)
            self._narrator.foresee([*ready, *self._playing.likely])
        for cue in self._narrator.advance():
            if not cue.private:
                self._captions.show(cue)
            if isinstance(cue, Say):
                self.give(Spoken(cue.text, cue.private))
        self._mixer.crew_speaking = self._input.speaking
        block = self._mixer.mix()
        # The sea alone is never cancelled, so it need not be resampled.
        self._input.echo_gate.echo.reference.add(_SILENT if self.idle else block)
        return block

"""The microphone's side of the loop: from its sound to what the crew meant."""

from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial

from isla_voice.awaiting import run_blocking
from isla_voice.conduct.conductor import Conductor, Ear
from isla_voice.engines.listening import open_listener
from isla_voice.faults import Fault
from isla_voice.hearing.clap import ClapDetector
from isla_voice.hearing.decoding import Heard
from isla_voice.hearing.listener import Listener
from isla_voice.hearing.quoting import quotes
from isla_voice.messages import Input, Signal
from isla_voice.ports.speech import Recogniser
from isla_voice.realtime.echo.canceller import FRAMES_A_SECOND
from isla_voice.realtime.echo.gate import EchoGate
from isla_voice.realtime.ports import Engines
from isla_voice.realtime.supervisor import Supervisor
from isla_voice.sound.samples import Samples

_TRIES = 3
_ONSET = FRAMES_A_SECOND // 5  # Speech is noticed about this long after it begins.


class AudioInput:
    def __init__(self, engines: Engines, conductor: Conductor) -> None:
        self.echo_gate = EchoGate()
        self._engines = engines
        self._conductor = conductor
        self._claps = ClapDetector()
        self._chosen: tuple[object, ...] | None = None
        self._supervisor: Supervisor[Recogniser] | None = None
        self._listener: Listener | None = None
        self._opening: Future[Listener] | None = None
        self._built_for: tuple[object, object] = (None, None)
        self._shut = False
        self._utterance_began = 0
        self._ready_listener()  # Starts loading the recogniser.

    @property
    def faults(self) -> list[Fault]:
        return self._supervisor.faults if self._supervisor else []

    @property
    def speaking(self) -> bool:
        return bool(self._listener and self._listener.speaking)

    @property
    def ear(self) -> Ear:
        interrupts = self._conductor.reply.settings.interruption and self.echo_gate.cancelled
        return Ear.NEVER if not self._listener else Ear.ALWAYS if interrupts else Ear.BETWEEN_LINES

    def hear(self, mic: Samples, narrating: bool, narrated: Iterable[str]) -> list[Input]:
        reply, sound = self._conductor.reply, self.echo_gate.filter(mic, narrating)
        heard: list[Input] = []
        if reply.settings.clap and self._claps.feed(mic) and not self.echo_gate.in_the_air:
            heard.append(Signal.CLAP)
        listener = self._ready_listener()
        if listener is None or self._is_shut(listener):
            return heard
        if not listener.speaking:
            self._utterance_began = self.echo_gate.echo.now - _ONSET
        for each in self._feed(listener, sound):
            quoted = quotes(narrated, each, reply.phrasebook)
            # In long talk, it may have begun well after the talk did.
            began = self.echo_gate.echo.now - round(listener.seconds_since(each) * FRAMES_A_SECOND)
            if not self.echo_gate.explains(max(began, self._utterance_began), quoted):
                heard.append(each.verdict)
        return heard

    def forget(self) -> None:
        """Drop what has been heard so far, and the decodes that have not begun."""
        if self._listener:
            self._listener.reset()

    def close(self, wait: bool = True) -> None:
        self.forget()
        if self._supervisor:
            self._supervisor.close(wait)

    def _is_shut(self, listener: Listener) -> bool:
        drowned = self.ear is Ear.BETWEEN_LINES and self.echo_gate.in_the_air
        shut = drowned or not self._conductor.listens
        if shut and not self._shut:
            listener.reset()
        self._shut = shut
        return shut

    def _feed(self, listener: Listener, sound: Samples) -> list[Heard]:
        assert self._supervisor
        listener.expect(self._conductor.reply.prompt)
        try:
            verdicts = run_blocking(listener.hear(sound))
        except Exception as error:  # Whatever an engine raises, the voyage must outlive it.
            self._supervisor.failed(error)
            return []
        if verdicts:
            self._supervisor.worked()
        return verdicts

    def _ready_listener(self) -> Listener | None:
        """The listener for the game's language and phrases, once its recogniser has loaded."""
        reply = self._conductor.reply
        settings, language = reply.settings, reply.pack.language
        if not self._supervisor or self._chosen != (settings.recogniser, language, settings.words):
            self.close(wait=False)
            self._chosen = settings.recogniser, language, settings.words
            openers = [partial(self._engines.recogniser, settings, language)] * _TRIES
            self._supervisor = Supervisor(self._engines, openers, Fault("recogniser_failed"))
        recogniser, book = self._supervisor.engine(), reply.phrasebook
        if self._built_for != (recogniser, book):
            worker, self._built_for = self._supervisor.worker, (recogniser, book)
            self._listener = self._opening = None
            if recogniser is not None:  # Its voice detector is a model too, and slow to load.
                self._opening = worker.submit(open_listener, recogniser, book, worker)
        if self._opening and self._opening.done():
            opened, self._opening = self._opening, None
            if error := opened.exception():
                self._supervisor.failed(error)
            else:
                self._listener = opened.result()
        return self._listener

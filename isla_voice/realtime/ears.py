"""The microphone's side of the loop: when to listen, and what to pass on."""

from collections.abc import Iterable
from functools import partial

from isla_voice.faults import Fault
from isla_voice.hearing.clap import ClapDetector
from isla_voice.hearing.listener import Listener
from isla_voice.messages import Input, Signal
from isla_voice.realtime.echo import FRAMES_A_SECOND
from isla_voice.realtime.engine_room import EngineRoom
from isla_voice.realtime.own_voice import OwnVoice, quotes
from isla_voice.realtime.ports import Equipment, Game
from isla_voice.speech import Recogniser, Samples

_TRIES = 3
_ONSET = FRAMES_A_SECOND // 5  # Speech is noticed about this long after it begins.
_HELD_OPEN = 8 * FRAMES_A_SECOND  # How long a press waits for someone to speak.


class Ears:
    def __init__(self, equipment: Equipment, game: Game) -> None:
        self.own_voice = OwnVoice()
        self._equipment = equipment
        self._game = game
        self._claps = ClapDetector()
        self._chosen: tuple[str, str] | None = None
        self._room: EngineRoom[Recogniser] | None = None
        self._listener: Listener | None = None
        self._built_for: tuple[object, object] = (None, None)
        self._shut = False
        self._open_until = 0
        self._utterance_began = 0
        self._ready_listener()  # Starts loading the recogniser.

    @property
    def faults(self) -> list[Fault]:
        if not self._room:
            return []
        return self._room.faults or ([Fault("recogniser_failed")] if self._room.given_up else [])

    @property
    def speaking(self) -> bool:
        return bool(self._listener and self._listener.speaking)

    @property
    def push_to_talk(self) -> bool:
        settings = self._game.settings
        return (settings.push_to_talk or settings.screen_reader) and not settings.switch

    @property
    def between_lines(self) -> bool:
        """Whether the crew must wait for the narrator to finish."""
        return not (self._game.settings.interruption and self.own_voice.cancelled)

    def open_once(self) -> None:
        """Listen for one utterance."""
        self._open_until = self.own_voice.echo.now + _HELD_OPEN

    def hear(self, mic: Samples, narrating: bool, narrated: Iterable[str]) -> list[Input]:
        sound = self.own_voice.filter(mic, narrating)
        heard: list[Input] = []
        if self._game.settings.clap and self._claps.feed(mic) and not self.own_voice.in_the_air:
            heard.append(Signal.CLAP)
        listener = self._ready_listener()
        if listener is None or self._is_shut(listener):
            return heard
        if not listener.speaking:
            self._utterance_began = self.own_voice.echo.now - _ONSET
        for verdict in self._feed(listener, sound):
            quoted = quotes(narrated, verdict, self._game.phrasebook)
            if not self.own_voice.explains(self._utterance_began, quoted):
                heard.append(verdict)
                self._open_until = 0
        return heard

    def close(self, wait: bool = True) -> None:
        if self._listener:
            self._listener.reset()  # Drops the decodes that have not begun.
        if self._room:
            self._room.close(wait)

    def _is_shut(self, listener: Listener) -> bool:
        closes = self._open_until + (_HELD_OPEN if listener.speaking else 0)
        unpressed = self.push_to_talk and self.own_voice.echo.now >= closes
        shut = unpressed or (self.between_lines and self.own_voice.in_the_air)
        if shut and not self._shut:
            listener.reset()
        self._shut = shut
        return shut

    def _feed(self, listener: Listener, sound: Samples) -> list[Input]:
        assert self._room
        listener.expect(self._game.prompt.listens)
        try:
            verdicts = listener.feed(sound)
        except Exception as error:  # Whatever an engine raises, the voyage must outlive it.
            self._room.failed(error)
            return []
        if verdicts:
            self._room.worked()
        return verdicts

    def _ready_listener(self) -> Listener | None:
        """The listener for the game's language and phrases, once its recogniser has loaded."""
        settings, language = self._game.settings, self._game.pack.language
        if not self._room or self._chosen != (settings.recogniser, language):
            self.close(wait=False)
            self._chosen = settings.recogniser, language
            opener = partial(self._equipment.recogniser, settings, language)
            self._room = EngineRoom(self._equipment, [opener] * _TRIES)
        recogniser, book = self._room.engine(), self._game.phrasebook
        if recogniser is None:
            self._listener, self._built_for = None, (None, None)
        elif self._built_for != (recogniser, book):
            self._listener = Listener(recogniser, book, self._room.worker)
            self._built_for = recogniser, book
        return self._listener

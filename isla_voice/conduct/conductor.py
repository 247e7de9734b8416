"""Events go in, and effects come out. It has no clock, device or screen of its own."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto
from math import inf

from isla_voice.conduct.captions import Captions, Layer
from isla_voice.conduct.effects import Acknowledge, Ask, Effect, Hush, Play, Reveal, Show, Wait
from isla_voice.conduct.peek import Peek, Secret
from isla_voice.conduct.script import CHIME, Step, gain_of, steps
from isla_voice.conduct.timers import Timers
from isla_voice.dialogue.state import Moment
from isla_voice.intents import Heard, Intent, Stake
from isla_voice.language.wording import phrase
from isla_voice.messages import Chosen, Command, Cue, Gap, Input, Mark, Say, Signal, Spoken, Typed
from isla_voice.settings import gain
from isla_voice.table import Reply

SEA, SEA_LOWERED = 0.16, 0.06  # Beside the other effects.

BOUNCE = 0.6  # Seconds. A key that is held down, or pressed with a tremor, counts once.

_HELD_OPEN = 8.0  # Seconds that a press waits for someone to speak, and again for them to finish.
_LIFTING = Gap(1.5)  # The time to bring a phone to an ear.
_END = Mark(Signal.PLAYED)
_OVER_AN_ENDING = {
    it for it in Intent if it.stake is Stake.QUESTION or it.heard & (Heard.ANYWHERE | Heard.SETTING)
}


class Ear(Enum):
    """When the host is able to hear the crew."""

    NEVER = auto()
    BETWEEN_LINES = auto()
    ALWAYS = auto()


class Conductor:
    """After any call, a host performs the `effects` in order, and follows the properties."""

    def __init__(
        self, opening: Reply, tick: float, breath: float, peek: Peek, bounce: float = BOUNCE
    ) -> None:
        """`tick` is the seconds between calls of `tick`, and `breath` those between sentences."""
        self.effects: deque[Effect] = deque()
        self.reply = opening  # The latest.
        self.peek, self.captions = peek, Captions()
        self.earbud = False  # Without one, the holder's cues make no sound and take no time.
        self.over, self._bounce = False, bounce
        self._tick, self._breath, self._timers = tick, breath, Timers(tick)
        self._asked: deque[tuple[Input, tuple[Cue, ...]]] = deque()
        self._script: deque[Step] = deque()
        self._interjections: list[Step] = []
        self._playing: Cue | None = None
        self._said: list[Say] = []  # To the room, in the latest reply that had anything to say.
        self._unfinished: Reply | None = None
        self._narrating = self.silenced = self._chime_due = self._talking = False
        self._ear = Ear.NEVER
        self._revealed: Secret = ()
        self._open_for = self._bouncing_for = -inf  # Seconds, after a press.
        self._ending = False  # The voyage is over, and the crew has not yet heard it all.

    @property
    def narrating(self) -> bool:
        return self._narrating or self._playing is not None

    @property
    def has_the_floor(self) -> bool:
        """Whether the Captain is speaking, or may be about to."""
        return self.narrating or self._answer_due

    @property
    def closing(self) -> bool:
        return self.over or bool(self._unfinished and self._unfinished.last)

    @property
    def upcoming(self) -> Iterator[Cue]:
        return _played(self._script)

    @property
    def _written(self) -> bool:
        return self.reply.settings.screen_reader

    @property
    def push_to_talk(self) -> bool:
        """Nothing tells when a screen reader is speaking, so it must never find the microphone."""
        settings = self.reply.settings
        return self._written or (settings.push_to_talk and not settings.switch)

    @property
    def listens(self) -> bool:
        """Whether the microphone is to be open."""
        return not self.push_to_talk or self._open_for > -_HELD_OPEN * self._talking

    @property
    def awaits_a_voice(self) -> bool:
        reply = self.reply
        return self.listens and not (self.narrating or reply.paused or reply.settings.switch)

    @property
    def sea(self) -> float:
        """Its gain. The surf would hide anyone's consonants."""
        level = SEA_LOWERED if self.narrating or self._talking else SEA
        return self.reply.at_sea * level * gain(self.reply.settings.effects)

    def open(self, *before: Cue) -> None:
        """It is played from the first tick on, after any trouble that is told by then."""
        self._follow(self.reply, True, before)

    def give(self, given: Input, *before: Cue) -> None:
        """Hand the game an input. If it answers, `before` is played first."""
        self._asked.append((given, before))
        self.effects.append(Ask(given))

    def answer(self, reply: Reply) -> None:
        given, before = self._asked.popleft()
        self._follow(reply, given is Signal.PRESS or not isinstance(given, Signal), before)
        self._advance()

    def hear(self, heard: Input) -> None:
        """Only a command cuts the Captain off. A "yes!" over the ending is a cheer."""
        self._open_for = -inf
        if isinstance(heard, Command):
            if heard.intent in _OVER_AN_ENDING or not self._tells_the_ending:
                self.choose(heard)
        elif not self.has_the_floor:
            (self.choose if heard is Signal.CLAP else self.give)(heard)

    def choose(self, given: Input) -> None:
        """Something that a player did on purpose."""
        self._timers.attended()
        if isinstance(given, Typed | Chosen):
            self._bouncing_for = self._bounce  # An Enter straight after it is still part of it.
        if not isinstance(given, Typed) and any(_bare(given) == _bare(it) for it, _ in self._asked):
            return  # Done again during a slow save, it would answer the next question too.
        if self.closing:
            return
        command, pack = _bare(given), self.reply.pack
        self.captions.heard = phrase(pack, command) if isinstance(command, Command) else ""
        if self.captions.heard:
            self.effects.append(Acknowledge(self.captions.heard, pack))
        self.give(given)

    def press(self, talks: bool = False) -> None:
        """The switch, or Enter. That also `talks` on a host with no other key for it."""
        bounced, self._bouncing_for = self._bouncing_for > 0, self._bounce
        switch = self.reply.settings.switch
        talks = talks and self.push_to_talk and not switch
        if bounced or self.peek.press(needed=switch or talks):
            self._timers.attended()
        elif talks:
            self.talk()
        else:
            self.choose(Chosen(Command(Intent.SKIP)) if self._tells_the_ending else Signal.PRESS)

    def talk(self) -> None:
        """Open the microphone for one utterance, or close it again."""
        self._timers.attended()
        self._chime_due = not self.listens
        self._open_for = _HELD_OPEN if self._chime_due else -inf
        if self._chime_due:
            self.interrupt()

    def interrupt(self) -> None:
        """The rest is written instead. The list cannot be skipped, so that pauses the game."""
        if self.reply.moment is Moment.LISTENING and not self.reply.paused:
            self.choose(Chosen(Command(Intent.PAUSE)))
        else:
            self._write_the_rest()
            self.hush()

    def whisper(self) -> None:
        """Play the secret, where the speaker itself can be held to one ear."""
        if self.peek.secret:
            self.peek.unseen = False
            self._interjections += [_LIFTING, *_played(self._steps(self.peek.secret, earbud=True))]
            self.interrupt()

    def tell(self, news: Say, shown: bool = True) -> None:
        """Say it next, and then go on with what was being said."""
        self._interjections += self._steps([news]) if shown else _played(self._steps([news]))
        self._advance()

    def hush(self) -> None:
        """What is left of the reply will never be played, nor its marks handed back."""
        if self.narrating:
            self._start(())
        self._advance()

    def silence(self, silenced: bool) -> None:
        """The game may make no sound, as during a phone call. Its pause is over when that is."""
        if silenced != self.silenced:
            self.silenced = silenced
            self.hush()

    def done(self, played: bool = True) -> None:
        """A recording that could not be `played` is read, and a line that could not is written."""
        cue, self._playing = self._playing, None
        if isinstance(cue, Mark) and cue != _END:
            self.give(cue.signal)
        elif isinstance(cue, Say) and cue.recording and not played:
            read = self._steps([replace(cue, recording=None)])
            self._script.extendleft(reversed([*_played(read)]))
        elif isinstance(cue, Say) and not played:
            self._write_the_rest()
            self._start(())
        self._advance()

    def tick(self, ear: Ear, talking: bool, held: bool = False) -> None:
        """While the host has `held` the switch for its own buttons, no choice is offered."""
        self._ear, self._talking = ear, talking
        self._open_for -= self._tick
        self._bouncing_for -= self._tick
        self.peek.tick(self._tick)
        if self.peek.shown != self._revealed:
            self._revealed = self.peek.shown
            self.effects.append(Reveal(self._revealed, self.reply.pack))
        if self.silenced:
            self._timers.attended()
            return
        switch = self.reply.settings.switch
        looking = bool(self.peek.shown) or (switch and self.peek.unseen)
        busy = self.has_the_floor or held or looking or (self.push_to_talk and self.listens)
        # A switch's choices must come round even in a room that is never quiet.
        if signal := self._timers.tick(busy, talking and not switch, self.reply.unsure):
            self.give(signal)
        self._advance()

    @property
    def _answer_due(self) -> bool:
        unanswered = (Signal.PLAYED, Signal.TALK)
        return not all(isinstance(it, Spoken) or it in unanswered for it, _ in self._asked)

    @property
    def _tells_the_ending(self) -> bool:
        """Its last line asks for another voyage."""
        return self._ending and any(isinstance(step, Show) for step in self._script)

    def _follow(self, reply: Reply, asked: bool, before: tuple[Cue, ...]) -> None:
        self.reply = reply
        lesson = self.peek.follow(reply, asked)
        said = [cue for cue in reply.cues if isinstance(cue, Say) and not cue.private]
        if reply.moved:
            self._ending = reply.moment is Moment.AGAIN
        if reply.moved or (reply.cues and asked and not self._written):
            self.captions.begin(Layer.MOVE)
        elif asked and self._said and said[: len(self._said)] == self._said:
            self.captions.begin(self.captions.layer)  # What is said again is not written twice.
        elif reply.cues:
            self.captions.begin(Layer.ANSWER if asked else Layer.REMARK)
        if reply.cues:
            self._said = said
            self._unfinished, self._chime_due = reply, False
            self._start(self._steps((*before, *reply.cues, *lesson)))
            if self._written:
                self._open_for = -inf
                self._write_the_rest()

    def _steps(self, cues: Iterable[Cue], earbud: bool = False) -> list[Step]:
        return [*steps(cues, self.reply.settings, self._breath, earbud or self.earbud)]

    def _start(self, script: Iterable[Step]) -> None:
        self.effects.append(Hush())
        self._script, self._playing, self._narrating = deque([*script, _END]), None, True

    def _write_the_rest(self) -> None:
        for step in self._script:
            if isinstance(step, Show):
                self._show(step, spoken=False)
        self._script = deque(_played(self._script))

    def _show(self, step: Show, spoken: bool) -> None:
        cue = step.cue
        if not cue.private:
            self.captions.add(cue, spoken)
            self.effects.append(step)
        if isinstance(cue, Say):
            self._timers.allow_for("" if spoken else cue.text, self.reply.settings.speed)
            self.give(Spoken(cue.text, cue.private))

    def _advance(self) -> None:
        if self._playing or self.silenced or self.over:
            return
        if self._interjections and not self._answer_due:  # That would cut it off.
            self._script.extendleft(reversed([*self._interjections, _END]))
            self._interjections, self._narrating = [], True
        while self._script:
            if not isinstance(step := self._script.popleft(), Show):
                self._play(step)
                return
            self._show(step, spoken=not self._written)
        if self._narrating and not self._answer_due:
            self._fall_silent()
        if self._chime_due and self.listens and not self._narrating and self._ear is not Ear.NEVER:
            self._chime_due = False
            self._play(CHIME)

    def _play(self, cue: Cue) -> None:
        self._playing = cue
        self.effects.append(Play(cue, gain_of(cue, self.reply.settings)))

    def _fall_silent(self) -> None:
        reply, self._unfinished, self._narrating = self._unfinished, None, False
        self.over = bool(reply and reply.last)
        if self.over:
            return
        if reply:
            self._ending &= reply.paused
            self.effects.append(Wait(reply))
            self.give(Signal.PLAYED)
        self._chime_due |= self._ear is Ear.BETWEEN_LINES and self.awaits_a_voice


def _played(script: Iterable[Step]) -> Iterator[Cue]:
    return (step for step in script if not isinstance(step, Show))


def _bare(given: Input) -> Input:
    return given.command if isinstance(given, Chosen) else given

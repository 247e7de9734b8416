"""From Play to the farewell: hands the table its inputs, and performs its replies."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any

from isla_voice.dialogue.moments import Moment
from isla_voice.frontends.browser import view
from isla_voice.frontends.browser.context import Context
from isla_voice.frontends.browser.narrator import Air, Narrator, NoVoice, Script
from isla_voice.frontends.browser.peek import Peek, is_private
from isla_voice.frontends.browser.ports import Devices, Numbers
from isla_voice.frontends.browser.scene import Scene
from isla_voice.language.wording import word
from isla_voice.messages import Adjust, Command, Input, Intent, Mark, Say, Signal, Spoken
from isla_voice.table import Table
from isla_voice.table.reply import Reply
from isla_voice.table.timers import Timers

_TICK = 0.1  # Seconds.
_HELD_OPEN = round(8 / _TICK)  # How long a press waits for someone to speak.
_LIFTING = 1.5  # Seconds to bring the phone to an ear.


class Sitting:
    """Its coroutines may overlap. They take turns at the table."""

    def __init__(
        self, context: Context, table: Table, opening: Reply, changed: Callable[[], None]
    ) -> None:
        self.over = False
        self.reply = opening
        self._context = context
        self._table = table
        self._changed = changed  # The settings or the logbook may have, or the sitting is over.
        self._turn = asyncio.Lock()
        self._narrator = Narrator(context.page, opening.pack, opening.settings)
        self._script = Script()
        self._narration: asyncio.Task[None] | None = None
        self._timers = Timers(_TICK)
        self._clock = context.start(self._keep_time())
        self._wants_reader = opening.settings.screen_reader
        self._failed_voice: str | None = None  # Its language.
        self._unplayed: Reply | None = None
        self._scene, self._peek = Scene(), Peek()
        self._heard = ""
        self._covered = self._paused_by_cover = self._promised_hearing = False
        self._open_for = 0  # Ticks, after a press.

    @property
    def air(self) -> Air:
        return Air(self._narration is not None, self._narrator.saying)

    async def open(self) -> None:
        self._narrator.load_sea()
        async with self._turn:
            await self._follow(self.reply)
        await self.follow_devices(Devices())

    def close(self) -> None:
        self.over = True
        self._clock.cancel()
        self._hush()
        self._narrator.set_sea(at_sea=False, ducked=False)
        self._table.close()
        self._changed()

    async def choose(self, given: Command | Signal) -> None:
        """A button, a key or the switch."""
        self._timers.attended()
        if given is Signal.PRESS and (self._peek.unseen or self._peek.shown):
            await self.peek("glance")
            return await self.peek("whisper") if self._peek.shown else None
        self._heard = view.label(self.reply.pack, given) if isinstance(given, Command) else ""
        return await self._give(given)

    async def peek(self, how: str) -> None:
        """To "hold" lasts until "stop". A "glance" ends by itself, or with the next."""
        self._timers.attended()
        if how == "whisper":
            if self._peek.secret and self._can_whisper:
                self._peek.unseen = False
                self._script.show_all()
                self._script.skip()
                self._narrate(self._whisper)
        elif how == "hold" or (how == "glance" and not self._peek.shown):
            self._peek.open(held=how == "hold")
        else:
            self._peek.close()
        self.show()

    async def interrupt(self) -> None:
        """The list cannot be skipped, so that pauses the game."""
        async with self._turn:
            if self.reply.moment is Moment.LISTENING and not self.reply.paused:
                await self._take(Command(Intent.PAUSE))
            elif self._narration:
                self._script.show_all()
                self._script.skip()
                self._narrate()

    async def talk(self) -> None:
        self._timers.attended()
        self._open_for = 0 if self._open_for else _HELD_OPEN
        if self._open_for:
            await self.interrupt()
            if not self._narration:
                self._narrate()
        self.show()

    async def cover(self, covered: bool) -> None:
        """The game waits in silence behind the settings."""
        async with self._turn:
            if covered and not self.reply.paused:
                self._covered = self._paused_by_cover = True
                await self._take(Command(Intent.PAUSE))
            self._covered = covered
            if covered:
                self._hush()
            elif self._paused_by_cover:
                self._paused_by_cover = False
                await self._take(Command(Intent.RESUME))
        self.show()

    async def adjust(self, changes: Mapping[str, object]) -> None:
        self._wants_reader = bool(changes.get("screen_reader", self._wants_reader))
        await self._give(Adjust(changes))

    async def follow_devices(self, before: Devices) -> None:
        now = self._context.devices
        losses = ((before.away, now.away), (before.microphone == "lost", now.microphone == "lost"))
        async with self._turn:
            if (False, True) in losses:
                await self._take(Signal.SOUND_LOST)
                self._hush()
                self._script.skip()  # The page names the trouble better.
            elif (True, False) in losses and not now.away:
                await self._take(Signal.SOUND_BACK)
            await self._follow_voice()
        self.show()

    async def try_voice(self) -> None:
        self._failed_voice = None
        async with self._turn:
            await self._follow_voice(tell_again=True)
            await self._take(Command(Intent.REPEAT))

    def tell(self, line: str) -> None:
        """Say it next, and then go on with what was being said."""
        self._script.interject(Say(word(self.reply.pack, line), trouble=True))
        if not self._narration:
            self._narrate()

    def follow_hearing(self) -> None:
        if self._promised_hearing and self._context.microphone == "ready":
            self.tell("browser_hearing_ready")
        self.show()

    async def hear(self, frame: Numbers, air: Air) -> None:
        hearing, reply, before = self._context.hearing, self.reply, self._microphone
        assert hearing
        if before in ("off", "closed") or self._silenced:
            return hearing.forget()
        hearing.expect(reply.pack.language, reply.phrasebook, reply.prompt)
        if hearing.finds_it_muted(frame, awaited=not (air.narrating or reply.paused)):
            self._context.page.trouble("microphone_muted", True)
        for heard in await hearing.hear(frame, air, reply.settings):
            self._open_for = 0
            if isinstance(heard.verdict, Command):
                self._context.start(self.choose(heard.verdict))
            elif not self._narration:
                self._context.start(self._give(heard.verdict))
        if self._microphone != before:
            if self._microphone == "hearing":
                self._context.page.trouble("microphone_muted", False)
            self.show()
        return None

    def show(self) -> None:
        if self.over:
            return
        reply = self.reply
        play = {
            **self._scene.view(reply, self._script.captions),
            **view.buttons(reply),
            **({"answers": []} if self._scene.hides_the_ending else {}),
            "paused": reply.paused,
            "secret": {"whispers": self._can_whisper} if self._peek.secret else None,
            "peek": self._peek.shown,
            "captions": tuple(self._script.captions),
            "heard": self._heard,
            "speaking": self._narration is not None and self._narrator.voiced,
            "voiced": self._narrator.voiced,
            "microphone": self._microphone,
        }
        self._context.show(play=play)

    @property
    def _silenced(self) -> bool:
        return self._covered or self._context.devices.away

    @property
    def _can_whisper(self) -> bool:
        """In a car, the sound comes from the car's own speakers."""
        return self._has_voice and not self.reply.settings.traits.has_driver

    @property
    def _has_voice(self) -> bool:
        language = self.reply.pack.language
        return language != self._failed_voice and language in self._context.devices.voices

    @property
    def _microphone(self) -> str:
        hearing, settings = self._context.hearing, self.reply.settings
        if (state := self._context.microphone) != "ready" or not hearing:
            return state
        if not hearing.knows(self.reply.pack.language):
            return "off"
        # Nothing tells when a screen reader is speaking, so it must never find the microphone open.
        on_a_press = settings.screen_reader or (settings.push_to_talk and not settings.switch)
        if on_a_press and not self._open_for:
            return "closed"
        return "waiting" if hearing.shut else "hearing" if hearing.speaking else "listening"

    async def _give(self, given: Input) -> None:
        async with self._turn:
            await self._take(given)

    async def _take(self, given: Input) -> None:
        if not self.over:
            await self._follow(await self._table.take(given))

    async def _follow(self, reply: Reply) -> None:
        before, self.reply = self.reply, reply
        self._narrator.pack, self._narrator.settings = reply.pack, reply.settings
        await self._follow_voice()
        self._peek.follow(reply)
        if reply.cues:
            cues = [cue for cue in reply.cues if not is_private(cue)]
            lesson = self._peek.lesson(reply.settings.switch, self._can_whisper)
            cues += [Say(word(reply.pack, line)) for line in lesson]
            self._script, self._unplayed = Script(cues), reply
            self._scene.follow(reply, self._narrator.voiced)
            self._narrate()
        if reply.cues or reply.settings != before.settings:
            self._changed()
        self.show()

    async def _follow_voice(self, tell_again: bool = False) -> None:
        """With no voice, the game is played as it is with a screen reader."""
        lacking = not self._has_voice
        by_text = self._wants_reader or lacking
        if by_text != self.reply.settings.screen_reader or tell_again:
            self._context.page.trouble("no_voice", lacking and not self._wants_reader)
            await self._take(Adjust({"screen_reader": by_text}, remember=False))

    def _hush(self) -> None:
        if self._narration:
            self._narration.cancel()
        self._narration = None
        self._narrator.hush()
        self._narrator.set_sea(self.reply.at_sea, ducked=False)

    def _narrate(self, perform: Callable[[], Coroutine[Any, Any, None]] | None = None) -> None:
        self._hush()
        if not self._narrator.voiced:
            self._script.show_all()
        if not self._silenced:
            self._narration = self._context.start((perform or self._perform)())
            self._narrator.set_sea(self.reply.at_sea, ducked=True)
        self.show()

    async def _whisper(self) -> None:
        await asyncio.sleep(_LIFTING)
        with suppress(NoVoice):
            for cue in self._peek.secret:
                await self._narrator.perform(cue)
        await self._perform()

    async def _perform(self) -> None:
        """Any reply cancels this, so a mark is handed back only after all that came before it."""
        try:
            for cue in self._script:
                self._scene.reach(cue)
                self.show()
                if isinstance(cue, Say | Mark):
                    await self._give(cue.signal if isinstance(cue, Mark) else Spoken(cue.text))
                    await asyncio.sleep(0)  # If that had an answer, this ends here.
                await self._narrator.perform(cue)
        except NoVoice:
            self._failed_voice = self.reply.pack.language
            self._script.show_all()
            self._script.skip()
            async with self._turn:
                await self._follow_voice()
            await asyncio.sleep(0)
        await self._hand_over()

    async def _hand_over(self) -> None:
        if self._unplayed and self._unplayed.last:
            return self.close()
        self._scene.catch_up()
        if self._microphone == "loading" and not self._promised_hearing:
            self._promised_hearing = True
            self.tell("browser_hearing_loading")
            return await self._perform()
        if self._microphone == "waiting" and not self.reply.paused:
            await self._narrator.chime()
        async with self._turn:
            if self._unplayed:
                self._unplayed = None
                await self._take(Signal.PLAYED)
            self._narration = None
        self._narrator.set_sea(self.reply.at_sea, ducked=False)
        return self.show()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            if self._silenced:
                self._timers.attended()
            heard = self._microphone == "hearing"
            if self._open_for and not heard:
                self._open_for -= 1
                self.show()
            if self._peek.tick(_TICK):
                self.show()
            # A switch's choices must come round even in a room that is never quiet.
            talking = heard and not self.reply.settings.switch
            peeking = self.reply.settings.switch and (self._peek.unseen or bool(self._peek.shown))
            narrating = self._narration is not None or self._silenced or peeking
            unsure = self.reply.unsure
            if signal := self._timers.tick(narrating=narrating, talking=talking, unsure=unsure):
                await self._give(signal)

"""From Play to the farewell: tells the conductor what happens, and performs its effects."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from isla_voice.conduct.conductor import Conductor, Ear
from isla_voice.conduct.effects import Ask, Effect, Hush, Play, Show, Wait
from isla_voice.conduct.peek import Peek
from isla_voice.frontends.browser import view
from isla_voice.frontends.browser.context import Context
from isla_voice.frontends.browser.pictures import pictures
from isla_voice.frontends.browser.ports import Devices, Numbers
from isla_voice.frontends.browser.scene import Scene
from isla_voice.frontends.browser.speaker import BREATH, Playback, Speaker
from isla_voice.intents import Intent
from isla_voice.language.wording import word
from isla_voice.messages import Adjust, Chosen, Command, Gap, Input, Say, Signal
from isla_voice.records.players import Crew
from isla_voice.settings import Settings
from isla_voice.table import Reply, Table

_TICK = 0.1  # Seconds.
_GLANCE = 10.0  # Seconds of a peek, for a player who cannot hold a button down.


class Sitting:
    def __init__(
        self, context: Context, table: Table, opening: Reply, changed: Callable[[], None]
    ) -> None:
        self.over = False
        self._context, self._table = context, table
        self._changed = changed  # The settings or the logbook may have, or the sitting is over.
        peek = Peek(self._peek_lesson, _GLANCE)
        self._conductor = Conductor(opening, _TICK, BREATH, peek, bounce=0)  # The page has a guard.
        self._speaker, self._scene = Speaker(context.page), Scene(opening)
        self._turn = asyncio.Lock()  # At the table.
        self._clock = self._asking = context.start(self._keep_time())
        self._playing: asyncio.Task[None] | None = None
        self._wants_reader = self._written = opening.settings.screen_reader
        self._failed_voice = ""  # Its language.
        self._covered = self._paused_by_cover = self._promised_hearing = self._held = False

    @property
    def reply(self) -> Reply:
        return self._conductor.reply

    @property
    def playback(self) -> Playback:
        return Playback(self._conductor.narrating, self._speaker.saying)

    @property
    def aboard(self) -> Crew:
        """Nobody, unless a voyage is under way."""
        state = self._table.state
        return state.voyage.aboard if state.voyage and state.is_under_way else ()

    def open(self) -> None:
        if sea := self.reply.pack.sounds.get("sea"):
            self._context.page.load_sea(sea.read_bytes())
        self._context.show(farewell="")
        self._conductor.open()
        self._changed()
        self.follow_devices(Devices())

    def close(self) -> None:
        self.over = True
        self._clock.cancel()
        self._perform(Hush())
        self._speaker.set_sea(0)
        self._table.close()
        unread = self._conductor.captions.latest if self._conductor.over and self._written else []
        farewell = " ".join(it.text for it in unread)
        self._context.show(play=None, pictures=None, result=None, farewell=farewell)
        self._changed()

    def receive(self, message: Mapping[str, Any]) -> None:
        conductor = self._conductor
        match message:
            case {"type": "choose", "intent": intent, "slot": slot}:
                conductor.choose(Chosen(Command(intent, slot)))
            case {"type": "press"}:
                conductor.press()
                self._peek("whisper" if conductor.peek.shown else "stop")
            case {"type": "peek", "how": how}:
                self._peek(how)
            case {"type": "interrupt"}:
                conductor.interrupt()
            case {"type": "talk"}:
                conductor.talk()
            case {"type": "cover", "covered": covered}:
                self._cover(covered)
            case {"type": "try_voice"}:
                self._failed_voice = ""
                self._follow_voice(tell_again=True)
                conductor.give(Chosen(Command(Intent.REPEAT)))
            case {"type": "tell", "trouble": trouble}:  # The page shows it by itself.
                conductor.tell(Say(word(self.reply.pack, f"page_trouble_{trouble}")), shown=False)
            case {"type": "offer", "text": text}:
                self._held = bool(text)
                conductor.tell(Say(text), shown=False)
        self._catch_up()

    async def adjust(self, changes: Mapping[str, object]) -> None:
        self._wants_reader = bool(changes.get("screen_reader", self._wants_reader))
        await self._take(Adjust(changes))

    async def obey(self, command: Command) -> str:
        """From behind the settings, where the Captain is silent. Gives his first line."""
        was_paused, reply = self.reply.paused, await self._take(Chosen(command))
        if was_paused and not reply.paused:
            await self._take(Chosen(Command(Intent.PAUSE)))
        return next((cue.text for cue in reply.cues if isinstance(cue, Say)), "")

    async def _take(self, given: Input) -> Reply:
        self._conductor.give(given)
        self._catch_up()
        await self._asking
        return self.reply

    def follow_devices(self, before: Devices) -> None:
        now = self._context.devices
        losses = ((before.away, now.away), (before.microphone == "lost", now.microphone == "lost"))
        if (False, True) in losses:
            self._conductor.give(Signal.SOUND_LOST)
        elif (True, False) in losses and not now.away:
            self._conductor.give(Signal.SOUND_BACK)
        self._conductor.silence(self._covered or now.away)
        self._follow_voice()
        if self._promised_hearing and self._context.microphone == "ready":
            self._promised_hearing = False
            self._conductor.tell(Say(word(self.reply.pack, "browser_hearing_ready")))
        self._catch_up()

    async def hear(self, frame: Numbers, playback: Playback) -> None:
        hearing, reply = self._context.hearing, self.reply
        assert hearing
        if self._ear is Ear.NEVER or not self._conductor.listens or self._conductor.silenced:
            hearing.forget()
            return
        hearing.expect(reply.pack.language, reply.phrasebook, reply.prompt)
        if hearing.finds_it_muted(frame, self._conductor.awaits_a_voice):
            self._context.page.trouble("microphone_muted", True)
        for heard in await hearing.hear(frame, playback, reply.settings):
            self._context.page.trouble("microphone_muted", False)
            self._conductor.hear(heard.verdict)
            self._catch_up()

    @property
    def _has_voice(self) -> bool:
        language = self.reply.pack.language
        return language != self._failed_voice and language in self._context.devices.voices

    @property
    def _can_whisper(self) -> bool:
        """In a car, the sound comes from the car's own speakers."""
        return self._has_voice and not self.reply.settings.traits.has_driver

    @property
    def _ear(self) -> Ear:
        hearing = self._context.hearing
        if not (hearing and self._context.devices.microphone == "on"):
            return Ear.NEVER
        return hearing.ear(self.reply.pack.language, self.reply.settings)

    def _peek(self, how: str) -> None:
        peek = self._conductor.peek
        if how == "hold":
            peek.open(held=True)
        elif how == "glance":
            peek.press()
        elif how == "stop":
            peek.close()
        elif self._can_whisper:
            self._conductor.whisper()

    def _peek_lesson(self, settings: Settings, taught: bool) -> list[str]:
        if settings.switch:
            return ["browser_peek_switch"]
        return [] if taught else ["browser_peek", *["browser_whisper"] * self._can_whisper]

    def _cover(self, covered: bool) -> None:
        """The game waits in silence behind the settings."""
        if covered != self._paused_by_cover and not (covered and self.reply.paused):
            self._paused_by_cover = covered
            self._conductor.give(Chosen(Command(Intent.PAUSE if covered else Intent.RESUME)))
        self._covered = covered
        self._conductor.silence(covered or self._context.devices.away)

    def _follow_voice(self, tell_again: bool = False) -> None:
        """With no voice, the game is played as it is with a screen reader."""
        written = self._wants_reader or not self._has_voice
        if written != self._written or tell_again:
            self._written = written
            self._context.page.trouble("no_voice", written and not self._wants_reader)
            self._conductor.give(Adjust({"screen_reader": written}, remember=False))

    def _catch_up(self) -> None:
        conductor = self._conductor
        while conductor.effects and not self.over:
            self._perform(conductor.effects.popleft())
        if conductor.over and not self.over:
            self.close()
        if not self.over:
            self._speaker.set_sea(conductor.sea)
        if not ((conductor.closing and self._written) or self.over):  # The farewell is read once.
            play = view.play(
                conductor, self._context, self._scene, self._can_whisper, self._written
            )
            self._context.show(play=play, pictures=pictures(play, self.reply))

    def _perform(self, effect: Effect) -> None:
        match effect:
            case Ask(given):
                self._asking = self._context.start(self._ask(given))
            case Hush():
                if self._playing:
                    self._playing.cancel()
                self._speaker.hush()
            case Play():
                self._playing = self._context.start(self._play(effect))
            case Show(cue):
                self._scene.reach(cue)
            case Wait(reply):
                self._wait(reply)

    def _wait(self, reply: Reply) -> None:
        if self._context.microphone == "loading" and not self._promised_hearing:
            self._promised_hearing = True
            self._conductor.tell(Say(word(reply.pack, "browser_hearing_loading")))
        if not reply.paused:  # A pause may have cut the ending short.
            text = reply.progress.day_result if reply.progress else ""
            self._context.show(result={"text": text, "state": "ready"} if text else None)

    async def _ask(self, given: Input) -> None:
        async with self._turn:
            if self.over:
                return
            before, reply = self.reply, await self._table.take(given)
            if given is Signal.SOUND_LOST and reply.cues:
                reply = replace(reply, cues=(Gap(0),))  # The page names the trouble better.
            self._scene.follow(reply)
            self._conductor.answer(reply)
            if reply.settings.screen_reader != before.settings.screen_reader:
                self._written = reply.settings.screen_reader
            self._follow_voice()
            if reply.cues or reply.settings != before.settings:
                self._changed()
            self._catch_up()

    async def _play(self, play: Play) -> None:
        needs_voice, reply = isinstance(play.cue, Say) and not play.cue.recording, self.reply
        possible = self._has_voice or not needs_voice
        played = possible and await self._speaker.play(play, reply.pack, reply.settings)
        if needs_voice and possible and not played:
            self._failed_voice = reply.pack.language
            self._follow_voice()
        self._conductor.done(played)
        self._catch_up()

    async def _keep_time(self) -> None:
        conductor, shown = self._conductor, None
        while True:
            microphone = view.microphone(conductor, self._context)
            conductor.tick(self._ear, microphone == "hearing", self._held)
            before, shown = shown, (microphone, conductor.listens)
            if conductor.effects or shown != before:
                self._catch_up()
            await asyncio.sleep(_TICK)

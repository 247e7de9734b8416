"""The sound check: the Captain speaks, and then listens for a call."""

import asyncio
from contextlib import suppress

from isla_voice.conduct.effects import Play
from isla_voice.conduct.script import CHIME, gain_of
from isla_voice.conduct.timers import READING
from isla_voice.frontends.browser.context import Context
from isla_voice.frontends.browser.ports import Numbers
from isla_voice.frontends.browser.speaker import Playback, Speaker
from isla_voice.intents import Intent
from isla_voice.language.pack import Pack
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.wording import word
from isla_voice.messages import Command, Prompt, PromptKind, Say, Sound
from isla_voice.settings import Settings

_CALL = Intent.ISLAND_IN_SIGHT
_PROMPT = Prompt(PromptKind.CALL, (_CALL,), (_CALL,))
_PATIENCE = 10  # Seconds.
_LOUD = 0.3  # A shout's peak.


class SoundCheck:
    def __init__(self, context: Context, pack: Pack, settings: Settings) -> None:
        self._context, self._pack, self._settings = context, pack, settings
        self._speaker = Speaker(context.page)
        self._phrasebook = Phrasebook.of(pack, settings.words)
        self._step = self._text = self._heard = ""
        self._voiceless = not (settings.screen_reader or pack.language in context.devices.voices)
        self._passed = asyncio.Event()
        self._task = context.start(self._run())

    @property
    def playback(self) -> Playback:
        return Playback(self._step != "listening", self._speaker.saying)

    def close(self) -> None:
        self._task.cancel()
        self._speaker.hush()

    async def hear(self, frame: Numbers, playback: Playback) -> None:
        hearing, language = self._context.hearing, self._pack.language
        if playback.narrating or not (hearing and hearing.knows(language)):
            return
        hearing.expect(language, self._phrasebook, _PROMPT)
        for heard in await hearing.hear_all(frame):
            self._heard = heard.transcript or self._heard
            if heard.verdict == Command(_CALL):
                self._passed.set()
        if self._step == "listening":
            self._show("listening", round(min(max(0, *frame) / _LOUD, 1) ** 0.5, 1))

    async def _run(self) -> None:
        self._show("speaking")
        await self._play(Sound("wake"))
        await self._say("speaking", "page_check_voice")
        while self._context.microphone == "loading":
            self._text = word(self._pack, "page_microphone_loading")
            self._show("loading")
            await asyncio.sleep(0.1)
        if not (hearing := self._context.hearing) or self._context.microphone != "ready":
            refused = self._context.devices.microphone == "refused"
            cause = "microphone_refused" if refused else "microphone_missing"
            cause = "hearing_failed" if self._context.hearing_failed else cause
            await self._say("failed", f"page_trouble_{cause}")
            return
        await self._say("asking", "page_check_say")
        await self._play(CHIME)
        hearing.forget()
        self._show("listening")
        with suppress(TimeoutError):
            await asyncio.wait_for(self._passed.wait(), _PATIENCE)
        step = "passed" if self._passed.is_set() else "unheard" if self._heard else "silent"
        await self._say(step, f"page_check_{step}")

    async def _say(self, step: str, line: str) -> None:
        """A screen reader gets the time to read it, so that it is not heard making the call."""
        lines = [line]
        if self._voiceless and step != "asking":
            lines = ["page_trouble_no_voice", *([] if step == "speaking" else lines)]
        self._text = " ".join(word(self._pack, it) for it in lines)
        self._show(step)
        if self._voiceless or self._settings.screen_reader:
            await asyncio.sleep(len(self._text) / READING)
        elif not await self._play(Say(self._text)):
            self._voiceless = True
            await self._say(step, line)

    async def _play(self, cue: Say | Sound) -> bool:
        play = Play(cue, gain_of(cue, self._settings))
        return await self._speaker.play(play, self._pack, self._settings)

    def _show(self, step: str, loudness: float = 0) -> None:
        self._step = step
        check = {"step": step, "text": self._text, "loudness": loudness, "heard": self._heard}
        self._context.show(check=check)

"""The sound check: the Captain speaks, and then listens for a call."""

import asyncio
from contextlib import suppress

from isla_voice.frontends.browser.context import Context
from isla_voice.frontends.browser.narrator import Air, Narrator, NoVoice
from isla_voice.frontends.browser.ports import Numbers
from isla_voice.language.pack import Pack
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.wording import word
from isla_voice.messages import Command, Intent, Prompt, PromptKind, Say, Sound
from isla_voice.settings import Settings

_CALL = Intent.ISLAND_IN_SIGHT
_PATIENCE = 10  # Seconds.
_READER_TIME = 4  # Seconds for a screen reader to ask for the call, without being heard to make it.
_LOUD = 0.3  # A shout's peak.


class SoundCheck:
    def __init__(self, context: Context, pack: Pack, settings: Settings) -> None:
        self._context = context
        self._narrator = Narrator(context.page, pack, settings)
        self._phrasebook = Phrasebook.of(pack, settings.words)
        self._step, self._heard = "speaking", ""
        self._passed = asyncio.Event()
        self._task = context.start(self._run())

    @property
    def air(self) -> Air:
        return Air(self._step != "listening", self._narrator.saying)

    def close(self) -> None:
        self._task.cancel()
        self._narrator.hush()

    async def hear(self, frame: Numbers, air: Air) -> None:
        hearing, language = self._context.hearing, self._narrator.pack.language
        if self._step != "listening" or not (hearing and hearing.knows(language)):
            return
        hearing.expect(language, self._phrasebook, Prompt(PromptKind.CALL, (_CALL,), (_CALL,)))
        for heard in await hearing.hear(frame, air, self._narrator.settings):
            self._heard = heard.transcript or self._heard
            if heard.verdict == Command(_CALL):
                self._passed.set()
        self._show(round(min(max(frame) / _LOUD, 1) ** 0.5, 1) if max(frame) > 0 else 0)

    async def _run(self) -> None:
        self._show()
        await self._narrator.perform(Sound("wake"))
        await self._say("page_check_voice")
        while self._context.microphone == "loading":
            self._step = "loading"
            self._show()
            await asyncio.sleep(0.1)
        if self._context.microphone == "ready":
            self._step = "asking"
            self._show()
            await self._say("page_check_say")
            await asyncio.sleep(0 if self._narrator.voiced else _READER_TIME)
            await self._narrator.chime()
            await self._listen()
        self._step = "passed" if self._passed.is_set() else "unheard" if self._heard else "silent"
        self._show()
        await self._say(f"page_check_{self._step}")

    async def _listen(self) -> None:
        if self._context.hearing:
            self._context.hearing.forget()
        self._step = "listening"
        self._show()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._passed.wait(), _PATIENCE)

    async def _say(self, line: str) -> None:
        try:
            await self._narrator.perform(Say(word(self._narrator.pack, line)))
        except NoVoice:
            self._context.page.trouble("no_voice", True)

    def _show(self, loudness: float = 0) -> None:
        self._context.show(check={"step": self._step, "loudness": loudness, "heard": self._heard})

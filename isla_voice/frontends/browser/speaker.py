"""Plays cues with the device's own voice, and knows what is being said."""

import asyncio
from dataclasses import dataclass

from isla_voice.conduct.effects import Play
from isla_voice.frontends.browser.ports import Page
from isla_voice.language.pack import Pack
from isla_voice.messages import Gap, Say, Sound
from isla_voice.settings import Settings, gain
from isla_voice.shipped import AUDIO

BREATH = 0.15  # Seconds between sentences. An engine adds a pause of its own.

_LOUDEST = gain(10)  # A device's voice can be turned down, but never up.
_WHISPER = 0.15  # Of the usual loudness.
_TRIES, _BETWEEN_TRIES = 3, 0.7


@dataclass(frozen=True)
class Playback:
    """What the speaker was doing as a frame of sound was recorded."""

    narrating: bool = False
    saying: str = ""


class Speaker:
    """To cut it off, cancel the call that is under way, and then `hush`."""

    def __init__(self, page: Page) -> None:
        self.saying = ""
        self._page = page
        self._sea = 0.0

    async def play(self, play: Play, pack: Pack, settings: Settings) -> bool:
        """False for a line that the device would not say."""
        cue = play.cue
        loudness = play.gain / _LOUDEST * (_WHISPER if getattr(cue, "private", False) else 1)
        if isinstance(cue, Say):
            # That the microphone misses a whisper is no proof that echo is cancelled.
            self.saying = "" if cue.private else cue.text
            said = await self._say(cue, loudness, pack.language, settings)
            self.saying = ""
            return said
        if isinstance(cue, Sound) and (path := pack.sounds.get(cue.name)):
            await self._page.play(path.read_bytes(), loudness, path.parent == AUDIO)
        elif isinstance(cue, Gap):
            await asyncio.sleep(cue.seconds)
        return True

    def set_sea(self, loudness: float) -> None:
        if loudness != self._sea:
            self._sea = loudness
            self._page.set_sea(loudness / _LOUDEST)

    def hush(self) -> None:
        self.saying = ""
        self._page.hush()

    async def _say(self, say: Say, loudness: float, language: str, settings: Settings) -> bool:
        if say.recording:
            return await self._page.play(say.recording.read_bytes(), loudness, False)
        line = say.text, language, settings.voice, settings.speed * say.pace, loudness
        for _ in range(_TRIES):
            if await self._page.say(*line) == "spoken":
                return True
            await asyncio.sleep(_BETWEEN_TRIES)  # If a call has cut in, this is cancelled.
        return False

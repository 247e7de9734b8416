"""Plays cues with the device's own voice, and knows what is being said."""

import asyncio
from dataclasses import dataclass

from isla_voice.conduct.effects import CHIME
from isla_voice.frontends.browser.ports import Page
from isla_voice.language.pack import Pack
from isla_voice.messages import Cue, Gap, Say, Sound
from isla_voice.settings import Settings, gain
from isla_voice.shipped import AUDIO

BREATH = 0.15  # Seconds between sentences. An engine adds a pause of its own.

_LOUDEST = gain(10)  # A device's voice can be turned down, but never up.
_WHISPER = 0.15  # Of the usual loudness.
_TRIES, _BETWEEN_TRIES = 3, 0.7


@dataclass(frozen=True)
class Air:
    """What the speaker was doing as a frame of sound was recorded."""

    narrating: bool = False
    saying: str = ""


class Speaker:
    """To cut it off, cancel the call that is under way, and then `hush`."""

    def __init__(self, page: Page) -> None:
        self.saying = ""
        self._page = page
        self._sea = 0.0

    async def play(self, cue: Cue, pack: Pack, settings: Settings) -> bool:
        """False for a line that the device would not say."""
        if isinstance(cue, Say):
            # That the microphone misses a whisper is no proof that echo is cancelled.
            self.saying = "" if cue.private else cue.text
            said = await self._say(cue, pack.language, settings)
            self.saying = ""
            return said
        if isinstance(cue, Sound) and (path := pack.sounds.get(cue.name)):
            volume = settings.effects or settings.volume * (cue == CHIME)
            await self._page.play(path.read_bytes(), _loudness(volume, cue), path.parent == AUDIO)
        elif isinstance(cue, Gap):
            await asyncio.sleep(cue.seconds)
        return True

    def set_sea(self, loudness: float, settings: Settings) -> None:
        before, self._sea = self._sea, loudness * gain(settings.effects) / _LOUDEST
        if self._sea != before:
            self._page.set_sea(self._sea)

    def hush(self) -> None:
        self.saying = ""
        self._page.hush()

    async def _say(self, say: Say, language: str, settings: Settings) -> bool:
        loudness = _loudness(settings.volume, say) * settings.traits.voice_gain
        if say.recording:
            return await self._page.play(say.recording.read_bytes(), loudness, False)
        line = say.text, language, settings.voice, settings.speed * say.pace, loudness
        for _ in range(_TRIES):
            if await self._page.say(*line) == "spoken":
                return True
            await asyncio.sleep(_BETWEEN_TRIES)  # If a call has cut in, this is cancelled.
        return False


def _loudness(volume: int, cue: Say | Sound) -> float:
    return gain(volume) / _LOUDEST * (_WHISPER if cue.private else 1)

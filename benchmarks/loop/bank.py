"""The family's lines, each in one of Kokoro's voices. Kokoro is slow, so they are kept on disk."""

import random
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import cycle
from pathlib import Path

import soxr

from isla_voice.awaiting import run_blocking
from isla_voice.engines.asr.whisper import WhisperRecogniser
from isla_voice.engines.tts.kokoro import KokoroVoice
from isla_voice.engines.tts.slow_voice import CachedVoice
from isla_voice.language.similarity import likeness
from isla_voice.language.spelling import letters
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE
from tests.support.models import KOKORO, model
from training.voices import HELD_OUT

# A voice's first letter is its language. French and Spanish have few, so neighbours help out.
# Training heard none of them but the one French voice.
_SPEAKERS = {"en": ("abehijpz",), "fr": ("f", "f", "eip"), "es": ("e", "e", "ip")}
_CLEAR = 70  # Percent. The clearest line of a kind is always kept.


@dataclass(frozen=True)
class Line:
    text: str
    voice: Path
    language: str

    def render(self, folder):
        """The line at SPEAKING_RATE."""
        voice = CachedVoice(_Unopened(self), f"{self.language} {self.voice.stem}", folder)
        voice.render(self.text)  # The copy on disk is rounded, and a seed must always hear that.
        return voice.render(self.text)


class _Unopened:
    """Kokoro, which is loaded only for a line that is not on disk."""

    def __init__(self, line):
        self._line = line

    def render(self, text, speed):
        return _kokoro(self._line.language, self._line.voice).render(text, speed)


@lru_cache(1)
def _kokoro(language, voice):
    return KokoroVoice(model(KOKORO), language, voice)


def dealt(language, voices):
    """Endless runs of the voices in the folder `voices`, to be taken from in turn."""
    files = sorted(voices / f"{name}.bin" for name in (*HELD_OUT, "ff_siwis"))
    random.Random(0).shuffle(files)
    return [cycle([it for it in files if it.name[0] in group]) for group in _SPEAKERS[language]]


@cache
def lines(language, voices):
    """The lines of each kind, with the voices dealt out among them."""
    groups = cycle(dealt(language, voices))
    wordings = Path(__file__).with_name("wordings") / f"{language}.toml"
    return {
        kind: [Line(text, next(next(groups)), language) for text in texts]
        for kind, texts in tomllib.loads(wordings.read_text("utf-8")).items()
    }


@cache
def clear_lines(language, voices, folder, judge):
    """Without those that a larger Whisper mishears even in silence, since Kokoro garbled them."""
    whisper = WhisperRecogniser(judge, language)

    def clearness(line):
        sound = soxr.resample(line.render(folder), SPEAKING_RATE, HEARING_RATE)
        heard = run_blocking(whisper.recognise(sound, (), lambda _: False))
        return likeness(letters(line.text), letters(heard.transcript))

    kept = {}
    for kind, own in lines(language, voices).items():
        marks = {line: clearness(line) for line in own}
        kept[kind] = [line for line in own if marks[line] >= min(_CLEAR, max(marks.values()))]
    counts = (sum(map(len, each.values())) for each in (kept, lines(language, voices)))
    print("Clear lines in {}: {} of {}".format(language, *counts))
    return kept

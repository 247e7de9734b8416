"""How cues are given: in what steps, and how loud."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from isla_voice.conduct.effects import Show
from isla_voice.language.wording import sentences
from isla_voice.messages import Cue, Gap, Mark, Say, Sound
from isla_voice.settings import Settings, gain

CHIME = Sound("listening")  # It tells the crew to speak, so it is heard even when effects are off.

Step = Show | Cue


def steps(cues: Iterable[Cue], settings: Settings, breath: float, earbud: bool) -> Iterator[Step]:
    """A line goes by sentences, so that a long one starts as soon as a short one does."""
    pause, after_speech = Gap(breath / settings.speed), False
    for cue in cues:
        audible = _is_audible(cue, settings, earbud)
        if isinstance(cue, Say) and audible and after_speech:
            yield pause
        if isinstance(cue, Say | Sound):
            yield Show(cue)
        if audible and isinstance(cue, Say) and not cue.recording:
            for place, sentence in enumerate(sentences(cue.text)):
                yield from [pause] if place else []
                yield replace(cue, text=sentence)
        elif audible:
            yield cue
        after_speech = audible and isinstance(cue, Say)


def gain_of(cue: Cue, settings: Settings) -> float:
    voice, effects = gain(settings.volume) * settings.traits.voice_gain, gain(settings.effects)
    return effects if isinstance(cue, Sound) and (effects or cue != CHIME) else voice


def _is_audible(cue: Cue, settings: Settings, earbud: bool) -> bool:
    """A screen reader takes the room's lines, but cannot reach the earbud."""
    match cue:
        case Sound():
            return bool(settings.effects) and (earbud or not cue.private)
        case Say(private=True):
            return earbud
    return isinstance(cue, Mark) or not settings.screen_reader

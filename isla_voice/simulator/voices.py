"""The synthetic crew's voices: one real voice, at several pitches and paces."""

from typing import cast

import soxr

from isla_voice.engines import factory
from isla_voice.ports.speech import Voice
from isla_voice.settings import SYSTEM_VOICE, Settings
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE, Samples

# Pitch and pace. None is the voice as it comes, which may be the narrator's own.
_MANNERS = ((1.08, 0.95), (0.94, 0.9), (1.15, 0.9), (1.04, 0.8), (0.9, 1.0))


def crew_voice(settings: Settings, language: str) -> Voice:
    """A voice other than the narrator's, if there is another as good."""
    names = factory.voice_names(language)
    good = list(names[: names.index(SYSTEM_VOICE)])
    others = [name for name in good if name != (settings.voice or good[0])]
    chosen = next(iter(others + good), SYSTEM_VOICE)
    return factory.voice_for(settings.but(voice=chosen), language)


def utter(voice: Voice, text: str, talker: int) -> Samples:
    """`text` at HEARING_RATE, as the talker with that number says it."""
    pitch, pace = _MANNERS[talker % len(_MANNERS)]
    spoken = voice.render(text, pace / pitch)
    return cast(Samples, soxr.resample(spoken, SPEAKING_RATE * pitch, HEARING_RATE))

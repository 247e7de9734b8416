"""The pack's sound files, ready for the mixer."""

from pathlib import Path

from isla_voice.engines.audio_file import read_clip
from isla_voice.faults import Fault
from isla_voice.language.pack import Pack
from isla_voice.realtime.clock import silence
from isla_voice.shipped import AUDIO
from isla_voice.sound.loudness import normalised
from isla_voice.sound.samples import SPEAKING_RATE, Samples


def effect(pack: Pack, name: str) -> Samples:
    """Empty if the pack has no such sound: every sound has words or a caption too."""
    path = pack.sounds.get(name)
    return recording(path) if path else silence(0)


def recording(path: Path) -> Samples:
    """Empty if the file cannot be played. `isla pack check` says why."""
    try:
        sound = read_clip(path, SPEAKING_RATE)
    except Fault:
        return silence(0)
    return sound if path.parent == AUDIO else normalised(sound)  # The game's own are balanced.

"""Whether a pack's recordings can be played, and its pictures shown."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from isla_voice.faults import Fault
from isla_voice.packs.problems import Cause, Place, Problem
from isla_voice.packs.source import Source

Trial = Callable[[Path], Cause | None]  # Says what is wrong with a recording.

_SOUND = rb"RIFF....WAVE(?=.*fmt ).*data|FORM....AIF.*SSND|fLaC|OggS|ID3|\xff[\xe0-\xff]"
_PHOTO = rb"\x89PNG.*IEND|\xff\xd8\xff.*\xff\xd9|RIFF....WEBP"
_DRAWING = rb"(?=.*</svg>).*http://www\.w3\.org/2000/svg"


def unusable(own: Source, trial: Trial) -> Iterator[Problem]:
    used = {*own.sounds.values()}
    used |= {path for code in own.languages for path in own.words(code).recordings.values()}
    for path in own.folder.recordings.values():
        if path not in used:
            yield Place(path).problem(
                "The game would never play this. Move it to the sounds folder, "
                "or to a place like en/recordings/my_story/opening.wav.",
                harmless=True,
            )
        elif cause := trial(path):
            yield Place(path).problem(cause)
    for path in own.pictures.values():
        is_svg = path.suffix.lower() == ".svg"
        if not _looks_like(_DRAWING if is_svg else _PHOTO, path):
            cause = "This picture is damaged. Export it again." + " An SVG needs xmlns." * is_svg
            yield Place(path).problem(cause, harmless=True)


def by_its_header(recording: Path) -> Cause | None:
    """The trial for a host that has no decoder."""
    return None if _looks_like(_SOUND, recording) else Fault("recording_unreadable")


def _looks_like(kind: bytes, path: Path) -> bool:
    with suppress(OSError):
        return bool(re.match(kind, path.read_bytes(), re.DOTALL))
    return False

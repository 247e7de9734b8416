"""Whether a pack's pictures can be shown."""

import re
from collections.abc import Iterator

from isla_voice.packs.problems import Place, Problem
from isla_voice.packs.source import Source

_PHOTO = re.compile(rb"\A(\x89PNG.*IEND|\xff\xd8\xff.*\xff\xd9|RIFF....WEBP)", re.DOTALL)
_DRAWING = re.compile(rb"\A(?=.*</svg>).*http://www\.w3\.org/2000/svg", re.DOTALL)


def unshowable(own: Source) -> Iterator[Problem]:
    for path in own.pictures.values():
        is_svg = path.suffix.lower() == ".svg"
        try:
            if (_DRAWING if is_svg else _PHOTO).match(path.read_bytes()):
                continue
            cause = "This picture is damaged. Export it again."
        except OSError:
            cause = "This picture cannot be opened. Check its permissions."
        yield Place(path).problem(cause + " An SVG needs its xmlns." * is_svg, harmless=True)

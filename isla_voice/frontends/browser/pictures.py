"""The pictures that go with a view. The page is never sent one that it may not show."""

from base64 import b64encode
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from isla_voice.language.pack import Thing
from isla_voice.table.reply import Reply

_TYPES = {"svg": "svg+xml", "jpg": "jpeg"}


def pictures(play: Mapping[str, Any], reply: Reply) -> dict[str, dict[str, str]] | None:
    """Those of the things that `play` names, by id. None where a voyage has no pictures."""
    if not (reply.progress and reply.progress.pictured):
        return None
    named = {
        play["picture"],
        *(it["shows"] for it in play["captions"] if it["secret"]),
        *(it["slot"] for it in play["answers"]),
        *(it["thing"] for it in play["landed"] if it),
        play["peek"] and play["peek"]["shows"],
    }
    things = reply.pack.things.items()
    return {key: _picture(it) for key, it in things if key in named and (it.picture or it.emoji)}


def _picture(thing: Thing) -> dict[str, str]:
    if thing.picture:
        return {"image": _data_url(thing.picture, thing.picture.stat().st_mtime_ns)}
    return {"emoji": thing.emoji}


@lru_cache(maxsize=16)
def _data_url(path: Path, changed: int) -> str:
    """A pack that is added again may have `changed` a file in its place."""
    ending = path.suffix[1:].lower()
    return f"data:image/{_TYPES.get(ending, ending)};base64,{b64encode(path.read_bytes()).decode()}"

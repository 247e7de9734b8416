"""Facts to paste into a bug report. They hold no name, no path and nothing that was said."""

import os
import platform
import re
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from importlib import metadata

from isla_voice import __version__
from isla_voice.settings import Settings
from isla_voice.storage.models import ModelStore

_PERSONAL = {"players", "words", "wake_phrase", "spyglass_device"}


def report(settings: Settings, language: str, findings: Mapping[str, object]) -> list[str]:
    facts = {
        "isla": __version__,
        "python": platform.python_version(),
        "system": f"{platform.platform()}, {os.cpu_count()} processors",
        "libraries": _libraries(),
        "models": ", ".join(model.name for model in ModelStore.default().installed()),
        "language": language,
        "changed settings": settings.model_dump(
            mode="json", exclude=_PERSONAL, exclude_defaults=True
        ),
        **findings,
    }
    return [f"{name}: {_plain(value)}" for name, value in facts.items()]


def _libraries() -> dict[str, str]:
    installed = {it.name.lower().replace("_", "-"): it.version for it in metadata.distributions()}
    names = (re.split(r"[^\w.-]", it)[0] for it in metadata.requires("isla-voice") or ())
    return {name: installed.get(name, "missing") for name in names}


def _plain(value: object) -> str:
    if is_dataclass(value) and not isinstance(value, type):
        return _plain(asdict(value))
    if isinstance(value, dict):
        return ", ".join(f"{name} {_plain(each)}" for name, each in value.items()) or "none"
    return f"{value:.3g}" if isinstance(value, float) else str(value) or "none"

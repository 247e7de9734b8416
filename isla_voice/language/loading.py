"""Lays a family's pack over the built-in one."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from isla_voice import shipped
from isla_voice.language.pack import Line, Manners, Pack, Story, Thing
from isla_voice.messages import Command
from isla_voice.rules.box import Box, Card, Level, LevelRules
from isla_voice.textfile import Unreadable, read_toml


def _read(path: Path) -> dict[str, Any]:
    try:
        return read_toml(path, 500_000)
    except Unreadable:
        return {}


def _line(entry: Any) -> Line:
    def many(value: Any) -> tuple[str, ...]:
        return (value,) if isinstance(value, str) else tuple(value)

    if not isinstance(entry, dict):
        return Line(many(entry))
    brief = tuple(filter(None, many(entry["brief"]))) if "brief" in entry else None
    return Line(many(entry["wordings"]), many(entry.get("one", ())), brief)


@cache
def load_pack(language: str = "en", path: Path | None = None) -> Pack:
    root = shipped.CONTENT

    def own(name: str) -> dict[str, Any]:
        return _read(root / language / name) or _read(root / "en" / name)

    box, cards, commands = (
        _read(root / "box.toml"),
        _read(root / "cards.toml"),
        own("commands.toml"),
    )
    things = {
        key: Thing(t["name"], t["the"], tuple(t["descriptions"]), t["explanation"])
        for key, t in own("things.toml").items()
    }
    stories = {key: Story(**s, recordings={}) for key, s in own("stories.toml").items()}
    phrases: dict[Command, tuple[str, ...]] = {}
    for intent, entry in commands["commands"].items():
        if isinstance(entry, dict):
            phrases |= {Command(intent, slot): tuple(said) for slot, said in entry.items()}
        elif intent == "throw_back":
            for key in box["levels"]["expert"]["elements"]:
                if thing := things.get(key):
                    names = (thing.the, thing.name, re.sub(r"^\S+ ", "", thing.name))
                    said = (p.replace("{element}", name) for p in entry for name in names)
                    phrases[Command(intent, key)] = tuple(dict.fromkeys(said))
        elif intent == "story":
            for key, story in stories.items():
                phrases[Command(intent, key)] = tuple(
                    p.replace("{story}", story.title) for p in entry
                )
        else:
            phrases[Command(intent)] = tuple(entry)
    levels = {
        Level(level): LevelRules(
            rules["keep"],
            rules["listed"],
            rules["distractions"],
            tuple(rules["elements"]),
            tuple(rules["flags"]),
            tuple(
                Card(key, tuple(card["elements"]), tuple(card.get("distractions", ())))
                for key, card in cards.get(level, {}).items()
            ),
        )
        for level, rules in box["levels"].items()
    }
    return Pack(
        language=language,
        languages=tuple(sorted(f.name for f in root.iterdir() if f.is_dir())),
        box=Box(
            box["sails"],
            (True,) * box["die"]["explosions"] + (False,) * box["die"]["misses"],
            levels,
            {key: near or None for key, near in box["distractions"].items()},
        ),
        things=things,
        islands=own("islands.toml"),
        stories=stories,
        pirates=tuple(own("language.toml").get("pirates", ())),
        lines={
            key: _line(entry)
            for code in dict.fromkeys(("en", language))
            for file in sorted((root / code / "lines").glob("*.toml"))
            for key, entry in _read(file).items()
        },
        phrases=phrases,
        keys={key: Command(intent) for key, intent in commands["keys"].items()},
        manners=Manners(*(tuple(commands["manners"][key]) for key in ("fillers", "doubts"))),
        sounds={f.stem: f for f in shipped.AUDIO.glob("*") if f.suffix in (".ogg", ".flac")},
    )

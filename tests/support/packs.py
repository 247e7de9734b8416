"""Packs written to a folder, the way a parent would."""

import shutil
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import soundfile

from isla_voice.lint.report import review
from isla_voice.packs import folder, formats, starter
from isla_voice.packs.loading import load_pack
from isla_voice.text.toml import DEEPEST, MOST_VALUES

MANIFEST = 'format = 1\nname = "Ours"\n'
FORMAT_1 = Path(__file__).parents[1] / "packs" / "format_1"
FULL_THEME = FORMAT_1.with_name("full_theme")


def every_set(language="en"):
    return [load_pack(language, None, islands) for islands in load_pack().sets]


def check(*arguments):
    """The errors, and then the advice."""
    return [line for lines in review(*arguments) for line in lines]


def story(key="sock", **changes):
    """A story as TOML. A part that is None is left out."""
    parts = {
        "title": "The Runaway Sock",
        "opening": "My sock has gone to sea.",
        "treasure": "a sock",
        "won": "Warm feet!",
        "wrong_island": "Only a mitten.",
        "sunk": "Wet feet.",
    } | changes
    return f"[{key}]\n" + "".join(f'{k} = "{v}"\n' for k, v in parts.items() if v is not None)


def make_pack(root, files):
    for name, text in ({"pack.toml": MANIFEST} | files).items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if text is not None:
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return root


def make_theme(root, *edits):
    """A theme with its own box and cards, after each edit of (file, old text, new text)."""
    starter.write(starter.story(), root)
    shutil.copytree(FULL_THEME, root, dirs_exist_ok=True)
    for name, old, new in edits:
        text = (root / name).read_text(encoding="utf-8")
        assert old in text
        (root / name).write_text(text.replace(old, new, 1), encoding="utf-8")
    return root


def record(path, seconds=0.2, level=0.3, rate=8000):
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, level * np.sin(np.arange(int(seconds * rate)) / 3), rate)
    return path


def many(count, entry):
    return "".join(entry.replace("NTH", str(nth)) for nth in range(count))


def past_limits(times):
    """For each stated limit, a pack that is `times` as large, and words from its refusal."""

    def over(limit):
        return max(limit + 1, int(limit * times))

    padding = "#" * (formats.LARGEST_FILE - 1)
    files_of_text = over(formats.LARGEST_TEXT // formats.LARGEST_FILE)
    codes = map("".join, islice(product(ascii_lowercase, repeat=3), over(formats.MOST_LANGUAGES)))
    depth = over(DEEPEST)
    return {
        "size of a file": ({"box.toml": "#" * over(formats.LARGEST_FILE)}, "too big"),
        "size of all text": (
            {f"en/lines/{nth}.toml": padding for nth in range(files_of_text)},
            "megabytes of text",
        ),
        "files": ({f"{nth}.md": "" for nth in range(over(formats.MOST_FILES))}, "files. Split"),
        "folders within folders": ({"a/" * over(folder.DEEPEST) + "a.md": ""}, "deep"),
        "languages": ({f"{code}/islands.toml": "" for code in codes}, "languages. Split"),
        "brackets": ({"box.toml": "a = " + "[" * depth + "]" * depth}, "nested"),
        "dots in a key": ({"box.toml": "a." * depth + "a = 1"}, "nested"),
        "entries": (
            {"en/lines/a.toml": many(over(formats.MOST_ENTRIES), 'aNTH = "a"\n')},
            "holds too",
        ),
        "values in a file": (
            {"box.toml": f"a = [{'1,' * over(MOST_VALUES)}]"},
            "holds too",
        ),
        "lines": (
            {
                f"en/lines/{nth}.toml": many(formats.MOST_ENTRIES, f'a{nth}_NTH = "a"\n')
                for nth in range(over(1))
            },
            "lines. Remove",
        ),
        "stories": (
            {"en/stories.toml": many(over(formats.MOST_STORIES), story("sNTH"))},
            "holds too",
        ),
        "elements": (
            {
                "box.toml": "levels.easy.elements = ["
                + many(over(formats.MOST_TOKENS), '"eNTH",')
                + "]"
            },
            "too many",
        ),
        "wordings": (
            {"en/lines/a.toml": "hit = [" + many(over(formats.MOST_WORDINGS), '"NTH",') + "]"},
            "too many",
        ),
        "length of a text": (
            {"en/stories.toml": story(won="a" * over(formats.LONGEST_TEXT))},
            "too long",
        ),
        "length of a name": (
            {"en/stories.toml": story(title="a" * over(formats.LONGEST_NAME))},
            "too long",
        ),
    }


def rename_a_thing(root, among):
    """Gives another id to one of a theme's own things."""
    own = (root / "en" / "things.toml").read_text(encoding="utf-8")
    old = next(thing for thing in among if f"[{thing}]" in own)
    for path in root.rglob("*.toml"):
        path.write_text(path.read_text(encoding="utf-8").replace(old, "gadget"), encoding="utf-8")

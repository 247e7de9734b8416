"""How long a pack takes to load, beside parsing its TOML and nothing else.

Run with `python -m benchmarks.packs.loading`. Each load is the first in a new process.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import tomlkit

from isla_voice.shipped import CONTENT

RUNS = 9
TIMES = 10
PROBE = """
import json, sys, time, tomllib
from pathlib import Path
started = time.perf_counter()
from isla_voice.packs.loading import load_pack
imported = time.perf_counter()
load_pack(sys.argv[1], Path(sys.argv[2]) if sys.argv[2] else None)
loaded = time.perf_counter()
for name in sys.argv[3:]:
    tomllib.loads(Path(name).read_text("utf-8"))
print(json.dumps([imported - started, loaded - imported, time.perf_counter() - loaded]))
"""


def copies(table):
    return {f"{key}_{nth}": value for key, value in table.items() for nth in range(TIMES)}


def longer(value):
    """Lines and things have fixed ids, so these grow in their wordings instead."""
    if isinstance(value, dict):
        return {
            key: item if key in ("name", "the", "short", "also") else longer(item)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [longer(item) for item in value]
    return " ".join([value] * min(TIMES, 2000 // (len(value) + 1)))


def write_large_pack(root):
    growth = {
        "cards": lambda levels: {level: copies(cards) for level, cards in levels.items()},
        "stories": copies,
        "islands": copies,
        "things": longer,
    }
    for path in texts(CONTENT, "en"):
        table = tomllib.loads(path.read_text("utf-8"))
        grow = longer if path.parent.name == "lines" else growth.get(path.stem, dict)
        target = root / path.relative_to(CONTENT)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(tomlkit.dumps(grow(table)), "utf-8")


def texts(root, *languages):
    return [*root.glob("*.toml"), *(p for code in languages for p in (root / code).rglob("*.toml"))]


def measure(name, language, pack=None):
    files = texts(CONTENT, *{"en", language}) + (texts(pack, language) if pack else [])
    command = [sys.executable, "-c", PROBE, language, str(pack or ""), *map(str, files)]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(RUNS)]
    imports, load, parse = (1000 * statistics.median(times) for times in zip(*runs, strict=True))
    kilobytes = sum(path.stat().st_size for path in files) // 1000
    print(f"| {name} | {kilobytes} | {load:.0f} | {parse:.0f} | {imports:.0f} |")
    return load


def main():
    print("| Pack | Kilobytes read | Load, ms | TOML alone, ms | Python imports before it, ms |")
    print("|---|---|---|---|---|")
    english = measure("Built-in, English", "en")
    measure("Built-in, French", "fr")
    with tempfile.TemporaryDirectory() as folder:
        write_large_pack(Path(folder))
        large = measure("Ten times the size, over the built-in", "en", Path(folder))
    print(f"\nThe large pack takes {large / english:.1f} times as long.")


if __name__ == "__main__":
    main()

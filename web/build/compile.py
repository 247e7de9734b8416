"""Packs Python for the page as bytecode, which starts twice as fast as source.

No archive holds a date, so that an update downloads only what has changed.
This runs in Pyodide itself, since bytecode belongs to one version of Python.
"""

import gzip
import json
import marshal
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Files = Iterable[tuple[str, bytes]]

PROJECT, WHEELS = Path("/project"), Path("/wheels")
_UNUSED = re.compile(
    r"\.pyi$|\.dist-info/(?!licenses/|LICEN)|/tests/|^pydantic/v1/"
    r"|^numpy/(_core/(include|lib)|_pyinstaller|f2py|random|testing)/"
    r"|^isla_voice/(cli|engines|realtime|simulator|storage/models|frontends/(?!browser)\w+)/"
)


def stdlib() -> bytes:
    (archive,) = (place for place in sys.path if place.endswith(".zip"))
    with ZipFile(packed := BytesIO(), "w") as zipped:
        for name, content in _compiled(_members(Path(archive))):
            zipped.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return packed.getvalue()


def libraries() -> bytes:
    wheels = sorted(set(WHEELS.glob("*.whl")) - set(WHEELS.glob("numpy-*")))
    return _packed(member for wheel in wheels for member in _members(wheel))


def numpy() -> bytes:
    (wheel,) = WHEELS.glob("numpy-*")
    return _packed(_members(wheel))


def game() -> bytes:
    """Laid out as in the game's own wheel."""
    package = _tree("isla_voice", "*.py")
    data = (*_tree("content", "*.toml"), *_tree("content", "*.svg"), *_tree("audio", "*.flac"))
    return _packed([*package, *((f"isla_voice/data/{name}", content) for name, content in data)])


def _tree(folder: str, pattern: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted((PROJECT / folder).rglob(pattern)):
        yield path.relative_to(PROJECT).as_posix(), path.read_bytes()


def _members(path: Path) -> Iterator[tuple[str, bytes]]:
    with ZipFile(path) as archive:
        yield from ((it.filename, archive.read(it)) for it in archive.infolist() if not it.is_dir())


def _packed(files: Files) -> bytes:
    """A line of names and sizes, then the contents, for `web/src/workers/archive.ts`."""
    contents = dict(_compiled(files))
    index = json.dumps([(name, len(content)) for name, content in contents.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *contents.values()]), 6, mtime=0)


def _compiled(files: Files) -> Iterator[tuple[str, bytes]]:
    for name, content in files:
        if _UNUSED.search(name):
            continue
        if name.endswith(".py"):
            # Docstrings are a fifth of a library. The game keeps its own, for its assertions' sake.
            lean = 0 if name.startswith("isla_voice/") else 2
            code = compile(content, name, "exec", dont_inherit=True, optimize=lean)
            name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        yield name, content

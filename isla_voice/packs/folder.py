"""The files of a pack.

No text in a pack is ever used as a path. Files are found only by this listing, which follows no
link, so a pack cannot reach outside its folder.
"""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path

from isla_voice.packs import formats
from isla_voice.packs.formats import MOST_FILES
from isla_voice.packs.problems import Place, Problem
from isla_voice.text.plain import without_controls

# A file's folders, then its name without any ending, all in lower case: ("en", "stories").
Key = tuple[str, ...]

SETS = "sets"  # The built-in pack's folder of other packs.
DEEPEST = 4  # en/recordings/story/opening.wav
RECORDINGS = {"wav", "flac", "ogg", "opus", "mp3", "aif", "aiff"}
OTHER_RECORDINGS = {"m4a", "aac", "wma", "mp4", "amr", "3gp", "webm", "caf"}
PICTURES = {"svg", "png", "jpg", "jpeg", "webp"}
OTHER_PICTURES = {"heic", "gif", "bmp", "tif", "tiff", "avif"}
# What editors end a name with. Such a file is read, if only to say why it cannot be.
DOCUMENTS = {"", "txt", "rtf", "doc", "docx", "odt", "pages"}
FILE_NAMES = (*formats.TOP_FILES, *formats.LANGUAGE_FILES)


class Folder:
    """The game's own are `trusted`: they are UTF-8, and some installers lay them out as links."""

    def __init__(self, root: Path, *, trusted: bool = False) -> None:
        self.root = root
        self.texts: dict[Key, Path] = {}
        self.recordings: dict[Key, Path] = {}
        self.pictures: dict[Key, Path] = {}
        self.problems: list[Problem] = []
        self.trusted = trusted
        self._text_bytes = 0
        for path in self._walk():
            self._file(path)

    def files(self) -> list[Path]:
        """Every file that the game may open."""
        return [*self.texts.values(), *self.recordings.values(), *self.pictures.values()]

    def key(self, path: Path) -> Key:
        *folders, name = (without_controls(p).lower() for p in path.relative_to(self.root).parts)
        return *folders, name.partition(".")[0]

    def place(self, *key: str) -> Place:
        """Where a text file is, or where it would go."""
        return Place(self.texts.get(key) or self.root.joinpath(*key).with_suffix(".toml"))

    def _walk(self) -> Iterator[Path]:
        folders, room = deque([self.root]), MOST_FILES
        while folders:
            folder = folders.popleft()
            try:
                with os.scandir(folder) as entries:
                    names = [entry.name for entry in islice(entries, room + 1)]
                if (room := room - len(names)) < 0:
                    self._report(folder, f"A pack holds at most {MOST_FILES} files. Split it.")
                    return
                paths = (folder / name for name in sorted(names, key=_rank))
                for path in filter(self._may_open, paths):
                    if path.is_dir():
                        folders.append(path)
                    else:
                        yield path
            except OSError:
                self._report(folder, "This folder cannot be opened. Check its permissions.")

    def _may_open(self, path: Path) -> bool:
        if path.name.startswith((".", "~", "__MACOSX")):
            return False
        if self.trusted:
            return path.name != SETS
        # realpath also sees through the junctions of Windows.
        if path.is_symlink() or Path(os.path.realpath(path)) != path:
            self._report(path, "This is a link. Put a copy of the real file in its place.")
        elif not (path.is_file() or path.is_dir()):
            self._report(path, "This is not an ordinary file. Remove it.")
        elif len(path.relative_to(self.root).parts) + path.is_dir() > DEEPEST:
            self._report(path, f"Folders go at most {DEEPEST - 1} deep. Move or remove this one.")
        else:
            return True
        return False

    def _file(self, path: Path) -> None:
        *folders, stem = key = self.key(path)
        endings = without_controls(path.name).lower().split(".")[1:] or [""]
        meant_as_text = "toml" in endings or stem in FILE_NAMES or folders[-1:] == ["lines"]
        if (ending := endings[-1]) == "toml" or (ending in DOCUMENTS and meant_as_text):
            files, is_needed = self.texts, True
        elif ending in RECORDINGS | OTHER_RECORDINGS:
            files = self.recordings
            is_needed = folders == ["sounds"] or stem in formats.RECORDED_PARTS
        elif ending in PICTURES | OTHER_PICTURES and folders == ["pictures"]:
            files, is_needed = self.pictures, False
        else:
            return
        if key in files:
            cause = f"The game uses {files[key].name}, which has the same name. Remove one of them."
            self._report(path, cause, harmless=True)
        elif cause := self._why_no_room(path) if files is self.texts else _why_unfit(path, ending):
            self._report(path, cause, harmless=not is_needed)
        else:
            files[key] = path

    def _why_no_room(self, text: Path) -> str:
        # A file past its own limit is refused unread, so it costs the rest nothing.
        size = _size(text) if _size(text) <= formats.LARGEST_FILE else 0
        if self._text_bytes + size > formats.LARGEST_TEXT:
            limit = formats.LARGEST_TEXT // 1_000_000
            return f"A pack holds at most {limit} megabytes of text. Split it."
        self._text_bytes += size
        return ""

    def _report(self, path: Path, cause: str, harmless: bool = False) -> None:
        self.problems.append(Place(path).problem(cause, harmless))


def write_files(folder: Path, files: Iterable[tuple[str | Path, bytes | memoryview]]) -> None:
    """Each is on the disk once this returns."""
    for name, content in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())


def as_toml(table: Mapping[str, object]) -> bytes:
    import tomlkit  # Only to write, since it is slow to import.

    return tomlkit.dumps(table).encode()


def _rank(name: str) -> tuple[object, ...]:
    """Of files with one name, the game uses the first: not a draft, an original or a copy."""
    ending = name.lower().rpartition(".")[2]
    return ".toml" not in name.lower(), ending in OTHER_RECORDINGS | OTHER_PICTURES, len(name), name


def _why_unfit(path: Path, ending: str) -> str:
    if ending in OTHER_RECORDINGS:
        return "The game cannot play this kind of recording. Export it as WAV."
    if ending in OTHER_PICTURES:
        return "The game cannot show this kind of picture. Export it as JPEG or PNG."
    if ending in RECORDINGS and _size(path) > (most := formats.LARGEST_RECORDING):
        return f"This is over {most // 1_000_000} megabytes. Shorten it, or export it as Ogg."
    if ending in PICTURES and _size(path) > (most := formats.LARGEST_PICTURE):
        return f"This is over {most // 1000} kilobytes. Export it as a JPEG, 500 pixels wide."
    return ""


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0  # Reading it will name the cause.

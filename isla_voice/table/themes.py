"""The themes that a sitting can choose from."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from isla_voice.faults import Fault, Misuse
from isla_voice.language.choice import best_language
from isla_voice.language.pack import Pack
from isla_voice.language.spelling import letters
from isla_voice.messages import ALL_SETS, ANY_THEME, FIRST_SET, Theme
from isla_voice.records.voyage import Save, Voyage
from isla_voice.table.host import Host


@dataclass
class Themes:
    host: Host
    pinned: Path | None  # A pack that was given by its path. The sitting never leaves it.
    faults: list[Fault] = field(default_factory=list)
    _unplayable: set[str] = field(default_factory=set)  # Voyages, so that each is told of once.

    def find(self, language: str, choice: str) -> Theme | None:
        """What a choice stands for, if it can be played in this language."""
        is_installed = choice in self.host.installed and not self.pinned
        path = self.host.installed[choice] if is_installed else self.pinned
        try:
            sets = self.host.load_pack(language, path, FIRST_SET).sets
        except Fault:
            return None
        if is_installed or choice in ("", ANY_THEME):
            return Theme(path, ANY_THEME)
        return Theme(path, choice) if choice in sets else None

    def opened(self, save: Save, tell: bool, seeking: bool = False) -> Voyage | None:
        """With its theme, if it can be played now. `seeking` looks beyond the installed packs."""
        try:
            if save.voyage.id in self._unplayable or not (found := self._packs_for(save, seeking)):
                return None
            if not (theme := theme_of(save, found[0], self.host.load_pack, self.host.languages_of)):
                raise Fault("save_other_pack")
        except Fault as fault:
            self._unplayable.add(save.voyage.id)
            self.faults += [fault] * tell
            return None
        if found[0] not in (None, *self.host.installed.values()):
            self.pinned = found[0]
        return save.voyage.but(theme=theme)

    def require(self, typed: str, wishes: Sequence[str]) -> str:
        """The id for an id or a name, such as "cinnamon" or "the Cinnamon Islands"."""
        pack = self._best_pack(wishes, self.pinned)
        keys = (ANY_THEME, *pack.sets, *(() if self.pinned else self.host.installed))
        for key in keys:
            name = pack.themes.get(key, key)
            if letters(typed) in map(letters, (key, name, name.partition(" ")[2] or name)):
                self._best_pack(wishes, self.pinned or self.host.installed.get(key))  # It loads.
                return key
        raise Misuse("theme_unknown", name=typed, allowed=", ".join(keys))

    def _packs_for(self, save: Save, seeking: bool) -> list[Path | None]:
        """None stands for the built-in game. A voyage for another sitting has none."""
        if save.pack is None:
            return [] if self.pinned else [None]
        folder = Path(save.folder or "")
        for path in [self.pinned] if self.pinned else self.host.installed.values():
            if path == folder or self._identity(path) == save.pack:
                return [path]
        if self._identity(folder):  # It is still there, but was never installed.
            return [folder] if seeking and not self.pinned else []
        if self.pinned:  # A save from before packs had identities knows only the folder.
            return [self.pinned] if seeking else []
        raise Fault("save_lacks_pack", name=PureWindowsPath(folder).name.replace("_", " "))

    def _identity(self, path: Path) -> str | None:
        with suppress(Fault):
            return self.host.identity(path) if path.is_absolute() else None
        return None

    def _best_pack(self, wishes: Sequence[str], path: Path | None) -> Pack:
        language = best_language(wishes, self.host.languages_of(path))
        return self.host.load_pack(language, path, FIRST_SET)


def theme_of(
    save: Save,
    path: Path | None,
    load_pack: Callable[[str, Path | None, str], Pack],
    languages_of: Callable[[Path | None], Sequence[str]],
) -> Theme | None:
    """The set of islands in this pack that has all of the voyage's things."""
    game, language = save.voyage.game, best_language([save.language], languages_of(path))
    named = {*game.card.elements, *game.card.distractions, *game.elements}
    sets = load_pack(language, path, FIRST_SET).sets
    if sets and save.voyage.variant == "endless":
        things = (thing for it in sets for thing in load_pack(language, path, it).things)
        return Theme(path, ALL_SETS) if named <= {*things} else None
    for islands in sets or (FIRST_SET,):
        if named <= load_pack(language, path, islands).things.keys():
            return Theme(path, islands)
    return None

"""Where a household's settings, logbook and voyages are kept."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from isla_voice.faults import Fault
from isla_voice.language.pack import Pack
from isla_voice.records.logbook import Change, Logbook
from isla_voice.records.voyage import Save
from isla_voice.settings import Settings


class Store(Protocol):
    """No call raises. A write returns once it would outlast a power cut, or else gives False."""

    async def read_settings(self) -> Settings: ...

    async def change_settings(self, changes: Mapping[str, object], /) -> bool: ...

    async def read_logbook(self) -> Logbook: ...

    async def change_logbook(self, changes: Sequence[Change], /) -> bool: ...

    async def read_saves(self) -> Sequence[Save]:
        """The latest first."""

    async def take_voyage(self, key: str, /) -> Save | None:
        """Hold a voyage's slot, and read it afresh. None if another game is playing it."""

    async def save_voyage(self, save: Save, is_spent: Callable[[Save], bool], /) -> bool:
        """Write it in its own slot, or else in one that is empty or spent, and hold that."""

    def leave_voyage(self) -> None:
        """Let go of the slot. What it holds stays."""

    def take_faults(self, pack: Pack, /) -> Sequence[Fault]:
        """What has gone wrong since this was last asked, to be told in the words of `pack`."""

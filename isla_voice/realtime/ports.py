"""What the loop needs from those around it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from isla_voice.conduct.effects import Effect
from isla_voice.faults import Fault
from isla_voice.language.pack import Pack
from isla_voice.messages import Input, Signal
from isla_voice.ports.speech import Recogniser, Voice
from isla_voice.realtime.worker import Worker
from isla_voice.settings import Settings
from isla_voice.table import Reply


class Conversation(Protocol):
    """A table, or anything else that talks like one. Its calls may block."""

    @property
    def settings(self) -> Settings:
        """For setting up the devices. From the opening on, each reply carries its own."""

    @property
    def pack(self) -> Pack: ...

    async def open(self) -> Reply: ...

    async def take(self, given: Input, /) -> Reply: ...


Screen = Callable[[Effect], None]  # It is given each effect, and shows those that it can.
Keys = Callable[[], str | Signal | None]  # A typed line or a press, if any. It never blocks.


@dataclass(frozen=True)
class Engines:
    """How to open the engines for some settings and a language, and where to run them."""

    voice: Callable[[Settings, str], Voice]
    recogniser: Callable[[Settings, str], Recogniser]
    worker: Callable[[], Worker]
    notices: Sequence[Fault] = ()  # It grows when an engine stands in for the usual one.
    renders_ahead: bool = True  # Pointless where time stands still during a job.
    patience: float = 20.0  # Seconds after which a job has hung. Loading gets several times that.
    rest: float = 300.0  # Seconds before an engine that kept failing is tried again.

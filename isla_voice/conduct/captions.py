"""What stands written, for a host that can erase."""

from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import count

from isla_voice.messages import Say, Sound

_ids = count(1)


class Layer(IntEnum):
    """New text replaces its own layer and those above, so the list outlasts all but a move."""

    MOVE = auto()
    ANSWER = auto()  # To a command that moves nothing, such as help or a pause.
    REMARK = auto()  # Nobody asked for it: a reminder, or a switch's next choice.


@dataclass(frozen=True)
class Caption:
    id: int
    text: str
    cue: Say | Sound
    layer: Layer


class Captions:
    def __init__(self) -> None:
        self.lines: list[Caption] = []
        self.heard = ""  # The crew's latest command, unless that was a press.
        self.layer = Layer.MOVE

    @property
    def latest(self) -> list[Caption]:
        return [it for it in self.lines if it.layer is self.layer]

    def begin(self, layer: Layer) -> None:
        self.lines, self.layer = [it for it in self.lines if it.layer < layer], layer

    def add(self, cue: Say | Sound, spoken: bool) -> None:
        if spoken and cue.secret and isinstance(cue, Say):
            self.lines = []  # Of a list that is heard, only the thing being named may be seen.
        if text := cue.text if isinstance(cue, Say) else cue.caption:
            self.lines.append(Caption(next(_ids), text, cue, self.layer))

"""Where the talk had got to at a table, which a saved voyage leaves out."""

from dataclasses import replace
from typing import Self

from isla_voice.dialogue.state import Aside, Moment, State
from isla_voice.frozen import Frozen
from isla_voice.messages import Say


class Bookmark(Frozen):
    harbour: Moment | None = None
    aside: Aside | None = None
    last_said: tuple[str, ...] = ()

    @classmethod
    def of(cls, state: State) -> Self:
        said = tuple(cue.text for cue in state.last_said if isinstance(cue, Say))
        return cls(harbour=state.harbour, aside=state.aside, last_said=said)

    def reopen(self, state: State) -> State | None:
        """The state at that point, unless it is about a voyage that is no longer there."""
        if state.voyage is None and self.harbour in (None, Moment.CARRY_ON, Moment.OLD_MAP):
            return None
        said = tuple(map(Say, self.last_said))
        return replace(state, harbour=self.harbour, aside=self.aside, last_said=said)

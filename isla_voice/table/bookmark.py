"""The question that is open at a table, which a saved voyage leaves out."""

from dataclasses import replace
from typing import Self

from pydantic import BaseModel

from isla_voice.dialogue.state import Aside, Moment, State


class Bookmark(BaseModel, frozen=True):
    harbour: Moment | None = None
    aside: Aside | None = None

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(harbour=state.harbour, aside=state.aside)

    def reopen(self, state: State) -> State | None:
        """The state at that question, unless it is about a voyage that is no longer there."""
        if state.voyage is None and self.harbour in (None, Moment.CARRY_ON, Moment.OLD_MAP):
            return None
        return replace(state, harbour=self.harbour, aside=self.aside)

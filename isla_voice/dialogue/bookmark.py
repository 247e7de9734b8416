"""Where the talk had got to, which a saved voyage leaves out."""

from typing import Self

from isla_voice.dialogue import crew
from isla_voice.dialogue.moments import RULES
from isla_voice.dialogue.prompts import prompt
from isla_voice.dialogue.state import OFFERS, PAUSES, Aside, Moment, Muster, State
from isla_voice.dialogue.turn import Turn
from isla_voice.frozen import Frozen
from isla_voice.intents import ABANDONING, NAMING, PERSONAL, Intent
from isla_voice.language.interpreter import names_in
from isla_voice.messages import PromptKind, Say
from isla_voice.records.players import is_same_crew
from isla_voice.rules.components import MOST_PLAYERS


class Bookmark(Frozen):
    harbour: Moment | None = None  # The set-up question, by its name in stored files.
    aside: Aside | None = None
    last_said: tuple[str, ...] = ()
    voyage: str | None = None  # Its id, or empty for none. Format 1 did not say.
    muster: Muster | None = None

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(
            harbour=state.setup,
            aside=state.aside,
            last_said=tuple(cue.text for cue in state.last_said if isinstance(cue, Say)),
            voyage=state.voyage.id if state.voyage else "",
            muster=state.muster,
        )

    def restore(self, turn: Turn) -> bool:
        """A file may be well-formed, and still hold a question that this voyage cannot have."""
        state = turn.state
        # After a crash, the latest voyage from this place may be newer than the bookmark.
        here = [save for save in state.saves if save.place == state.place]
        ours = [
            it
            for it in here[:1]
            if not self.muster or is_same_crew(it.voyage.crew, self.muster.crew)
        ]
        saves = [save for save in state.saves if save.voyage.id == self.voyage] or ours
        has_voyage = saves and (self.voyage or self.harbour in (None, *OFFERS))
        voyage = turn.library.opened(saves[0], True) if has_voyage else None
        if voyage and not voyage.over and state.logbook.has(voyage):
            return False
        crew.board_the_usual(turn)
        muster = self.muster or (Muster(voyage.aboard) if voyage else turn.state.muster)
        said = tuple(map(Say, self.last_said))
        turn.change(voyage=voyage, muster=muster, setup=self.harbour, last_said=said)
        if fits := self._has_a_question(turn.state) and self._fits_aside(turn):
            turn.change(aside=self.aside)
        return fits

    def _has_a_question(self, state: State) -> bool:
        muster = state.muster
        needs: dict[Moment | None, object] = {
            None: state.voyage,
            **dict.fromkeys(OFFERS, state.is_unfinished),
            Moment.SAME_CREW: False,
            Moment.CREW: True,
            Moment.EARLIER_CREW: muster.guesses and all(muster.guesses),
            Moment.ALSO_ABOARD: muster.crew[1:],
        }
        is_setup = self.harbour is None or RULES[self.harbour].kind is PromptKind.SETUP
        return (
            is_setup
            and 0 <= muster.size <= MOST_PLAYERS
            and bool(needs.get(self.harbour, muster.crew))
        )

    def _fits_aside(self, turn: Turn) -> bool:
        if not (aside := self.aside):
            return True
        if not (command := aside.command):
            return aside.moment in PAUSES
        if aside.beneath not in (None, *PAUSES) or command.intent not in prompt(turn.state).listens:
            return False
        if aside.moment is Moment.CONFIRM:
            is_final = command.intent in (*ABANDONING, Intent.QUIT) and not command.slot
            return is_final and (command.intent == Intent.QUIT or turn.state.is_unfinished)
        is_names = command.intent in (*NAMING, *PERSONAL) and names_in(command.slot.lstrip(","))
        return aside.moment is Moment.CLARIFY and bool(command in turn.pack.phrases or is_names)

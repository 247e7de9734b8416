"""The one place that calls the dialogue. A reply is released only once its move is stored."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Self

from isla_voice.dialogue import buttons, landing, prompts, rewards, secret
from isla_voice.dialogue.bookmark import Bookmark
from isla_voice.dialogue.state import Moment, State
from isla_voice.dialogue.step import Opening, likely_lines, step
from isla_voice.dialogue.turn import Library, Turn
from isla_voice.language.pack import Pack
from isla_voice.language.wording import describe
from isla_voice.messages import Chosen, Command, Input, Say, Signal, Spoken, Typed
from isla_voice.settings import Settings
from isla_voice.table.host import Host, Request
from isla_voice.table.reply import Progress, Reply
from isla_voice.table.start import Start


class Table:
    """Give it one input at a time, and wait for each reply."""

    def __init__(self, start: Start, state: State) -> None:
        self._state = state
        self._host = host = start.host
        self._faults = start.faults
        self._latest: Reply | None = None
        self._persistence = start.persistence
        self._library = Library(
            host.load_pack,
            host.voices,
            host.missing_model,
            start.themes.find,
            start.themes.opened,
            host.languages_of,
        )

    @classmethod
    async def lay(cls, request: Request, host: Host) -> Self:
        start = Start(request, host)
        try:
            return cls(start, await start.first_state())
        except BaseException:
            _release(host)
            raise

    @property
    def state(self) -> State:
        return self._state

    @property
    def settings(self) -> Settings:
        return self._state.settings

    @property
    def pack(self) -> Pack:
        return Turn(self._library, self._state).pack

    async def open(self) -> Reply:
        return await self.take(Opening())

    async def take(self, given: Input | Opening | Bookmark) -> Reply:
        turn = await self._step(given)
        unsaved = await self._persistence.keep(turn)
        if unsaved != turn.state.unsaved:  # The answer may have said otherwise, so ask again.
            turn = step(self._library, replace(self._state, unsaved=unsaved), given)
        before, self._state = self._state, turn.state
        for event in turn.events:
            self._host.events(event)
        if self._latest and (isinstance(given, Spoken) or given is Signal.PLAYED):
            # These come after every line, and change no button.
            prompt = prompts.prompt(self._state)
            return replace(self._latest, cues=(), prompt=prompt, likely=(), last=False, moved=False)
        reply = reply_to(turn, self.take_notices() if turn.cues else ())
        self._latest = replace(reply, moved=_place(self._state) != _place(before))
        return self._latest

    def take_notices(self) -> list[Say]:
        """Trouble with the files that has not been told yet."""
        pack = self.pack
        faults, self._faults[:] = [*self._host.store.take_faults(pack), *self._faults], []
        return [Say(describe(pack, fault), trouble=True) for fault in faults]

    def close(self) -> None:
        _release(self._host)

    async def _step(self, given: Input | Opening | Bookmark) -> Turn:
        """A saved voyage is taken up only once no other game can be playing it."""
        if isinstance(given, Typed | Command | Chosen) and not self._state.is_at_sea:
            await self._persistence.look_for_saves()
        while True:
            if not isinstance(given, Spoken):
                self._state = await self._persistence.brought_up_to_date(self._state)
            turn = step(self._library, self._state, given)
            if await self._persistence.hold(turn.state.voyage):
                return turn


def reply_to(turn: Turn, notices: Sequence[Say] = ()) -> Reply:
    state, cues = turn.state, (*notices, *turn.cues)
    return Reply(
        cues,
        prompts.prompt(state),
        state.settings,
        turn.pack,
        turn.phrasebook,
        choices=tuple(buttons.answers(turn)),
        extras=tuple(buttons.extras(turn)),
        scanned=None if state.scanned is None else buttons.choices(turn)[state.scanned],
        likely=likely_lines(turn.library, state) if cues and state.reads_aloud else (),
        peek=secret.peek(turn),
        progress=_progress(turn),
        moment=_known_moment(state),
        paused=state.is_paused,
        unsure=state.maybe is not None,
        at_sea=state.is_at_sea and not state.is_paused,
        visiting=state.visiting,
        last=turn.last,
        understood=turn.understood,
    )


def _place(state: State) -> object:
    return state.main_moment, state.voyage and state.voyage.game.position


def _known_moment(state: State) -> Moment:
    now = state.main_moment
    return Moment.ISLAND if now is Moment.FLAG and state.view != "open" else now


def _progress(turn: Turn) -> Progress | None:
    state, pack = turn.state, turn.pack
    if state.voyage is None or state.setup:
        return None
    voyage = state.voyage
    story, game = pack.stories.get(voyage.story), voyage.game
    title = story.title if story else ""
    counts = len(game.kept), game.goal, game.sails
    return Progress(
        title,
        *counts,
        state.is_at_sea,
        state.holder,
        voyage.theme.islands,
        game.result,
        game.stars,
        landing.reveals(game),
        rewards.promotions(turn),
        state.settings.pictures and voyage.variant != "sea_wolves",
        tuple((state.name_of(it), it.id not in voyage.away) for it in voyage.crew),
        rewards.day_result(turn, str(date.fromordinal(voyage.day or 1))),
    )


def _release(host: Host) -> None:
    host.store.leave_voyage()
    host.close()

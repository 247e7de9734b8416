"""A saved voyage belongs to its crew. It is offered to them, and only they can give it up."""

from collections.abc import Iterable
from itertools import islice

from isla_voice.dialogue import crew, landing, recap, sailing, spyglass, treasure_map
from isla_voice.dialogue.state import Moment
from isla_voice.dialogue.turn import Turn
from isla_voice.language.choice import best_language
from isla_voice.records.players import Crew, is_same_crew
from isla_voice.records.voyage import IMPORTED, Save, Voyage
from isla_voice.rules.game import Phase

LONG_BREAK = 30 * 60  # Seconds, after which a list is taken to be forgotten.


def own(turn: Turn) -> list[Save]:
    """The unfinished voyages of those who are to sail."""
    return [save for save in unfinished(turn) if is_own(turn, save.voyage)]


def is_own(turn: Turn, voyage: Voyage) -> bool:
    crews = map(turn.state.logbook.latest, (voyage.crew, voyage.aboard))
    return any(is_same_crew(turn.state.crew, it) for it in crews)


def unfinished(turn: Turn) -> list[Save]:
    """But for the one in hand."""
    held = turn.state.voyage and turn.state.voyage.id
    return [save for save in turn.state.roster.unfinished if save.voyage.id != held]


def crew_of(turn: Turn, save: Save) -> Crew:
    return turn.state.logbook.latest(save.voyage.crew)


def offer_own(turn: Turn) -> bool:
    return _offer_first(turn, own(turn))


def offer_last(turn: Turn) -> bool:
    """Whoever played here last is the likeliest to be back. A script's voyage gives way."""
    state = turn.state
    waiting = {save.voyage.id for save in state.waiting}
    here = [save for save in state.saves if save.place in (state.place, IMPORTED)]
    ours = (save for save in here if not save.voyage.seeded)
    playable = (it for it in ours if it.voyage.id not in waiting or _opened(turn, it))
    last = (*islice(playable, 1), *here[:1])
    return _offer_first(turn, (save for save in last if save.voyage.id in waiting))


def offer_again(turn: Turn, declined: tuple[str, ...]) -> bool:
    return _offer_first(turn, (save for save in unfinished(turn) if save.voyage.id in declined))


def rejoin(turn: Turn) -> None:
    """Its crew will sail the next voyage too, unless they were changed since it was saved."""
    state, voyage = turn.state, turn.voyage
    turn.change(setup=None)
    turn.choose(level=state.settings.level or voyage.level)
    spyglass.rejoin(turn)
    if voyage.seeded:
        turn.choose(level=voyage.level, variant=voyage.variant)
        crew.board(turn, voyage.aboard, remember=False)
        crew.board_the_usual(turn)  # A script's players are nobody's records, so go by their names.
        return
    sailors, roster = state.logbook.latest(voyage.aboard), state.roster
    is_ours = any(it.voyage.id == voyage.id and it.place == state.place for it in state.saves)
    is_newer = is_same_crew(state.crew, roster.aboard) or not roster.knows(state.crew)
    if not (state.crew and is_ours and is_newer):
        crew.board(turn, sailors, remember=False)


def carry_on(turn: Turn) -> None:
    rejoin(turn)
    phase = turn.game.phase
    if phase is Phase.OVER:
        turn.say("last_voyage_ended")
        landing.tell_ending(turn)
        return
    if phase is Phase.STUDY and turn.voyage.list_begun:
        treasure_map.deal_again(turn)
        treasure_map.say_cut(turn)
    recap.voyage(turn)
    if note_long_break(turn):  # `--resume` asks no question.
        turn.say("offer_new_map")
    if phase not in (Phase.STUDY, Phase.LAND):
        sailing.look_out(turn)


def give_up_declined(turn: Turn) -> None:
    """Only as the next voyage starts, so that a misheard no loses nothing."""
    for save in own(turn):
        if save.voyage.id in turn.state.muster.declined:
            treasure_map.give_up(turn, save.voyage)


def _offer_first(turn: Turn, saves: Iterable[Save]) -> bool:
    for save in saves:
        if save.voyage.id not in turn.state.muster.declined and (voyage := _opened(turn, save)):
            spoken = turn.library.languages(voyage.theme.pack)
            if turn.state.language not in spoken:
                turn.choose(language=best_language([save.language], spoken))
            turn.change(voyage=voyage, setup=Moment.CARRY_ON)
            if voyage.over:
                carry_on(turn)
                return True
            turn.say("saved_voyage", **turn.naming(crew_of(turn, save)))
            turn.muster(hurried=False)
            if note_long_break(turn):
                turn.change(setup=Moment.OLD_MAP)
            return True
    return False


def _opened(turn: Turn, save: Save) -> Voyage | None:
    """A crew hears that its voyage cannot be played only until it has begun another."""
    theirs = (it for it in turn.state.saves if is_same_crew(it.voyage.crew, crew_of(turn, save)))
    return turn.library.opened(save, next(theirs) is save and save.voyage.game.sailed)


def note_long_break(turn: Turn) -> bool:
    """Whether the voyage has lain still at sea for so long that a new map is due to be offered."""
    state = turn.state
    saves = (it for it in state.saves if it.voyage.id == turn.voyage.id and turn.game.sailed)
    if due := any(state.now - max(it.saved_at, state.break_noted) > LONG_BREAK for it in saves):
        turn.change(break_noted=state.now)
    return due

"""The dialogue as a whole: a state and an input give the next state and an answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from isla_voice.dialogue import (
    asides,
    buttons,
    commands,
    crew,
    moments,
    prompts,
    reprompt,
    sailing,
    secret,
    setup,
    spyglass,
    treasure_map,
)
from isla_voice.dialogue.bookmark import Bookmark
from isla_voice.dialogue.state import OFFERS, Moment, State, Venue
from isla_voice.dialogue.turn import Library, Turn
from isla_voice.intents import Intent
from isla_voice.messages import (
    Adjust,
    Chosen,
    Command,
    Input,
    NearMiss,
    Opinion,
    Say,
    Signal,
    Spoken,
    Typed,
)

# While several are deciding, these may be meant for one another.
_DEBATED: dict[str, Intent] = {
    Intent.YES: Intent.KEEP,
    Intent.NO: Intent.DISCARD,
    Intent.FORGOT: Intent.FORGOT,
}


@dataclass(frozen=True)
class Opening:
    """The first input, unless a bookmark is."""


def step(library: Library, state: State, given: Input | Opening | Bookmark) -> Turn:
    turn = Turn(library, state)
    given = _understood(turn, given)
    match given:
        case Spoken(text, private):
            turn.log("said", text=text, **({"audience": "holder"} if private else {}))
        case Signal.PLAYED:
            _begin_waiting(turn)
        case Adjust(changes, remember):
            _adjust(turn, changes, remember)
        case Bookmark() if given.restore(turn):
            pass
        case Opening() | Bookmark():
            setup.welcome(turn := Turn(library, state))
        case _ if not state.leaving:
            _answer(turn, given)
    if turn.cues:
        moments.ask(turn)
        _begin_speaking(turn, repeating=given == Command(Intent.REPEAT))
    turn.log_wordings()
    is_waiting = given is Signal.PLAYED and turn.state.moment is Moment.AGAIN
    turn.ending_heard = is_waiting or (turn.last and not turn.state.unheard)
    turn.understood |= isinstance(given, Command)
    return turn


def likely_lines(library: Library, state: State) -> tuple[Say, ...]:
    """The lines of the likeliest next answers, so that they can be rendered ahead."""
    reading = state.moment is Moment.LISTENING
    inputs = [Signal.LIST_READ] if reading else buttons.answers(Turn(library, state))[:2]
    cues = (cue for given in inputs for cue in step(library, state, given).cues)
    return tuple(cue for cue in cues if isinstance(cue, Say))


def _understood(turn: Turn, given: Input | Opening | Bookmark) -> Input | Opening | Bookmark:
    if isinstance(given, Typed):
        turn.typed = True
        key = None if turn.state.venue is Venue.REMOTE else turn.phrasebook.key(given.text)
        given = Chosen(key) if key else _understand(turn, given.text)
    if isinstance(given, Chosen) or given is Signal.PRESS:
        turn.before = turn.state = replace(turn.state, objections=())
    return given.command if isinstance(given, Chosen) else given


def _understand(turn: Turn, text: str) -> Input:
    prompt = prompts.prompt(turn.state)
    if turn.state.is_paused:
        prompt = replace(prompt, listens=(*prompt.listens, *prompts.TYPED_IN_A_PAUSE))
    return turn.phrasebook.read(text, prompt) or Signal.NONSENSE


def _adjust(turn: Turn, changes: Mapping[str, object], remember: bool) -> None:
    """A list that is half read cannot pass between the game's voice and a screen reader."""
    before = turn.state
    (turn.remember if remember else turn.choose)(**changes)
    turn.change(scanned=None, adjusting=False)
    spyglass.follow(turn, *changes)
    if turn.state.main_moment is not before.main_moment:
        treasure_map.deal_again(turn)
        if not before.aside:
            treasure_map.say_cut(turn)
    elif changes.keys() & {"players", "crew"}:
        crew.board_the_usual(turn)
        if before.main_moment is Moment.READY or before.setup not in (None, *OFFERS):
            turn.change(unheard=())
            setup.proceed(turn)
            moments.ask(turn)
    elif before.is_at_sea and not before.aside and _plays_otherwise(turn):
        moments.ask(turn)


def _plays_otherwise(turn: Turn) -> bool:
    return (turn.state.view, turn.state.brisk) != (turn.before.view, turn.before.brisk)


def _answer(turn: Turn, given: Input) -> None:
    if isinstance(given, NearMiss) and given.guess.intent == Intent.GUESS:
        given = given.guess  # A wrong one costs nothing.
    turn.secret = turn.state.main_moment is Moment.SAIL
    is_debate = turn.state.moment is Moment.DECIDE and not turn.state.is_solo
    match given:
        case _ if secret.is_description(turn, given):
            secret.let_them_describe(turn)
        case _ if reprompt.wants_words(turn, given):
            reprompt.give_words(turn)
        case Command(intent) if is_debate and intent in _DEBATED:
            reprompt.consider(turn, Command(_DEBATED[intent]))
        case Command():
            commands.obey(turn, given)
        case Opinion(decision):
            reprompt.opinion(turn, decision)
        case NearMiss():
            reprompt.near_miss(turn, given)
        case Signal():
            _SIGNALS[given](turn)
    has_lapsed = prompts.prompt(turn.state).kind is not prompts.prompt(turn.before).kind
    if has_lapsed and not turn.cues:
        _begin_waiting(turn)


def _begin_speaking(turn: Turn, repeating: bool) -> None:
    state, before = turn.state, turn.before
    if state.scanned == before.scanned:  # Or it is only the next choice for a switch.
        is_same_question = state.main_moment is before.main_moment and state.voyage == before.voyage
        quoted = (*(state.quoted if is_same_question else ()), *buttons.quoted(turn))
        turn.change(scanned=None, quoted=tuple(dict.fromkeys(quoted)))
        if not repeating:
            with_list = state.main_moment in (Moment.LISTENING, Moment.SAIL)
            turn.change(last_said=() if with_list else tuple(turn.cues))
    turn.change(speaking=True, leaving=turn.last)
    if turn.whisper:
        secret.whisper(turn)


def _begin_waiting(turn: Turn) -> None:
    prompt = prompts.prompt(turn.state)
    if prompt.expects and not turn.state.leaving:
        holder = {"holder": turn.state.holder} if turn.state.is_at_sea else {}
        turn.log("prompt", kind=prompt.kind, expects=prompt.expects, **holder)
    turn.change(speaking=False, leaving=False)
    if turn.state.is_too_soon:
        turn.change(objections=())


def _list_read(turn: Turn) -> None:
    if turn.state.moment is Moment.LISTENING:
        sailing.set_sail(turn)


_SIGNALS: dict[Signal, Callable[[Turn], None]] = {
    Signal.TALK: reprompt.talk,
    Signal.NONSENSE: reprompt.nonsense,
    Signal.LULL: reprompt.lull,
    Signal.SILENCE: reprompt.silence,
    Signal.LONG_SILENCE: asides.doze,
    Signal.PRESS: buttons.press,
    Signal.CLAP: buttons.clap,
    Signal.LIST_READ: _list_read,
    Signal.SOUND_LOST: asides.lose_sound,
    Signal.SOUND_BACK: asides.regain_sound,
    Signal.PRIVATE_ON: partial(secret.note_privacy, True),
    Signal.PRIVATE_OFF: partial(secret.note_privacy, False),
}

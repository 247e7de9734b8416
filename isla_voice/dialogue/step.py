"""The dialogue as a whole: a state and an input give the next state and an answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from isla_voice.dialogue import (
    asides,
    buttons,
    by_ear,
    commands,
    prompts,
    questions,
    reprompt,
    sailing,
    secret,
    setup,
    spyglass,
    treasure_map,
)
from isla_voice.dialogue.bookmark import Bookmark
from isla_voice.dialogue.moments import ANYWHERE, Moment
from isla_voice.dialogue.state import State, Venue
from isla_voice.dialogue.turn import Library, Turn
from isla_voice.messages import (
    Adjust,
    Chosen,
    Command,
    Cue,
    Event,
    Input,
    Intent,
    NearMiss,
    Opinion,
    Say,
    Signal,
    Spoken,
    Typed,
)
from isla_voice.records import Entry


@dataclass(frozen=True)
class Opening:
    """The first input, unless a bookmark is."""

    resume: bool = False


@dataclass(frozen=True)
class Outcome:
    state: State
    cues: tuple[Cue, ...]
    last: bool
    events: tuple[Event, ...]
    entries: tuple[Entry, ...]
    remembered: Mapping[str, object]  # Settings to keep for next time.
    ending_heard: bool
    understood: bool  # The input was taken as a command.


def step(library: Library, state: State, given: Input | Opening | Bookmark) -> Outcome:
    turn = Turn(library, state)
    given = _understood(turn, given)
    match given:
        case Spoken(text, private):
            turn.log("said", text=text, **({"audience": "holder"} if private else {}))
        case Signal() if given in _REPORTS:
            _REPORTS[given](turn)
        case Adjust(changes, remember):
            _adjust(turn, changes, remember)
        case Bookmark():
            said = tuple(map(Say, given.last_said))
            turn.change(setup=given.harbour, aside=given.aside, last_said=said)
        case Opening(resume):
            setup.welcome(turn, resume)
            _ask(turn)
        case _ if not state.leaving:
            _answer(turn, given)
    if turn.cues:
        _begin_speaking(turn, repeating=given == Command(Intent.REPEAT))
        if turn.whispers:
            secret.whisper(turn)
    turn.log_wordings()
    return Outcome(
        turn.state,
        tuple(turn.cues),
        turn.last,
        tuple(turn.events),
        tuple(turn.entries),
        turn.remembered,
        turn.ending_heard,
        understood=isinstance(given, Command) or turn.state.voyage is not state.voyage,
    )


def likely_lines(library: Library, state: State) -> tuple[Say, ...]:
    """The lines of the likeliest next answers, so that they can be rendered ahead."""
    reading = prompts.moment(state) is Moment.LISTENING
    inputs = [Signal.LIST_READ] if reading else buttons.answers(Turn(library, state))[:2]
    cues = (cue for given in inputs for cue in step(library, state, given).cues)
    return tuple(cue for cue in cues if isinstance(cue, Say))


def _understood(turn: Turn, given: Input | Opening | Bookmark) -> Input | Opening | Bookmark:
    if isinstance(given, Typed):
        turn.typed = True
        return _understand(turn, given.text)
    if isinstance(given, Chosen) or given is Signal.PRESS:
        turn.before = turn.state = replace(turn.state, objections=())
    return given.command if isinstance(given, Chosen) else given


def _understand(turn: Turn, text: str) -> Input:
    """Text is exact, so a command that is out of turn can be told from nonsense."""
    state, phrasebook = turn.state, turn.phrasebook
    prompt = prompts.prompt(state)
    if prompts.is_paused(state):  # Only the microphone stops listening for these.
        prompt = replace(prompt, listens=(*prompt.listens, *ANYWHERE))
    intents = [*prompt.listens, *(other for other in Intent if other != Intent.WAKE)]
    key = None if state.venue is Venue.REMOTE else phrasebook.key(text)
    meaning = key or phrasebook.understand(text, prompt) or phrasebook.match(text, intents)
    return meaning or phrasebook.guess(text, prompt) or Signal.NONSENSE


def _adjust(turn: Turn, changes: Mapping[str, object], remember: bool) -> None:
    """A list that is half read cannot pass between the game's voice and a screen reader."""
    before = turn.state
    (turn.remember if remember else turn.choose)(**changes)
    turn.change(scanned=None, adjusting=False)
    spyglass.follow(turn, *changes)
    if prompts.main_moment(turn.state) is not prompts.main_moment(before):
        treasure_map.deal_again(turn)
        if not before.aside:
            turn.say("list_was_cut")
            questions.ask(turn)
    elif prompts.is_at_sea(before) and not before.aside and _plays_otherwise(turn):
        _ask(turn)


def _plays_otherwise(turn: Turn) -> bool:
    return (turn.state.view, turn.state.brisk) != (turn.before.view, turn.before.brisk)


def _ask(turn: Turn) -> None:
    sailing.hurry(turn)
    questions.ask(turn)


def _answer(turn: Turn, given: Input) -> None:
    if isinstance(given, NearMiss) and given.guess.intent == Intent.GUESS:
        given = given.guess  # A wrong one costs nothing.
    turn.secret = prompts.main_moment(turn.state) is Moment.SAIL
    # A command always gets an answer. Most other things rightly get none.
    turn.asks = isinstance(given, Command)
    match given:
        case _ if secret.is_description(turn, given):
            secret.let_them_describe(turn)
        case _ if by_ear.wants_words(turn, given):
            by_ear.give_words(turn)
        case Command() if reprompt.is_murmur(turn, given):
            decision = Intent.KEEP if given.intent == Intent.YES else Intent.DISCARD
            reprompt.murmur(turn, Command(decision))
        case Command():
            commands.obey(turn, given)
        case Opinion(decision):
            reprompt.opinion(turn, decision)
        case NearMiss():
            reprompt.near_miss(turn, given)
        case Signal():
            _SIGNALS[given](turn)
    _conclude(turn)


def _conclude(turn: Turn) -> None:
    if turn.asks:
        turn.change(adjusting=False)  # A switch always offers the answers to the last question.
        _ask(turn)
    lapsed = prompts.prompt(turn.state).kind is not prompts.prompt(turn.before).kind
    if lapsed and not turn.cues:
        _begin_waiting(turn)


def _begin_speaking(turn: Turn, repeating: bool) -> None:
    offered_choice = turn.state.scanned != turn.before.scanned
    if not offered_choice:
        turn.change(scanned=None)
        if not repeating:
            with_list = prompts.main_moment(turn.state) in (Moment.LISTENING, Moment.SAIL)
            turn.change(last_said=() if with_list else tuple(turn.cues))
    turn.change(speaking=True, leaving=turn.last)
    turn.ending_heard = turn.last and not turn.state.unheard


def _begin_waiting(turn: Turn) -> None:
    prompt = prompts.prompt(turn.state)
    if prompt.expects and not turn.state.leaving:
        turn.log("prompt", kind=prompt.kind, expects=prompt.expects)
    turn.ending_heard = prompts.moment(turn.state) is Moment.AGAIN
    turn.change(speaking=False, leaving=False)
    if prompts.is_too_soon(turn.state):
        turn.change(objections=())


def _note_saving(saved: bool, turn: Turn) -> None:
    turn.change(saved=saved)


def _list_read(turn: Turn) -> None:
    if prompts.moment(turn.state) is Moment.LISTENING:
        treasure_map.sail(turn)
        turn.asks = True


# What became of the last answer. These get no answer of their own.
_REPORTS: dict[Signal, Callable[[Turn], None]] = {
    Signal.PLAYED: _begin_waiting,
    Signal.SAVED: partial(_note_saving, True),
    Signal.NOT_SAVED: partial(_note_saving, False),
}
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

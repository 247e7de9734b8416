"""When no clear command comes: staying quiet through debate, one question, and help that grows."""

from collections.abc import Iterable

from isla_voice.dialogue import (
    asides,
    buttons,
    clue,
    commands,
    crew,
    crew_changes,
    helping,
    moments,
    preferences,
    prompts,
    stories,
)
from isla_voice.dialogue.state import LOOKOUT, Aside, Moment, Venue
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import (
    ABANDONING,
    KEEP_OR_DISCARD,
    NAMING,
    YES_OR_NO,
    Intent,
    Stake,
    stake_of,
)
from isla_voice.language.similarity import likeness
from isla_voice.messages import Command, Input, NearMiss, Opinion, Signal
from isla_voice.records.players import Player, find, folded
from isla_voice.rules.components import Level

OFFER = 3  # Every so many misses at one question, the Captain offers to answer it.
LIKE_A_NAME = 60  # Percent: "Bee" for Bea. He asks before he acts on it.
_ABOARD = (Intent.LEAVE, Intent.FEWER, Intent.MORE)  # These are about one of the crew.


def near_miss(turn: Turn, miss: NearMiss) -> None:
    state, intent = turn.state, miss.guess.intent
    if miss.well_heard and _settles_itself(turn, miss.guess):
        commands.obey(turn, miss.guess)
    elif miss.well_heard:
        consider(turn, miss.guess)
    elif state.is_paused or intent not in prompts.prompt(state).expects:
        _let_pass(turn)
    elif intent in YES_OR_NO:
        turn.say("did_not_catch")
    else:
        _ask_about(turn, miss.guess)


def opinion(turn: Turn, decision: Command) -> None:
    if turn.state.is_solo and _is_open(turn, decision):
        commands.obey(turn, decision)
    else:
        consider(turn, decision)


def consider(turn: Turn, guess: Command) -> None:
    """Words that may have been a command. The Captain asks, once the crew has stopped talking."""
    if not _is_open(turn, guess):
        _let_pass(turn)
    elif turn.typed or guess.intent in NAMING:
        _ask_about(turn, guess)
    else:
        talk(turn)
        turn.change(maybe=guess)


def talk(turn: Turn) -> None:
    """A question about what may have been meant lapses, since the crew has moved on."""
    turn.change(talked=True, maybe=None)
    aside = turn.state.aside
    if aside and (aside.moment is Moment.CLARIFY or aside.command == Command(Intent.QUIT)):
        turn.change(aside=aside.beneath and Aside(aside.beneath), scanned=None)


def wants_words(turn: Turn, given: Input) -> bool:
    """Playing by ear, the words come only when they are wanted."""
    state = turn.state
    if not state.is_only_a_sound:
        return False
    if state.moment is Moment.DECIDE and not state.is_too_soon:
        # A "no" to "can you guess?" is no decision.
        bare = isinstance(given, Command) and given.intent in YES_OR_NO
        if bare or isinstance(given, NearMiss | Opinion):
            return True
    return given in (Signal.LULL, Signal.NONSENSE)


def give_words(turn: Turn) -> None:
    turn.change(objections=(), maybe=None, talked=False)
    if (now := turn.state.main_moment) in LOOKOUT:
        turn.change(view="open")
        turn.ask("glimpse_island" if now is Moment.ISLAND else "glimpse_flag")
        turn.teach(now)
    moments.ask(turn)


def nonsense(turn: Turn) -> None:
    talk(turn)
    if turn.state.is_paused:
        helping.exact_words(turn)
    elif turn.state.moment is not Moment.LISTENING:
        misses = turn.state.misses + 1
        turn.change(misses=misses, objections=())
        # Typing is exact, so a typist needs more words and never the yes-or-no question.
        if turn.state.venue is Venue.REMOTE and misses >= OFFER and _offer(turn):
            return
        if misses == 1:
            turn.say("did_not_catch")
        elif misses % OFFER == 0:
            turn.say("help_has_more")
        helping.words_that_work(turn)


def lull(turn: Turn) -> None:
    state = turn.state
    turn.change(objections=(), maybe=None, talked=False)
    if buttons.is_scanning(state):
        buttons.offer_next(turn)
    elif state.maybe and _is_open(turn, state.maybe):
        _ask_about(turn, state.maybe)
    elif state.talked and _expects_one_voice(turn):
        _miss(turn)  # Talk, then waiting, may be an answer that was not understood.


def silence(turn: Turn) -> None:
    state = turn.state
    unhurried = state.settings.traits.has_driver or state.settings.switch
    if unhurried or not prompts.prompt(state).expects or state.is_paused:
        return
    if state.misses:
        _miss(turn)
    else:
        turn.change(misses=1)
        turn.say("still_there")


def _settles_itself(turn: Turn, guess: Command) -> bool:
    """A pause or a confirmation has no room for another question."""
    state = turn.state
    if state.is_paused:
        return turn.typed and (guess.intent == Intent.RESUME or _is_free(guess))
    if state.aside and state.moment is Moment.CONFIRM:
        return guess == state.aside.command or (turn.typed and guess.intent == Intent.NO)
    return False


def _is_free(guess: Command) -> bool:
    return stake_of(guess.intent) is Stake.QUESTION


def _is_open(turn: Turn, guess: Command) -> bool:
    """Whether `guess` could be asked about now, and obeyed after a yes."""
    state = turn.state
    if guess.intent == Intent.QUIT:
        return state.moment is not Moment.LISTENING
    if state.is_paused or state.moment in (Moment.CONFIRM, Moment.LISTENING):
        return False
    if guess.intent in KEEP_OR_DISCARD:
        return state.main_moment is Moment.DECIDE
    if guess.intent in YES_OR_NO:
        return not (state.aside or state.is_at_sea)
    if guess.intent == Intent.JOIN and find(guess.slot, crew_changes.aboard(state)):
        return False
    return guess.intent in prompts.prompt(state).listens


def _let_pass(turn: Turn) -> None:
    (nonsense if turn.typed else talk)(turn)


def _expects_one_voice(turn: Turn) -> bool:
    state = turn.state
    debate = state.is_debate and not state.aside
    return not (debate or state.moment is Moment.LISTENING or state.is_paused)


def _miss(turn: Turn) -> None:
    """The words that work come first, and then an offer, now and then, for ever."""
    misses = turn.state.misses + 1
    turn.change(misses=misses)
    if not (misses % OFFER == 0 and _offer(turn)) and misses <= OFFER:
        helping.words_that_work(turn)


def _offer(turn: Turn) -> bool:
    rule = moments.RULES[turn.state.moment]
    if rule.offer and rule.obvious:
        turn.ask("secret_offer_call" if turn.state.is_secret else rule.offer)
        turn.change(aside=Aside(Moment.CLARIFY, Command(rule.obvious)))
    return bool(rule.offer)


def _ask_about(turn: Turn, guess: Command) -> None:
    """What costs nothing is done without a question, and nothing is asked about twice."""
    state, guess = turn.state, _meant(turn, guess)
    only_waits = guess.intent == Intent.NO and state.moment in (Moment.READY, Moment.SAIL)
    turn.change(maybe=None)
    if (
        only_waits
        or _is_free(guess)
        or (guess.intent == Intent.CLUE and not clue.is_on_offer(state))
        or (guess.intent in _ABOARD and not find(guess.slot, crew_changes.aboard(state)))
        or (guess.intent == Intent.LEVEL and guess.slot not in set(Level))
    ):
        commands.obey(turn, guess)
    elif guess.intent == Intent.QUIT or (guess.intent in ABANDONING and state.is_unfinished):
        asides.confirm(turn, guess)
    else:
        turn.change(aside=Aside(Moment.CLARIFY, guess))
    moments.ask(turn)


def _meant(turn: Turn, guess: Command) -> Command:
    """With "the first one", "harder" or "call me Dev" worked out, so that it can be said back."""
    match guess.intent:
        case Intent.STORY:
            return Command(guess.intent, stories.meant(turn, guess.slot))
        case Intent.LEVEL:
            return Command(guess.intent, preferences.level_meant(turn, guess.slot) or guess.slot)
        case Intent.RENAME if not crew.misnamed(turn, guess):
            return Command(Intent.NAMES, crew.new_name(guess))
        case intent if intent in _ABOARD:
            return Command(intent, _nearest_name(turn, guess.slot, crew_changes.aboard(turn.state)))
        case Intent.JOIN if (voyage := turn.state.voyage) and voyage.away:
            away = (it for it in voyage.crew if it.id in voyage.away)
            return Command(guess.intent, _nearest_name(turn, guess.slot, away))
    return guess


def _nearest_name(turn: Turn, heard: str, players: Iterable[Player]) -> str:
    alike = {it: likeness(folded(it), folded(heard)) for it in map(turn.state.name_of, players)}
    return max(
        (it for it in alike if alike[it] >= LIKE_A_NAME), key=alike.__getitem__, default=heard
    )

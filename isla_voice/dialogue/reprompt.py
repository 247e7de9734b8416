"""When no clear command comes: staying quiet through debate, one question, and help that grows."""

from isla_voice.dialogue import asides, buttons, commands, helping, prompts, stories
from isla_voice.dialogue.moments import DECISIONS, YES_OR_NO, Moment
from isla_voice.dialogue.state import Aside, Venue
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command, Intent, NearMiss

OFFER = 3  # Every so many misses at one question, the Captain offers to answer it.
_CAN_BE_OFFERED = (Moment.CREW, Moment.ISLAND, Moment.FLAG, Moment.FIRE, Moment.LAND)


def near_miss(turn: Turn, miss: NearMiss) -> None:
    state, intent = turn.state, miss.guess.intent
    if miss.worded and turn.typed and _does_no_harm(turn, miss.guess):
        turn.asks = True
        commands.obey(turn, miss.guess)
    elif miss.worded:
        murmur(turn, miss.guess)
    elif prompts.is_paused(state) or intent not in prompts.prompt(state).expects:
        _let_pass(turn)
    elif intent in YES_OR_NO:
        turn.say("did_not_catch")
        turn.asks = True
    else:
        _ask_about(turn, miss.guess)


def opinion(turn: Turn, decision: Command) -> None:
    if prompts.is_solo(turn.state) and _is_open(turn, decision):
        turn.asks = True
        commands.obey(turn, decision)
    else:
        murmur(turn, decision)


def is_murmur(turn: Turn, command: Command) -> bool:
    """While several are debating, a bare yes or no may be meant for one another."""
    debating = prompts.moment(turn.state) is Moment.DECIDE and not prompts.is_solo(turn.state)
    return debating and command.intent in YES_OR_NO


def murmur(turn: Turn, guess: Command) -> None:
    """Words that may have been a command. The Captain asks, once the crew has stopped talking."""
    turn.asks = False
    if not _is_open(turn, guess):
        _let_pass(turn)
    elif turn.typed or guess.intent == Intent.NAMES:
        _ask_about(turn, guess)
    else:
        talk(turn)
        turn.change(murmur=guess)


def talk(turn: Turn) -> None:
    turn.change(talked=True, murmur=None)
    if prompts.moment(turn.state) is Moment.CLARIFY:
        turn.change(aside=None, scanned=None)


def nonsense(turn: Turn) -> None:
    talk(turn)
    if prompts.is_paused(turn.state):
        helping.exact_words(turn)
    elif prompts.moment(turn.state) is not Moment.LISTENING:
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
    turn.change(objections=(), murmur=None, talked=False)
    if buttons.is_scanning(state):
        buttons.offer_next(turn)
    elif state.murmur and _is_open(turn, state.murmur):
        _ask_about(turn, state.murmur)
    elif state.talked and _expects_one_voice(turn):
        _miss(turn)  # Talk, then waiting, may be an answer that was not understood.


def silence(turn: Turn) -> None:
    state = turn.state
    unhurried = state.settings.traits.has_driver or state.settings.switch
    if unhurried or not prompts.prompt(state).expects or prompts.is_paused(state):
        return
    if state.misses:
        _miss(turn)
    else:
        turn.change(misses=1)
        turn.say("still_there")
        turn.asks = True


def _does_no_harm(turn: Turn, guess: Command) -> bool:
    """A pause or a confirmation has no room for another question."""
    if prompts.is_paused(turn.state):
        return guess.intent in (Intent.RESUME, *commands.ONLOOKERS)
    return prompts.moment(turn.state) is Moment.CONFIRM and guess.intent == Intent.NO


def _is_open(turn: Turn, guess: Command) -> bool:
    """Whether `guess` could be asked about now, and obeyed after a yes."""
    state = turn.state
    if guess.intent == Intent.QUIT:
        return prompts.moment(state) is not Moment.LISTENING
    if prompts.is_paused(state) or prompts.moment(state) in (Moment.CONFIRM, Moment.LISTENING):
        return False
    if guess.intent in DECISIONS:
        return prompts.main_moment(state) is Moment.DECIDE
    if guess.intent in YES_OR_NO:
        return not (state.aside or prompts.is_at_sea(state))
    return guess.intent in prompts.prompt(state).listens


def _let_pass(turn: Turn) -> None:
    (nonsense if turn.typed else talk)(turn)


def _expects_one_voice(turn: Turn) -> bool:
    state = turn.state
    debate = prompts.is_debate(state) and not state.aside
    return not (debate or prompts.moment(state) is Moment.LISTENING or prompts.is_paused(state))


def _miss(turn: Turn) -> None:
    """The words that work come first, and then an offer, now and then, for ever."""
    misses = turn.state.misses + 1
    turn.change(misses=misses)
    if not (misses % OFFER == 0 and _offer(turn)) and misses <= OFFER:
        helping.words_that_work(turn)


def _offer(turn: Turn) -> bool:
    now = prompts.moment(turn.state)
    if now in _CAN_BE_OFFERED:
        turn.say("secret_offer_call" if prompts.is_secret(turn.state) else f"offer_{now}")
        turn.change(aside=Aside(Moment.CLARIFY, buttons.obvious_command(now)))
    return now in _CAN_BE_OFFERED


def _ask_about(turn: Turn, guess: Command) -> None:
    if guess.intent == Intent.QUIT:
        asides.confirm_quit(turn)
    elif guess.intent == Intent.NO and prompts.moment(turn.state) in (Moment.READY, Moment.SAIL):
        commands.obey(turn, guess)  # "Not yet" only waits, which is not worth a question.
        return
    else:
        if guess.intent == Intent.STORY:
            guess = Command(guess.intent, stories.meant(turn, guess.slot))
        turn.change(aside=Aside(Moment.CLARIFY, guess))
    turn.change(murmur=None)
    turn.asks = True

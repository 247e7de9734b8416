"""Playing without speech: buttons, the Enter key, a clap, or one switch."""

import re
from functools import lru_cache

from isla_voice.dialogue import clue, commands, crew_changes, helping, prompts
from isla_voice.dialogue.moments import RULES
from isla_voice.dialogue.state import Moment, State
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import YES_OR_NO, Heard, Intent, Stake, heard
from isla_voice.language.pack import Pack
from isla_voice.language.spelling import letters
from isla_voice.language.wording import phrase
from isla_voice.messages import Command, Say

_ALWAYS_OFFERED = (Intent.REPEAT, Intent.HELP, Intent.STATUS, Intent.PAUSE, Intent.QUIT)
_NEXT_VOYAGE = (Intent.LEVEL, Intent.VARIANT, Intent.THEME, Intent.SOUNDS, Intent.RECORD)
_BACK = Command(Intent.RESUME)
_QUOTED = re.compile('["“«]([^"”»]+)["”»]')


def press(turn: Turn) -> None:
    state = turn.state
    if state.moment is Moment.LISTENING:
        return
    if is_scanning(state):
        if state.scanned is None:
            offer_next(turn)
        else:
            _take(turn, choices(turn)[state.scanned])
    elif obvious := RULES[_asking(state)].obvious:
        commands.obey(turn, Command(obvious))
    else:
        helping.exact_words(turn)
        helping.name_keys(turn)


def clap(turn: Turn) -> None:
    obvious = RULES[_asking(turn.state)].obvious
    if turn.state.settings.clap and obvious and obvious.stake is Stake.SHOUT:
        commands.obey(turn, Command(obvious))


def is_scanning(state: State) -> bool:
    return state.settings.switch and not (state.is_paused or state.moment is Moment.LISTENING)


def offer_next(turn: Turn) -> None:
    """The choices go round for as long as it takes. A press takes the one last spoken."""
    offered, scanned = choices(turn), turn.state.scanned
    place = 0 if scanned is None else (scanned + 1) % len(offered)
    turn.teach("switch")
    turn.ask("switch_choice", title=phrase(turn.pack, offered[place]).strip("¿? \xa0"))
    turn.change(scanned=place)


def choices(turn: Turn) -> list[Command]:
    """What a switch goes round."""
    return extras(turn) if turn.state.adjusting else [*answers(turn), *extras(turn)]


def answers(turn: Turn) -> list[Command]:
    """Every way to answer the open question, the likeliest first."""
    rule = RULES[turn.state.moment]
    return rule.buttons(turn) if rule.buttons else [Command(intent) for intent in rule.expects]


def extras(turn: Turn) -> list[Command]:
    """Whatever the Captain has named comes first, so that nobody is offered what they cannot do."""
    state, phrases = turn.state, turn.pack.phrases
    if state.adjusting:
        return [
            _BACK,
            *(c for intent in heard(Heard.SETTING) for c in phrases if c.intent == intent),
            *crew_changes.buttons(state),
        ]
    intents = [*_ALWAYS_OFFERED, *([] if state.aside else [Intent.SETTINGS])]
    if not state.aside and (state.is_at_sea or state.moment in (Moment.LISTENING, Moment.SAIL)):
        intents = [*([Intent.UNDO] if turn.game.decided else []), Intent.NEW_MAP, *intents]
    if not state.aside and clue.is_on_offer(state):
        intents.insert(0, Intent.CLUE)
    is_choosing = state.moment in (Moment.STORY, Moment.AGAIN)
    changes = [command for command in phrases if is_choosing and command.intent in _NEXT_VOYAGE]
    listens, given = prompts.prompt(state).listens, answers(turn)
    quoted = (it for it in state.quoted if it.intent in listens and it in phrases)
    back = crew_changes.comebacks(state) if Intent.JOIN in listens else []
    offered = dict.fromkeys([*quoted, *map(Command, intents), *back, *changes])
    return [command for command in offered if command not in given]


def quoted(turn: Turn) -> list[Command]:
    """The commands that this answer names. A yes or a no is always another button's meaning."""
    said = " ".join(cue.text for cue in turn.cues if isinstance(cue, Say) and not cue.private)
    named = (_by_phrase(turn.pack).get(letters(text)) for text in _QUOTED.findall(said))
    return [command for command in named if command and command.intent not in YES_OR_NO]


@lru_cache(maxsize=16)
def _by_phrase(pack: Pack) -> dict[str, Command]:
    phrases = reversed([*pack.phrases.items()])
    return {letters(text): command for command, wordings in phrases for text in wordings}


def _asking(state: State) -> Moment:
    """A question about what was heard does not stand in the way of the obvious."""
    return state.main_moment if state.moment is Moment.CLARIFY else state.moment


def _take(turn: Turn, choice: Command) -> None:
    """The settings are a round of their own, which stays open so that a knob can turn again."""
    if choice.intent == Intent.SETTINGS:
        turn.log("heard", intent=choice.intent)
        turn.change(adjusting=True, scanned=None)
        offer_next(turn)
    elif not turn.state.adjusting:
        commands.obey(turn, choice)
    elif choice == _BACK:
        turn.log("heard", intent=choice.intent)
        turn.say("resumed")
    else:
        turn.asked = True
        commands.obey(turn, choice)
        turn.change(adjusting=True)

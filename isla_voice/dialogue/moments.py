"""The rule of each moment: its question, what it listens for, and what its answers do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from isla_voice.dialogue import (
    crew,
    identity,
    questions,
    sailing,
    saved,
    setup,
    stories,
    treasure_map,
)
from isla_voice.dialogue.state import Moment
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import CALLS, KEEP_OR_DISCARD, YES_OR_NO, Heard, Intent
from isla_voice.messages import Command, PromptKind, Topic
from isla_voice.rules.components import MOST_PLAYERS, Level

Handler = Callable[[Turn], object]

_ANYWHERE = Heard.ANYWHERE | Heard.SETTING
_ASHORE = _ANYWHERE | Heard.ASHORE
_ON_A_VOYAGE = _ANYWHERE | Heard.ON_A_VOYAGE
_WHO = (Intent.NAMES, Intent.RENAME, Intent.PLAYERS, Intent.NEW_CREW, Intent.HOME_CREW)
_START = (Intent.JUST_PLAY, Intent.READY)


@dataclass(frozen=True)
class Rule:
    kind: PromptKind
    question: str | Handler | None  # A line, or what puts it together.
    help: str  # The line that gives the words that work.
    expects: tuple[Intent, ...]  # The answers to its question.
    hears: Heard  # The commands that it listens for, by their row in `intents.py`.
    also: tuple[Intent, ...] = ()  # And these.
    invites: tuple[Intent, ...] = ()  # Not asked for, though a crew may well answer with one.
    topics: tuple[Topic, ...] = ()  # The wordings that hold, the narrowest first.
    yes: Handler | None = None
    no: Handler | None = None
    buttons: Callable[[Turn], list[Command]] | None = None  # If not just what it expects.
    obvious: Intent | None = None  # What Enter says, where there is only one thing to say.
    offer: str = ""  # The line that offers to say it for a player who is never understood.


def _setting_up(
    question: str | Handler, help_line: str, yes: Handler, no: Handler, topic: Topic | None = None
) -> Rule:
    """A question about who is here, or about their saved voyage."""
    topics = (topic, Topic.SETUP) if topic else (Topic.SETUP,)
    rule = partial(Rule, yes=yes, no=no, topics=topics, obvious=Intent.YES)
    invites = (Intent.JUST_PLAY,)
    return rule(PromptKind.SETUP, question, help_line, YES_OR_NO, _ON_A_VOYAGE, _WHO, invites)


def _then_proceed(answer: Handler) -> Handler:
    def handle(turn: Turn) -> None:
        answer(turn)
        setup.proceed(turn)

    return handle


def _buttons(*intents: Intent) -> Callable[[Turn], list[Command]]:
    return lambda _: [Command(intent) for intent in intents]


def _story_buttons(turn: Turn) -> list[Command]:
    more, surprise = Command(Intent.LIST_STORIES), Command(Intent.SURPRISE)
    return [*titles, more, surprise] if (titles := stories.on_offer(turn)) else [surprise, more]


def _landing_buttons(turn: Turn) -> list[Command]:
    return [Command(Intent.LAND), *(Command(Intent.THROW_BACK, it) for it in turn.game.kept)]


def _says(line: str) -> Handler:
    return lambda turn: turn.ask(line)


def _lookout(glimpse: str, help_line: str, call: Intent, offer: str) -> Rule:
    question = partial(questions.call, glimpse)
    return Rule(
        PromptKind.CALL, question, help_line, CALLS, _ON_A_VOYAGE, obvious=call, offer=offer
    )


def _pause(help_line: str) -> Rule:
    """It has said once how to carry on, so it has no question."""
    resume = Intent.RESUME
    return Rule(PromptKind.PAUSED, None, help_line, (resume,), Heard.IN_A_PAUSE, obvious=resume)


RULES: Mapping[Moment, Rule] = {
    Moment.SAME_CREW: _setting_up(
        questions.same_crew, "help_same_crew", setup.proceed, setup.not_the_family, Topic.SAME
    ),
    Moment.CARRY_ON: _setting_up(
        "ask_carry_on", "help_carry_on", saved.carry_on, setup.decline, Topic.CARRY_ON
    ),
    Moment.OLD_MAP: replace(
        _setting_up(
            questions.old_map, "help_old_map", setup.new_map, saved.carry_on, Topic.OLD_MAP
        ),
        obvious=None,
    ),
    Moment.EARLIER_CREW: replace(
        _setting_up(
            questions.same_crew,
            "help_earlier_crew",
            _then_proceed(crew.take_guess),
            _then_proceed(crew.drop_guess),
            Topic.SAME,
        ),
        also=(*_WHO, Intent.VARIANT),  # "Map of the day" may be a sitting's first words.
    ),
    Moment.SAME_PLAYER: replace(
        _setting_up(
            identity.ask,
            "help_same_player",
            _then_proceed(identity.agree),
            _then_proceed(identity.deny),
        ),
        obvious=None,
    ),
    Moment.ALSO_ABOARD: _setting_up(
        questions.also_aboard,
        "help_also_aboard",
        _then_proceed(crew.keep_the_others),
        _then_proceed(crew.leave_the_others),
    ),
    Moment.AS_BEFORE: Rule(
        PromptKind.SETUP,
        questions.as_before,
        "help_as_before",
        YES_OR_NO,
        _ASHORE,
        also=_START,
        invites=(Intent.JUST_PLAY, Intent.AGAIN, Intent.LEVEL, Intent.PLAYERS),
        topics=(Topic.SAME, Topic.SETUP),
        yes=setup.proceed,
        no=setup.ask_everything,
        obvious=Intent.YES,
    ),
    Moment.CREW: Rule(
        PromptKind.SETUP,
        questions.crew,
        "help_crew",
        (Intent.PLAYERS, Intent.JUST_PLAY),
        _ASHORE,
        also=_START,
        invites=(Intent.LEVEL,),
        topics=(Topic.CREW, Topic.SETUP),
        no=_then_proceed(crew.keep_the_others),
        buttons=lambda _: [Command(Intent.PLAYERS, str(n + 1)) for n in range(MOST_PLAYERS)],
        obvious=Intent.JUST_PLAY,
        offer="offer_crew",
    ),
    Moment.LEVEL: Rule(
        PromptKind.SETUP,
        "ask_level",
        "help_level",
        (*YES_OR_NO, Intent.LEVEL),
        _ASHORE,
        also=_START,
        invites=(Intent.JUST_PLAY,),
        topics=(Topic.LEVEL, Topic.SETUP),
        yes=lambda turn: setup.choose_level(turn, Command(Intent.LEVEL, Level.EASY)),
        no=_says("help_level"),
        buttons=lambda _: [Command(Intent.LEVEL, level) for level in Level],
        obvious=Intent.YES,
    ),
    Moment.STORY: Rule(
        PromptKind.SETUP,
        "ask_story",
        "help_story",
        (*YES_OR_NO, Intent.SURPRISE, Intent.LIST_STORIES, Intent.STORY),
        _ASHORE,
        also=_START,
        invites=(Intent.JUST_PLAY,),
        topics=(Topic.STORY, Topic.SETUP),
        yes=setup.start,
        no=stories.read_titles,
        buttons=_story_buttons,
        obvious=Intent.YES,
    ),
    Moment.READY: Rule(
        PromptKind.READY,
        questions.ready,
        "help_ready",
        (Intent.READY,),
        _ASHORE | _ON_A_VOYAGE,
        also=YES_OR_NO,
        topics=(Topic.READY,),
        yes=treasure_map.read,
        no=_says("no_hurry"),
        obvious=Intent.READY,
    ),
    Moment.LISTENING: Rule(PromptKind.READY, None, "help_sail", (), Heard.IN_THE_LIST),
    Moment.SAIL: Rule(
        PromptKind.READY,
        "ask_sail",
        "help_sail",
        (Intent.READY,),
        _ON_A_VOYAGE,
        also=YES_OR_NO,
        topics=(Topic.READY,),
        yes=sailing.set_sail,
        no=_says("no_hurry"),
        obvious=Intent.READY,
    ),
    Moment.ISLAND: _lookout("island", "help_island", Intent.ISLAND_IN_SIGHT, "offer_island"),
    Moment.FLAG: _lookout("flag", "help_flag", Intent.UNDER_ATTACK, "offer_flag"),
    Moment.DECIDE: Rule(
        PromptKind.DECIDE,
        questions.decide,
        "help_decide",
        KEEP_OR_DISCARD,
        _ON_A_VOYAGE,
        also=YES_OR_NO,
        topics=(Topic.DECIDE,),
        buttons=_buttons(*KEEP_OR_DISCARD, Intent.EXPLAIN),
    ),
    Moment.FIRE: Rule(
        PromptKind.FIRE,
        questions.fire,
        "help_fire",
        (Intent.FIRE,),
        _ON_A_VOYAGE,
        obvious=Intent.FIRE,
        offer="offer_fire",
    ),
    Moment.LAND: Rule(
        PromptKind.LAND,
        questions.land,
        "help_land",
        (Intent.LAND, Intent.THROW_BACK),
        _ON_A_VOYAGE,
        topics=(Topic.LAND,),
        buttons=_landing_buttons,
        obvious=Intent.LAND,
        offer="offer_land",
    ),
    Moment.AGAIN: Rule(
        PromptKind.AGAIN,
        questions.again,
        "help_again",
        (*YES_OR_NO, Intent.AGAIN),
        _ASHORE,
        also=(Intent.READ_MAP, *_START),
        invites=(Intent.JUST_PLAY, Intent.LEVEL),
        topics=(Topic.AGAIN,),
        yes=setup.sail_again,
        no=setup.farewell,
        buttons=_buttons(*YES_OR_NO, Intent.READ_MAP),
        obvious=Intent.YES,
    ),
    # In these two, a yes does the command in question.
    Moment.CONFIRM: Rule(
        PromptKind.CONFIRM, questions.confirm, "help_confirm", YES_OR_NO, _ANYWHERE, (Intent.AGAIN,)
    ),
    Moment.CLARIFY: Rule(
        PromptKind.CLARIFY, questions.clarify, "help_clarify", YES_OR_NO, Heard.WHEN_ASKED
    ),
    Moment.PAUSED: _pause("help_paused"),
    Moment.CUT_OFF: _pause("help_cut_off"),
}


def ask(turn: Turn) -> None:
    """End the answer with the open question, unless it already ends with one."""
    if turn.asked:
        return
    turn.change(adjusting=False)  # A switch always offers the answers to the last question.
    sailing.hurry(turn)
    question = RULES[turn.state.moment].question
    if isinstance(question, str):
        turn.say(question)
    elif question:
        question(turn)
    turn.asked = True

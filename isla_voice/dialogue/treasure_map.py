"""The treasure map: dealing it, and reading its list once."""

from isla_voice.dialogue import prompts, sailing
from isla_voice.dialogue.crew import identify
from isla_voice.dialogue.moments import Moment
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Command, Mark, Signal
from isla_voice.records import Voyage
from isla_voice.rules import cards
from isla_voice.rules.chance import next_seed
from isla_voice.rules.components import Level
from isla_voice.rules.game import new_game, set_sail
from isla_voice.settings import Variant

SLOW_PACE, BRISK_PACE = 0.8, 1.15
GAP, SLOW_GAP, BRISK_GAP = 0.4, 1.5, 0.25


def deal(turn: Turn, crew: tuple[str, ...], story: str, level: Level, variant: Variant) -> None:
    state, components = turn.state, turn.pack.components
    rules = components.levels[level]
    # A voyage that is dealt again may have had its pirate names in another language.
    given = (*turn.pack.pirates, *(state.voyage.pirates if state.voyage else ()))
    pirates = tuple(name for name in crew if name in given)
    if variant == "challenge":
        wins = state.logbook.standing(identify(crew, pirates)).challenge_wins
        rules = cards.challenge(rules, wins)
    card = cards.deal(components, rules, state.logbook.cards_used, state.seed)
    game = new_game(components, rules, card, len(crew), state.seed)
    voyage = Voyage(
        game=game, crew=crew, story=story, level=level, variant=variant, theme=state.theme_in_play
    )
    voyage = voyage.but(pirates=pirates, spyglass=state.settings.spyglass, pace=state.settings.pace)
    turn.change(voyage=voyage, setup=None, seed=next_seed(state.seed))


def deal_again(turn: Turn) -> None:
    """A new map is free, and keeps the story."""
    voyage = turn.voyage
    deal(turn, voyage.crew, voyage.story, voyage.level, voyage.variant)
    turn.move(turn.game, lines_told=voyage.lines_told)


def drop_if_cut(turn: Turn) -> bool:
    """The boat sails only on a list that was played to its end."""
    cut = prompts.main_moment(turn.state) is Moment.LISTENING
    if cut:
        deal_again(turn)
    return cut


def read(turn: Turn, _: Command) -> None:
    card = turn.game.card
    turn.move(turn.game, list_begun=True)
    turn.log("card", elements=list(card.elements))
    if card.id:
        turn.write(lambda book: book.with_card(card.id))
    island = turn.pack.islands.get(card.id) or turn.word("uncharted_island")
    turn.secret = True
    turn.say("list_opens", island=island)
    _read_through(turn)
    if turn.state.settings.reading == "twice":
        turn.say("list_once_more")
        _read_through(turn)
    if turn.state.reads_aloud:
        turn.cues.append(Mark(Signal.LIST_READ))


def sail(turn: Turn, _: Command | None = None) -> None:
    turn.secret = False
    turn.move(set_sail(turn.game))
    turn.say("set_sail")
    sailing.look_out(turn)


def _read_through(turn: Turn) -> None:
    bare = turn.voyage.variant == "sea_wolves"
    pace, gap = (BRISK_PACE, BRISK_GAP) if bare else (1.0, GAP)
    if turn.state.settings.reading == "slow":
        pace, gap = SLOW_PACE, SLOW_GAP
    for thing in cards.reading_order(turn.game.card, turn.game.seed):
        name = turn.pack.things[thing].name
        if bare:
            turn.say("list_bare_name", pace, thing=name)
        else:
            turn.say("list_entry", pace, thing, thing=name, description=turn.description(thing))
            turn.sound(thing)
        turn.gap(gap)

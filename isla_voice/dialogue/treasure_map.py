"""The treasure map: dealing it, and reading its list once."""

from typing import Any

from isla_voice.dialogue.state import Moment, Muster
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Mark, Signal
from isla_voice.records.players import Crew, union
from isla_voice.records.voyage import Voyage
from isla_voice.rules import cards
from isla_voice.rules.chance import next_seed
from isla_voice.rules.components import Level
from isla_voice.rules.game import new_game
from isla_voice.settings import Variant

SLOW_PACE, BRISK_PACE = 0.8, 1.15
GAP, SLOW_GAP, BRISK_GAP = 0.4, 1.5, 0.25


def level(turn: Turn) -> Level:
    settings = turn.state.settings
    chosen = settings.level or Level.EASY
    # Easy has too few elements for a list that grows.
    return Level.NORMAL if settings.variant == "challenge" and chosen is Level.EASY else chosen


def deal(turn: Turn, story: str) -> None:
    """For the crew that is to sail, and the game that it has chosen."""
    state, crew, place = turn.state, turn.state.crew, turn.state.place
    turn.write(lambda book: book.with_aboard(place, crew))
    turn.change(muster=Muster(crew, declined=state.muster.declined))
    _deal(turn, crew, level(turn), state.settings.variant, story=story, seeded=state.seeded)


def deal_again(turn: Turn) -> None:
    """A new map is free, and keeps the story."""
    old = turn.voyage
    kept = {"story": old.story, "seeded": old.seeded, "lines_told": old.lines_told}
    _deal(turn, old.crew, old.level, old.variant, **kept)


def give_up(turn: Turn, voyage: Voyage) -> None:
    if not voyage.seeded:
        turn.write(lambda book: book.with_voyage(voyage))


def drop_if_cut(turn: Turn) -> bool:
    """The boat sails only on a list that was played to its end."""
    cut = turn.state.main_moment is Moment.LISTENING
    if cut:
        deal_again(turn)
    return cut


def read(turn: Turn) -> None:
    card = turn.game.card
    turn.move(turn.game, list_begun=True)
    turn.log("card", elements=list(card.elements))
    if card.id:
        turn.write(lambda book: book.but(cards_used=union(book.cards_used, [card.id])))
    island = turn.pack.islands.get(card.id) or turn.word("uncharted_island")
    turn.secret = True
    turn.say("list_opens", island=island)
    _read_through(turn)
    if turn.state.settings.reading == "twice":
        turn.say("list_once_more")
        _read_through(turn)
    if turn.state.reads_aloud:
        turn.cues.append(Mark(Signal.LIST_READ))


def _deal(turn: Turn, crew: Crew, level: Level, variant: Variant, **details: Any) -> None:
    if turn.state.is_unfinished:
        give_up(turn, turn.voyage)
    state, components = turn.state, turn.pack.components
    rules = components.levels[level]
    if variant == "challenge":
        wins = max(state.logbook.standing(player).challenge_wins for player in crew)
        rules = cards.challenge(rules, wins)
    card = cards.deal(components, rules, state.logbook.cards_used, state.seed)
    voyage = Voyage(
        id=turn.new_id(),
        game=new_game(components, rules, card, len(crew), state.seed),
        crew=tuple(player.but(lessons=()) for player in crew),
        level=level,
        variant=variant,
        spyglass=state.settings.spyglass,
        pace=state.settings.pace,
        theme=state.theme_in_play,
        **details,
    )
    turn.change(voyage=voyage, setup=None, seed=next_seed(state.seed))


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

"""The treasure map: dealing it, and reading its list once."""

from dataclasses import replace
from typing import Any

from isla_voice.dialogue import shares
from isla_voice.dialogue.state import Moment, Muster
from isla_voice.dialogue.turn import Turn
from isla_voice.messages import Mark, Signal
from isla_voice.records.players import Crew, labels, union
from isla_voice.records.voyage import Voyage
from isla_voice.rules import cards
from isla_voice.rules.chance import chance, next_seed, pick
from isla_voice.rules.components import Level
from isla_voice.rules.game import new_game
from isla_voice.settings import Variant

SLOW_PACE, BRISK_PACE = 0.8, 1.15
GAP, SLOW_GAP, BRISK_GAP = 0.4, 1.5, 0.25


def deal(turn: Turn, story: str) -> None:
    """For the crew that is to sail, and the game that it has chosen."""
    state, crew, place = turn.state, turn.state.crew, turn.state.place
    turn.write(lambda book: book.with_aboard(place, crew))
    turn.change(muster=Muster(crew, declined=state.muster.declined))
    variant = state.settings.variant
    day = state.today if variant == "daily" else 0
    _deal(turn, crew, state.level, variant, day, story=story, seeded=state.seeded)


def deal_again(turn: Turn, same_day: bool = True) -> None:
    """A new map keeps the story. A day has only one map, so any other is an ordinary one."""
    old = turn.voyage
    if old.day and not same_day:
        leave_the_day(turn)
        old = old.but(variant="classic", day=0)
    kept = {"story": old.story, "seeded": old.seeded, "lines_told": old.lines_told}
    # Whoever left in an earlier sitting is expected again.
    crew = tuple(it for it in old.crew if it.is_among((*old.aboard, *turn.state.crew)))
    _deal(turn, crew, old.level, old.variant, old.day, **kept)


def leave_the_day(turn: Turn) -> None:
    if turn.state.settings.variant == "daily":
        turn.choose(variant="classic")


def say_cut(turn: Turn) -> None:
    turn.say("daily_list_was_cut" if turn.voyage.day else "list_was_cut")


def say_cost(turn: Turn) -> None:
    """Of giving this voyage up."""
    voyage = turn.voyage
    is_spent = voyage.day and turn.state.logbook.first_try(voyage.crew, voyage.day, voyage.level)
    if turn.game.sailed and not is_spent and (line := f"cost_{voyage.variant}") in turn.pack.lines:
        turn.say(line)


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
    card, parts, crew = turn.game.card, shares.hand_out(turn), turn.voyage.aboard
    turn.move(turn.game, list_begun=True, shares=parts)
    named = {
        label: [thing for thing in parts.get(player.id, ()) if thing in card.elements]
        for label, player in zip(labels(crew), crew, strict=True)
    }
    turn.log("card", elements=list(card.elements), **({"shares": named} if parts else {}))
    if card.id:
        turn.write(lambda book: book.but(cards_used=union(book.cards_used, [card.id])))
    island = turn.pack.islands.get(card.id) or turn.word("uncharted_island")
    if (turn.voyage.variant in ("daily", "endless") or turn.pack.drills) and turn.pack.islands:
        island = turn.pack.islands[pick(sorted(turn.pack.islands), chance(turn.game.seed, "name"))]
    turn.secret = True
    turn.say("list_opens", island=island)
    _read_through(turn)
    if turn.state.settings.reading == "twice":
        turn.say("list_once_more")
        _read_through(turn)
    if turn.state.reads_aloud:
        turn.cues.append(Mark(Signal.LIST_READ))


def _deal(turn: Turn, crew: Crew, level: Level, variant: Variant, day: int, **details: Any) -> None:
    if turn.state.is_unfinished:
        give_up(turn, turn.voyage)
    state, components = turn.state, turn.pack.components
    rules, seed, standings = components.levels[level], state.seed, map(state.logbook.standing, crew)
    if turn.pack.drills and variant != "endless":
        rules = cards.drill(rules, level, state.logbook.tricky(crew), seed)
    if variant == "challenge":
        rules = cards.challenge(rules, max(it.challenge_wins for it in standings))
    elif variant == "endless":
        details["run"] = max(it.endless_wins for it in standings)
        rules = cards.endless(rules, details["run"], seed)
    elif day:
        rules, seed = replace(rules, cards=()), cards.seed_of_day(day, level)
    card = cards.deal(components, rules, state.logbook.cards_used, seed)
    voyage = Voyage(
        id=turn.new_id(),
        game=new_game(components, rules, card, len(crew), seed),
        crew=tuple(player.but(lessons=()) for player in crew),
        level=level,
        variant=variant,
        day=day,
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
    voyage = turn.voyage
    parts = [
        (turn.state.name_of(it), voyage.shares[it.id])
        for it in voyage.crew
        if it.id in voyage.shares
    ]
    for player, things in parts or [("", cards.reading_order(turn.game.card, turn.game.seed))]:
        if player:
            turn.say("share_opens", player=player, count=len(things))
        for thing in things:
            if bare:
                turn.say("list_bare_name", pace, thing=turn.pack.things[thing].name)
            else:
                turn.describe("list_entry", thing, pace)
                turn.sound(thing)
            turn.gap(gap)

"""A share of the map for each player. Only the list and the landing tell whose a thing is."""

from isla_voice.dialogue.turn import Turn
from isla_voice.intents import Intent
from isla_voice.messages import Command
from isla_voice.records.players import Crew, find
from isla_voice.rules import shares

MOST_NAMED = 3  # Things, in the thanks to one player.
ROOM_TO_SPARE = 2  # Things.


def choose(turn: Turn, command: Command) -> None:
    turn.remember(shares=command.slot == "on")
    turn.learn("offer_shares")
    turn.say(f"shares_{command.slot}")
    _say_when(turn)


def resize(turn: Turn, command: Command) -> None:
    """By one thing. The whole crew's reach is set, so that the others make up the difference."""
    crew, level = turn.state.listeners, turn.pack.components.levels[turn.state.level]
    player = find(command.slot, crew)
    if not (player and crew[1:]):
        turn.say("shares_need_two" if player else "not_in_crew", player=command.slot)
        return
    length = turn.game.card.length if turn.state.is_unfinished else level.length
    at, reaches = crew.index(player), _reaches(turn, crew)
    size = shares.sizes(length, reaches)[at] + (1 if command.intent == Intent.MORE else -1)
    if not 1 <= size <= length - len(crew) + 1:
        turn.say("share_at_its_end")
        return
    sizes = shares.sizes(length - size, reaches[:at] + reaches[at + 1 :])
    reach = dict(zip((it.id for it in crew), [*sizes[:at], size, *sizes[at:]], strict=True))
    key = turn.new_id()
    turn.write(lambda book: book.with_players(*crew).with_reach(key, reach))
    turn.remember(shares=True)
    turn.say("share_resized", player=player.name, count=size)
    _say_when(turn)


def hand_out(turn: Turn) -> dict[str, tuple[str, ...]]:
    crew = turn.voyage.aboard
    if not (turn.state.settings.shares and crew[1:]):
        return {}
    parts = shares.hand_out(turn.game, _reaches(turn, crew))
    return {player.id: part for player, part in zip(crew, parts, strict=True) if part}


def thank(turn: Turn) -> None:
    """A thing that was thrown back is left out, since naming it would be blame."""
    voyage, game = turn.voyage, turn.game
    for player in voyage.crew if voyage.shares else ():
        share, name = voyage.shares.get(player.id, ()), turn.state.name_of(player)
        safe = (it for it in share if it in game.card.elements and it not in game.missed)
        if things := sorted(safe, key=lambda it: it not in game.kept)[:MOST_NAMED]:
            names = turn.joined([turn.pack.things[thing].the for thing in things])
            turn.say("thanks_for_things", player=name, things=names)
        else:
            turn.say("thanks_for_helping", player=name)


def have_outgrown(turn: Turn) -> bool:
    """Whether this voyage has just shown that the crew has room to spare."""
    voyage, books = turn.voyage, (turn.before.logbook, turn.state.logbook)
    parts = [(it, len(voyage.shares.get(it.id, ()))) for it in voyage.aboard]
    before, now = (sum(book.reach(it, size) - size for it, size in parts) for book in books)
    return before < ROOM_TO_SPARE <= now


def _reaches(turn: Turn, crew: Crew) -> list[float]:
    return [turn.state.logbook.reach(player) for player in crew]


def _say_when(turn: Turn) -> None:
    if turn.state.is_under_way:
        turn.say("reading_from_next_map")

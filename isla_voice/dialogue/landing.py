"""The end of a voyage: the reveal, the story's ending and the logbook."""

from isla_voice.dialogue import rewards, shares, stories, treasure_map
from isla_voice.dialogue.turn import Turn
from isla_voice.rules import game as rules
from isla_voice.rules.game import Game, Result

SUSPENSE = 0.6  # Seconds between a token's name and the verdict on it.


def land(turn: Turn) -> None:
    game = rules.land(turn.game)
    turn.say("landing")
    for element, is_right in reveals(game):
        turn.say("reveal", shows=element, thing=turn.pack.things[element].the)
        turn.gap(SUSPENSE)
        if not is_right:
            turn.sound("splash")
            turn.say("reveal_wrong")
            _name_near_miss(turn, element)
        else:
            turn.sound("progress")
            turn.say("reveal_right")
    finish(turn, game)


def reveals(game: Game) -> tuple[tuple[str, bool], ...]:
    """Each kept thing, and whether it was on the map. Any mistake comes last, to keep hope up."""
    landed = game.kept if game.result in (Result.WON, Result.WRONG_ISLAND) else ()
    order = sorted(landed, key=game.mistakes.__contains__)
    return tuple((element, element not in game.mistakes) for element in order)


def abandon(turn: Turn) -> None:
    treasure_map.give_up(turn, turn.voyage)  # First, while it still shows whether it had sailed.
    turn.move(rules.abandon(turn.game))
    turn.log("end", result=Result.ABANDONED)
    turn.say("abandoned")
    treasure_map.leave_the_day(turn)


def finish(turn: Turn, game: Game) -> None:
    turn.move(game)
    if (voyage := turn.voyage).seeded == turn.state.seeded:  # Or it is practice, and was resumed.
        turn.write(lambda book: book.with_voyage(voyage))
    tell_ending(turn)


def tell_ending(turn: Turn) -> None:
    result = turn.game.result
    turn.log("end", result=result)
    turn.sound("victory" if result is Result.WON else "defeat")
    say_result(turn)
    stories.tell(turn, str(result))
    if result is not Result.SUNK:
        shares.thank(turn)
    rewards.announce(turn)
    treasure_map.leave_the_day(turn)
    turn.say("offer_whole_map")


def say_result(turn: Turn) -> None:
    story = turn.pack.stories.get(turn.voyage.story)
    treasure = story.treasure if story else turn.word("some_treasure")
    turn.say(f"ending_{turn.game.result}", treasure=treasure)


def read_map(turn: Turn) -> None:
    card = turn.game.card
    turn.say("whole_map", things=turn.names(card.elements))
    if card.distractions:
        turn.say("whole_map_distractions", things=turn.names(card.distractions))


def _name_near_miss(turn: Turn, element: str) -> None:
    for distraction in turn.game.card.distractions:
        if turn.pack.components.distractions.get(distraction) == element:
            things = turn.pack.things
            turn.say("near_miss", other=things[distraction].name, thing=things[element].name)

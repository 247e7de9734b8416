"""What a voyage earns: its stars, the crew's rank, and a step in the challenge."""

from isla_voice.crews import Crew, Standing
from isla_voice.dialogue import crew
from isla_voice.dialogue.turn import Turn
from isla_voice.rules import cards, ranks
from isla_voice.rules.components import Level
from isla_voice.rules.game import MOST_STARS, Result

OTHER_CREWS_NAMED = 3


def announce(turn: Turn) -> None:
    """The voyage is already in the logbook, unless it was practice."""
    page = turn.state.logbook.standing(crew.of_voyage(turn))
    won, in_challenge = turn.game.result is Result.WON, turn.voyage.variant == "challenge"
    if won:
        turn.log("stars", stars=turn.game.stars, total=page.stars, rank=ranks.rank(page.stars))
        _award_stars(turn)
    if turn.state.is_practice:
        turn.say("only_practice")
        return
    if won:
        _follow_rank(turn, page, in_challenge)
    if in_challenge:
        _follow_challenge(turn, page)


def read_standings(turn: Turn) -> None:
    book, aboard = turn.state.logbook, crew.aboard(turn)
    page = book.standing(aboard)
    if page.stars:
        turn.say("logbook_stars", count=page.stars, crew=_crew_name(turn, aboard))
        turn.say("logbook_rank", rank=_rank_name(turn, ranks.rank(page.stars)))
        if anchors := ranks.anchors(page.stars):
            turn.say("logbook_anchors", count=anchors)
        _say_stars_to_go(turn, page.stars)
    else:
        turn.say("logbook_no_stars")
    if page.challenges_finished:
        turn.say("logbook_challenges", count=page.challenges_finished)
    elif page.best_challenge:
        turn.say("logbook_best_challenge", count=page.best_challenge)
    others = [it for it in reversed(book.crews) if it.stars and it.crew.members and it != page]
    others = [it for it in others if not aboard.may_have_been(it.crew)]
    for other in others[:OTHER_CREWS_NAMED]:
        turn.say("logbook_other_crew", count=other.stars, crew=_crew_name(turn, other.crew))
    if others:
        turn.say("logbook_all_crews")


def _award_stars(turn: Turn) -> None:
    game = turn.game
    for _ in range(game.stars):
        turn.sound("progress")
    turn.say(f"stars_{game.stars}")
    if game.stars < MOST_STARS:
        things = turn.joined([turn.pack.things[thing].the for thing in game.missed])
        turn.say("stars_missed", count=len(game.missed), things=things)
        turn.teach("stars")


def _follow_rank(turn: Turn, page: Standing, in_challenge: bool) -> None:
    now, before = page.stars, max(page.stars - turn.game.stars, 0)
    if not before and len(turn.state.logbook.crews) > 1:
        turn.say("new_page")
    if (rank := ranks.rank(now)) != ranks.rank(before):
        turn.sound("victory")
        turn.say("promoted", shows="rank", rank=_rank_name(turn, rank))
        turn.say(f"promoted_{rank}")
    elif ranks.anchors(now) > ranks.anchors(before):
        turn.sound("victory")
        turn.say("anchor_won", count=ranks.anchors(now))
    elif in_challenge:  # It has news of its own.
        return
    elif ranks.stars_to_go(now) <= MOST_STARS:  # The next win may do it.
        _say_stars_to_go(turn, now)
    elif page.streak and page.streak % 2 == 0:
        turn.say("streak", count=page.streak)


def _follow_challenge(turn: Turn, page: Standing) -> None:
    game = turn.game
    if game.result is Result.SUNK:
        turn.say("challenge_waits")
    elif game.result is not Result.WON:
        turn.say("challenge_starts_again")
        if page.best_challenge:
            turn.say("logbook_best_challenge", count=page.best_challenge)
    elif cards.is_last_challenge(game):
        turn.sound("cannon")
        turn.sound("victory")
        turn.say("challenge_finished", count=game.card.length)
        turn.say("challenge_after_finish")
        if turn.voyage.level is not Level.EXPERT:
            turn.say("challenge_offer_expert")
    else:
        turn.say("challenge_grows")
        left = cards.longest_challenge(len(game.elements)) - len(game.card.elements)
        turn.say("challenge_to_go", count=left)


def _say_stars_to_go(turn: Turn, stars: int) -> None:
    if above := ranks.next_rank(stars):
        turn.say("stars_to_rank", count=ranks.stars_to_go(stars), rank=_rank_name(turn, above))
    else:
        turn.say("stars_to_anchor", count=ranks.stars_to_go(stars))


def _rank_name(turn: Turn, rank: str) -> str:
    return turn.word(f"rank_{rank}")


def _crew_name(turn: Turn, who: Crew) -> str:
    unnamed = [turn.word("unnamed_players", count=who.pirates)] if who.pirates else []
    return turn.joined([*who.names, *unnamed])
